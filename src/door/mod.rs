//! One call from start to end. A game never thinks about carrier, time or idleness:
//!
//! ```text
//! pub fn main() -> ExitCode {
//!     door::run(Program::Advent, |call| {
//!         let store = call.open_store::<Cave>("cave.db")?;
//!         call.say((Colour::Yellow, "Welcome."));                      // wrapped; scrolls
//!         let mut editor = LineEditor::new(80);                        // keep it for its history
//!         while let Some(line) = call.read_line("> ", &mut editor)? {  // `?` passes up a hang-up
//!             call.say(answer(&line));
//!         }
//!         Ok(())
//!     })
//! }
//! ```
//!
//! - Keys: [`Call::key`] and [`Call::key_within`]. Once either gives a [`Stop`], it always will.
//! - Full screen: [`Call::canvas`] and [`Call::show`], unless [`Call::is_plain`]. Scrolling output clears a canvas away.
//! - Scrolling: [`Call::say`], [`Call::page`], [`Call::read_line`], [`Call::confirm`], [`Call::menu`], [`Call::pause`].
//! - Typing while others talk: [`Call::show_input`], then [`Call::edit`] for each key and [`Call::interject`] for news.
//! - Output cannot fail: a dead line shows at the next key. It is sent by `show`, `flush` and any wait for a key.

mod call;
mod callers;
mod clock;
mod dialogs;
mod limits;
mod log;
mod mirror;
mod options;
mod settings;
mod start;
mod terminal;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

pub use call::{Call, Player, Setting};
pub use callers::CALLERS_DATABASE;
pub use clock::{Clock, ClockError};
pub use log::Log;
use options::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Wizard,
    Advent,
    TinyMud,
}

impl Program {
    fn command(self) -> &'static str {
        match self {
            Self::Wizard => "wizard",
            Self::Advent => "advent",
            Self::TinyMud => "tinymud",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Wizard => "Wizard's Arena",
            Self::Advent => "Colossal Cave",
            Self::TinyMud => "TinyMUD",
        }
    }
}

/// Why a game must end now. Pass it up with `?`; the runtime tells the caller and the log.
#[derive(Debug)]
pub enum Stop {
    HangUp,
    TimeUp,
    Idle,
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
enum Exit {
    Ordinary = 0,
    Failure = 1,
    BadSetup = 2,
    SemaphoreHeld = 3,
}

/// Answers the call that the command line describes, plays `game` on it, and leaves the line as the board wants it.
pub fn run(program: Program, game: impl FnOnce(&mut Call) -> Result<(), Stop>) -> ExitCode {
    let exit = match start::answer(program, &Options::from_command_line(program)) {
        Ok(mut call) => {
            let log = call.log().clone();
            // Standard error may be the caller's screen.
            panic::set_hook(Box::new(move |fault| log.error(fault)));
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| call.admit().and_then(|()| game(&mut call))));
            call.end(outcome.unwrap_or_else(|_| Err(anyhow::anyhow!("a fault in the program; see ERRORS.OUT").into())))
        }
        Err(exit) => exit,
    };
    ExitCode::from(exit as u8)
}
