//! `wa-util`: everything a sysop does to a game from outside it. Each door adds commands of its own to these.

mod accounts;
mod backups;
mod bans;
mod boards;
mod characters;
mod check;
pub mod exit;
pub mod init;
pub mod night;
#[cfg(test)]
mod reference;
mod relink;
mod setup;
mod who;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::accounts::SERVER;
use crate::door::{DESK, Door, Place, Stored, Usage};
use crate::doors::DOORS;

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
    /// Back up the worlds, or list their backups
    #[command(after_help = "Examples:\n  wa-util backup\n  wa-util backup --list")]
    Backup(backups::Backup),
    /// Go back to a backup, after backing up the present
    #[command(after_help = "Examples:\n  wa-util restore\n  wa-util restore backups/mud-000012-nightly.db")]
    Restore(backups::Restore),
    /// Begin a world anew, with no players or scores, after a backup
    #[command(after_help = "Examples:\n  wa-util reset\n  wa-util reset mud --yes")]
    Reset(backups::Reset),
    /// List everyone who is in a door, or in the server's lobby
    #[command(after_help = "Example:\n  wa-util who")]
    Who {
        /// Print JSON, for scripts
        #[arg(long)]
        json: bool,
    },
    /// Keep a caller out of every door, and out of the server
    #[command(after_help = "Examples:\n  wa-util ban Zed --days 7\n  wa-util ban --list")]
    Ban(bans::Arguments),
    /// Let a banned caller in again
    #[command(after_help = "Example:\n  wa-util unban Zed")]
    Unban { name: String },
    /// Look after wa-server's accounts: list them, reset a password
    #[command(subcommand, after_help = "Example:\n  wa-util account reset Zed")]
    Account(accounts::Command),
    /// Link other boards, whose callers then come to wa-server by RLogin
    #[command(subcommand, after_help = "Example:\n  wa-util board add DRAGON")]
    Board(boards::Command),
}

pub fn main() -> ExitCode {
    exit::code(run(&command_line().get_matches(), &mut io::stdout()))
}

fn command_line() -> clap::Command {
    relink::add_to(DOORS.iter().fold(Arguments::command(), |wa_util, door| door.add_commands(wa_util)))
}

/// Commands write to `out` rather than print, so that a closed pipe is an error and not a panic.
fn run(matches: &ArgMatches, out: &mut dyn Write) -> anyhow::Result<()> {
    let Arguments { place, wait, command } = Arguments::from_arg_matches(matches)?;
    if wait.is_some() && matches.subcommand().is_some() {
        return Err(Usage("--wait is for the nightly job, which is wa-util with no command".into()).into());
    }
    if let Some(relink) = relink::Arguments::among(matches)? {
        return relink.run(&place.board()?, out);
    }
    match command {
        Some(Command::Init(arguments)) => init::run(&place, &arguments, out),
        Some(Command::Setup { host }) => setup::run(&place.board()?, host, out),
        Some(Command::Check(arguments)) => check::run(&place, &arguments, out),
        Some(Command::Backup(backup)) => backup.run(&place.board()?, out),
        Some(Command::Restore(restore)) => restore.run(&place.board()?, out),
        Some(Command::Reset(reset)) => reset.run(&place.board()?, out),
        Some(Command::Who { json }) => who::run(&place.board()?, json, out),
        Some(Command::Ban(arguments)) => bans::ban(&place.board()?, &arguments, out),
        Some(Command::Unban { name }) => bans::unban(&place.board()?, &name, out),
        Some(Command::Account(command)) => command.run(&place.board()?, out),
        Some(Command::Board(command)) => command.run(&place.board()?, out),
        None => match matches.subcommand_name().and_then(door_with_command) {
            Some(door) => door.run_command(&place, matches, out),
            None => night::run(&place.board()?, Duration::from_secs(wait.unwrap_or(USUAL_WAIT_SECONDS).into()), out),
        },
    }
}

fn door_with_command(name: &str) -> Option<&'static dyn Door> {
    DOORS.into_iter().find(|door| door.add_commands(clap::Command::default()).find_subcommand(name).is_some())
}

/// Every file that is backed up.
fn databases() -> Vec<&'static dyn Stored> {
    DOORS.into_iter().map(|door| door as &dyn Stored).chain([&SERVER as &dyn Stored, &DESK]).collect()
}

/// The one whose name `text` starts with, or else the first.
fn database_in(text: &str) -> &'static dyn Stored {
    databases().into_iter().find(|database| text.to_lowercase().starts_with(database.name())).unwrap_or(DOORS[0])
}

fn database_by_name() -> impl TypedValueParser<Value = &'static dyn Stored> {
    PossibleValuesParser::new(databases().into_iter().map(Stored::name)).map(|name| database_in(&name))
}

fn door_by_name() -> impl TypedValueParser<Value = &'static dyn Door> {
    let named = |name: String| DOORS.into_iter().find(|door| door.name() == name).unwrap_or(DOORS[0]);
    PossibleValuesParser::new(DOORS.map(|door| door.name())).map(named)
}

fn list(out: &mut dyn Write, lines: Vec<String>, if_empty: &str) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", if lines.is_empty() { if_empty.into() } else { lines.join("\n") })?)
}
