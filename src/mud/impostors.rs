//! Names that pass for somebody else's, or that the sysop refuses. Names that a world already has are never checked.

use super::object::{Id, Kind};
use super::world::World;
use super::{mimicry, names};
use crate::door::RefusedNames;
use crate::term::look_alike;

/// `bearer` is the player who would have the name, if it exists yet.
pub fn check_player(world: &World, refused: &RefusedNames, name: &str, bearer: Option<Id>) -> Result<(), String> {
    check_not_barred(world, refused, name)?;
    check_unlike_players(world, name, bearer)
}

pub fn check_object(world: &World, refused: &RefusedNames, kind: Kind, name: &str, owner: Id) -> Result<(), String> {
    if refused.is_listed(name) {
        Err("The sysop does not allow that name.".into())
    } else if names::of_toad(name).is_some() || name == names::ERASED || mimicry::has_forged_line(world, name) {
        Err("That name reads like one of the game's own lines. Choose another.".into())
    } else if kind == Kind::Thing && name.contains(char::is_uppercase) {
        // Things and people are listed apart, so only a capital makes "drops Rose" read as a person.
        check_unlike(world, name, Some(owner), "Write it in small letters, or add a word.")
    } else {
        Ok(())
    }
}

pub fn check_unlike_players(world: &World, name: &str, except: Option<Id>) -> Result<(), String> {
    check_unlike(world, name, except, "Choose another.")
}

fn check_unlike(world: &World, name: &str, except: Option<Id>, advice: &str) -> Result<(), String> {
    match world.players_like(name).find(|&player| Some(player) != except) {
        Some(player) => Err(format!("That name could be taken for the player {}. {advice}", world[player].name)),
        None => Ok(()),
    }
}

/// What no number after it would mend.
fn check_not_barred(world: &World, refused: &RefusedNames, name: &str) -> Result<(), String> {
    let unnumbered = name.trim_end_matches(|glyph: char| glyph.is_ascii_digit());
    if refused.refuses(name) {
        Err("The sysop does not allow that name.".into())
    } else if !name.contains(char::is_alphanumeric) {
        Err("A player's name needs a letter or a digit.".into())
    } else if mimicry::is_game_word(name) {
        Err("That name reads like one of the game's own words. Choose another.".into())
    } else if is_toads(world, name) || is_toads(world, unnumbered) {
        Err("That name went with a player who was made a toad.".into())
    } else {
        Ok(())
    }
}

fn is_toads(world: &World, name: &str) -> bool {
    world.toads().any(|(_, former)| look_alike(former, name))
}

/// A new player's name: the alias as a name can hold it, numbered if it is taken, or else a stand-in.
pub fn from_alias(world: &World, refused: &RefusedNames, alias: &str) -> String {
    let is_allowed = |stem: &str| check_not_barred(world, refused, stem).is_ok();
    let own = Some(names::fitted(alias)).filter(|stem| !refused.refuses(alias) && is_allowed(stem));
    let stand_in = ["Visitor", "Stranger", "Newcomer"].into_iter().find(|stem| is_allowed(stem)).unwrap_or("Guest");
    let stem = own.as_deref().unwrap_or(stand_in);
    let is_free = |name: &str| {
        names::check_for_player(world, name, None).is_ok()
            && check_unlike_players(world, name, None).is_ok()
            && !is_toads(world, name)
    };
    (1..).map(|number| names::numbered(stem, number)).find(|name| is_free(name)).unwrap_or_default()
}
