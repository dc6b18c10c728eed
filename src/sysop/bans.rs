//! `wa-util ban` and `unban`. A ban follows the caller into every door, and into wa-server.

use anyhow::{Result, bail};
use chrono::Days;

use super::kick;
use super::people::{self, Bearer, Whose, is_same_name};
use super::text::{self, LONGEST_REASON, words_for_caller};
use crate::door::{Act, Ban, Board, Clock, DESK, Step, Usage, did_you_mean};
use crate::dropfile::{Character, Identity, Realm};
use crate::term::safe_text;

#[derive(clap::Args)]
pub struct Arguments {
    /// A character of the caller's in any door, their account on the server, or a name in `wa-util calls`
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// [default: until `wa-util unban`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    days: Option<u16>,
    /// What the caller is told
    #[arg(long, value_name = "TEXT", value_parser = words_for_caller::<LONGEST_REASON>)]
    reason: Option<String>,
    #[command(flatten)]
    whose: Whose,
    /// List the bans, and make none
    #[arg(long, conflicts_with_all = ["name", "days", "reason", "door", "account"])]
    list: bool,
}

impl Arguments {
    pub fn run(self, board: &Board) -> Result<String> {
        match &self.name {
            Some(name) => ban(board, &people::caller_named(board, name, &self.whose)?, self.days, self.reason),
            None => Ok(text::lines(in_force(board)?.iter().map(describe), "Nobody is banned.")),
        }
    }
}

pub fn in_force(board: &Board) -> Result<Vec<Ban>> {
    let today = Clock::from_env()?.today();
    DESK.read(board, |desk| desk.bans.values().filter(|ban| ban.holds(today)).cloned().collect())
}

pub fn describe(ban: &Ban) -> String {
    let reason = ban.reason.as_ref().map(|reason| format!(" Reason: {reason}")).unwrap_or_default();
    safe_text(&format!("{}, of {}, is banned {}.{reason}", ban.name, ban.caller.realm(), ban.term()))
}

pub fn ban(
    board: &Board,
    Character { name, caller }: &Character,
    days: Option<u16>,
    reason: Option<String>,
) -> Result<String> {
    if *caller.realm() == Realm::Console {
        bail!(Usage(format!("{name} plays at the console, which cannot be banned")));
    }
    let today = Clock::from_env()?.today();
    let until = days.and_then(|days| today.checked_add_days(Days::new(days.into())));
    let ban = Ban { caller: caller.clone(), name: name.clone(), until, reason };
    let calls = kick::calls_of(board, caller);
    let undo = set_bans(board, caller, vec![ban.clone()])?;
    let ended = kick::wait_until_ended(board, &calls).map(|ended| format!("\n{ended}")).unwrap_or_default();
    board.record(Act::new(describe(&ban) + &ended, vec![undo]).about(name, Some(caller)))
}

/// Returns the step that undoes it.
pub fn set_bans(board: &Board, caller: &Identity, bans: Vec<Ban>) -> Result<Step> {
    let today = Clock::from_env()?.today();
    Ok(DESK.open(board)?.act(|desk| {
        let before = desk.bans.values().filter(|ban| ban.caller.same_caller(caller)).cloned().collect();
        desk.bans.retain(|earlier| earlier.holds(today) && !earlier.caller.same_caller(caller));
        bans.into_iter().for_each(|ban| _ = desk.bans.push(ban));
        Step::SetBans { caller: caller.clone(), bans: before }
    })?)
}

/// By the name that they were banned under, or by any that they have.
pub fn unban_named(board: &Board, name: &str, whose: &Whose) -> Result<String> {
    let bans = in_force(board)?;
    let is_narrowed = whose.door.is_some() || whose.account;
    let mut meant = Vec::from_iter(bans.iter().filter(|ban| is_same_name(&ban.name, name)));
    if meant.len() != 1 || is_narrowed {
        let known = people::everyone(board)?;
        let bears_it =
            |ban: &Ban, one: &Bearer| whose.covers(one) && is_same_name(&one.name, name) && one.is_of(&ban.caller);
        let by_character = Vec::from_iter(bans.iter().filter(|ban| known.iter().any(|one| bears_it(ban, one))));
        if meant.is_empty() || is_narrowed {
            meant = by_character;
        }
    }
    match meant[..] {
        [ban] => unban(board, ban),
        [] => {
            let advice = did_you_mean(name, bans.iter().map(|ban| ban.name.as_str()), "ban --list");
            bail!(Usage(format!("nobody is banned as {name:?}; {advice}")))
        }
        _ => bail!(Usage(format!(
            "more than one caller is banned as {name:?}; add --door or --account, or undo the ban from `wa-util log`"
        ))),
    }
}

pub fn unban(board: &Board, Ban { caller, name, .. }: &Ban) -> Result<String> {
    let undo = set_bans(board, caller, Vec::new())?;
    board.record(Act::new(format!("{name} may call again."), vec![undo]).about(name, Some(caller)))
}
