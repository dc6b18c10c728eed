//! `wa-util backup`, `restore` and `reset`, for all three doors.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chrono::{DateTime, Local};
use clap::ValueEnum;

use super::board::Board;
use super::exit::Usage;
use crate::arena::keeper;
use crate::door::Clock;
use crate::store::{At, Backups, Reason, State};
use crate::{arena, cave, mud};

#[derive(Clone, Copy, PartialEq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    Arena,
    Cave,
    Mud,
}

impl Game {
    pub fn file(self) -> &'static str {
        match self {
            Self::Arena => keeper::DATABASE,
            Self::Cave => cave::DATABASE,
            Self::Mud => mud::DATABASE,
        }
    }

    /// A nightly backup also prunes.
    pub fn back_up(self, board: &Board, reason: Reason) -> Result<PathBuf> {
        fn of<S: State>(board: &Board, file: &str, reason: Reason) -> Result<PathBuf> {
            let mut store = board.open::<S>(file)?;
            if reason == Reason::Nightly {
                store.prune()?;
            }
            Ok(store.back_up(reason)?)
        }
        match self {
            Self::Arena => of::<arena::world::World>(board, self.file(), reason),
            Self::Cave => of::<cave::Ledger>(board, self.file(), reason),
            Self::Mud => of::<mud::World>(board, self.file(), reason),
        }
    }

    fn backups(self, board: &Board) -> Backups {
        Backups::new(&board.dir.file(self.file()))
    }

    /// The game that a backup's name starts with, or else the Arena.
    fn of_backup(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Self::value_variants().iter().copied().find(|game| name.starts_with(&game.to_string())).unwrap_or(Self::Arena)
    }
}

#[derive(clap::Args)]
pub struct Backup {
    /// Only this door [default: all that have a world]
    game: Option<Game>,
    /// List the backups, newest first, and make none
    #[arg(long)]
    list: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup file; or arena, cave or mud, for that door's newest manual or nightly backup
    #[arg(value_name = "FILE_OR_GAME", default_value = "arena")]
    what: PathBuf,
}

#[derive(clap::Args)]
pub struct Reset {
    /// The cave keeps its data file and settings
    #[arg(default_value = "arena")]
    game: Game,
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
        for &game in Game::value_variants().iter().filter(|&&game| self.game.is_none_or(|only| only == game)) {
            if self.list {
                for backup in game.backups(board).list()? {
                    let file = backup.path.metadata().at(&backup.path)?;
                    let (made, size) = (DateTime::<Local>::from(file.modified()?).format("%F %R"), file.len() / 1024);
                    lines.push(format!("{made} {size:6} KiB  {}", backup.path.display()));
                }
            } else if board.dir.file(game.file()).exists() {
                lines.push(format!("Backed up the {game} to {}", game.back_up(board, Reason::Manual)?.display()));
            }
        }
        if lines.is_empty() && !self.list {
            bail!("{} has no world to back up yet", board.dir.path().display());
        }
        Ok(writeln!(out, "{}", if lines.is_empty() { "There are no backups.".into() } else { lines.join("\n") })?)
    }
}

impl Restore {
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let (game, backup) = self.choose(board)?;
        let undo = match game {
            Game::Arena => restore_arena(board, &backup)?,
            Game::Cave => board.open::<cave::Ledger>(game.file())?.restore(&backup)?,
            Game::Mud => board.open::<mud::World>(game.file())?.restore(&backup)?,
        };
        writeln!(out, "Restored the {game} from {}", backup.display())?;
        Ok(writeln!(out, "To undo this: wa-util restore {}", undo.display())?)
    }

    fn choose(&self, board: &Board) -> Result<(Game, PathBuf)> {
        let Ok(game) = Game::from_str(&self.what.to_string_lossy(), true) else {
            let places = [self.what.clone(), board.dir.file(&self.what), board.dir.file("backups").join(&self.what)];
            let missing = || Usage(format!("there is no file {}; see `wa-util backup --list`", self.what.display()));
            return Ok((
                Game::of_backup(&self.what),
                places.into_iter().find(|path| path.is_file()).ok_or_else(missing)?,
            ));
        };
        let backups = game.backups(board).list()?;
        let newest = |reasons: &[Reason]| backups.iter().find(|backup| reasons.contains(&backup.reason));
        match newest(&[Reason::Manual, Reason::Nightly]).or(newest(&[Reason::Autosave])) {
            Some(backup) => Ok((game, backup.path.clone())),
            None => bail!("the {game} has no manual or nightly backup; name a file from `wa-util backup --list`"),
        }
    }
}

fn restore_arena(board: &Board, backup: &Path) -> Result<PathBuf> {
    let yesterday = Clock::from_env()?.today().pred_opt();
    let mut keeper = board.arena()?;
    let _turn = keeper.store.upkeep_lock()?;
    let undo = keeper.store.restore(backup)?;
    // The days that were undone are not absences: an old backup would otherwise lose every player to ABSENCES.
    keeper.store.act(|world| world.calendar.last_night = world.calendar.last_night.max(yesterday))?;
    keeper.publish()?;
    Ok(undo)
}

impl Reset {
    pub fn run(&self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let game = self.game;
        if self.seed.is_some() && game != Game::Arena {
            bail!(Usage(format!("--seed is for the arena, not the {game}")));
        }
        if !self.yes && io::stdin().is_terminal() && !confirmed(game, out)? {
            return Ok(writeln!(out, "Nothing was changed.")?);
        }
        let undo = match game {
            Game::Arena => {
                let mut keeper = board.arena()?;
                let undo =
                    keeper.store.replace(keeper::new_world(&board.config, self.seed, Clock::from_env()?.today()))?;
                keeper.publish()?;
                undo
            }
            Game::Cave => {
                let mut store = board.open::<cave::Ledger>(game.file())?;
                store.replace(store.state().without_adventurers())?
            }
            Game::Mud => board.open(game.file())?.replace(mud::World::default())?,
        };
        Ok(writeln!(out, "The {game} begins anew.\nTo undo this: wa-util restore {}", undo.display())?)
    }
}

fn confirmed(game: Game, out: &mut dyn Write) -> io::Result<bool> {
    write!(out, "Every player and score in the {game} will go, after a backup. Go on? [y/N] ")?;
    out.flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
