//! All that the runtime and wa-util know of a game.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, Local};
use clap::{ArgMatches, Command};

use super::{Board, Call, Clock, Place, Stop};
use crate::dropfile::{Character, Identity};
use crate::store::{At, Backups, Format, Reason};

pub trait Door: Sync {
    /// As wa-util calls it. Its world is in `NAME.db`.
    fn name(&self) -> &'static str;

    /// The program that a board runs.
    fn program(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// The format of its file in this release.
    fn format(&self) -> Format;

    fn play(&self, call: &mut Call) -> Result<(), Stop>;

    /// Everyone who has something of their own in its world, each under a name that no other has.
    fn callers(&self, board: &Board) -> Result<Vec<Character>>;

    /// Gives one caller's things to another, and names each that it gave. Only the first of the doors may refuse.
    fn relink(&self, board: &Board, relink: &Relink) -> Result<Vec<String>>;

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf>;

    /// Returns the backup that undoes it.
    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf>;

    /// Begins its world anew, and returns the backup that undoes that.
    fn reset(&self, board: &Board, seed: Option<u64>) -> Result<PathBuf>;

    /// Its part of `wa-util init`, with a line to print. Most make their world at the first call.
    fn create(&self, _board: &Board, _seed: Option<u64>) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its part of the nightly job. With no night of its own it is backed up once a date, whoever ran the others' nights.
    fn upkeep(&self, job: &mut Upkeep) -> Result<()> {
        let path = job.board.dir.file(self.file());
        let newest = Backups::new(&path).list()?.into_iter().find(|backup| backup.reason == Reason::Nightly);
        let made = newest.and_then(|backup| backup.path.metadata().ok()?.modified().ok());
        let clock = Clock::from_env()?;
        if path.exists() && made.is_none_or(|made| DateTime::<Local>::from(made).date_naive() != clock.today()) {
            let backup = self.back_up(job.board, Reason::Nightly)?;
            // The file's date is the record of this, so it must follow WA_NOW.
            File::open(&backup).and_then(|file| file.set_modified(clock.moment().into())).at(&backup)?;
        }
        Ok(())
    }

    /// What `wa-util check` should say of it. It changes nothing.
    fn check(&self, _board: &Board) -> Vec<String> {
        Vec::new()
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

    fn side_door(&self) -> Option<SideDoor> {
        None
    }

    /// Whether its world is made from a seed.
    fn has_seed(&self) -> bool {
        false
    }

    fn file(&self) -> String {
        format!("{}.db", self.name())
    }
}

/// A flag that leads straight to one part of a game, which a board can list as a door of its own.
#[derive(Clone, Copy)]
pub struct SideDoor {
    /// Without its dashes.
    pub flag: &'static str,
    pub title: &'static str,
    pub help: &'static str,
}

pub struct Relink {
    pub from: Identity,
    pub to: Identity,
    /// Whether a character that the caller has begun since may be removed, where one caller cannot have two.
    pub replace: bool,
}

/// One run of the nightly job, as it passes from door to door.
pub struct Upkeep<'a> {
    pub board: &'a Board,
    /// How long to wait for callers to leave.
    pub wait: Duration,
    pub out: &'a mut dyn Write,
}
