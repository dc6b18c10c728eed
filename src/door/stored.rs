//! A database in the game directory, as backups and the nightly job see it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, Local};

use super::{Board, Clock};
use crate::config::{Config, GameDir};
use crate::store::{self, At, Backups, Format, Reason, State, Store, peek};

pub trait Stored: Sync {
    /// As wa-util calls it. Its file is `NAME.db`.
    fn name(&self) -> &'static str;

    /// The format of its file in this release.
    fn format(&self) -> Format;

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf>;

    /// Returns the backup that undoes it.
    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf>;

    /// Its part of the nightly job. With no night of its own it is backed up once a date, whoever ran the others' nights.
    fn upkeep(&self, job: &mut Upkeep) -> Result<()> {
        let path = self.path(&job.board.dir);
        let newest = Backups::new(&path).list()?.into_iter().find(|backup| backup.reason == Reason::Nightly);
        let made = newest.and_then(|backup| backup.path.metadata().ok()?.modified().ok());
        let clock = Clock::from_env()?;
        if path.exists() && made.is_none_or(|made| DateTime::<Local>::from(made).date_naive() != clock.today()) {
            let backup = self.back_up(job.board, Reason::Nightly)?;
            // The file's date is the record of this, so it must follow WA_NOW.
            let file = File::options().write(true).open(&backup);
            file.and_then(|file| file.set_modified(clock.moment().into())).at(&backup)?;
        }
        Ok(())
    }

    fn file(&self) -> String {
        format!("{}.db", self.name())
    }

    fn path(&self, dir: &GameDir) -> PathBuf {
        dir.file(self.file())
    }
}

/// Gives [`Stored`] to a door whose file needs no upkeep but backups.
pub trait StoredAs: Sync {
    const NAME: &'static str;
    type State: State;
}

impl<T: StoredAs> Stored for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn format(&self) -> Format {
        T::State::format()
    }

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf> {
        board.back_up::<T::State>(&self.file(), reason)
    }

    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf> {
        Ok(board.open::<T::State>(&self.file())?.restore(backup)?)
    }
}

/// One run of the nightly job, as it passes from file to file.
pub struct Upkeep<'a> {
    pub board: &'a Board,
    /// How long to wait for callers to leave.
    pub wait: Duration,
    pub out: &'a mut dyn Write,
}

/// A database that is no door's world.
pub struct Records<S> {
    name: &'static str,
    /// Gives what has been restored anything that it must keep of what was there before.
    inherit: fn(restored: &mut S, before: S),
}

impl<S: State> Records<S> {
    pub const fn named(name: &'static str) -> Self {
        Self { name, inherit: |_, _| () }
    }

    pub const fn inheriting(self, inherit: fn(&mut S, S)) -> Self {
        Self { inherit, ..self }
    }

    pub fn open(&self, board: &Board) -> Result<Store<S>> {
        board.open(&self.file())
    }

    /// Where there is no file it reads an empty state, and makes none.
    pub fn read<T>(&self, board: &Board, read: impl FnOnce(&S) -> T) -> Result<T> {
        Ok(self.read_reporting(&board.dir, &board.config, |notices| board.report(notices), read)?)
    }

    /// The same, where standard error is not the place for news of an upgrade or a recovery.
    pub fn read_reporting<T>(
        &self,
        dir: &GameDir,
        config: &Config,
        report: impl FnOnce(Vec<String>),
        read: impl FnOnce(&S) -> T,
    ) -> store::Result<T> {
        let path = self.path(dir);
        if !path.exists() {
            return Ok(read(&S::default()));
        }
        let mut store = Store::open(&path, config.cache)?;
        report(store.take_notices());
        Ok(read(store.state()))
    }
}

impl<S: State> Stored for Records<S> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn format(&self) -> Format {
        S::format()
    }

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf> {
        board.back_up::<S>(&self.file(), reason)
    }

    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf> {
        let mut store = self.open(board)?;
        let undo = store.restore(backup)?;
        let before = peek(&undo)?;
        store.act(|restored| (self.inherit)(restored, before))?;
        Ok(undo)
    }
}
