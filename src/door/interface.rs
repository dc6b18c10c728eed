//! All that the runtime and wa-util know of a game.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Command};

use super::{Board, Call, Place, Stop};
use crate::dropfile::Realm;
use crate::store::{Backups, Format, Reason};

/// A little under a day, so that a job run at the same hour always finds the last backup older.
const BACKUP_INTERVAL: Duration = Duration::from_hours(20);

pub trait Door: Sync {
    /// As wa-util calls it. Its world is in `NAME.db`.
    fn name(&self) -> &'static str;

    /// The program that a board runs.
    fn program(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// The format of its file in this release.
    fn format(&self) -> Format;

    fn play(&self, call: &mut Call) -> Result<(), Stop>;

    /// Everyone who has something of their own in its world.
    fn callers(&self, board: &Board) -> Result<Vec<Character>>;

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf>;

    /// Returns the backup that undoes it.
    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf>;

    /// Begins its world anew, and returns the backup that undoes that.
    fn reset(&self, board: &Board, seed: Option<u64>) -> Result<PathBuf>;

    /// Its part of `wa-util init`, with a line to print. Most make their world at the first call.
    fn create(&self, _board: &Board, _seed: Option<u64>) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its part of the nightly job. With no night of its own it is backed up daily, whoever ran the others' nights.
    fn upkeep(&self, job: &mut Upkeep) -> Result<()> {
        let path = job.board.dir.file(self.file());
        let newest = Backups::new(&path).list()?.into_iter().find(|backup| backup.reason == Reason::Nightly);
        let age = newest.and_then(|backup| backup.path.metadata().ok()?.modified().ok()?.elapsed().ok());
        if path.exists() && (job.night_ran || age.is_none_or(|age| age > BACKUP_INTERVAL)) {
            self.back_up(job.board, Reason::Nightly)?;
        }
        Ok(())
    }

    /// Adds its own subcommands to wa-util's.
    fn add_commands(&self, wa_util: Command) -> Command {
        wa_util
    }

    /// `arguments` are wa-util's, and hold one of this door's subcommands.
    fn run_command(&self, _place: &Place, _arguments: &ArgMatches, _out: &mut dyn Write) -> Result<()> {
        anyhow::bail!("{} has no commands of its own", self.title())
    }

    /// Whether `--solo` gives a private game of another kind, as a start with no board then does.
    fn has_solo(&self) -> bool {
        false
    }

    /// Whether its world is made from a seed.
    fn has_seed(&self) -> bool {
        false
    }

    fn file(&self) -> String {
        format!("{}.db", self.name())
    }
}

/// A caller as a game knows them.
#[derive(Debug, PartialEq)]
pub struct Character {
    /// As other players see it.
    pub name: String,
    pub realm: Realm,
}

/// One run of the nightly job, as it passes from door to door.
pub struct Upkeep<'a> {
    pub board: &'a Board,
    /// How long to wait for callers to leave.
    pub wait: Duration,
    /// Set by a door whose night ran.
    pub night_ran: bool,
    pub out: &'a mut dyn Write,
}
