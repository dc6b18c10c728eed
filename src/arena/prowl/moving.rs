//! Getting about by night.

use crate::arena::rules::threat::monster_passage;
use crate::arena::rules::{Command, Play};
use crate::arena::world::{Creature, CreatureId, Pos, World};

pub fn nearest(world: &World, pos: Pos, others: &[CreatureId]) -> Option<Pos> {
    let noticeable = others.iter().filter_map(|&other| world.living(other)).filter(|other| !other.is_hidden());
    noticeable.map(|other| other.pos).min_by_key(|other| other.distance_squared(pos))
}

pub fn open_ground(world: &World, body: &Creature, pos: Pos) -> Option<i32> {
    if world.occupant(pos).is_some() { None } else { monster_passage(world, body, pos) }
}

/// Returns whether it got to the end of the path.
pub fn walk(play: &mut Play, id: CreatureId, path: &[Pos]) -> bool {
    path.iter().all(|&square| {
        // A door takes one command to open and another to enter.
        for _ in 0..2 {
            let dir = play.world.living(id).and_then(|body| body.pos.towards(square));
            if dir.is_none_or(|dir| play.perform(id, Command::Step(dir)).is_err()) {
                break;
            }
        }
        play.world.occupant(square) == Some(id)
    })
}
