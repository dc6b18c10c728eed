//! What cave.db holds: the data file, the wizard's settings, and each caller's game and best score.

mod data_file;
mod register;

use std::cmp::Reverse;
use std::collections::HashSet;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::data::{Cave, DataError};
use super::rules::Score;
use super::visit::SavedGame;
use super::wizardry::{Holiday, MessageOfTheDay, Settings};
use crate::dropfile::{Character, Identity};
use crate::store::{Migration, Rows, Single, State, Table};
pub use data_file::{DATA_FILE, DataFile, WHERE_TO_GET_IT};
pub use register::{Entrant, NAME_LENGTH};

pub const DATABASE: &str = "cave.db";
const SCORES_LISTED: usize = 10;
/// Signing up and quitting takes seconds, so games of fewer turns than this have only a few places, if any are spare.
const SHORTEST_REAL_GAME: u32 = 20;
const SHORT_GAMES_LISTED: usize = 3;

#[derive(Default)]
pub struct Ledger {
    /// As the sysop supplied it, so that later releases can read it afresh.
    data_file: Single<Option<String>>,
    pub settings: Single<Settings>,
    pub adventurers: Table<AdventurerId, Adventurer>,
}

impl State for Ledger {
    const MIGRATIONS: &[Migration] = &[|file| file.edit("adventurer", |row| Identity::give_realm(row, "/identity"))];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![
            ("data_file", &mut self.data_file),
            ("settings", &mut self.settings),
            ("adventurer", &mut self.adventurers),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AdventurerId(i64);

crate::store::row_id!(AdventurerId);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Adventurer {
    pub identity: Identity,
    /// As shown to other callers. It is empty from a removal until the caller's next call.
    pub name: String,
    /// Then neither the alias nor the caller changes it.
    pub is_named_by_sysop: bool,
    /// How often the sysop has removed them. A call that sees this rise must end.
    pub removals: u32,
    pub saved: Option<SavedGame>,
    pub best: Option<HighScore>,
    pub notices: Notices,
}

/// What a caller last wrote for everyone to read, in magic mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notices {
    pub message: Option<MessageOfTheDay>,
    pub holiday: Option<Holiday>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HighScore {
    pub points: i32,
    pub turns: u32,
    pub date: NaiveDate,
}

impl HighScore {
    /// Sorts the best first: most points, then fewest turns, then whoever did it first.
    fn standing(self) -> impl Ord {
        (Reverse(self.points), self.turns, self.date)
    }
}

impl Adventurer {
    pub fn is_gone(&self) -> bool {
        self.name.is_empty()
    }

    /// Takes in what the same caller did under another account: the longer game, and the better score.
    pub fn absorb(&mut self, other: Self) {
        self.saved = other.saved.into_iter().chain(self.saved.take()).max_by_key(|saved| saved.game.turns());
        self.best = self.best.into_iter().chain(other.best).min_by_key(|best| best.standing());
    }

    /// Keeps the score, and says so, if it is their best.
    pub fn record(&mut self, score: Score, date: NaiveDate) -> bool {
        let new = HighScore { points: score.points, turns: score.turns, date };
        let improved = self.best.is_none_or(|best| new.standing() < best.standing());
        if improved {
            self.best = Some(new);
        }
        improved
    }
}

impl Ledger {
    /// The same cave and settings, without any caller's game or score.
    pub fn without_adventurers(&self) -> Self {
        let mut fresh = Self::default();
        *fresh.data_file = (*self.data_file).clone();
        *fresh.settings = (*self.settings).clone();
        fresh
    }

    pub fn install(&mut self, file: &DataFile) {
        *self.data_file = Some(file.text.clone());
    }

    pub fn cave(&self) -> Result<Option<Cave>, DataError> {
        self.data_file.as_deref().map(Cave::parse).transpose()
    }

    pub fn find(&self, identity: &Identity) -> Option<(AdventurerId, &Adventurer)> {
        identity.own(self.adventurers.iter().map(|(&id, known)| ((id, known), &known.identity))).first().copied()
    }

    /// Whether [`Ledger::relink`] would have to choose between two games.
    pub fn has_two_games(&self, from: &Identity, to: &Identity) -> bool {
        let Some((id, old)) = self.find(from) else { return false };
        old.saved.is_some() && self.other_than(id, to).is_some_and(|other| self.adventurers[&other].saved.is_some())
    }

    /// Returns the adventurer's name, if there was one to give.
    pub fn relink(&mut self, from: &Identity, to: &Identity) -> Option<String> {
        let (id, _) = self.find(from).filter(|(_, known)| !known.is_gone())?;
        let begun_since = self.other_than(id, to).and_then(|other| self.adventurers.remove(&other));
        let adventurer = self.adventurers.get_mut(&id)?;
        adventurer.identity = to.clone();
        adventurer.absorb(begun_since.unwrap_or_default());
        Some(adventurer.name.clone())
    }

    pub fn other_than(&self, id: AdventurerId, caller: &Identity) -> Option<AdventurerId> {
        let others = self.adventurers.iter().filter(|(other, _)| **other != id);
        caller.own(others.map(|(&other, known)| (other, &known.identity))).pop()
    }

    /// An older file may list two callers under one name, so the later is numbered.
    pub fn listed(&self) -> impl Iterator<Item = (AdventurerId, String)> {
        let mut taken = HashSet::new();
        self.adventurers.iter().filter(|(_, known)| !known.is_gone()).map(move |(&id, known)| {
            let is_first = taken.insert(known.name.to_lowercase());
            (id, if is_first { known.name.clone() } else { format!("{} #{}", known.name, id.0) })
        })
    }

    pub fn characters(&self) -> Vec<Character> {
        self.listed().map(|(id, name)| Character { name, caller: self.adventurers[&id].identity.clone() }).collect()
    }

    pub fn is_installed(&self) -> bool {
        self.data_file.is_some()
    }

    pub fn games_kept(&self) -> usize {
        self.adventurers.values().filter(|adventurer| adventurer.saved.is_some()).count()
    }

    /// Each caller's best game, best first.
    pub fn high_scores(&self) -> Vec<(AdventurerId, &str, HighScore)> {
        let listed = self.adventurers.iter().filter_map(|(&id, known)| Some((id, known.name.as_str(), known.best?)));
        let mut scores: Vec<_> = listed.collect();
        let is_short = |score: &HighScore| score.turns < SHORTEST_REAL_GAME;
        scores.sort_by_key(|(_, _, score)| (is_short(score), score.standing()));
        let real_games = scores.partition_point(|(_, _, score)| !is_short(score));
        scores.truncate(SCORES_LISTED.min(real_games + SHORT_GAMES_LISTED));
        scores.sort_by_key(|(_, _, score)| score.standing());
        scores
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::store::Contents;

    /// Rows as release 0.1 wrote them. Never edit these: add newer ones beside them.
    const ADVENTURER: &str = r#"{
        "identity": {"console": false, "record": 7, "names": ["zed"]}, "name": "Zed",
        "best": {"points": 57, "turns": 90, "date": "2027-01-09"},
        "saved": {"suspended_at": "2027-01-09T12:00:00", "game": {
            "demo": false, "awaiting": {"Answer": {"NeedHelp": "Bird"}}, "turns": 41,
            "room": 9, "previous_room": 15, "earlier_room": 19, "visits": {"9": 2}, "was_dark": true,
            "things": [{"object": 3, "room": 8, "held": false, "fixing": {"AlsoIn": 9}, "state": 1}],
            "dwarves": {"pirate": {"room": 84, "former_room": 114, "following": true},
                        "anger": 3, "any_killed": true, "knife": {"ThrownIn": 15}},
            "lamp": {"life": 12, "warned": true}, "phase": {"Closing": {"commands_left": 9, "panicked": true}},
            "deaths": 1, "written_off": 1, "hints_taken": ["Grate"], "lingering": {"Snake": 2},
            "sentence": {"verb": "Take", "object": 8, "default_reply": 24},
            "chant": [2, 40], "brief": true, "looks": 3, "wests": 4}}}"#;
    const SETTINGS: &str = r#"{
        "hours": {"weekdays": 3, "weekends": 4, "holidays": 8,
                  "next_holiday": {"first_day": "2027-01-11", "days": 3, "name": "Bat Week"}},
        "demo_turns": 12, "secrets": {"word": "GNOME", "number": 40961}, "latency": 45, "message_of_the_day": ["Hi"]}"#;

    fn keeps(new: &Value, old: &Value) -> bool {
        match old {
            Value::Object(fields) => fields.iter().all(|(name, old)| keeps(&new[name], old)),
            Value::Array(items) => items.iter().enumerate().all(|(index, old)| keeps(&new[index], old)),
            _ => new == old,
        }
    }

    #[test]
    fn stored_rows_open_with_nothing_lost() {
        let rows = format!("adventurer 1 {}\nsettings 0 {}", ADVENTURER.replace('\n', ""), SETTINGS.replace('\n', ""));
        let ledger: Ledger = Contents::of_first_format(&rows).upgrade().unwrap();
        let (_, zed) = ledger.find(&Identity::on_board(Some(7), ["Zed"])).unwrap();
        let in_todays_terms = ADVENTURER.replace(r#""console": false"#, r#""realm": "home""#);
        assert!(keeps(&json!(zed), &in_todays_terms.parse().unwrap()));
        assert!(keeps(&json!(*ledger.settings), &SETTINGS.parse().unwrap()));
    }
}
