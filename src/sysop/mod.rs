//! `wa-util`: everything a sysop does to a game from outside it. Each door adds commands of its own to these.

mod accounts;
mod announce;
mod backups;
mod bans;
mod boards;
mod calls;
mod check;
mod databases;
mod desk;
pub mod exit;
pub mod init;
mod kick;
mod names;
pub mod night;
mod people;
mod player;
#[cfg(test)]
mod reference;
mod reports;
mod season;
mod settings;
mod setup;
mod text;
mod undo;
mod who;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::door::{Door, Place, Usage};
use crate::doors::DOORS;
use crate::sys::System;

const USUAL_WAIT_SECONDS: u32 = 10;

/// Looks after Wizard's Arena and its two sister doors.
///
/// With no command it is the nightly job: it validates the world, runs the night if one is due,
/// makes backups and writes the bulletins.
#[derive(Parser)]
#[command(
    name = "wa-util",
    version,
    after_help = System::THIS.examples("\
Examples:
  wa-util --dir /opt/arena init --bbs \"My Board\"
  wa-util --dir /opt/arena --wait 300       # the nightly job

Exit codes: 0 done, 1 failure, 2 bad usage, configuration or drop file, 3 the semaphore is held")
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
    #[command(after_help = System::THIS.examples("Example:\n  wa-util --dir /opt/arena init --bbs \"My Board\""))]
    Init(init::Arguments),
    /// Print the entries to paste into a board's configuration
    #[command(after_help = System::THIS.examples("Example:\n  wa-util --dir /opt/arena setup synchronet"))]
    Setup {
        #[arg(ignore_case = true)]
        host: setup::Host,
    },
    /// Say what would happen on a call, and why
    #[command(after_help = System::THIS.examples("Example:\n  wa-util check /sbbs/node1/DOOR32.SYS"))]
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
    /// Open the sysop's desk: who is on, players, reports, the map, settings, backups and the log
    #[command(after_help = "Example:\n  wa-util desk")]
    Desk,
    /// List the options, explain one, or change it in CONFIG.WA
    #[command(after_help = "Examples:\n  wa-util set\n  wa-util set RIVALS 4\n  wa-util set RIVALS --default")]
    Set(settings::Arguments),
    /// List everyone who is in a door, or in the server's lobby
    #[command(after_help = "Example:\n  wa-util who")]
    Who {
        /// Print JSON, for scripts
        #[arg(long)]
        json: bool,
    },
    /// List the calls, and sum them by day
    #[command(after_help = "Examples:\n  wa-util calls\n  wa-util calls --csv > calls.csv")]
    Calls(calls::Arguments),
    /// Tell everyone who is on now, and everyone else at their next call
    #[command(after_help = "Example:\n  wa-util announce \"The board is down on Sunday.\"")]
    Announce(announce::Arguments),
    /// List what callers have reported, or close reports
    #[command(after_help = "Examples:\n  wa-util reports\n  wa-util reports --close 3 4")]
    Reports(reports::Arguments),
    /// End a caller's call, in any door
    #[command(after_help = "Example:\n  wa-util kick Zed --reason \"Please stop shouting.\"")]
    Kick(kick::Arguments),
    /// Keep a caller out of every door, and out of the server
    #[command(after_help = "Examples:\n  wa-util ban Zed --days 7\n  wa-util ban --list")]
    Ban(bans::Arguments),
    /// Let a banned caller in again
    #[command(after_help = "Example:\n  wa-util unban Zed")]
    Unban {
        name: String,
        #[command(flatten)]
        whose: people::Whose,
    },
    /// Keep a list of names that no caller may take
    #[command(subcommand, after_help = "Example:\n  wa-util name refuse \"Rat Face\"")]
    Name(names::Command),
    /// End the Arena's season early
    #[command(subcommand, after_help = "Example:\n  wa-util season end")]
    Season(season::Command),
    /// List what you have done with these commands
    #[command(after_help = "Example:\n  wa-util log")]
    Log {
        /// All that is kept [default: the last 20]
        #[arg(long)]
        all: bool,
    },
    /// Take back an act in the log
    #[command(after_help = "Examples:\n  wa-util undo\n  wa-util undo 12")]
    Undo {
        /// Its number [default: the latest that can be undone]
        #[arg(value_name = "N")]
        act: Option<i64>,
    },
    /// Look after wa-server's accounts: list them, reset a password
    #[command(subcommand, after_help = "Example:\n  wa-util account reset Zed")]
    Account(accounts::Command),
    /// Link other boards, whose callers then come to wa-server by RLogin
    #[command(subcommand, after_help = "Example:\n  wa-util board add DRAGON")]
    Board(boards::Command),
}

pub fn main() -> ExitCode {
    exit::code(run(&command_line().get_matches(), &mut crate::sys::stdout()))
}

fn command_line() -> clap::Command {
    player::add_to(DOORS.iter().fold(Arguments::command(), |wa_util, door| door.add_commands(wa_util)))
}

/// Commands write to `out` rather than print, so that a closed pipe is an error and not a panic.
fn run(matches: &ArgMatches, out: &mut dyn Write) -> anyhow::Result<()> {
    let Arguments { place, wait, command } = Arguments::from_arg_matches(matches)?;
    if wait.is_some() && matches.subcommand().is_some() {
        return Err(Usage("--wait is for the nightly job, which is wa-util with no command".into()).into());
    }
    let board = || place.board();
    let told = match (player::Command::among(matches)?, command) {
        (Some(command), _) => command.run(&board()?),
        (_, Some(Command::Init(arguments))) => return init::run(&place, &arguments, out),
        (_, Some(Command::Setup { host })) => return setup::run(&board()?, host, out),
        (_, Some(Command::Check(arguments))) => return check::run(&place, &arguments, out),
        (_, Some(Command::Desk)) => return desk::run(&place),
        (_, Some(Command::Backup(backup))) => backup.run(&board()?),
        (_, Some(Command::Restore(restore))) => restore.run(&board()?),
        (_, Some(Command::Reset(reset))) => reset.run(&board()?, out),
        (_, Some(Command::Set(arguments))) => arguments.run(&place),
        (_, Some(Command::Who { json })) => Ok(who::run(&board()?, json)),
        (_, Some(Command::Calls(arguments))) => arguments.run(&board()?),
        (_, Some(Command::Announce(arguments))) => arguments.run(&board()?),
        (_, Some(Command::Reports(arguments))) => arguments.run(&board()?),
        (_, Some(Command::Kick(arguments))) => arguments.run(&board()?),
        (_, Some(Command::Ban(arguments))) => arguments.run(&board()?),
        (_, Some(Command::Unban { name, whose })) => bans::unban_named(&board()?, &name, &whose),
        (_, Some(Command::Name(command))) => command.run(&board()?),
        (_, Some(Command::Season(command))) => command.run(&board()?, out),
        (_, Some(Command::Log { all })) => undo::log(&board()?, all),
        (_, Some(Command::Undo { act })) => undo::undo(&board()?, act.map(Into::into)),
        (_, Some(Command::Account(command))) => command.run(&board()?),
        (_, Some(Command::Board(command))) => return command.run(&board()?, out),
        (None, None) => {
            return match matches.subcommand_name().and_then(door_with_command) {
                Some(door) => door.run_command(&place, matches, out),
                None => night::run(&board()?, Duration::from_secs(wait.unwrap_or(USUAL_WAIT_SECONDS).into()), out),
            };
        }
    };
    Ok(writeln!(out, "{}", told?)?)
}

fn door_with_command(name: &str) -> Option<&'static dyn Door> {
    DOORS.into_iter().find(|door| door.add_commands(clap::Command::default()).find_subcommand(name).is_some())
}
