//! The cave as the runtime and wa-util see it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::ledger::{DATABASE, Ledger};
use super::{sysop, ui};
use crate::door::{Board, Call, Character, Door, Place, Stop};
use crate::store::{Format, Reason, State};

pub struct ColossalCave;

#[derive(Subcommand)]
enum Command {
    /// Look after Colossal Cave: install its data file, set its hours, answer the wizard test
    #[command(subcommand, after_help = "Example:\n  wa-util cave install advent.dat")]
    Cave(sysop::Command),
}

impl Door for ColossalCave {
    fn name(&self) -> &'static str {
        "cave"
    }

    fn program(&self) -> &'static str {
        "advent"
    }

    fn title(&self) -> &'static str {
        "Colossal Cave"
    }

    fn format(&self) -> Format {
        Ledger::format()
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::play(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        let store = board.open::<Ledger>(DATABASE)?;
        let adventurers = store.state().adventurers();
        Ok(adventurers.map(|known| Character { name: known.name.clone(), realm: known.realm().clone() }).collect())
    }

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf> {
        board.back_up::<Ledger>(DATABASE, reason)
    }

    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf> {
        Ok(board.open::<Ledger>(DATABASE)?.restore(backup)?)
    }

    fn reset(&self, board: &Board, _seed: Option<u64>) -> Result<PathBuf> {
        let mut store = board.open::<Ledger>(DATABASE)?;
        Ok(store.replace(store.state().without_adventurers())?)
    }

    fn add_commands(&self, wa_util: clap::Command) -> clap::Command {
        Command::augment_subcommands(wa_util)
    }

    fn run_command(&self, place: &Place, arguments: &ArgMatches, out: &mut dyn Write) -> Result<()> {
        let Command::Cave(command) = Command::from_arg_matches(arguments)?;
        sysop::run(place, command, out)
    }
}
