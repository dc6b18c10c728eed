//! `wa-util who`: everyone in a door, or in wa-server's lobby.

use std::io::Write;

use anyhow::Result;

use crate::door::{Board, Clock, Visitor};

pub fn run(board: &Board, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let visitors = Visitor::all(&board.dir);
    if as_json {
        return Ok(writeln!(out, "{:#}", serde_json::to_value(visitors)?)?);
    }
    let now = Clock::from_env()?.moment();
    let row = |visitor: &Visitor| {
        let Visitor { door, name, board, node, .. } = visitor;
        let node = node.map(|node| node.to_string()).unwrap_or_default();
        format!("{node:>4}  {door:<7}{name:<26.24}{board:<26.24}{:>7}", visitor.minutes_on(now))
    };
    let heading = (!visitors.is_empty()).then(|| format!("Node  Door   {:<26}{:<26}Minutes", "Name", "Board"));
    super::list(out, heading.into_iter().chain(visitors.iter().map(row)).collect(), "Nobody is on.")
}
