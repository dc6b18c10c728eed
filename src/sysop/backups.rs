//! `wa-util backup`, `restore` and `reset`, for every door.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chrono::{DateTime, Local};

use super::databases::{database_by_name, database_in, databases, door_by_name};
use super::text;
use crate::door::{Act, Board, Door, Stored, Usage};
use crate::doors::DOORS;
use crate::dropfile::Character;
use crate::store::{At, Backups, Reason};
use crate::term::safe_text;

pub const NONE: &str = "There are no backups.";
const MOST_NAMES_SHOWN: usize = 5;

fn backups_of(door: &dyn Stored, board: &Board) -> Backups {
    Backups::new(&door.path(&board.dir))
}

#[derive(clap::Args)]
pub struct Backup {
    /// Only this one [default: all that are there]
    #[arg(value_parser = database_by_name())]
    game: Option<&'static dyn Stored>,
    /// List the backups, newest first, and make none
    #[arg(long)]
    list: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup file; or a door's name, such as cave, for its newest manual or nightly backup
    #[arg(value_name = "FILE_OR_GAME", default_value = DOORS[0].name())]
    what: PathBuf,
}

#[derive(clap::Args)]
pub struct Reset {
    /// The cave keeps its data file and settings
    #[arg(default_value = DOORS[0].name(), value_parser = door_by_name())]
    game: &'static dyn Door,
    /// The same seed makes the same arena [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Do not ask first, even at a terminal
    #[arg(long, short)]
    yes: bool,
}

impl Backup {
    pub fn run(&self, board: &Board) -> Result<String> {
        let databases = self.game.map_or(databases(), |only| vec![only]);
        if !self.list {
            return back_up(board, &databases);
        }
        let line = |(summary, path): (String, PathBuf)| format!("{summary}  {}", path.display());
        Ok(text::lines(list(board, &databases)?.into_iter().map(line), NONE))
    }
}

/// Each one's date and size, and its path.
pub fn list(board: &Board, databases: &[&dyn Stored]) -> Result<Vec<(String, PathBuf)>> {
    let mut all = Vec::new();
    for &database in databases {
        for backup in backups_of(database, board).list()? {
            let file = backup.path.metadata().at(&backup.path)?;
            let made = DateTime::<Local>::from(file.modified()?).format("%F %R");
            all.push((format!("{made} {:6} KiB", file.len() / 1024), backup.path));
        }
    }
    Ok(all)
}

pub fn back_up(board: &Board, databases: &[&dyn Stored]) -> Result<String> {
    let mut lines = Vec::new();
    for database in databases.iter().filter(|database| database.path(&board.dir).exists()) {
        let backup = database.back_up(board, Reason::Manual)?;
        lines.push(format!("Backed up the {} to {}", database.name(), backup.display()));
    }
    if lines.is_empty() {
        bail!("{} has no world to back up yet", board.dir.path().display());
    }
    Ok(lines.join("\n"))
}

fn database_of(backup: &Path) -> &'static dyn Stored {
    database_in(&backup.file_name().unwrap_or_default().to_string_lossy())
}

pub fn restore(board: &Board, file: &Path) -> Result<Act> {
    let (database, backup) = (database_of(file), find_file(file, board)?);
    let undo = database.restore(board, &backup)?;
    Ok(Act::replacing(database.name(), &format!("Restored the {} from {}", database.name(), backup.display()), &undo))
}

impl Restore {
    pub fn run(&self, board: &Board) -> Result<String> {
        let door = database_of(&self.what);
        let is_door = self.what.as_os_str().eq_ignore_ascii_case(door.name());
        let backup = if is_door { newest_backup(door, board)? } else { self.what.clone() };
        board.record(restore(board, &backup)?)
    }
}

fn find_file(file: &Path, board: &Board) -> Result<PathBuf, Usage> {
    let places = [file.into(), board.dir.file(file), board.dir.file("backups").join(file)];
    let missing = || Usage(format!("there is no file {}; see `wa-util backup --list`", file.display()));
    places.into_iter().find(|path| path.is_file()).ok_or_else(missing)
}

fn newest_backup(door: &dyn Stored, board: &Board) -> Result<PathBuf> {
    let backups = backups_of(door, board).list()?;
    let newest = |reasons: &[Reason]| backups.iter().find(|backup| reasons.contains(&backup.reason));
    match newest(&[Reason::Manual, Reason::Nightly]).or(newest(&[Reason::Autosave])) {
        Some(backup) => Ok(backup.path.clone()),
        None => bail!("the {} has no manual or nightly backup; name a file from `wa-util backup --list`", door.name()),
    }
}

impl Reset {
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<String> {
        let door = self.game;
        if self.seed.is_some() && !door.has_seed() {
            let seeded: Vec<_> = DOORS.into_iter().filter(|door| door.has_seed()).map(|door| door.name()).collect();
            bail!(Usage(format!("--seed is for the {}, not the {}", seeded.join(" or the "), door.name())));
        }
        if !self.yes && !text::is_agreed(|| losses(door, board), out)? {
            return Ok(text::UNCHANGED.into());
        }
        let undo = door.reset(board, self.seed)?;
        board.record(Act::replacing(door.name(), &format!("The {} begins anew.", door.name()), &undo))
    }
}

fn losses(door: &dyn Door, board: &Board) -> Result<String> {
    let callers = if door.path(&board.dir).exists() { door.callers(board)? } else { Vec::new() };
    let line = |Character { name, caller }: &Character| safe_text(&format!("  {name}, of {}", caller.realm()));
    let mut lines = Vec::from_iter(callers.iter().take(MOST_NAMES_SHOWN).map(line));
    if callers.len() > MOST_NAMES_SHOWN {
        lines.push(format!("  and {} more", callers.len() - MOST_NAMES_SHOWN));
    }
    lines.push(format!("Every player and score in the {} will go, after a backup.", door.name()));
    Ok(lines.join("\n"))
}
