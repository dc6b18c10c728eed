//! Who has a row in the ledger, and under what name.

use std::collections::BTreeSet;

use super::{Adventurer, AdventurerId, Ledger};
use crate::door::RefusedNames;
use crate::dropfile::Identity;
use crate::term::Looks;

/// What the list shows of a name. It leaves room for place, score and turns on a 40-column screen.
pub const NAME_LENGTH: usize = 20;
/// Every call reads them all.
const MOST_ADVENTURERS: usize = 1000;
const NAMELESS: &str = "Spelunker";
const LONGEST_NUMBER: usize = " 1000".len();

pub struct Entrant<'a> {
    pub identity: &'a Identity,
    pub alias: Option<&'a str>,
    pub refused: &'a RefusedNames,
}

fn as_listed(name: &str) -> String {
    name.chars().take(NAME_LENGTH).collect()
}

impl Entrant<'_> {
    /// Whether the name is refused, whole or as far as the list shows it.
    pub fn may_not_be(&self, name: &str) -> bool {
        let game = RefusedNames::listed(["Colossal Cave", "Best adventurers"]);
        [name, &as_listed(name)].into_iter().any(|name| self.refused.refuses(name) || game.refuses(name))
    }
}

impl Ledger {
    /// Gives the caller a row and a name. A name that they have stays theirs until their alias is a fit one to follow.
    /// `online` are safe from being forgotten to make room.
    pub fn admit(&mut self, entrant: &Entrant, online: &BTreeSet<AdventurerId>) -> AdventurerId {
        let unused = AdventurerId(self.adventurers.keys().next_back().map_or(1, |last| last.0 + 1));
        let (id, mut row) =
            self.find(entrant.identity).map_or((unused, Adventurer::default()), |(id, row)| (id, row.clone()));
        if id == unused && self.adventurers.len() >= MOST_ADVENTURERS {
            self.forget_one(online);
        }
        row.identity = row.identity.updated(entrant.identity);
        let alias = entrant.alias.map(|alias| alias.split_whitespace().collect::<Vec<_>>().join(" "));
        let is_settled = row.is_named_by_sysop || entrant.alias == Some(&row.name) || alias.as_ref() == Some(&row.name);
        match alias.filter(|alias| !is_settled && !entrant.may_not_be(alias)) {
            Some(alias) if self.namesake(&alias, id).is_none() => row.name = alias,
            Some(alias) if row.is_gone() => row.name = self.numbered(&alias, 2, id),
            None if row.is_gone() => row.name = self.numbered(NAMELESS, id.0, id),
            _ => {}
        }
        self.adventurers.insert(id, row);
        id
    }

    /// Somebody other than `me` whose name would pass for this one on the list.
    pub fn namesake(&self, name: &str, me: AdventurerId) -> Option<&str> {
        let looks = Looks::of(&as_listed(name));
        self.others(me).find(|other| Looks::of(&as_listed(other)).passes_for(&looks))
    }

    fn others(&self, me: AdventurerId) -> impl Iterator<Item = &str> {
        let others = self.adventurers.iter().filter(move |(id, other)| **id != me && !other.is_gone());
        others.map(|(_, other)| other.name.as_str())
    }

    fn numbered(&self, stem: &str, first: i64, me: AdventurerId) -> String {
        let stem: String = stem.chars().take(NAME_LENGTH - LONGEST_NUMBER).collect();
        let taken: Vec<Looks> = self.others(me).map(|other| Looks::of(&as_listed(other))).collect();
        let is_free = |name: &String| {
            let looks = Looks::of(name);
            !taken.iter().any(|other| other.passes_for(&looks))
        };
        (first..).map(|number| format!("{} {number}", stem.trim_end())).find(is_free).unwrap_or_default()
    }

    /// Whoever has played least goes, so that sign-ups push out only one another.
    fn forget_one(&mut self, online: &BTreeSet<AdventurerId>) {
        let listed: BTreeSet<_> = self.high_scores().into_iter().map(|(id, ..)| id).collect();
        let turns_played = |row: &Adventurer| {
            row.saved.as_ref().map(|saved| saved.game.turns()).max(row.best.map(|best| best.turns)).unwrap_or(0)
        };
        let spare = self.adventurers.iter().filter(|(id, _)| !online.contains(id) && !listed.contains(id));
        if let Some((&id, _)) = spare.min_by_key(|(_, row)| turns_played(row)) {
            self.adventurers.remove(&id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cave::ledger::HighScore;

    fn admit(ledger: &mut Ledger, key: &str, alias: &str) -> String {
        let refused = RefusedNames::listed(["*sysop*", "toad"]);
        let entrant = Entrant { identity: &Identity::keyed(key, key), alias: Some(alias), refused: &refused };
        let id = ledger.admit(&entrant, &[AdventurerId(2)].into());
        ledger.adventurers[&id].name.clone()
    }

    fn player(name: &str, points: i32, turns: u32) -> Adventurer {
        let best = (turns > 0).then(|| HighScore { points, turns, ..HighScore::default() });
        Adventurer { identity: Identity::keyed(name, name), name: name.into(), best, ..Adventurer::default() }
    }

    #[test]
    fn no_name_passes_for_the_sysop_the_game_or_another_adventurer() {
        let mut ledger = Ledger::default();
        for (key, alias, name) in [
            ("a", "Ann", "Ann"),
            ("b", "\u{410}nn", "\u{410}nn 2"),
            ("c", "Ann.................x", "Ann............ 3"),
            ("d", "Spelunker 5", "Spelunker 5"),
            ("e", "The SYS0P", "Spelunker 6"),
            ("f", "Colossal Cave", "Spelunker 7"),
            ("g", "Zed      350   1", "Zed 350 1"),
            ("b", "\u{410}nn", "\u{410}nn 2"),
            ("b", "Bea", "Bea"),
            ("b", "Toad", "Bea"),
            ("b", "ANN", "Bea"),
        ] {
            assert_eq!(admit(&mut ledger, key, alias), name);
        }
    }

    #[test]
    fn a_stored_name_is_kept_though_it_would_be_refused() {
        let mut ledger = Ledger::default();
        ledger.adventurers.push(player("Toad", 0, 0));
        assert_eq!(admit(&mut ledger, "Toad", "Toad"), "Toad");
    }

    #[test]
    fn sign_ups_push_no_player_off_the_list_or_out_of_the_ledger() {
        let mut ledger = Ledger::default();
        ledger.adventurers.push(player("Ann", 22, 80));
        ledger.adventurers.push(player("Online", 0, 0));
        for number in 2..MOST_ADVENTURERS {
            ledger.adventurers.push(player(&format!("Pest {number}"), 32, 1));
        }
        assert_eq!(admit(&mut ledger, "new", "Newcomer"), "Newcomer");
        assert_eq!(ledger.adventurers.len(), MOST_ADVENTURERS);
        assert_eq!(ledger.adventurers[&AdventurerId(2)].name, "Online");
        let listed: Vec<_> = ledger.high_scores().into_iter().map(|(_, name, _)| name).collect();
        assert_eq!(listed, ["Pest 2", "Pest 3", "Pest 4", "Ann"]);
    }
}
