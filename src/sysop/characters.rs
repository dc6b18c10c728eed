//! From a name that the sysop types to the caller who has it.

use anyhow::Result;

use crate::accounts::{Account, SERVER};
use crate::door::{Board, Door, Usage, did_you_mean};
use crate::dropfile::Character;

pub fn in_doors(board: &Board, doors: impl IntoIterator<Item = &'static dyn Door>) -> Result<Vec<Character>> {
    let doors = doors.into_iter().filter(|door| board.dir.file(door.file()).exists());
    Ok(doors.map(|door| door.callers(board)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

pub fn of_server(board: &Board) -> Result<Vec<Character>> {
    let character = |account: &Account| Character { name: account.name.clone(), caller: account.identity() };
    SERVER.read(board, |register| register.accounts.values().map(character).collect())
}

pub fn is_meant(name: &str, typed: &str) -> bool {
    name.to_lowercase() == typed.trim().to_lowercase()
}

/// The first that has the name.
pub fn named(name: &str, mut known: Vec<Character>) -> Result<Character, Usage> {
    match known.iter().position(|character| is_meant(&character.name, name)) {
        Some(place) => Ok(known.swap_remove(place)),
        None => {
            let advice = did_you_mean(name, known.iter().map(|character| character.name.as_str()));
            Err(Usage(format!("no caller has a character called {name:?}; {advice}")))
        }
    }
}
