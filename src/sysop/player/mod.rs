//! `wa-util player`, in every door. The Arena adds a command of its own to these.

pub mod figures;
pub mod list;
pub mod naming;
pub mod posts;
pub mod relink;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::people::{self, Whose, is_same_name};
use crate::door::Board;
use crate::doors::DOORS;
use crate::sys::System;
use crate::sysop::databases::door_by_name;
use crate::sysop::text;
pub use relink::give_all;

const PARENT: &str = "player";

#[derive(Subcommand)]
pub enum Command {
    /// List the players of every door, with each one's alias and last call
    #[command(after_help = "Example:\n  wa-util player list")]
    List,
    /// Change a wizard's figures: all of those given, or none. With none, show them
    #[command(after_help = "Example:\n  wa-util player set Zed agility=47 xp=+200 x=4 y=9")]
    Set {
        name: String,
        /// N sets a figure, and +N or -N moves it
        #[arg(value_name = "FIELD=N")]
        changes: Vec<String>,
    },
    /// Change a player's name wherever it is shown, in every door, and keep the old one from being taken
    #[command(after_help = "Example:\n  wa-util player rename \"Rat Face\" Rattigan")]
    Rename {
        old: String,
        new: String,
        #[command(flatten)]
        whose: Whose,
        /// Let the old name be taken again
        #[arg(long)]
        free_name: bool,
    },
    /// Remove a character, after a backup, and keep its name from being taken
    #[command(after_help = "Examples:\n  wa-util player remove Zed\n  wa-util player remove Zed --door mud")]
    Remove {
        name: String,
        /// The door that NAME is in [default: the Arena, if it is there]
        #[arg(long, value_parser = door_by_name())]
        door: Option<&'static dyn crate::door::Door>,
        /// Let the name be taken again
        #[arg(long)]
        free_name: bool,
    },
    /// List a player's mail, notes, fraternity, last words and MUD objects
    #[command(after_help = "Example:\n  wa-util player posts Zed")]
    Posts {
        name: String,
        #[command(flatten)]
        whose: Whose,
    },
    /// Delete some or all of what `player posts` lists
    #[command(after_help = "Examples:\n  wa-util player erase Zed 3fa9c2\n  wa-util player erase Zed --kind mail")]
    Erase(posts::Erase),
    /// Give a caller's wizard, Examination record, cave game and MUD characters to their new account
    #[command(
        after_help = System::THIS.examples(
            "Examples:\n  wa-util player relink Zed /sbbs/node1/DOOR32.SYS\n  wa-util player relink Zed --record 6"
        )
    )]
    Relink(relink::Arguments),
}

pub fn add_to(wa_util: clap::Command) -> clap::Command {
    wa_util.mut_subcommand(PARENT, |parent| {
        Command::augment_subcommands(parent)
            .about("List, change, rename, remove, revive or relink players, or erase what they wrote")
    })
}

impl Command {
    pub fn among(matches: &ArgMatches) -> Result<Option<Self>> {
        let is_own = |parent: &&ArgMatches| parent.subcommand_name().is_some_and(Self::has_subcommand);
        Ok(matches.subcommand_matches(PARENT).filter(is_own).map(Self::from_arg_matches).transpose()?)
    }

    pub fn run(self, board: &Board) -> Result<String> {
        match self {
            Self::List => list::run(board),
            Self::Set { name, changes } => figures::set(board, DOORS[0], &name, &changes),
            Self::Rename { old, new, whose, free_name } => naming::rename(board, &old, &new, &whose, free_name),
            Self::Remove { name, door, free_name } => {
                let mut known = people::everyone(board)?;
                known.retain(|bearer| bearer.door.is_some());
                let is_a_wizard =
                    known.iter().any(|one| Whose::in_door(DOORS[0]).covers(one) && is_same_name(&one.name, &name));
                let whose = Whose { door: door.or(is_a_wizard.then_some(DOORS[0])), account: false };
                naming::remove(board, &people::only_one_named(&name, &known, &whose)?, free_name)
            }
            Self::Posts { name, whose } => {
                let posts = posts::of_player(board, &name, &whose)?;
                Ok(text::table(&posts::heading(), posts.iter().map(posts::Found::entry), posts::NONE))
            }
            Self::Erase(erase) => erase.run(board),
            Self::Relink(relink) => relink.run(board),
        }
    }
}
