//! What an object may be called.

use super::object::Id;
use super::world::World;

pub const MAX_PLAYER_NAME: usize = 16;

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
    } else {
        Ok(())
    }
}

/// `bearer` is the player who would have the name, if it exists yet.
pub fn check_for_player(world: &World, name: &str, bearer: Option<Id>) -> Result<(), String> {
    check(name)?;
    if name.contains(' ') || name.len() > MAX_PLAYER_NAME {
        Err(format!("A player's name is one word of up to {MAX_PLAYER_NAME} characters."))
    } else if world.player_named(name).is_some_and(|other| Some(other) != bearer) {
        Err(format!("There is already a player called {name}."))
    } else {
        Ok(())
    }
}

/// The alias without spaces or anything else that a name cannot hold, numbered if it is taken.
pub fn from_alias(world: &World, alias: &str) -> String {
    let kept: String = alias.chars().filter(|&c| c.is_ascii_graphic() && !"=&|".contains(c)).collect();
    let stem = Some(kept.trim_start_matches(['*', '#', '!'])).filter(|stem| !stem.is_empty()).unwrap_or("Visitor");
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { number.to_string() };
        let name = format!("{}{suffix}", &stem[..stem.len().min(MAX_PLAYER_NAME - suffix.len())]);
        if check_for_player(world, &name, None).is_ok() {
            return name;
        }
        number += 1;
    }
}

/// Whether `part` begins at one of the words of `name`. It may run on over later words.
pub fn has_word_starting(name: &str, part: &str) -> bool {
    let (name, part) = (name.as_bytes(), part.as_bytes());
    let starts_word =
        |at: usize| at == 0 || (name[at].is_ascii_alphanumeric() && !name[at - 1].is_ascii_alphanumeric());
    !part.is_empty()
        && name.windows(part.len()).enumerate().any(|(at, window)| starts_word(at) && window.eq_ignore_ascii_case(part))
}
