//! The starter world's unlinked exits, by which builders join their rooms to it. They are fixtures, and never run out.
//!
//! They are known by where they are, and not by a flag, so that worlds and dumps of every release have them.

use super::object::{Flag, Id, Kind, Object};
use super::world::{MAX_OBJECTS, World};

struct Site {
    room: &'static str,
    /// What one is called once those with names of their own are taken.
    noun: &'static str,
    least: usize,
}

const SITES: [Site; 2] =
    [Site { room: "The Lodgings", noun: "door", least: 8 }, Site { room: "Founder's Meadow", noun: "path", least: 4 }];

fn site(world: &World, room: Id) -> Option<&'static Site> {
    let room = &world[room];
    let is_public = room.kind == Kind::Room && room.owner == Id::FIRST_WIZARD && room.is(Flag::LinkOk);
    SITES.iter().find(|site| is_public && site.room == room.name)
}

pub fn is_vacant(world: &World, exit: Id) -> bool {
    let object = &world[exit];
    object.is_unlinked_exit() && object.owner == Id::FIRST_WIZARD && site(world, world.room_of(exit)).is_some()
}

/// Makes up the room's number of them, if it has any.
pub fn replenish(world: &mut World, room: Id) {
    let Some(site) = site(world, room) else { return };
    let vacant = world.exits(room).filter(|&exit| is_vacant(world, exit)).count();
    for _ in (vacant..site.least).take(MAX_OBJECTS.saturating_sub(world.size())) {
        let exit = world.add(Object::new(Kind::Exit, "", Id::FIRST_WIZARD));
        world.edit(exit, |new| new.name = format!("{} {}", site.noun, exit.0));
        world.put(exit, room);
    }
}
