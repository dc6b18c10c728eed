//! Repairing what refers to an object that the sysop has erased or removed, in a way that can be undone.

use serde::{Deserialize, Serialize};

use super::tell;
use crate::mud::accounts;
use crate::mud::object::{Flag, Id, Kind, Link, Object};
use crate::mud::text::Ink;
use crate::mud::world::World;

/// A change to what an object refers to, forced on it by an act against something else.
#[derive(Serialize, Deserialize)]
pub struct Shift {
    id: Id,
    before: Ties,
    after: Ties,
    is_of_loan: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Ties {
    kind: Kind,
    position: (Option<Id>, i64),
    link: Option<Link>,
    owner: Id,
}

impl Ties {
    fn of(object: &Object) -> Self {
        Self { kind: object.kind, position: (object.place, object.arrival), link: object.link, owner: object.owner }
    }
}

impl Shift {
    pub fn of(world: &mut World, id: Id, change: impl FnOnce(&mut World)) -> Self {
        let before = Ties::of(&world[id]);
        change(world);
        Self { id, before, after: Ties::of(&world[id]), is_of_loan: world[id].is(Flag::Loan) }
    }

    pub fn is_of_loan(&self) -> bool {
        self.is_of_loan
    }

    /// Only where nobody has changed it since. A player who is awake is not moved.
    pub fn undo(&self, world: &mut World) {
        let Self { id, before, after, .. } = self;
        let is_awake = world.is_awake(*id);
        world.edit(*id, |object| {
            let now = Ties::of(object);
            if now.kind == after.kind && now.position == after.position && !is_awake {
                (object.place, object.arrival) = before.position;
            }
            if now.kind == after.kind
                && now.link == after.link
                && (now.kind != Kind::Exit || now.position == after.position)
            {
                object.link = before.link;
            }
            if now.owner == after.owner {
                object.owner = before.owner;
            }
        });
    }
}

/// Sees that nothing leads to, lies in or belongs to an erased object, or takes for a room what is not one.
pub fn repair(world: &mut World) -> Vec<Shift> {
    let wizard = accounts::appoint_sysop(world);
    let mut shifts = Vec::new();
    for id in world.ids().collect::<Vec<_>>() {
        let Object { kind, place, link, owner, .. } = world[id];
        let is_room = |id: Id| world[id].kind == Kind::Room && !world[id].is_erased();
        let leads_nowhere = matches!(link, Some(Link::To(room)) if !is_room(room));
        let is_stranded = place.is_some_and(|place| match kind {
            Kind::Player => !is_room(place),
            Kind::Thing => !world.has(place) || world[place].is_erased() || world[place].kind == Kind::Exit,
            // One in an erased room is out of sight with it.
            Kind::Exit | Kind::Room => world[place].kind == Kind::Exit,
        });
        let is_ownerless = !matches!(world[owner].kind, Kind::Player | Kind::Thing);
        if !(leads_nowhere || is_stranded || is_ownerless) {
            continue;
        }
        let new_link = match kind {
            _ if !leads_nowhere => link,
            Kind::Room => None,
            // Unlinked, it would be anybody's. Leading back to its own room, it is not listed.
            Kind::Exit => place.filter(|&room| world[room].kind == Kind::Room).map(Link::To),
            Kind::Thing | Kind::Player => Some(Link::To(Id::FIRST_ROOM)),
        };
        let shift = Shift::of(world, id, |world| {
            world
                .edit(id, |object| (object.link, object.owner) = (new_link, if is_ownerless { wizard } else { owner }));
            if is_stranded {
                world.put(id, if kind == Kind::Exit { wizard } else { world[id].home() });
                let news =
                    format!("The sysop has erased this room. You find yourself in {}.", world[world[id].home()].name);
                tell(world, vec![id], Ink::Heading.on(news));
            }
        });
        if shift.before != shift.after {
            shifts.push(shift);
        }
    }
    shifts
}
