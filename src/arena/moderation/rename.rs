//! Giving a wizard or a candidate another name.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::mentions::{self, all_wizards, edit_rows, wizard_mut};
use crate::arena::rules::names::{self, LONGEST_NAME};
use crate::arena::world::{CandidateId, CreatureId, World, capitalised};
use crate::door::{RefusedNames, Usage};
use crate::dropfile::Identity;
use crate::term::{look_alike, safe_name};

#[derive(Serialize, Deserialize)]
pub struct Renaming {
    old: String,
    new: String,
    symbols: Vec<NewSymbol>,
    /// Those whose names had followed their aliases until then.
    candidates: Vec<CandidateId>,
}

#[derive(Serialize, Deserialize)]
struct NewSymbol {
    wizard: CreatureId,
    old: String,
    new: String,
}

impl fmt::Display for Renaming {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is now {}", self.old, self.new)?;
        self.symbols.first().map_or(Ok(()), |symbol| write!(f, ", and {} on the map", symbol.new))?;
        f.write_str(".")
    }
}

pub fn rename(world: &mut World, old: &str, new: &str, refused: &RefusedNames) -> Result<Renaming, Usage> {
    let unfit = || Usage(format!("a name in the Arena is 1 to {LONGEST_NAME} characters, with no codes"));
    let new = safe_name(new).filter(|new| names::check_length(new).is_ok()).ok_or_else(unfit)?;
    check(world, old, &new)?;
    let is_tainted = |symbol: &str| recalls(symbol, old) && !recalls_start(symbol, &new) || refused.refuses(symbol);
    let tainted = all_wizards(world).filter(|(_, wizard)| wizard.name == old && is_tainted(&wizard.symbol));
    let mut symbols = Vec::new();
    for (wizard, old) in tainted.map(|(id, wizard)| (id, wizard.symbol.clone())).collect::<Vec<_>>() {
        let new = names::free_symbols(world, &new).find(|symbol| !refused.refuses(symbol)).unwrap_or(old.clone());
        set_symbol(world, wizard, &new);
        symbols.push(NewSymbol { wizard, old, new });
    }
    let mut candidates = Vec::new();
    edit_rows(&mut world.candidates, |id, candidate| {
        let is_first_time = candidate.name == old && !std::mem::replace(&mut candidate.is_renamed, true);
        candidates.extend(is_first_time.then_some(id));
        is_first_time
    });
    mentions::rename_wizard(world, old, &new);
    Ok(Renaming { old: old.into(), new, symbols, candidates })
}

impl Renaming {
    pub fn undo(self, world: &mut World) -> Result<String, Usage> {
        let Self { old, new, symbols, candidates } = self;
        let names = mentions::all_names(world);
        if !names.contains(&new) && !names.contains(&capitalised(&new)) {
            return Err(Usage(format!("the Arena no longer has anyone called {new}")));
        }
        if names.contains(&old) {
            return Err(Usage(format!("somebody else in the Arena is called {old} now")));
        }
        mentions::rename_wizard(world, &new, &old);
        for symbol in symbols {
            let is_unchanged =
                all_wizards(world).any(|(id, wizard)| id == symbol.wizard && wizard.symbol == symbol.new);
            if is_unchanged && world.wizards.values().all(|other| other.symbol != symbol.old) {
                set_symbol(world, symbol.wizard, &symbol.old);
            }
        }
        for id in candidates {
            world.candidates.get_mut(&id).into_iter().for_each(|candidate| candidate.is_renamed = false);
        }
        Ok(format!("{new} is {old} again."))
    }
}

fn holders<'a>(world: &'a World, name: &'a str) -> impl Iterator<Item = &'a Identity> {
    let wizards = all_wizards(world).filter(move |(_, wizard)| wizard.name == name);
    let candidates = world.candidates.values().filter(move |candidate| candidate.name == name);
    wizards.filter_map(|(_, wizard)| wizard.caller()).chain(candidates.map(|candidate| &candidate.caller))
}

/// Even a name that is only in old news is kept apart, or undoing this could not tell the two.
fn check(world: &World, old: &str, new: &str) -> Result<(), Usage> {
    let names = mentions::all_names(world);
    if !names.contains(old) {
        return Err(Usage(format!("nobody in the Arena is called {old:?}")));
    }
    if old == new {
        return Err(Usage(format!("{old} has that name already")));
    }
    let is_own = |other: &str| holders(world, other).any(|one| holders(world, old).any(|own| own.same_caller(one)));
    match names.iter().find(|other| *other != old && look_alike(other, new) && !is_own(other)) {
        Some(other) => Err(Usage(format!("{other:?} is a name in the Arena already; choose a name less like it"))),
        None => Ok(()),
    }
}

/// Whether it is made of the name's letters, or at least begins with its initial.
fn recalls(symbol: &str, name: &str) -> bool {
    let (symbol, name) = (symbol.to_lowercase(), name.to_lowercase());
    let initial = name.chars().find(char::is_ascii_alphanumeric);
    symbol.chars().all(|letter| name.contains(letter)) || initial.is_some_and(|initial| symbol.starts_with(initial))
}

fn recalls_start(symbol: &str, name: &str) -> bool {
    name.to_lowercase().starts_with(&symbol.to_lowercase())
}

fn set_symbol(world: &mut World, id: CreatureId, symbol: &str) {
    wizard_mut(world, id).into_iter().for_each(|wizard| wizard.symbol = symbol.into());
}
