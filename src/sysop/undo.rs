//! `wa-util log` and `undo`: the sysop's own acts.

use anyhow::{Context, Result, bail};

use super::people::is_same_name;
use super::text;
use super::{accounts, backups, bans, kick, names, player, settings};
use crate::door::{Act, ActId, Board, DESK, Door, JOURNAL, Relink, Step, Usage};
use crate::doors;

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
    Ok(text::lines(acts[skipped..].iter().map(entry), NOTHING_DONE))
}

pub fn line(id: ActId, act: &Act) -> String {
    let state = if act.is_undone { "(undone) " } else { "" };
    format!("{:>4}  {}  {state}{}", i64::from(id), act.when.format("%F %R"), act.what)
}

/// With no number, the latest that can be.
pub fn undo(board: &Board, id: Option<ActId>) -> Result<String> {
    let acts = acts(board)?;
    let is_chosen = |(own, act): &(ActId, Act)| id.map_or(!act.undo.is_empty(), |id| id == *own);
    let Some((id, act)) = acts.iter().rfind(|act| is_chosen(act)).cloned() else {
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
    let is_in_the_way = |(later, other): &&(ActId, Act)| *later > id && act.is_held_up_by(other);
    let in_the_way =
        Vec::from_iter(acts.iter().filter(is_in_the_way).rev().map(|(later, _)| i64::from(*later).to_string()));
    if !in_the_way.is_empty() {
        bail!(Usage(format!(
            "act {number} cannot be undone across later ones; first undo {}",
            in_the_way.join(", then ")
        )));
    }
    let (told, left, failure) = undo_steps(board, act.undo);
    let failure = match failure {
        Some(failure) if told.is_empty() => return Err(failure.context(format!("act {number} could not be undone"))),
        failure => failure,
    };
    JOURNAL.open(board)?.act(|journal| {
        if let Some(act) = journal.acts.get_mut(&id) {
            act.is_undone = left.is_empty();
            act.undo = left;
        }
    })?;
    let extent = if failure.is_some() { "partly undone" } else { "undone" };
    let what = board.record(Act::new(format!("Act {number} is {extent}.\n{}", told.join("\n")), Vec::new()))?;
    failure.map_or(Ok(what.clone()), |failure| Err(failure.context(format!("{what}\nThe rest waits for another undo"))))
}

/// Gives what was done, the steps that are left, and why. One door's refusal does not hold up the other doors.
fn undo_steps(board: &Board, steps: Vec<Step>) -> (Vec<String>, Vec<Step>, Option<anyhow::Error>) {
    let (mut told, mut left, mut failure) = (Vec::new(), Vec::new(), None);
    for step in steps.into_iter().rev() {
        // A name stays refused for as long as any door has not given it back.
        let outcome = (failure.is_none() || !matches!(step, Step::FreeName(_))).then(|| undo_step(board, &step));
        match outcome {
            Some(Ok(what)) => told.push(what),
            unfinished => {
                failure = failure.or(unfinished.and_then(Result::err));
                left.insert(0, step);
            }
        }
    }
    (told, left, failure)
}

fn door_named(name: &str) -> Result<&'static dyn Door> {
    doors::named(name).with_context(|| format!("there is no door called {name}"))
}

/// Says what it did.
pub fn undo_step(board: &Board, step: &Step) -> Result<String> {
    Ok(match step {
        Step::InDoor { door, undo } => door_named(door)?.undo(board, undo)?,
        Step::SetFigures { door, name, caller, changes } => {
            let door = door_named(door)?;
            let mut theirs = door.roster(board)?.players.into_iter().filter(|player| match (&player.caller, caller) {
                (Some(own), Some(caller)) => own.same_caller(caller),
                (own, caller) => own.is_none() && caller.is_none() && player.name == *name,
            });
            door.set_figures(board, &theirs.next().ok_or_else(|| Usage(format!("{name} has gone")))?.name, changes)?
        }
        Step::SetBans { caller, bans } => {
            let calls = kick::calls_of(board, caller);
            bans::set_bans(board, caller, bans.clone())?;
            let ended = bans.first().and_then(|_| kick::wait_until_ended(board, &calls));
            text::lines(bans.iter().map(bans::describe).chain(ended), "The ban is lifted.")
        }
        Step::RefuseName(word) => names::put_back(board, word).map(|()| format!("{word:?} is refused again."))?,
        Step::RetireName(name) => names::retire(board, name).map(|_| format!("{name:?} is refused again."))?,
        Step::AllowName(name) | Step::FreeName(name) => {
            DESK.open(board)?.act(|desk| {
                let list = if let Step::FreeName(_) = step { &mut desk.retired_names } else { &mut desk.refused_names };
                list.retain(|listed| !is_same_name(listed, name));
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
                .act(|journal| reports.iter().for_each(|(id, report)| journal.reports.insert(*id, report.clone())))?;
            "What was closed is waiting again.".into()
        }
        Step::RenameAccount { name, new } => accounts::rename(board, name, new)?.0,
        Step::Relink { from, to } => {
            let given = player::give_all(board, &Relink { from: from.clone(), to: to.clone(), replace: false })?;
            format!("The old account has {} again.", given.join(", "))
        }
        Step::Set { file, key, value } => settings::save(&board.dir, &board.dir.file(file), key, value.as_deref())?.0,
        Step::Restore(backup) => backups::restore(board, backup)?.what,
    })
}
