//! From an error to a message and an exit code.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::config::ConfigError;
use crate::door::{ClockError, Exit, Held, Usage, tell_sysop};
use crate::dropfile::DropFileError;

pub fn code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    tell_sysop(format_args!("{error:#}"));
    if error.is::<Held>() {
        ExitCode::from(Exit::SemaphoreHeld as u8)
    } else if error.is::<Usage>()
        || error.is::<ConfigError>()
        || error.is::<DropFileError>()
        || error.is::<ClockError>()
    {
        ExitCode::from(Exit::BadSetup as u8)
    } else {
        ExitCode::FAILURE
    }
}
