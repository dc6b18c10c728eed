//! `wa-util kick`: ending a caller's calls, in every door and in the server's lobby.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::people::{self, Whose, is_same_name};
use super::text::{LONGEST_REASON, words_for_caller};
use crate::door::{Act, Board, DESK, Kick, LOBBY, Usage, Visitor, did_you_mean};
use crate::dropfile::{Character, Identity};
use crate::term::counted;

const TIME_TO_ANSWER: Duration = Duration::from_secs(1);
const TIME_TO_OBEY_SIGNAL: Duration = Duration::from_millis(600);
const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// As `wa-util who` shows it, or their alias, or another character of theirs
    name: String,
    /// What the caller is told
    #[arg(long, value_name = "TEXT", value_parser = words_for_caller::<LONGEST_REASON>)]
    reason: Option<String>,
    /// The node that NAME is on, if two callers have the name
    #[arg(long, value_name = "N")]
    node: Option<u32>,
    #[command(flatten)]
    whose: Whose,
}

impl Arguments {
    pub fn run(self, board: &Board) -> Result<String> {
        kick(board, &self.caller(board)?, self.reason)
    }

    fn caller(&self, board: &Board) -> Result<Character> {
        let name = &self.name;
        let mut visitors = Vec::from_iter(board.online().into_iter().map(|one| one.visitor));
        visitors.retain(|visitor| self.node.is_none_or(|node| visitor.node == Some(node)));
        let door = self.whose.door.map(|door| door.name()).or(self.whose.account.then_some(LOBBY));
        let is_named =
            |visitor: &&Visitor| is_same_name(visitor.name(), name) && door.is_none_or(|door| visitor.door == door);
        let named = Vec::from_iter(visitors.iter().filter(is_named));
        match named.first() {
            Some(first) if named.iter().all(|other| other.caller.same_caller(&first.caller)) => {
                return Ok(Character { name: first.name().into(), caller: first.caller.clone() });
            }
            Some(_) => {
                let choice = |one: &&Visitor| match one.node {
                    Some(node) => format!("--door {} --node {node} for {}, of {}", one.door, one.name(), one.board),
                    None => format!("--door {} for {}, of {}", one.door, one.name(), one.board),
                };
                let choices =
                    Vec::from_iter(named.iter().map(choice)).join(", or ").replace("--door lobby", "--account");
                bail!(Usage(format!("more than one caller online is called {name:?}; add {choices}")));
            }
            None => {}
        }
        let known = people::caller_named(board, name, &self.whose)?;
        if visitors.iter().all(|visitor| !visitor.caller.same_caller(&known.caller)) {
            let advice = did_you_mean(name, visitors.iter().map(Visitor::name), "who");
            let node = self.node.map(|node| format!(" node {node}")).unwrap_or_default();
            bail!(Usage(format!("{} is not on{node}; {advice}", known.name)));
        }
        Ok(known)
    }
}

pub fn kick(board: &Board, Character { name, caller }: &Character, reason: Option<String>) -> Result<String> {
    let told = reason.as_ref().map(|reason| format!(" They were told: {reason}")).unwrap_or_default();
    let ended = end_calls(board, caller, reason)?.ok_or_else(|| Usage(format!("{name} is not on")))?;
    board.record(Act::new(format!("{name} is kicked. {ended}{told}"), Vec::new()).about(name, Some(caller)))
}

/// Waits for them to go, and says what became of their calls. `None` if they had none.
pub fn end_calls(board: &Board, caller: &Identity, reason: Option<String>) -> Result<Option<String>> {
    let calls = calls_of(board, caller);
    if !calls.is_empty() {
        DESK.open(board)?.act(|desk| {
            desk.kicks.retain(|kick| kick.call.is_on(&board.dir));
            calls.iter().for_each(|call| _ = desk.kicks.push(Kick { call: call.id, reason: reason.clone() }));
        })?;
    }
    Ok(wait_until_ended(board, &calls))
}

pub fn calls_of(board: &Board, caller: &Identity) -> Vec<Visitor> {
    let visitors = board.online().into_iter().map(|online| online.visitor);
    visitors.filter(|visitor| visitor.caller.same_caller(caller)).collect()
}

/// For calls that desk.db has told to end.
pub fn wait_until_ended(board: &Board, calls: &[Visitor]) -> Option<String> {
    let still_on_after = |most: Duration| {
        let until = Instant::now() + most;
        let still_on = || Vec::from_iter(calls.iter().filter(|call| call.id.is_on(&board.dir)));
        while !still_on().is_empty() && Instant::now() < until {
            std::thread::sleep(LOOK_EVERY);
        }
        still_on()
    };
    // One that cannot be signalled is reported below.
    still_on_after(TIME_TO_ANSWER).iter().for_each(|call| drop(call.id.hang_up(&board.dir)));
    Some(match (calls, still_on_after(TIME_TO_OBEY_SIGNAL).len()) {
        ([], _) => return None,
        ([call], 0) => format!("Their call in the {} has ended.", call.door),
        (_, 0) => format!("Their {} calls have ended.", calls.len()),
        (_, stuck) => format!("{} of theirs did not answer, and will end on waking.", counted(stuck as u32, "call")),
    })
}
