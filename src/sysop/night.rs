//! `wa-util` with no command: the nightly job.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::door::{Board, Upkeep, tell_sysop};

/// One door's trouble, or a caller who holds its semaphore, does not cost the others their upkeep.
pub fn run(board: &Board, wait: Duration, out: &mut dyn Write) -> Result<()> {
    let mut job = Upkeep { board, wait, out };
    let mut outcome = Ok(());
    for database in super::databases() {
        match database.upkeep(&mut job) {
            Ok(()) => {}
            Err(error) if outcome.is_ok() => outcome = Err(error),
            Err(error) => tell_sysop(format_args!("{error:#}")),
        }
    }
    outcome
}
