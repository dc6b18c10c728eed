//! callers.db: the time that each caller has used today, the terminal that they chose, and what they have heard.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{AnnouncementId, DAYS_ANNOUNCED};
use crate::config::{Charset, Config, GameDir};
use crate::dropfile::Identity;
use crate::store::{self, Format, Migration, Rows, State, Store, Table};

pub const CALLERS_DATABASE: &str = "callers.db";

/// What a caller chose in the terminal settings; `None` leaves it to the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub(super) charset: Option<String>,
    pub plain: Option<bool>,
    /// Columns and rows.
    pub size: Option<(u16, u16)>,
}

impl Preferences {
    pub fn charset(&self) -> Option<Charset> {
        self.charset.as_ref()?.parse().ok()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    identity: Identity,
    preferences: Preferences,
    day: NaiveDate,
    /// By the door's command name.
    milliseconds_used: BTreeMap<String, u64>,
    heard: Option<AnnouncementId>,
}

impl Record {
    fn says_nothing(&self, today: NaiveDate) -> bool {
        let days_of_use = if self.heard.is_some() { DAYS_ANNOUNCED } else { 0 };
        (today - self.day).num_days() > days_of_use && self.preferences == Preferences::default()
    }
}

#[derive(Default)]
struct Callers(Table<i64, Record>);

pub fn callers_format() -> Format {
    Callers::format()
}

#[cfg(test)]
pub fn count_known_callers(board: &super::Board) -> anyhow::Result<usize> {
    Ok(board.open::<Callers>(CALLERS_DATABASE)?.state().0.len())
}

impl State for Callers {
    const MIGRATIONS: &[Migration] = &[|file| file.edit("caller", |row| Identity::give_realm(row, "/identity"))];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("caller", &mut self.0)]
    }
}

impl Callers {
    fn of_caller(&self, caller: &Identity) -> Option<(i64, &Record)> {
        caller.own(self.0.iter().map(|(&id, record)| ((id, record), &record.identity))).into_iter().next()
    }

    fn find(&self, wanted: impl Fn(&Record) -> bool) -> Option<(i64, &Record)> {
        self.0.iter().find(|(_, record)| wanted(record)).map(|(id, record)| (*id, record))
    }
}

/// One caller's entry.
pub struct Account {
    store: Store<Callers>,
    identity: Identity,
    door: &'static str,
}

impl Account {
    pub fn open(dir: &GameDir, config: &Config, door: &'static str, identity: &Identity) -> store::Result<Self> {
        let store = Store::open(&dir.file(CALLERS_DATABASE), config.cache)?;
        Ok(Self { store, identity: identity.clone(), door })
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.store.take_notices()
    }

    fn record(&self) -> Option<&Record> {
        self.store.state().of_caller(&self.identity).map(|(_, record)| record)
    }

    pub fn preferences(&self) -> Preferences {
        self.record().map(|record| record.preferences.clone()).unwrap_or_default()
    }

    pub fn used(&self, today: NaiveDate) -> Duration {
        let used = self.record().filter(|record| record.day == today).and_then(|r| r.milliseconds_used.get(self.door));
        Duration::from_millis(used.copied().unwrap_or(0))
    }

    pub fn remember(&mut self, today: NaiveDate, preferences: Preferences) -> store::Result<()> {
        self.update(today, |record| record.preferences = preferences)
    }

    /// The latest announcement that they were shown.
    pub fn heard(&self) -> AnnouncementId {
        self.record().and_then(|record| record.heard).unwrap_or_default()
    }

    pub fn hear(&mut self, today: NaiveDate, latest: AnnouncementId) -> store::Result<()> {
        self.update(today, |record| record.heard = record.heard.max(Some(latest)))
    }

    pub fn charge(&mut self, today: NaiveDate, time: Duration) -> store::Result<()> {
        let door = self.door.to_string();
        self.update(today, |record| {
            let used = record.milliseconds_used.entry(door).or_default();
            *used = used.saturating_add(time.as_millis() as u64);
        })
    }

    fn update(&mut self, today: NaiveDate, change: impl FnOnce(&mut Record)) -> store::Result<()> {
        self.store.act(|records| {
            let known = records.of_caller(&self.identity);
            let mut record = known.map(|(_, record)| record.clone()).unwrap_or_default();
            // Reusing a row keeps the file small.
            let spent = || records.find(|record| record.says_nothing(today));
            let next_id = || records.0.keys().next_back().map_or(1, |last| last + 1);
            let id = known.or_else(spent).map_or_else(next_id, |(id, _)| id);
            if record.day != today {
                record.milliseconds_used.clear();
            }
            record.identity = record.identity.updated(&self.identity);
            record.day = today;
            change(&mut record);
            records.0.insert(id, record);
        })
    }
}
