//! The Arena's commands in wa-util.

mod exam;
mod export;
mod figures;
pub mod map;
pub mod night;
pub mod ownership;
pub mod player;
mod simulate;
mod validate;

use std::io::Write;

use anyhow::Result;

use super::bulletins;
use super::keeper::Keeper;
use crate::config::Config;
use crate::door::{Act, Board, Place};
use crate::sys::pasted_name;

#[derive(clap::Subcommand)]
pub enum Command {
    /// wa-util adds the commands that every door shares
    #[command(subcommand, after_help = "Example:\n  wa-util player set Zed agility=47 hp=10")]
    Player(PlayerCommand),
    /// Write the bulletins, and print the rankings
    #[command(after_help = "Example:\n  wa-util scores")]
    Scores,
    /// Show a date's Examination, and how callers did
    #[command(after_help = "Examples:\n  wa-util exam\n  wa-util exam --date 2027-01-05 --json")]
    Exam(exam::Arguments),
    /// Show the whole world in colour
    #[command(after_help = "Example:\n  wa-util map --color always | less -RS")]
    Map(map::Arguments),
    /// Print the Arena as JSON
    #[command(after_help = "Example:\n  wa-util export > arena.json")]
    Export,
    /// Look for faults in the world; without --repair, exit with 1 if there are any
    #[command(after_help = "Example:\n  wa-util validate --repair")]
    Validate {
        /// Mend them, after a backup
        #[arg(long)]
        repair: bool,
    },
    /// Play seasons with rivals under this configuration, without touching the world
    #[command(after_help = "Example:\n  wa-util --config TRIAL.CFG simulate --seasons 20 --seed 7")]
    Simulate(simulate::Arguments),
}

#[derive(clap::Subcommand)]
pub enum PlayerCommand {
    /// Bring back a wizard who died of absence, or gave up a place, this season
    #[command(after_help = "Example:\n  wa-util player revive Zed")]
    Revive {
        #[arg(value_parser = pasted_name)]
        name: String,
        /// Remove any wizard that their caller has begun since, after a backup
        #[arg(long)]
        replace: bool,
    },
}

impl Command {
    pub fn run(self, place: &Place, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Player(PlayerCommand::Revive { name, replace }) => {
                let board = place.board()?;
                let what = ownership::revive(&mut Keeper::of_board(&board)?.store, &board.config, &name, replace)?;
                Ok(writeln!(out, "{}", board.record(Act::new(what, Vec::new()))?)?)
            }
            Self::Scores => scores(&place.board()?, out),
            Self::Exam(arguments) => exam::run(place, &arguments, out),
            Self::Map(arguments) => map::run(&place.board()?, &arguments, out),
            Self::Export => Ok(writeln!(out, "{}", export::to_json(Keeper::of_board(&place.board()?)?.store.state()))?),
            Self::Validate { repair } => validate::run(&place.board()?, repair, out),
            Self::Simulate(arguments) => {
                let config = if place.locate().is_some() { place.board()?.config } else { Config::default() };
                simulate::run(&config, &arguments, out)
            }
        }
    }
}

fn scores(board: &Board, out: &mut dyn Write) -> Result<()> {
    let keeper = Keeper::of_board(board)?;
    let folder = keeper.publish()?;
    write!(out, "{}", bulletins::rankings(keeper.store.state(), &board.config))?;
    Ok(writeln!(out, "The bulletins are in {}.", folder.display())?)
}
