//! The runtime that a [`Door`] stands on. A game never thinks about carrier, time or idleness; `example.rs` is a whole one.
//!
//! - Keys: [`Call::key`], [`Call::key_within`], and [`Call::wait`] for others' actions too. Once one of them gives a
//!   [`Stop`], it always will.
//! - Full screen: [`Call::canvas`] and [`Call::show`], unless [`Call::is_plain`]. Scrolling output clears a canvas away.
//! - Scrolling: [`Call::say`], [`Call::page`], [`Call::read_line`], [`Call::confirm`], [`Call::menu`], [`Call::pause`].
//! - Typing while others talk: [`Call::show_input`], then [`Call::edit`] for each key and [`Call::interject`] for news.
//! - One call a character: [`Call::take_seat`].
//! - The sysop's desk: [`Call::play_as`], [`Call::refused_names`], [`Call::report`] and [`Call::show_art`].
//! - Output cannot fail: a dead line shows at the next key. It is sent by `show`, `flush` and any wait for a key.
//!   On a slow line a canvas goes a little at a time, and a newer one overtakes it.

mod board;
mod call;
mod call_log;
mod callers;
mod clock;
mod complaints;
mod desk;
mod dialogs;
mod ending;
#[cfg(test)]
mod example;
mod gallery;
mod interface;
mod limits;
mod log;
mod mirror;
mod moderation;
mod namesake;
mod options;
mod pacing;
mod password;
mod presence;
mod settings;
mod showing_art;
mod start;
mod stored;
mod takeover;
mod terminal;
mod waiting;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

pub use board::{Board, Place};
pub use call::{Arrival, Call, Player, Role, Setting};
pub use call_log::{Ending, LoggedCall};
#[cfg(test)]
pub use callers::count_known_callers;
#[cfg(feature = "server")]
pub use callers::{Account as CallersEntry, Preferences};
pub use callers::{CALLERS_DATABASE, callers_format};
pub use clock::{Clock, ClockError};
pub use complaints::{Held, Usage, did_you_mean, tell_sysop};
#[cfg(feature = "server")]
pub use desk::Desk;
pub use desk::{
    Act, ActId, Announcement, AnnouncementId, Ban, DAYS_ANNOUNCED, DESK, Dismissal, JOURNAL, Kick, RefusedNames,
    Report, ReportId, Step,
};
pub use gallery::Gallery;
pub use interface::{Door, Listed, Relink, Roster, SideDoor, WorldMap};
pub use log::Log;
pub use moderation::{Done, Moderated, Post, PostKind, Undo};
use options::Options;
pub use password::PasswordHash;
#[cfg(feature = "server")]
pub use presence::Presence;
pub use presence::{CallId, LOBBY, Online, Visitor};
pub use stored::{Records, Stored, StoredAs, Upkeep};
pub use waiting::Woken;

/// What a call needs to know of its door. With this in place of a `&dyn Door`, a door's program holds none of its
/// wa-util commands.
#[derive(Clone, Copy)]
struct Program {
    name: &'static str,
    command: &'static str,
    title: &'static str,
    has_solo: bool,
    side_door: Option<SideDoor>,
    listing: Listing,
}

/// How much the sysop's lists know of a call.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    /// It hears nothing from the sysop either.
    Unlisted,
    #[cfg(feature = "server")]
    WhileOnline,
    Logged,
}

/// Why a game must end now. Pass it up with `?`; the runtime tells the caller and the log.
#[derive(Debug)]
pub enum Stop {
    HangUp,
    TimeUp,
    Idle,
    /// The caller has rung back on another node.
    Replaced,
    /// The caller chose to leave, from the middle of a dialogue.
    Left,
    /// By the sysop.
    Dismissed(Dismissal),
    /// The door is not set up. Only the sysop is told how.
    Closed(anyhow::Error),
    /// Maintenance holds the semaphore, and the caller has waited long enough.
    Maintenance,
    /// Any error converts to this. Its message is shown and logged, so it must hold no real name.
    Failed(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

#[derive(Clone, Copy)]
pub enum Exit {
    Ordinary = 0,
    Failure = 1,
    BadSetup = 2,
    SemaphoreHeld = 3,
    /// Only for wa-server, whose lobby would clear away last words that nobody was there to read.
    Unattended = 4,
    /// Only for wa-server, which then hangs up too.
    Dismissed = 5,
}

/// Answers the call that the command line describes, plays the door on it, and leaves the line as the board wants it.
pub fn run(door: &(impl Door + ?Sized), arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let program = Program {
        name: door.name(),
        command: door.program(),
        title: door.title(),
        has_solo: door.has_solo(),
        side_door: door.side_door(),
        listing: Listing::Logged,
    };
    run_program(program, arguments, |call| door.play(call))
}

/// A call that offers nothing but the terminal settings, which every door shares.
#[cfg(feature = "server")]
pub fn run_settings(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let program = Program {
        name: LOBBY,
        command: "wa-server",
        title: "The terminal's menu",
        has_solo: false,
        side_door: None,
        listing: Listing::WhileOnline,
    };
    run_program(program, arguments, Call::terminal_settings)
}

/// Gives the console to one of wa-util's commands, as it would be given to a door.
pub fn run_at_console(
    place: &Place,
    title: &'static str,
    work: impl FnOnce(&mut Call) -> Result<(), Stop>,
) -> ExitCode {
    let program = Program {
        name: "desk",
        command: "wa-util",
        title,
        has_solo: false,
        side_door: None,
        listing: Listing::Unlisted,
    };
    let paths = [("--dir", &place.dir), ("--config", &place.config)].into_iter();
    let paths = paths.filter_map(|(flag, path)| Some([flag.into(), path.clone()?.into_os_string()])).flatten();
    run_program(program, [program.command, "--local"].map(OsString::from).into_iter().chain(paths), work)
}

fn run_program(
    program: Program,
    arguments: impl Iterator<Item = OsString>,
    play: impl FnOnce(&mut Call) -> Result<(), Stop>,
) -> ExitCode {
    let exit = match start::answer(program, &Options::read(program, arguments)) {
        Ok(mut call) => {
            let log = call.log().clone();
            // Standard error may be the caller's screen.
            panic::set_hook(Box::new(move |fault| log.error(fault)));
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| call.admit().and_then(|()| play(&mut call))));
            call.end(outcome.unwrap_or_else(|_| Err(anyhow::anyhow!("a fault in the program; see ERRORS.OUT").into())))
        }
        Err(exit) => exit,
    };
    ExitCode::from(exit as u8)
}
