//! What an object may be called.

use super::object::Id;
use super::world::World;
use crate::term::{ascii_stand_in, safe_text};

pub const MAX_PLAYER_NAME: usize = 16;
pub const ERASED: &str = "(erased)";
/// A toad is known by its name alone, so that dumps keep it, and a wizard frees the player's name by changing it.
const TOAD: &str = "a slimy toad named ";

pub fn for_toad(player: &str) -> String {
    format!("{TOAD}{player}")
}

/// The name of the player that a thing of this name once was.
pub fn of_toad(name: &str) -> Option<&str> {
    name.strip_prefix(TOAD)
}

/// Refuses a name that commands or locks would read as something else.
pub fn check(name: &str) -> Result<(), String> {
    if name.is_empty() {
        Err("A name is needed.".into())
    } else if ["me", "here", "home"].iter().any(|word| word.eq_ignore_ascii_case(name)) {
        Err(format!("\"{name}\" already means something, so it cannot be a name."))
    } else if name.starts_with(['*', '#']) {
        Err("A name cannot start with * or #.".into())
    } else if name.contains(['=', '&', '|']) {
        Err("A name cannot contain | or & or =.".into())
    } else if name.split(' ').any(|word| word.starts_with('!')) {
        Err("No word of a name can start with !.".into())
    } else if safe_text(name) != name {
        Err("A name cannot hold a colour code.".into())
    } else {
        Ok(())
    }
}

/// `bearer` is the player who would have the name, if it exists yet.
pub fn check_for_player(world: &World, name: &str, bearer: Option<Id>) -> Result<(), String> {
    check(name)?;
    if name.contains(' ') || name.chars().count() > MAX_PLAYER_NAME {
        Err(format!("A player's name is one word of up to {MAX_PLAYER_NAME} characters."))
    } else if world.player_named(name).is_some_and(|other| Some(other) != bearer) {
        Err(format!("There is already a player called {name}."))
    } else {
        Ok(())
    }
}

/// The alias without spaces or anything else that a name cannot hold. It may be empty.
/// Accents go, so that a caller on any line can type it.
pub fn fitted(alias: &str) -> String {
    let typeable = |glyph: char| {
        if glyph.is_alphabetic() {
            ascii_stand_in(glyph).filter(char::is_ascii_alphabetic).or(Some(glyph))
        } else {
            Some(glyph).filter(char::is_ascii_graphic)
        }
    };
    let kept =
        safe_text(&alias.chars().filter_map(typeable).filter(|glyph| !"=&|".contains(*glyph)).collect::<String>());
    numbered(kept.trim_start_matches(['*', '#', '!']), 1)
}

/// Cut to fit. The first of a name needs no number.
pub fn numbered(stem: &str, number: usize) -> String {
    let suffix = if number == 1 { String::new() } else { number.to_string() };
    safe_text(&format!("{stem:.0$}{suffix}", MAX_PLAYER_NAME - suffix.len()))
}

/// Whether `part` begins at one of the words of `name`. It may run on over later words.
pub fn has_word_starting(name: &str, part: &str) -> bool {
    let (name, part) = (name.to_lowercase(), part.to_lowercase());
    let starts_word = |at: usize| {
        at == 0 || (name[at..].starts_with(char::is_alphanumeric) && !name[..at].ends_with(char::is_alphanumeric))
    };
    !part.is_empty() && name.char_indices().any(|(at, _)| name[at..].starts_with(&part) && starts_word(at))
}

pub fn eq_ignoring_case(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}
