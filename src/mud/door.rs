//! TinyMUD as the runtime and wa-util see it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::world::World;
use super::{DATABASE, accounts, news, sysop, ui};
use crate::door::{Board, Call, Door, Place, Relink, Stop, StoredAs};
use crate::dropfile::Character;

pub struct TinyMud;

#[derive(Subcommand)]
enum Command {
    /// Look after TinyMUD: import and export worlds, make wizards, open the door
    #[command(after_help = "Example:\n  wa-util mud wizard Morgana")]
    Mud(sysop::Arguments),
}

impl StoredAs for TinyMud {
    const NAME: &str = "mud";
    type State = World;
}

impl Door for TinyMud {
    fn program(&self) -> &'static str {
        "tinymud"
    }

    fn title(&self) -> &'static str {
        "TinyMUD"
    }

    fn blurb(&self) -> &'static str {
        "A world of text that callers build"
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::play(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        Ok(accounts::characters(board.open::<World>(DATABASE)?.state()))
    }

    fn relink(&self, board: &Board, Relink { from, to, .. }: &Relink) -> Result<Vec<String>> {
        Ok(board.open::<World>(DATABASE)?.act(|world| {
            let given = accounts::relink(world, from, to);
            given.into_iter().map(|id| format!("the MUD character {}", world[id].name)).collect()
        })?)
    }

    fn art(&self) -> Vec<&'static str> {
        super::ui::ART.into()
    }

    fn reset(&self, board: &Board, _seed: Option<u64>) -> Result<PathBuf> {
        Ok(board.open(DATABASE)?.replace(World::default())?)
    }

    fn check(&self, board: &Board) -> Vec<String> {
        Vec::from_iter(news::read(&board.dir, &board.config).complaint)
    }

    fn add_commands(&self, wa_util: clap::Command) -> clap::Command {
        Command::augment_subcommands(wa_util)
    }

    fn run_command(&self, place: &Place, arguments: &ArgMatches, out: &mut dyn Write) -> Result<()> {
        let Command::Mud(arguments) = Command::from_arg_matches(arguments)?;
        sysop::run(&place.board()?, arguments, out)
    }
}
