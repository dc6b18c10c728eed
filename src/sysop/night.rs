//! `wa-util` with no command: the nightly job.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::door::{Board, Held, Upkeep, tell_sysop};
use crate::doors::DOORS;

/// One door's trouble does not cost the others their upkeep. A held semaphore puts off the whole job.
pub fn run(board: &Board, wait: Duration, out: &mut dyn Write) -> Result<()> {
    let mut job = Upkeep { board, wait, night_ran: false, out };
    let mut outcome = Ok(());
    for door in DOORS {
        match door.upkeep(&mut job) {
            Ok(()) => {}
            Err(error) if error.is::<Held>() => return Err(error),
            Err(error) if outcome.is_ok() => outcome = Err(error),
            Err(error) => tell_sysop(format_args!("{error:#}")),
        }
    }
    outcome
}
