//! What the sysop has decided, and what callers have told them, for every door.

mod acts;
mod bans;
mod journal;
mod names;
mod orders;

pub use acts::{Act, ActId, Step};
pub use bans::Ban;
pub use journal::{JOURNAL, Report, ReportId};
pub use names::RefusedNames;
pub use orders::{Announcement, AnnouncementId, DAYS_ANNOUNCED, Dismissal, Kick};

use super::Records;
use crate::config::{Config, GameDir};
use crate::store::{self, Migration, Rows, State, Store, Table};

pub static DESK: Records<Desk> = Records::named("desk");

/// desk.db, which is kept small: every call reads it at its start, and again whenever it changes.
#[derive(Default)]
pub struct Desk {
    pub bans: Table<i64, Ban>,
    pub refused_names: Table<i64, String>,
    /// Names that the sysop has taken from a player. Unlike the refused ones, they may be part of a longer name.
    pub retired_names: Table<i64, String>,
    pub announcements: Table<AnnouncementId, Announcement>,
    pub kicks: Table<i64, Kick>,
}

impl State for Desk {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![
            ("ban", &mut self.bans),
            ("refused-name", &mut self.refused_names),
            ("retired-name", &mut self.retired_names),
            ("announcement", &mut self.announcements),
            ("kick", &mut self.kicks),
        ]
    }
}

impl Desk {
    /// A board whose sysop has decided nothing has no file, and its calls pay nothing for this.
    pub fn read<T>(dir: &GameDir, config: &Config, read: impl FnOnce(&Self) -> T) -> store::Result<T> {
        let path = DESK.path(dir);
        Ok(if path.exists() { read(Store::open(&path, config.cache)?.state()) } else { read(&Self::default()) })
    }
}
