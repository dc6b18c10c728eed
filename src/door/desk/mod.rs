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

use super::{Call, Records};
use crate::store::{self, Migration, Rows, State, Table};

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

impl Call {
    fn read_desk<T>(&self, read: impl FnOnce(&Desk) -> T) -> store::Result<T> {
        DESK.read_reporting(&self.dir, &self.config, |notices| self.log.errors(notices), read)
    }
}
