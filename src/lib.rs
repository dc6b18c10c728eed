//! Wizard's Arena, Colossal Cave and TinyMUD as BBS doors, and the sysop's utility.
//!
//! The programs are the product; this library holds only their entry points. Each reads the command line:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     wizards_arena::wizard()
//! }
//! ```

mod accounts;
mod arena;
mod cave;
mod config;
mod door;
mod doors;
mod dropfile;
mod line;
mod mud;
#[cfg(test)]
mod reference;
#[cfg(feature = "server")]
mod server;
mod store;
mod sys;
mod sysop;
mod term;

use std::env::args_os;
use std::process::ExitCode;

pub fn wizard() -> ExitCode {
    door::run(&arena::Arena, args_os())
}

pub fn advent() -> ExitCode {
    door::run(&cave::ColossalCave, args_os())
}

pub fn tinymud() -> ExitCode {
    door::run(&mud::TinyMud, args_os())
}

pub fn wa_util() -> ExitCode {
    sysop::main()
}

#[cfg(feature = "server")]
pub fn wa_server() -> ExitCode {
    server::main()
}
