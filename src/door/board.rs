//! The game directory that a command of wa-util works on.

use std::path::PathBuf;

use super::complaints::program_name;
use super::{Clock, Log, Online, Usage, tell_sysop};
use crate::config::{Config, GameDir, Loaded};
use crate::store::{Reason, State, Store};
use crate::sys::typed_directory;

#[derive(clap::Args)]
pub struct Place {
    /// The game directory [default: WA_DIR, else here or beside the program, if CONFIG.WA is there]
    #[arg(long, global = true, value_parser = typed_directory())]
    pub dir: Option<PathBuf>,
    /// Read this file in place of DIR/CONFIG.WA
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

pub struct Board {
    pub dir: GameDir,
    pub config: Config,
}

impl Place {
    /// The board, with its configuration's warnings on stderr.
    pub fn board(&self) -> anyhow::Result<Board> {
        let (board, warnings) = self.board_and_warnings()?;
        warnings.iter().for_each(|warning| tell_sysop(format_args!("warning: {warning}")));
        Ok(board)
    }

    /// The same directory that a door would find.
    pub fn locate(&self) -> Option<GameDir> {
        GameDir::locate(self.dir.as_deref(), self.config.as_deref())
    }

    pub fn directory(&self) -> Result<GameDir, Usage> {
        let missing = "there is no CONFIG.WA here; name the game directory with --dir, or make one with `wa-util init`";
        self.locate().ok_or_else(|| Usage(missing.into()))
    }

    pub fn board_and_warnings(&self) -> anyhow::Result<(Board, Vec<String>)> {
        let dir = self.directory()?;
        let Loaded { config, warnings, .. } = Config::load(&dir, self.config.as_deref())?;
        Ok((Board { dir, config }, warnings))
    }
}

impl Board {
    /// Opens a game's file, and reports any upgrade or recovery on stderr.
    pub fn open<S: State>(&self, file: &str) -> anyhow::Result<Store<S>> {
        let mut store = Store::open(&self.dir.file(file), self.config.cache)?;
        self.report(store.take_notices());
        Ok(store)
    }

    /// A nightly backup also prunes.
    pub fn back_up<S: State>(&self, file: &str, reason: Reason) -> anyhow::Result<PathBuf> {
        let mut store = self.open::<S>(file)?;
        if reason == Reason::Nightly {
            store.prune()?;
        }
        Ok(store.back_up(reason)?)
    }

    /// Writes to stderr, and to ERRORS.OUT because nobody may be watching.
    pub fn report(&self, notices: Vec<String>) {
        for notice in notices {
            self.log().error(&notice);
            tell_sysop(notice);
        }
    }

    /// Looking also logs any calls that were killed.
    pub fn online(&self) -> Vec<Online> {
        Online::all(&self.dir, &self.config)
    }

    pub fn log_repairs(&self, repairs: &[String]) {
        repairs.iter().for_each(|repair| self.log().error(format_args!("repaired: {repair}")));
    }

    pub fn log(&self) -> Log {
        Log::new(&self.dir, Clock::from_env().unwrap_or_default(), &program_name(), self.config.debug)
    }
}
