//! `wa-util validate`: the Arena's invariants.

use std::io::Write;

use anyhow::ensure;

use crate::arena::keeper::Keeper;
use crate::arena::validate;
use crate::door::{Board, Clock};

pub fn run(board: &Board, repair: bool, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut keeper = Keeper::open(&board.dir, &board.config, Clock::from_env()?.now())?;
    let findings = if repair {
        keeper.repair().inspect(|repairs| board.log_repairs(repairs))
    } else {
        keeper.store.check_file().map(|()| validate::faults(keeper.store.state()))
    };
    // A damaged file is replaced by whoever opens it, so that is news even without --repair.
    let mut recoveries = keeper.take_notices();
    if !keeper.store.was_recovered() {
        board.report(std::mem::take(&mut recoveries));
    }
    board.log_repairs(&recoveries);
    recoveries.iter().try_for_each(|recovery| writeln!(out, "{recovery}"))?;
    let findings = findings?;
    let label = if repair { "Repaired" } else { "To repair" };
    findings.iter().try_for_each(|finding| writeln!(out, "{label}: {finding}."))?;
    ensure!(repair || findings.is_empty(), "the world has faults; `wa-util validate --repair` mends them as shown");
    ensure!(repair || recoveries.is_empty(), "the world could not be read, and was replaced as shown");
    Ok(writeln!(out, "The world is {}sound.", if findings.is_empty() && recoveries.is_empty() { "" } else { "now " })?)
}
