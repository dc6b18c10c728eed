//! `wa-util`: everything a sysop does to a game from outside it.

mod board;
mod cave;
mod check;
mod exit;
mod mud;
mod setup;
mod simulate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use board::Place;

/// Looks after Wizard's Arena and its two sister doors.
#[derive(Parser)]
#[command(name = "wa-util", version, after_help = "Example:\n  wa-util --dir /opt/arena check")]
struct Arguments {
    #[command(flatten)]
    place: Place,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say what would happen on a call, and why
    #[command(after_help = "Example:\n  wa-util check /sbbs/node1/DOOR32.SYS")]
    Check(check::Arguments),
    /// Play seasons with rivals under this configuration, without touching the world
    #[command(after_help = "Example:\n  wa-util --config TRIAL.CFG simulate --seasons 20 --seed 7")]
    Simulate(simulate::Arguments),
    /// Print the entries to paste into a board's configuration
    #[command(after_help = "Example:\n  wa-util --dir /opt/arena setup synchronet")]
    Setup { host: setup::Host },
    /// Look after Colossal Cave: install its data file, set its hours, answer the wizard test
    #[command(subcommand, after_help = "Example:\n  wa-util cave install advent.dat")]
    Cave(cave::Command),
    /// Look after TinyMUD: import and export worlds, make wizards, open the door
    #[command(after_help = "Example:\n  wa-util mud wizard Morgana")]
    Mud(mud::Arguments),
}

pub fn main() -> ExitCode {
    let Arguments { place, command } = Arguments::parse();
    exit::code(run(&place, command, &mut io::stdout()))
}

/// Commands write to `out` rather than print, so that a closed pipe is an error and not a panic.
fn run(place: &Place, command: Command, out: &mut dyn Write) -> anyhow::Result<()> {
    match command {
        Command::Check(arguments) => check::run(place, &arguments, out),
        Command::Simulate(arguments) => simulate::run(&place.board()?.config, &arguments, out),
        Command::Setup { host } => setup::run(&place.board()?, host, out),
        Command::Cave(command) => cave::run(place, command, out),
        Command::Mud(arguments) => mud::run(&place.board()?, arguments, out),
    }
}
