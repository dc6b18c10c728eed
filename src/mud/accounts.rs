//! Which caller holds which character.

use serde::{Deserialize, Serialize};

use super::impostors;
use super::object::{Flag, Id, Kind, Link, Object};
use super::world::World;
use crate::door::RefusedNames;
use crate::dropfile::{Character, Identity};

/// Enough to follow `help building` to its end, with a mistake or two.
const STARTING_PENNIES: i32 = 20;

/// The caller who may play a character without a password. A character has one at most; a caller may hold several.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Holder {
    pub caller: Identity,
    /// Whether the caller's next call wakes this character.
    pub current: bool,
}

pub fn add_player(world: &mut World, name: &str) -> Id {
    let player = world.add(Object { link: Some(Link::To(Id::FIRST_ROOM)), ..Object::new(Kind::Player, name, Id(0)) });
    world.edit(player, |new| new.owner = player);
    world.put(player, Id::FIRST_ROOM);
    player
}

fn held_by(world: &World, caller: &Identity) -> Vec<Id> {
    caller.own(world.holders.iter().map(|(&id, holder)| (id, &holder.caller)))
}

pub fn character_of(world: &World, caller: &Identity) -> Option<Id> {
    held_by(world, caller).into_iter().max_by_key(|id| world.holders[id].current)
}

pub fn characters(world: &World) -> Vec<Character> {
    let character =
        |(&id, holder): (&Id, &Holder)| Character { name: world[id].name.clone(), caller: holder.caller.clone() };
    world.holders.iter().map(character).collect()
}

/// Makes `player` the character that this caller's calls wake, and keeps up with their account.
pub fn hold(world: &mut World, caller: &Identity, player: Id) {
    let held = held_by(world, caller);
    let caller = held.first().map_or_else(|| caller.clone(), |id| world.holders[id].caller.updated(caller));
    for id in held.into_iter().chain([player]) {
        let holder = Holder { caller: caller.clone(), current: id == player };
        if world.holders.get(&id) != Some(&holder) {
            world.holders.insert(id, holder);
        }
    }
}

/// Returns the characters that were given. The caller keeps any that they have begun since, but wakes the old one.
pub fn relink(world: &mut World, from: &Identity, to: &Identity) -> Vec<Id> {
    let Some(current) = character_of(world, from) else { return Vec::new() };
    let given = held_by(world, from);
    let others = world.holders.iter().filter(|(id, _)| !given.contains(id));
    let begun_since = to.own(others.map(|(&id, holder)| (id, &holder.caller)));
    for &id in given.iter().chain(&begun_since) {
        world.holders.insert(id, Holder { caller: to.clone(), current: id == current });
    }
    given
}

pub fn enrol(world: &mut World, caller: &Identity, alias: &str, refused: &RefusedNames) -> Id {
    let player = add_player(world, &impostors::from_alias(world, refused, alias));
    world.pay(player, STARTING_PENNIES);
    hold(world, caller, player);
    player
}

pub fn have_same_holder(world: &World, one: Id, other: Id) -> bool {
    let holders = world.holders.get(&one).zip(world.holders.get(&other));
    holders.is_some_and(|(one, other)| one.caller.same_caller(&other.caller))
}

/// The character, and any others that its caller holds.
pub fn characters_held_with(world: &World, player: Id) -> Vec<Id> {
    let others =
        world.holders.keys().copied().filter(|&other| other != player && have_same_holder(world, player, other));
    others.chain([player]).collect()
}

/// The character that the sysop plays: #1, or in a world where that is no player, the first wizard.
pub fn sysop_character(world: &World) -> Option<Id> {
    let first = Some(Id::FIRST_WIZARD).filter(|&id| world[id].kind == Kind::Player);
    first.or_else(|| world.ids().find(|&id| world.is_wizard(id)))
}

/// Makes sure that the sysop has a character, and that no other wizard has demoted it.
pub fn appoint_sysop(world: &mut World) -> Id {
    let wizard = sysop_character(world)
        .unwrap_or_else(|| add_player(world, &impostors::from_alias(world, &RefusedNames::default(), "Wizard")));
    world.edit(wizard, |wizard| wizard.flags.set(Flag::Wizard, true));
    wizard
}
