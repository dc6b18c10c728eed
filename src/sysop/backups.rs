//! `wa-util backup`, `restore` and `reset`, for every door.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chrono::{DateTime, Local};

use super::{database_by_name, database_in, databases, door_by_name};
use crate::door::{Board, Door, Stored, Usage};
use crate::doors::DOORS;
use crate::dropfile::Character;
use crate::store::{At, Backups, Reason};
use crate::term::safe_text;

const MOST_NAMES_SHOWN: usize = 5;

fn backups_of(door: &dyn Stored, board: &Board) -> Backups {
    Backups::new(&board.dir.file(door.file()))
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
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let mut lines = Vec::new();
        for door in self.game.map_or(databases(), |only| vec![only]) {
            if self.list {
                for backup in backups_of(door, board).list()? {
                    let file = backup.path.metadata().at(&backup.path)?;
                    let made = DateTime::<Local>::from(file.modified()?).format("%F %R");
                    let size = file.len() / 1024;
                    lines.push(format!("{made} {size:6} KiB  {}", backup.path.display()));
                }
            } else if board.dir.file(door.file()).exists() {
                let backup = door.back_up(board, Reason::Manual)?;
                lines.push(format!("Backed up the {} to {}", door.name(), backup.display()));
            }
        }
        if lines.is_empty() && !self.list {
            bail!("{} has no world to back up yet", board.dir.path().display());
        }
        super::list(out, lines, "There are no backups.")
    }
}

impl Restore {
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let door = database_in(&self.what.file_name().unwrap_or_default().to_string_lossy());
        let is_door = self.what.as_os_str().eq_ignore_ascii_case(door.name());
        let backup = if is_door { newest_backup(door, board)? } else { find_file(&self.what, board)? };
        let undo = door.restore(board, &backup)?;
        writeln!(out, "Restored the {} from {}", door.name(), backup.display())?;
        Ok(writeln!(out, "To undo this: wa-util restore {}", undo.display())?)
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
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let door = self.game;
        if self.seed.is_some() && !door.has_seed() {
            let seeded: Vec<_> = DOORS.into_iter().filter(|door| door.has_seed()).map(|door| door.name()).collect();
            bail!(Usage(format!("--seed is for the {}, not the {}", seeded.join(" or the "), door.name())));
        }
        if !self.yes && io::stdin().is_terminal() && !confirmed(door, board, out)? {
            return Ok(writeln!(out, "Nothing was changed.")?);
        }
        let undo = door.reset(board, self.seed)?;
        Ok(writeln!(out, "The {} begins anew.\nTo undo this: wa-util restore {}", door.name(), undo.display())?)
    }
}

fn confirmed(door: &dyn Door, board: &Board, out: &mut dyn Write) -> Result<bool> {
    let callers = if board.dir.file(door.file()).exists() { door.callers(board)? } else { Vec::new() };
    for Character { name, caller } in callers.iter().take(MOST_NAMES_SHOWN) {
        writeln!(out, "  {}", safe_text(&format!("{name}, of {}", caller.realm())))?;
    }
    if callers.len() > MOST_NAMES_SHOWN {
        writeln!(out, "  and {} more", callers.len() - MOST_NAMES_SHOWN)?;
    }
    write!(out, "Every player and score in the {} will go, after a backup. Go on? [y/N] ", door.name())?;
    out.flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
