//! `wa-util who`: everyone in a door, or in wa-server's lobby.

use std::time::Duration;

use serde_json::{Value, json};

use super::text;
use crate::door::{Board, Online, Visitor};

pub const NOBODY: &str = "Nobody is on.";

pub fn run(board: &Board, as_json: bool) -> String {
    let all = board.online();
    if as_json {
        return format!("{:#}", Value::from_iter(all.iter().map(as_data)));
    }
    text::table(&heading(), all.iter().map(row), NOBODY)
}

fn as_data(Online { visitor, time_on, time_idle }: &Online) -> Value {
    json!({
        "door": visitor.door, "name": visitor.name(), "alias": visitor.alias, "board": visitor.board, "node": visitor.node,
        "since": visitor.since, "seconds_on": time_on.as_secs(), "seconds_idle": time_idle.as_secs(),
    })
}

pub fn heading() -> String {
    format!("Node  Door   {:<22}{:<17}{:>7}{:>8}", "Name", "Board", "On", "Idle")
}

pub fn row(Online { visitor, time_on, time_idle }: &Online) -> String {
    let Visitor { door, board, node, .. } = visitor;
    let node = node.map(|node| node.to_string()).unwrap_or_default();
    format!(
        "{node:>4}  {door:<7}{:<21} {board:<17.16}{:>7}{:>8}",
        visitor.name(),
        format_duration(*time_on),
        format_duration(*time_idle)
    )
}

/// 4:05, or 1:04:05.
pub fn format_duration(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
