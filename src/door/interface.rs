//! All that the runtime and wa-util know of a game.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command};

use super::{Board, Call, Moderated, Place, Stop, Stored, Usage};
use crate::dropfile::{Character, Identity};
use crate::term::Text;

pub trait Door: Stored + Moderated {
    /// The program that a board runs.
    fn program(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// A few words for a menu.
    fn blurb(&self) -> &'static str;

    fn play(&self, call: &mut Call) -> Result<(), Stop>;

    /// Everyone who has something of their own in its world, each under a name that no other has.
    fn callers(&self, board: &Board) -> Result<Vec<Character>>;

    /// Its part of `wa-util player list`.
    fn roster(&self, board: &Board) -> Result<Roster> {
        let listed = |Character { name, caller }| Listed { name, caller: Some(caller), ..Listed::default() };
        Ok(Roster { players: self.callers(board)?.into_iter().map(listed).collect(), ..Roster::default() })
    }

    /// What `wa-util player set` can change, with each one's value.
    fn figures(&self, _board: &Board, _name: &str) -> Result<Vec<(String, i32)>> {
        Ok(Vec::new())
    }

    /// Makes all of the changes, each written as FIELD=N, or none. Says what it did.
    fn set_figures(&self, _board: &Board, _name: &str, _changes: &[String]) -> Result<String> {
        anyhow::bail!(Usage(format!("{}'s players have no figures to set", self.title())))
    }

    fn map(&self, _board: &Board) -> Result<WorldMap> {
        anyhow::bail!("{} has no map", self.title())
    }

    /// Gives one caller's things to another, and names each that it gave. Only the first of the doors may refuse.
    fn relink(&self, board: &Board, relink: &Relink) -> Result<Vec<String>>;

    /// Begins its world anew, and returns the backup that undoes that.
    fn reset(&self, board: &Board, seed: Option<u64>) -> Result<PathBuf>;

    /// Its part of `wa-util init`, with a line to print. Most make their world at the first call.
    fn create(&self, _board: &Board, _seed: Option<u64>) -> Result<Option<String>> {
        Ok(None)
    }

    /// What `wa-util check` should say of it. It changes nothing.
    fn check(&self, _board: &Board) -> Vec<String> {
        Vec::new()
    }

    /// The names of its screens that the sysop may replace, in `art/`.
    fn art(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether it has what it needs to let callers in.
    #[cfg(feature = "server")]
    fn is_installed(&self, _board: &Board) -> bool {
        true
    }

    /// Its rankings and news as HTML, for the server's front page.
    #[cfg(feature = "server")]
    fn standings(&self, _board: &Board) -> Result<String> {
        Ok(String::new())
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
}

/// A flag that leads straight to one part of a game, which a board can list as a door of its own.
#[derive(Clone, Copy)]
pub struct SideDoor {
    /// Without its dashes.
    pub flag: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub help: &'static str,
}

#[derive(Default)]
pub struct Roster {
    /// Over the players' `figures`.
    pub heading: String,
    pub players: Vec<Listed>,
    pub notes: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Listed {
    pub name: String,
    /// A rival has none.
    pub caller: Option<Identity>,
    /// In columns.
    pub figures: String,
    pub states: Vec<String>,
}

/// A whole world, as it really is.
pub struct WorldMap {
    pub summary: String,
    /// A square is two cells wide.
    pub rows: Vec<Text>,
    /// Each one's square, and a line about them.
    pub players: Vec<((i32, i32), Text)>,
}

pub struct Relink {
    pub from: Identity,
    pub to: Identity,
    /// Whether a character that the caller has begun since may be removed, where one caller cannot have two.
    pub replace: bool,
}
