//! `wa-util`: everything a sysop does to a game from outside it.

mod backups;
mod board;
mod cave;
mod check;
mod exit;
mod init;
mod map;
mod mud;
mod night;
mod player;
mod setup;
mod simulate;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::arena::{admin, bulletins};
use crate::config::Config;
use board::{Board, Place};
use exit::Usage;

const USUAL_WAIT_SECONDS: u32 = 10;

/// Looks after Wizard's Arena and its two sister doors.
///
/// With no command it is the nightly job: it validates the world, runs the night if one is due,
/// makes backups and writes the bulletins.
#[derive(Parser)]
#[command(
    name = "wa-util",
    version,
    after_help = "\
Examples:
  wa-util --dir /opt/arena init --bbs \"My Board\"
  wa-util --dir /opt/arena --wait 300       # the nightly job

Exit codes: 0 done, 1 failure, 2 bad usage, configuration or drop file, 3 the semaphore is held"
)]
struct Arguments {
    #[command(flatten)]
    place: Place,
    /// How long the nightly job waits for callers to leave the Arena [default: 10]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<u32>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write CONFIG.WA and create the world, unless they are there already
    #[command(after_help = "Example:\n  wa-util --dir /opt/arena init --bbs \"My Board\"")]
    Init(init::Arguments),
    /// Print the entries to paste into a board's configuration
    #[command(after_help = "Example:\n  wa-util --dir /opt/arena setup synchronet")]
    Setup { host: setup::Host },
    /// Say what would happen on a call, and why
    #[command(after_help = "Example:\n  wa-util check /sbbs/node1/DOOR32.SYS")]
    Check(check::Arguments),
    /// List, change, remove or relink wizards
    #[command(subcommand, after_help = "Example:\n  wa-util player set Zed agility=47 hp=10")]
    Player(player::Command),
    /// Write the bulletins, and print the rankings
    #[command(after_help = "Example:\n  wa-util scores")]
    Scores,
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
    /// Back up the worlds, or list their backups
    #[command(after_help = "Examples:\n  wa-util backup\n  wa-util backup --list")]
    Backup(backups::Backup),
    /// Go back to a backup, after backing up the present
    #[command(after_help = "Examples:\n  wa-util restore\n  wa-util restore backups/mud-000012-nightly.db")]
    Restore(backups::Restore),
    /// Begin a world anew, with no players or scores, after a backup
    #[command(after_help = "Examples:\n  wa-util reset\n  wa-util reset mud --yes")]
    Reset(backups::Reset),
    /// Play seasons with rivals under this configuration, without touching the world
    #[command(after_help = "Example:\n  wa-util --config TRIAL.CFG simulate --seasons 20 --seed 7")]
    Simulate(simulate::Arguments),
    /// Look after Colossal Cave: install its data file, set its hours, answer the wizard test
    #[command(subcommand, after_help = "Example:\n  wa-util cave install advent.dat")]
    Cave(cave::Command),
    /// Look after TinyMUD: import and export worlds, make wizards, open the door
    #[command(after_help = "Example:\n  wa-util mud wizard Morgana")]
    Mud(mud::Arguments),
}

pub fn main() -> ExitCode {
    exit::code(run(Arguments::parse(), &mut io::stdout()))
}

/// Commands write to `out` rather than print, so that a closed pipe is an error and not a panic.
fn run(Arguments { place, wait, command }: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let Some(command) = command else {
        return night::run(&place.board()?, Duration::from_secs(wait.unwrap_or(USUAL_WAIT_SECONDS).into()), out);
    };
    if wait.is_some() {
        return Err(Usage("--wait is for the nightly job, which is wa-util with no command".into()).into());
    }
    match command {
        Command::Init(arguments) => init::run(&place, &arguments, out),
        Command::Setup { host } => setup::run(&place.board()?, host, out),
        Command::Check(arguments) => check::run(&place, &arguments, out),
        Command::Player(command) => player::run(&place.board()?, command, out),
        Command::Scores => scores(&place.board()?, out),
        Command::Map(arguments) => map::run(&place.board()?, &arguments, out),
        Command::Export => Ok(writeln!(out, "{}", admin::export(place.board()?.arena()?.store.state()))?),
        Command::Validate { repair } => validate::run(&place.board()?, repair, out),
        Command::Backup(backup) => backup.run(&place.board()?, out),
        Command::Restore(restore) => restore.run(&place.board()?, out),
        Command::Reset(reset) => reset.run(&place.board()?, out),
        Command::Simulate(arguments) => {
            let config = if place.locate().is_some() { place.board()?.config } else { Config::default() };
            simulate::run(&config, &arguments, out)
        }
        Command::Cave(command) => cave::run(&place, command, out),
        Command::Mud(arguments) => mud::run(&place.board()?, arguments, out),
    }
}

fn scores(board: &Board, out: &mut dyn Write) -> anyhow::Result<()> {
    let keeper = board.arena()?;
    let folder = keeper.publish()?;
    write!(out, "{}", bulletins::rankings(keeper.store.state(), &board.config))?;
    Ok(writeln!(out, "The bulletins are in {}.", folder.display())?)
}
