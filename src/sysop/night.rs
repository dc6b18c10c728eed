//! `wa-util` with no command: the nightly job.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};

use super::databases::databases;
use super::reports;
use crate::door::{Board, Clock, LoggedCall, Upkeep, tell_sysop};
use crate::term::counted;

/// One door's trouble, or a caller who holds its semaphore, does not cost the others their upkeep.
pub fn run(board: &Board, wait: Duration, out: &mut dyn Write) -> Result<()> {
    let mut job = Upkeep { board, wait, out };
    let mut outcome = Ok(());
    for database in databases() {
        match database.upkeep(&mut job) {
            Ok(()) => {}
            Err(error) if outcome.is_ok() => outcome = Err(error),
            Err(error) => tell_sysop(format_args!("{error:#}")),
        }
    }
    outcome?;
    // For the calls that were killed, which this logs.
    board.online();
    LoggedCall::drop_old(&board.dir, &board.config, Clock::from_env()?.today())
        .context("the call log was not cut back")?;
    match reports::waiting(board)?.len() {
        0 => Ok(()),
        waiting => Ok(writeln!(job.out, "Waiting in `wa-util reports`: {}.", counted(waiting as u32, "report"))?),
    }
}
