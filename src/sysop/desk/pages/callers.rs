//! Who is on, and who has called.

use anyhow::Result;

use super::moderation;
use crate::door::{Ending, LoggedCall, Online, Visitor};
use crate::dropfile::Character;
use crate::sysop::calls::{self, Day, Sums};
use crate::sysop::desk::console::Console;
use crate::sysop::desk::sheet::{Action, Row, Sheet, Told};
use crate::sysop::{announce, who};
use crate::term::{Colour, LineEditor, Text};

const MOST_CALLS_LISTED: usize = 1000;

fn caller_of(visitor: &Visitor) -> Character {
    Character { name: visitor.name().into(), caller: visitor.caller.clone() }
}

fn detail(visitor: &Visitor) -> Text {
    let Visitor { alias, board, node, since, .. } = visitor;
    let alias =
        alias.as_ref().filter(|&alias| alias != visitor.name()).map(|alias| format!(", whose alias is {alias},"));
    let node = node.map(|node| format!(" on node {node}")).unwrap_or_default();
    let called = format!("{} called from {board} at {}{node}.", alias.unwrap_or_default(), since.format("%R"));
    Text::from((Colour::White, visitor.name())).plain(called)
}

pub fn who(console: &Console) -> Result<Sheet> {
    let row = |online: &Online| {
        let caller = caller_of(&online.visitor);
        let actions = [Action::on("K)ick", &caller, moderation::kick), Action::on("B)an", &caller, moderation::ban)];
        Row::new(who::row(online), detail(&online.visitor)).offering(actions)
    };
    Ok(Sheet {
        title: "Who is on".into(),
        heading: who::heading(),
        rows: console.board.online().iter().map(row).collect(),
        if_empty: who::NOBODY,
        actions: vec![Action::new("A)nnounce", announce)],
        is_live: true,
    })
}

fn announce(console: &mut Console) -> Told {
    let question = "For everyone who is on, and everyone else at their next call:";
    let text = console.ask_for("Announce", question, LineEditor::new(announce::LONGEST))?;
    Ok(text.map(|text| announce::announce(&console.board, &text)).transpose()?)
}

pub fn calls(console: &Console) -> Result<Sheet> {
    let row = |call: LoggedCall| {
        let colour = match call.ending {
            Ending::Kicked | Ending::Refused => Colour::Brown,
            Ending::Failed | Ending::Killed => Colour::HiRed,
            _ => Colour::Dingy,
        };
        let reason = call.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let detail = detail(&call.visitor).plain(format!("\nHow it ended: {}{reason}", call.ending));
        let ban = call.visitor.is_known().then(|| Action::on("B)an", &caller_of(&call.visitor), moderation::ban));
        Row::new((colour, calls::row(&call)), detail).offering(ban)
    };
    Ok(Sheet {
        title: "Calls, the latest first".into(),
        heading: calls::heading(),
        rows: calls::kept(&console.board)?.rev().take(MOST_CALLS_LISTED).map(row).collect(),
        if_empty: calls::NONE,
        actions: vec![Action::new("D)ay by day", by_day)],
        is_live: false,
    })
}

fn by_day(console: &mut Console) -> Told {
    let sums = Sums::of(calls::kept(&console.board)?);
    let head = [(Colour::White, sums.retention() + "\n").into(), (Colour::HiMagenta, Day::HEADING).into()];
    let days = sums.days.iter().rev().map(|day| Text::from(day.row()));
    console.tell("Calls by day", head.into_iter().chain(days).collect::<Text>()).map(|()| None)
}
