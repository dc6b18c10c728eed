//! What the sysop has decided, and what callers have told them, for every door.

mod bans;
mod journal;
mod names;

pub use bans::Ban;
pub use journal::{JOURNAL, Report};
pub use names::RefusedNames;

use super::Records;
use crate::config::{Config, GameDir};
use crate::store::{self, Migration, Rows, State, Store, Table};

pub static DESK: Records<Desk> = Records::named("desk");

/// desk.db, which every call reads, and so is kept small.
#[derive(Default)]
pub struct Desk {
    pub bans: Table<i64, Ban>,
    pub refused_names: Table<i64, String>,
}

impl State for Desk {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("ban", &mut self.bans), ("refused-name", &mut self.refused_names)]
    }
}

impl Desk {
    /// A board whose sysop has decided nothing has no file, and its calls pay nothing for this.
    pub fn read<T>(dir: &GameDir, config: &Config, read: impl FnOnce(&Self) -> T) -> store::Result<T> {
        let path = DESK.path(dir);
        Ok(if path.exists() { read(Store::open(&path, config.cache)?.state()) } else { read(&Self::default()) })
    }
}
