//! A game's state in memory, kept in step with its file.

use std::convert::Infallible;
use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::TransactionBehavior::{Deferred, Immediate};

use super::backups::{self, Backups, Reason};
use super::changes::{self, Listener};
use super::contents::{Row, State};
use super::database::{Database, Position};
use super::error::{At, Error, Result};
use super::lock::LockFile;
use super::seats::Seats;
use super::{recovery, upgrade};

pub struct Store<S: State> {
    database: Database,
    cache_pages: u32,
    state: S,
    position: Position,
    /// False while memory may hold something that the file does not.
    in_step: bool,
    data_version: Option<i64>,
    listener: Option<Listener>,
    /// Whether something was written that the other nodes have not been told of.
    has_news: bool,
    was_recovered: bool,
    notices: Vec<String>,
}

impl<S: State> Store<S> {
    /// Opens the game, creating its file, upgrading it or recovering from a damaged one as needed.
    pub fn open(path: &Path, cache_pages: u32) -> Result<Self> {
        match Self::open_as_it_is(path, cache_pages) {
            Ok(Some(store)) => Ok(store),
            Err(error) if !error.is_damage() => Err(error),
            _ => Self::open_with_care(path, cache_pages, &writer_lock(path)?),
        }
    }

    /// For a game that is started afresh by deleting its file: after this, `open` will not turn to a backup.
    pub fn begin_if_missing(path: &Path) -> Result<()> {
        let _writer = writer_lock(path)?;
        if path.try_exists().at(path)? { Ok(()) } else { recovery::install::<S>(path, &[]) }
    }

    /// The usual case, which keeps no writer waiting while the world is read. `None` if the file needs work first.
    fn open_as_it_is(path: &Path, cache_pages: u32) -> Result<Option<Self>> {
        let writer = writer_lock(path)?;
        if !path.try_exists().at(path)? {
            return Ok(None);
        }
        let database = Database::connect::<S>(path, cache_pages)?;
        drop(writer);
        let is_ready = database.format == S::format() && database.is_shared()?;
        is_ready.then(|| Self::load(database, cache_pages)).transpose()
    }

    /// Looks again, because another node may have seen to the file already, and upgrades or recovers it if not.
    fn open_with_care(path: &Path, cache_pages: u32, _writer: &File) -> Result<Self> {
        let attempt = |recovery: Option<String>| {
            let mut database = Database::connect::<S>(path, cache_pages)?;
            database.check_integrity()?;
            let upgrade = upgrade::if_older::<S>(&mut database)?;
            let store = Self::load(database, cache_pages)?;
            store.database.share()?;
            Ok(Self {
                was_recovered: recovery.is_some(),
                notices: recovery.into_iter().chain(upgrade).collect(),
                ..store
            })
        };
        match attempt(if path.try_exists().at(path)? { None } else { recovery::supply::<S>(path)? }) {
            Err(damage) if Error::is_damage(&damage) => attempt(Some(recovery::recover::<S>(path, damage, |_| true)?)),
            opened => opened,
        }
    }

    fn load(database: Database, cache_pages: u32) -> Result<Self> {
        let mut store = Self {
            database,
            cache_pages,
            state: S::default(),
            position: Position::default(),
            in_step: false,
            data_version: None,
            listener: None,
            has_news: false,
            was_recovered: false,
            notices: Vec::new(),
        };
        store.read()?;
        store.database.trust()?;
        Ok(store)
    }

    /// The world as of the last `act` or `refresh`.
    pub fn state(&self) -> &S {
        &self.state
    }

    pub fn seats(&self) -> Seats {
        Seats::new(&self.database.path)
    }

    /// Makes nodes take turns at upkeep that has several steps. Ordinary actions do not wait for it.
    pub fn upkeep_lock(&self) -> Result<File> {
        LockFile::new(&self.database.path, "upkeep").hold()
    }

    /// What to wait on for other nodes' changes. They start to wake this one when it is first asked for.
    pub fn listener(&mut self) -> &mut Listener {
        self.listener.get_or_insert_with(|| {
            let (listener, failure) = Listener::new(&self.database.path);
            let warning = |cause| format!("warning: this node must poll, as nothing in locks can wake it: {cause}");
            self.notices.extend(failure.map(warning));
            listener
        })
    }

    /// Whether a backup, or a new game, has had to take the place of the file.
    pub fn was_recovered(&self) -> bool {
        self.was_recovered
    }

    /// Upgrades, and what was done about damage, for the sysop's log.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Takes in what other nodes have done, and says whether there was anything. Cheap when there was not.
    pub fn refresh(&mut self) -> Result<bool> {
        let before = self.position;
        let read = if self.database.was_replaced() { Ok(()) } else { self.read() };
        // Asked again, because on Windows the file may be written over in the middle of the read.
        if self.database.was_replaced() {
            self.reopen(&writer_lock(&self.database.path)?)?;
        } else {
            read?;
        }
        Ok(self.position != before)
    }

    fn read(&mut self) -> Result<()> {
        let data_version = Some(self.database.data_version()?);
        if !self.in_step || data_version != self.data_version {
            let _snapshot = self.database.begin(Deferred)?;
            let seen = std::mem::take(&mut self.in_step).then_some(self.position);
            self.position = self.database.catch_up(&mut self.state, seen)?;
            self.in_step = true;
            self.data_version = data_version;
        }
        Ok(())
    }

    /// Runs `action` on the latest state, alone among all nodes, and stores what it changed: all of it or none.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut S) -> T) -> Result<T> {
        let Ok(outcome) = self.try_act(|state| Ok::<T, Infallible>(action(state)))?;
        Ok(outcome)
    }

    /// Like [`Store::act`], but an action that returns `Err` is undone, at the cost of reading the world again.
    pub fn try_act<T, E>(
        &mut self,
        action: impl FnOnce(&mut S) -> std::result::Result<T, E>,
    ) -> Result<std::result::Result<T, E>> {
        self.writing(|store| {
            let database = &store.database;
            let transaction = database.begin(Immediate)?;
            let seen = std::mem::take(&mut store.in_step).then_some(store.position);
            store.position = database.catch_up(&mut store.state, seen)?;
            let outcome = action(&mut store.state);
            if outcome.is_ok() {
                let position = database.write(&database.changes(&mut store.state)?, store.position)?;
                transaction.commit().at(&database.path)?;
                store.has_news |= position != store.position;
                store.position = position;
                store.in_step = true;
            }
            Ok(outcome)
        })
    }

    /// Removes tombstones. If there were any, every other node reads the world again.
    pub fn prune(&mut self) -> Result<()> {
        self.writing(|store| {
            store.read()?;
            store.transact(Database::prune)?;
            store.position = store.database.position()?;
            Ok(())
        })
    }

    /// Makes a backup, rotates out the oldest with the same reason, and returns the new one's path.
    pub fn back_up(&self, reason: Reason) -> Result<PathBuf> {
        Backups::new(&self.database.path).add(reason, |draft| self.database.copy_to(draft))
    }

    /// Makes AUTOSAVE's backup, unless the last is of the world as it is. Only a valid world should be kept so.
    pub fn autosave(&self) -> Result<()> {
        let last = Backups::new(&self.database.path).list()?.into_iter().find(|last| last.reason == Reason::Autosave);
        let saved = last.and_then(|last| backups::position::<S>(&last.path).ok());
        if saved != Some(self.database.position()?) {
            self.back_up(Reason::Autosave)?;
        }
        Ok(())
    }

    /// Puts a backup's world in place of this one, for every node. Returns the backup that undoes it.
    pub fn restore(&mut self, backup: &Path) -> Result<PathBuf> {
        let (rows, _) = backups::read::<S>(backup).map_err(|error| match error {
            Error::UnknownKind { path, .. } => Error::Failed { path, cause: "it is a backup of another game".into() },
            other => other,
        })?;
        self.replace_rows(&rows)
    }

    /// Puts `world`, newly built from `S::default()`, in place of this one. Returns the backup that undoes it.
    pub fn replace(&mut self, mut world: S) -> Result<PathBuf> {
        let rows = self.database.changes(&mut world)?;
        self.replace_rows(&rows)
    }

    fn replace_rows(&mut self, rows: &[Row]) -> Result<PathBuf> {
        self.writing(|store| {
            let undo = store.back_up(Reason::Undo)?;
            store.transact(|database| database.replace(rows))?;
            Ok(undo)
        })
    }

    /// Reads the whole file, and recovers from any damage in it.
    pub fn check_file(&mut self) -> Result<()> {
        match self.database.check_integrity() {
            Err(error) if error.is_damage() => self.reopen(&writer_lock(&self.database.path)?),
            checked => checked,
        }
    }

    /// If the world is not `sound`, sets it aside as damaged by `cause`, for the newest backup that is.
    pub fn fall_back(&mut self, cause: &str, sound: impl Fn(&S) -> bool) -> Result<()> {
        let path = self.database.path.clone();
        self.writing(|store| {
            store.read()?;
            if !sound(&store.state) {
                let damage = Error::Unsound { path: path.clone(), cause: cause.into() };
                store.notices.push(recovery::recover(&path, damage, sound)?);
                store.was_recovered = true;
            }
            Ok(())
        })?;
        self.refresh().map(drop)
    }

    /// Changes the file behind memory's back.
    fn transact(&mut self, change: impl FnOnce(&Database) -> Result<()>) -> Result<()> {
        let transaction = self.database.begin(Immediate)?;
        change(&self.database)?;
        self.data_version = None;
        self.has_news = true;
        transaction.commit().at(&self.database.path)
    }

    /// Runs `work` under the writer lock, and leaves memory equal to the file however it ends.
    fn writing<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let writer = writer_lock(&self.database.path)?;
        if self.database.was_replaced() {
            self.reopen(&writer)?;
        }
        let outcome = work(self);
        if outcome.as_ref().is_err_and(Error::is_damage) {
            self.reopen(&writer)?;
        }
        drop(writer);
        if std::mem::take(&mut self.has_news) {
            changes::announce(&self.database.path, self.listener.as_ref());
        }
        if !self.in_step || self.data_version.is_none() {
            let reread = self.read();
            return outcome.and_then(|value| reread.map(|()| value));
        }
        outcome
    }

    #[cfg(test)]
    pub fn sqlite_cache_pages(&self) -> u32 {
        self.database.cache_pages()
    }

    fn reopen(&mut self, writer: &File) -> Result<()> {
        let mut fresh = Self::open_with_care(&self.database.path, self.cache_pages, writer)?;
        fresh.notices.splice(..0, self.take_notices());
        fresh.was_recovered |= self.was_recovered;
        fresh.listener = self.listener.take();
        *self = fresh;
        Ok(())
    }
}

fn writer_lock(database: &Path) -> Result<File> {
    LockFile::new(database, "writer").hold()
}
