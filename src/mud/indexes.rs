//! What keeps a command's cost independent of the world's size.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use super::names;
use super::object::{Id, Kind, Object};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Contents,
    Exits,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    AsWritten,
    Capitals,
}

/// Where an object stands in the indexes, so that it can be taken out of them after it has changed.
struct Filing {
    shelved: Option<(Id, Shelf, i64, Id)>,
    owner: Id,
    player_name: Option<String>,
}

#[derive(Default)]
pub struct Indexes {
    filings: HashMap<Id, Filing>,
    shelves: BTreeSet<(Id, Shelf, i64, Id)>,
    pub owned: BTreeSet<(Id, Id)>,
    pub players: HashMap<String, Id>,
    pub toads: BTreeSet<Id>,
    /// Players by how their names look. It is slow to make and seldom wanted, so it waits until it is.
    pub looks: OnceLock<BTreeSet<((Case, String), Id)>>,
}

impl Indexes {
    pub fn list(&self, place: Id, shelf: Shelf) -> impl Iterator<Item = Id> {
        let whole = (place, shelf, i64::MIN, Id(0))..=(place, shelf, i64::MAX, Id(i64::MAX));
        self.shelves.range(whole).rev().map(|&(.., id)| id)
    }

    pub fn refile(&mut self, id: Id, object: Option<&Object>) {
        let player_name = object.filter(|object| object.kind == Kind::Player).map(|player| player.name.clone());
        if self.filings.get(&id).and_then(|old| old.player_name.as_ref()) != player_name.as_ref() {
            self.looks.take();
        }
        if let Some(old) = self.filings.remove(&id) {
            self.toads.remove(&id);
            if let Some(entry) = old.shelved {
                self.shelves.remove(&entry);
            }
            self.owned.remove(&(old.owner, id));
            // In a batch of rows from another node, a player filed just before may have taken this name.
            if let Some(name) =
                old.player_name.map(|name| name.to_lowercase()).filter(|name| self.players.get(name) == Some(&id))
            {
                self.players.remove(&name);
            }
        }
        let Some(object) = object else { return };
        let shelf = if object.kind == Kind::Exit { Shelf::Exits } else { Shelf::Contents };
        let filing = Filing {
            shelved: object.place.map(|place| (place, shelf, object.arrival, id)),
            owner: object.owner,
            player_name,
        };
        self.shelves.extend(filing.shelved);
        self.owned.insert((filing.owner, id));
        self.players.extend(filing.player_name.as_ref().map(|name| (name.to_lowercase(), id)));
        self.toads.extend((object.kind == Kind::Thing && names::of_toad(&object.name).is_some()).then_some(id));
        self.filings.insert(id, filing);
    }
}
