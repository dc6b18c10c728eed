//! `wa-util validate`: the Arena's invariants.

use std::io::Write;

use anyhow::ensure;

use super::board::Board;
use crate::arena::validate;

pub fn run(board: &Board, repair: bool, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut keeper = board.arena()?;
    let findings = if repair {
        keeper.repair().inspect(|repairs| board.log_repairs(repairs))
    } else {
        keeper.store.check_file().map(|()| validate::faults(keeper.store.state()))
    };
    board.report(keeper.take_notices());
    let (findings, label) = (findings?, if repair { "Repaired" } else { "To repair" });
    findings.iter().try_for_each(|finding| writeln!(out, "{label}: {finding}."))?;
    ensure!(repair || findings.is_empty(), "the world has faults; `wa-util validate --repair` mends them as shown");
    Ok(writeln!(out, "The world is sound.")?)
}
