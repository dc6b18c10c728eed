//! From an error to a message and an exit code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::config::ConfigError;
use crate::door::ClockError;
use crate::dropfile::DropFileError;

/// The sysop asked for something that cannot be meant: exit code 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Callers, or another wa-util, hold the semaphore: exit code 3.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Held(pub String);

pub fn code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    tell(format_args!("{error:#}"));
    if error.is::<Held>() {
        ExitCode::from(3)
    } else if error.is::<Usage>()
        || error.is::<ConfigError>()
        || error.is::<DropFileError>()
        || error.is::<ClockError>()
    {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}

/// Writes a line to stderr, which a nightly job may have closed.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "wa-util: {message}");
}
