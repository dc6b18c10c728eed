//! `wa-util log` and `undo`: the sysop's own acts.

use anyhow::{Context, Result, bail};

use super::people::is_meant;
use super::{accounts, backups, bans, kick, names, player, settings};
use crate::door::{Act, ActId, Board, DESK, Door, JOURNAL, Relink, Step, Usage};
use crate::doors::DOORS;

pub const NOTHING_DONE: &str = "The log is empty.";
const USUAL_ACTS_SHOWN: usize = 20;

/// Oldest first.
pub fn acts(board: &Board) -> Result<Vec<(ActId, Act)>> {
    JOURNAL.read(board, |journal| journal.acts.iter().map(|(&id, act)| (id, act.clone())).collect())
}

pub fn log(board: &Board, shows_all: bool) -> Result<String> {
    let acts = acts(board)?;
    let skipped = if shows_all { 0 } else { acts.len().saturating_sub(USUAL_ACTS_SHOWN) };
    let entry = |(id, act): &(ActId, Act)| line(*id, act).replace('\n', &format!("\n{:24}", ""));
    Ok(super::lines(acts[skipped..].iter().map(entry), NOTHING_DONE))
}

pub fn line(id: ActId, act: &Act) -> String {
    let state = if act.is_undone { "(undone) " } else { "" };
    format!("{:>4}  {}  {state}{}", i64::from(id), act.when.format("%F %R"), act.what)
}

/// With no number, the latest that can be.
pub fn undo(board: &Board, id: Option<ActId>) -> Result<String> {
    let acts = acts(board)?;
    let is_meant = |(own, act): &(ActId, Act)| id.map_or(!act.undo.is_empty(), |id| id == *own);
    let Some((id, act)) = acts.into_iter().rfind(is_meant) else {
        let missing = id.map_or("nothing to undo".into(), |id| format!("no act {}", i64::from(id)));
        bail!(Usage(format!("there is {missing}; see `wa-util log`")));
    };
    let number = i64::from(id);
    if act.undo.is_empty() {
        bail!(Usage(format!(
            "act {number} {}",
            if act.is_undone { "is undone already" } else { "left nothing to undo" }
        )));
    }
    let mut journal = JOURNAL.open(board)?;
    let mut told = vec![format!("Act {number} is undone.")];
    for (place, step) in act.undo.iter().enumerate().rev() {
        told.push(take(board, step).with_context(|| format!("act {number} could not be undone"))?);
        // So that a second try begins where this one failed.
        journal.act(|journal| {
            let Some(act) = journal.acts.get_mut(&id) else { return };
            act.undo.truncate(place);
            act.is_undone = place == 0;
        })?;
    }
    board.record(Act::new(told.join("\n"), Vec::new()))
}

fn door_named(name: &str) -> Result<&'static dyn Door> {
    DOORS.into_iter().find(|door| door.name() == name).with_context(|| format!("there is no door called {name}"))
}

/// Says what it did.
pub fn take(board: &Board, step: &Step) -> Result<String> {
    Ok(match step {
        Step::InDoor { door, undo } => door_named(door)?.undo(board, undo)?,
        Step::SetFigures { door, name, changes } => door_named(door)?.set_figures(board, name, changes)?,
        Step::SetBans { caller, bans } => {
            let calls = kick::calls_of(board, caller);
            bans::set_bans(board, caller, bans.clone())?;
            let ended = bans.first().and_then(|_| kick::see_out(board, &calls));
            super::lines(bans.iter().map(bans::describe).chain(ended), "The ban is lifted.")
        }
        Step::RefuseName(word) => names::put_back(board, word).map(|()| format!("{word:?} is refused again."))?,
        Step::RetireName(name) => names::retire(board, name).map(|_| format!("{name:?} is refused again."))?,
        Step::AllowName(name) | Step::FreeName(name) => {
            DESK.open(board)?.act(|desk| {
                let list = if let Step::FreeName(_) = step { &mut desk.retired_names } else { &mut desk.refused_names };
                list.retain(|listed| !is_meant(listed, name));
            })?;
            format!("{name:?} is off the list of refused names.")
        }
        Step::Withdraw(id) => {
            DESK.open(board)?.act(|desk| desk.announcements.remove(id))?;
            "Nobody else will be shown the announcement.".into()
        }
        Step::Reopen(reports) => {
            JOURNAL
                .open(board)?
                .act(|journal| reports.iter().for_each(|report| _ = journal.reports.push(report.clone())))?;
            "What was closed is waiting again.".into()
        }
        Step::RenameAccount { name, new } => accounts::rename(board, name, new)?.0,
        Step::Relink { from, to } => {
            let given = player::give_all(board, &Relink { from: from.clone(), to: to.clone(), replace: false })?;
            format!("The old account has {} again.", given.join(", "))
        }
        Step::Set { file, key, value } => settings::save(file, key, value.as_deref())?.0,
        Step::Restore(backup) => backups::restore(board, backup)?.what,
    })
}
