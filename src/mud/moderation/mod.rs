//! The sysop's acts against one player, and taking them back.

pub mod erasure;
pub mod players;
mod references;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::object::{Id, Kind};
use super::text::Phrase;
use super::world::{Notice, World};
use super::{DATABASE, TinyMud};
use crate::door::{Board, Done, Moderated, Post, Undo, Usage, did_you_mean};

/// The journal stores it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    Rename(players::Renaming),
    Remove(Box<players::Removal>),
    Erase(erasure::Erasure),
}

/// What was done in words, and what taking it back needs.
pub type Acted = Result<(String, Act), Usage>;

impl Moderated for TinyMud {
    fn other_names(&self, board: &Board) -> Result<Vec<String>> {
        let store = board.open::<World>(DATABASE)?;
        let world = store.state();
        let unheld = world.players().filter(|player| !world.holders.contains_key(player));
        let names = unheld.map(|player| world[player].name.as_str()).chain(world.toads().map(|(_, name)| name));
        Ok(names.map(str::to_owned).collect())
    }

    fn rename(&self, board: &Board, name: &str, new: &str) -> Result<Done> {
        act(board, name, |world, player| players::rename(world, player, new))
    }

    fn remove(&self, board: &Board, name: &str) -> Result<Done> {
        act(board, name, players::remove)
    }

    fn posts(&self, board: &Board, name: &str) -> Result<Vec<Post>> {
        let store = board.open::<World>(DATABASE)?;
        Ok(erasure::posts(store.state(), find(store.state(), name)?))
    }

    fn erase(&self, board: &Board, name: &str, chosen: &dyn Fn(&Post) -> bool) -> Result<Done> {
        act(board, name, |world, player| erasure::erase(world, player, chosen))
    }

    fn undo(&self, board: &Board, undo: &Undo) -> Result<String> {
        let act: Act = undo.read()?;
        Ok(board.open::<World>(DATABASE)?.act(|world| act.undo(world))??)
    }
}

impl Act {
    pub fn undo(&self, world: &mut World) -> Result<String, Usage> {
        match self {
            Act::Rename(renaming) => renaming.undo(world),
            Act::Remove(removal) => removal.undo(world),
            Act::Erase(erasure) => erasure.undo(world),
        }
    }
}

fn act(board: &Board, name: &str, rule: impl FnOnce(&mut World, Id) -> Acted) -> Result<Done> {
    let (what, act) = board.open::<World>(DATABASE)?.act(|world| rule(world, find(world, name)?))??;
    Ok(Done { what, undo: Undo::of(&act)? })
}

/// A player, or else a toad.
fn find(world: &World, name: &str) -> Result<Id, Usage> {
    let toad = || world.toads().find(|&(_, former)| former == name).map(|(toad, _)| toad);
    world.player_named(name).or_else(toad).ok_or_else(|| unknown_player(world, name))
}

pub fn unknown_player(world: &World, name: &str) -> Usage {
    let advice = did_you_mean(name, world.players().map(|player| world[player].name.as_str()), "player list");
    Usage(format!("the MUD has no player called {name:?}; {advice}"))
}

/// As a player, or as the player that a toad was.
fn name_of(world: &World, id: Id) -> &str {
    let object = &world[id];
    super::names::of_toad(&object.name).filter(|_| object.kind == Kind::Thing).unwrap_or(&object.name)
}

fn tell(world: &mut World, mut to: Vec<Id>, text: Phrase) {
    to.retain(|&player| world.is_awake(player));
    if !to.is_empty() {
        world.notices.push(vec![Notice { to, text, ..Notice::default() }]);
    }
}
