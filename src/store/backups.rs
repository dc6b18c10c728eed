//! The backups of one game: `backups/GAME-NUMBER-REASON.db`. Numbers, not clocks, say which is newest.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::contents::{Row, State};
use super::database::{COMPANIONS, Database, Position, with_suffix};
use super::error::{At, Error, Result, unless_gone};
use super::lock::LockFile;
use crate::config::any_case;
use crate::sys;

/// Why a backup was made. Each reason rotates by itself, so that a busy day cannot push out last week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reason {
    /// At the start of a call.
    Autosave,
    Nightly,
    Manual,
    /// Before something destructive.
    Undo,
    /// Before a season is ended early. Other acts must not push it out.
    Season,
    /// Before a migration, in the format that the earlier release reads.
    Upgrade,
    /// A file that was set aside. It is never restored unasked, and never removed.
    Damaged,
}

impl Reason {
    fn kept(self) -> usize {
        match self {
            Self::Autosave => 1,
            Self::Nightly | Self::Manual => 7,
            Self::Undo | Self::Season | Self::Upgrade => 5,
            Self::Damaged => usize::MAX,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Backup {
    pub path: PathBuf,
    pub reason: Reason,
    number: u32,
}

pub struct Backups {
    database: PathBuf,
    dir: PathBuf,
    game: String,
}

impl Backups {
    pub fn new(database: &Path) -> Self {
        let game = database.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { database: database.into(), dir: any_case(&database.with_file_name("backups")), game }
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<Backup>> {
        let mut backups = Vec::new();
        for entry in unless_gone(fs::read_dir(&self.dir)).at(&self.dir)?.into_iter().flatten() {
            backups.extend(self.recognise(&entry.at(&self.dir)?.path()));
        }
        backups.sort_by_key(|backup| Reverse(backup.number));
        Ok(backups)
    }

    fn recognise(&self, path: &Path) -> Option<Backup> {
        let name = path.file_name()?.to_str()?.to_lowercase();
        let name = name.strip_prefix(&self.game)?.strip_prefix('-')?;
        let (number, reason) = name.strip_suffix(".db")?.split_once('-')?;
        Some(Backup { path: path.into(), reason: reason.parse().ok()?, number: number.parse().ok()? })
    }

    /// Has `fill` write a draft, which takes its name only when it is whole; then removes the oldest.
    pub(super) fn add(&self, reason: Reason, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let _lock = LockFile::new(&self.database, "backup").hold()?;
        if !self.dir.is_dir() {
            fs::create_dir_all(&self.dir).at(&self.dir)?;
            sys::sync_directory(&self.database.with_file_name("")).at(&self.dir)?;
        }
        let older = self.list()?;
        let number = older.first().map_or(1, |newest| newest.number.saturating_add(1));
        let path = self.dir.join(format!("{}-{number:06}-{reason}.db", self.game));
        let draft = self.dir.join(format!("{}.part", self.game));
        remove_with_companions(&draft)?;
        let file = File::create_new(&draft).at(&draft)?;
        file.set_permissions(self.database.metadata().at(&self.database)?.permissions()).at(&draft)?;
        if let Err(error) = fill(&draft).and_then(|()| file.sync_all().at(&draft)) {
            remove_with_companions(&draft)?;
            return Err(error);
        }
        // Before any older one goes, or a power cut could leave neither.
        sys::rename_over(&draft, &path).and_then(|()| sys::sync_directory(&self.dir)).at(&path)?;
        for surplus in older.iter().filter(|backup| backup.reason == reason).skip(reason.kept() - 1) {
            match remove_with_companions(&surplus.path) {
                // It is being copied, and will go next time.
                Err(Error::InUse { .. }) => {}
                removed => removed?,
            }
        }
        Ok(path)
    }
}

/// A backup's rows in this release's format, and the state that they make, if it is whole. The file stays as it is.
pub(super) fn read<S: State>(path: &Path) -> Result<(Vec<Row>, S)> {
    let database = Database::open::<S>(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    database.check_integrity()?;
    let mut contents = database.contents()?;
    let state = contents.upgrade()?;
    Ok((contents.rows, state))
}

pub(super) fn position<S: State>(backup: &Path) -> Result<Position> {
    Database::open::<S>(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?.position()
}

/// A game's state, read from a copy, so that nothing is upgraded or recovered and no file is made beside it.
pub fn peek<S: State>(path: &Path) -> Result<S> {
    let scratch = tempfile::tempdir().at(path)?;
    let copy = scratch.path().join("copy.db");
    fs::copy(path, &copy).at(path)?;
    unless_gone(fs::copy(with_suffix(path, "-wal"), with_suffix(&copy, "-wal"))).at(path)?;
    Ok(read(&copy)?.1)
}

/// Keeps other users out of a database. Its backups take after it.
pub fn make_private(database: &Path) -> Result<()> {
    for file in COMPANIONS.into_iter().chain([""]).map(|suffix| with_suffix(database, suffix)) {
        unless_gone(sys::make_private(&file)).at(&file)?;
    }
    Ok(())
}

pub(super) fn remove_with_companions(database: &Path) -> Result<()> {
    for suffix in COMPANIONS.into_iter().chain(["-journal", ""]) {
        let file = with_suffix(database, suffix);
        unless_gone(fs::remove_file(&file)).at(&file)?;
    }
    Ok(())
}
