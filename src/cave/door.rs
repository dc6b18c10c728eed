//! The cave as the runtime and wa-util see it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::ledger::{DATA_FILE, DATABASE, DataFile, Ledger};
use super::{sysop, ui};
use crate::door::{Board, Call, Door, Place, Relink, Stop, StoredAs};
use crate::dropfile::Character;
use crate::store::{self, Reason};

pub struct ColossalCave;

#[derive(Subcommand)]
enum Command {
    /// Look after Colossal Cave: install its data file, set its hours, answer the wizard test
    #[command(subcommand, after_help = "Example:\n  wa-util cave install advent.dat")]
    Cave(sysop::Command),
}

impl StoredAs for ColossalCave {
    const NAME: &str = "cave";
    type State = Ledger;
}

impl Door for ColossalCave {
    fn program(&self) -> &'static str {
        "advent"
    }

    fn title(&self) -> &'static str {
        "Colossal Cave"
    }

    fn blurb(&self) -> &'static str {
        "The first adventure game"
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::play(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        Ok(board.open::<Ledger>(DATABASE)?.state().characters())
    }

    fn relink(&self, board: &Board, Relink { from, to, .. }: &Relink) -> Result<Vec<String>> {
        let mut store = board.open::<Ledger>(DATABASE)?;
        let Some((id, _)) = store.state().find(from) else { return Ok(Vec::new()) };
        // A call holds its game in memory, and would save it under the wrong account or over the one that is kept.
        let rows = [Some(id), store.state().other_than(id, to)];
        let _seats = rows.into_iter().flatten().map(|id| store.seats().take_over(id)).collect::<Result<Vec<_>, _>>()?;
        store.refresh()?;
        let undo = store.state().has_two_games(from, to).then(|| store.back_up(Reason::Undo)).transpose()?;
        let choice = undo.map(|undo| format!(", the longer of two (the other is kept in {})", undo.display()));
        let name = store.act(|ledger| ledger.relink(from, to))?;
        Ok(Vec::from_iter(name.map(|name| format!("the cave score and game of {name}{}", choice.unwrap_or_default()))))
    }

    fn art(&self) -> Vec<&'static str> {
        ui::ART.into()
    }

    fn reset(&self, board: &Board, _seed: Option<u64>) -> Result<PathBuf> {
        let mut store = board.open::<Ledger>(DATABASE)?;
        Ok(store.replace(store.state().without_adventurers())?)
    }

    fn check(&self, board: &Board) -> Vec<String> {
        if has_data_in_database(board) {
            return Vec::new();
        }
        let waiting = board.dir.file(DATA_FILE);
        if !waiting.exists() {
            return vec![format!("{DATA_FILE} is missing, so the cave is closed; see `wa-util cave install --help`")];
        }
        let refusal = DataFile::read(&waiting, board.config.for_text_files()).err();
        Vec::from_iter(refusal.map(|refusal| format!("the cave is closed: {refusal}")))
    }

    #[cfg(feature = "server")]
    fn is_installed(&self, board: &Board) -> bool {
        board.dir.file(DATA_FILE).exists() || has_data_in_database(board)
    }

    fn add_commands(&self, wa_util: clap::Command) -> clap::Command {
        Command::augment_subcommands(wa_util)
    }

    fn run_command(&self, place: &Place, arguments: &ArgMatches, out: &mut dyn Write) -> Result<()> {
        let Command::Cave(command) = Command::from_arg_matches(arguments)?;
        sysop::run(place, command, out)
    }
}

/// A database that cannot be read is another warning's business.
fn has_data_in_database(board: &Board) -> bool {
    let database = board.dir.file(DATABASE);
    database.exists() && !store::peek::<Ledger>(&database).is_ok_and(|ledger| !ledger.is_installed())
}
