//! TinyMUD as the runtime and wa-util see it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::world::World;
use super::{DATABASE, sysop, ui};
use crate::door::{Board, Call, Character, Door, Place, Stop};
use crate::store::{Format, Reason, State};

pub struct TinyMud;

#[derive(Subcommand)]
enum Command {
    /// Look after TinyMUD: import and export worlds, make wizards, open the door
    #[command(after_help = "Example:\n  wa-util mud wizard Morgana")]
    Mud(sysop::Arguments),
}

impl Door for TinyMud {
    fn name(&self) -> &'static str {
        "mud"
    }

    fn program(&self) -> &'static str {
        "tinymud"
    }

    fn title(&self) -> &'static str {
        "TinyMUD"
    }

    fn format(&self) -> Format {
        World::format()
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::play(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        let store = board.open::<World>(DATABASE)?;
        let world = store.state();
        let held = world.holders.iter().map(|(&id, holder)| (world[id].name.clone(), holder.caller.realm().clone()));
        Ok(held.map(|(name, realm)| Character { name, realm }).collect())
    }

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf> {
        board.back_up::<World>(DATABASE, reason)
    }

    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf> {
        Ok(board.open::<World>(DATABASE)?.restore(backup)?)
    }

    fn reset(&self, board: &Board, _seed: Option<u64>) -> Result<PathBuf> {
        Ok(board.open(DATABASE)?.replace(World::default())?)
    }

    fn add_commands(&self, wa_util: clap::Command) -> clap::Command {
        Command::augment_subcommands(wa_util)
    }

    fn run_command(&self, place: &Place, arguments: &ArgMatches, out: &mut dyn Write) -> Result<()> {
        let Command::Mud(arguments) = Command::from_arg_matches(arguments)?;
        sysop::run(&place.board()?, arguments, out)
    }
}
