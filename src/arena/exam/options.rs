//! The different things that the wizard could do next.

use super::room::{Room, me};
use crate::arena::content::{Aim, Effect, Habit, Spell};
use crate::arena::rules::movement::is_closable;
use crate::arena::rules::{is_prop_for, magic};
use crate::arena::world::{Act, Dir, Pos, Terrain, World};

/// Steps, blows, doors and the tome. The rules may yet refuse one.
pub fn moves(room: &Room) -> Vec<Act> {
    let Some(body) = room.wizard().filter(|body| body.ap > 0) else { return Vec::new() };
    let world = &room.world;
    let mut acts = Vec::new();
    for dir in Dir::STRAIGHT_FIRST {
        let next = body.pos + dir;
        match world.creature_at(next) {
            Some((_, other)) if other.has(Habit::Bystander) => acts.push(Act::Slip(dir)),
            None if !world.map.at(next).is_thoroughfare() => {}
            _ => acts.push(Act::Step(dir)),
        }
        acts.extend(is_closable(world, next).then_some(Act::Close(dir)));
    }
    acts.extend(world.things_at(body.pos).map(|item| Act::Take(item.id)));
    acts
}

/// One casting for each different thing that the spell could do from here, aimed at a creature if that will serve.
pub fn castings(room: &Room, spell: Spell) -> Vec<Act> {
    let Some(body) = room.wizard().filter(|body| body.ap >= spell.ap) else { return Vec::new() };
    if !spell.aim.needs_target() {
        return vec![Act::Cast(spell, body.pos)];
    }
    let world = &room.world;
    let is_worth_aiming_at = |&pos: &Pos| match (spell.aim, world.map.at(pos)) {
        (_, Terrain::Void) => false,
        (Aim::Creature, terrain) => is_prop_for(spell, terrain),
        (Aim::Rock, _) => pos.distance(body.pos) == 1,
        _ => true,
    };
    let vacant = body.pos.around(spell.range).filter(is_worth_aiming_at).filter(|&pos| world.occupant(pos).is_none());
    let occupied = world.population().map(|(_, other)| other.pos);
    let mut effects: Vec<Vec<Pos>> = Vec::new();
    let mut acts = Vec::new();
    for target in occupied.chain(vacant) {
        let Ok(mut squares) = magic::footprint(world, me(), spell, target) else { continue };
        squares.retain(|&pos| is_changed(world, spell, pos, target));
        if !squares.is_empty() && !effects.contains(&squares) {
            effects.push(squares);
            acts.push(Act::Cast(spell, target));
        }
    }
    acts
}

/// Whether the spell does anything on one of the squares that it covers.
fn is_changed(world: &World, spell: Spell, pos: Pos, target: Pos) -> bool {
    let terrain = world.map.at(pos);
    match spell.aim {
        Aim::Ground | Aim::Door | Aim::Rock | Aim::Across => true,
        _ if spell.hazard().is_some() => pos == target,
        _ if world.occupant(pos).is_some() => true,
        _ if is_prop_for(spell, terrain) => pos == target || spell.aim == Aim::Burst || terrain == Terrain::Oil,
        _ if spell.scorches() => terrain.is_shut_door() || terrain == Terrain::Ice,
        _ => terrain == Terrain::Water && spell.has(|effect| matches!(effect, Effect::FreezeWater { .. })),
    }
}
