//! From a typed name to an object, or to words that say why not.

use super::{Done, Stop, Turn, listing, require};
use crate::mud::matching::{self, Miss, Scope};
use crate::mud::object::Id;
use crate::mud::vacancies;

impl Turn<'_> {
    pub(super) fn search(&mut self, name: &str, scope: &Scope) -> Result<Id, Miss> {
        matching::find(self.world, self.me, name, scope, self.context.tuning.guards, self.context.rng)
    }

    pub(super) fn find(&mut self, name: &str, scope: &Scope) -> Result<Id, String> {
        self.search(name, scope).map_err(|miss| match miss {
            Miss::Nothing if name.is_empty() => "Name who or what you mean, after the command.".into(),
            Miss::Nothing => format!("There is no \"{name}\" within reach."),
            Miss::Ambiguous(ids) => {
                let seen = ids.into_iter().filter(|&id| self.can_see(id, self.world.room_of(id)));
                let names: Vec<String> =
                    seen.take(5).map(|id| self.name(id).with_name_cut(listing::LONGEST_GUESTS_NAME).bare()).collect();
                match names.len() {
                    0 | 1 => format!("\"{name}\" fits more than one name here. Type more of it."),
                    _ => format!("\"{name}\" could be {}. Type more of the name.", names.join(" or ")),
                }
            }
        })
    }

    pub(super) fn find_controlled(&mut self, name: &str, scope: &Scope) -> Result<Id, Stop> {
        let id = self.find(name, scope)?;
        self.require_not_vacant(id)?;
        self.require_control(id)
    }

    pub(super) fn require_control(&self, id: Id) -> Result<Id, Stop> {
        require(self.controls(id), "You can only change what you own.").map(|()| id)
    }

    pub(super) fn require_not_vacant(&self, id: Id) -> Done {
        let is_free = self.is_wizard() || !vacancies::is_vacant(self.world, id);
        require(is_free, "That exit is part of the building. To make it yours, @link it to a room: see help building.")
    }

    pub(super) fn find_player(&self, name: &str) -> Result<Id, String> {
        self.world.player_named(name).ok_or_else(|| match name {
            "" => "Give a player's whole name.".into(),
            _ => format!("No player has the name \"{name}\"."),
        })
    }
}
