//! `wa-util calls`: the call log, listed and summed.

mod sums;

use std::time::Duration;

use anyhow::Result;
use chrono::NaiveDateTime;
use serde_json::{Value, json};

use super::who::format_duration;
use crate::door::{Board, Clock, LoggedCall, Visitor};
use crate::dropfile::Identity;
use crate::sysop::text;
use crate::term::counted;
use sums::People;
pub use sums::{Day, Sums};

pub const NONE: &str = "No calls are logged.";
const USUAL_CALLS_SHOWN: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// List every call that is kept [default: the last 40]
    #[arg(long)]
    all: bool,
    /// Print every call and each day's sums as JSON, for scripts
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print every call as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

/// Oldest first, with any that were killed, and none that is too old to keep.
pub fn kept(board: &Board) -> Result<impl DoubleEndedIterator<Item = LoggedCall> + use<>> {
    board.online();
    let (today, days) = (Clock::from_env()?.today(), i64::from(board.config.call_log_days));
    Ok(LoggedCall::all(&board.dir).filter(move |call| (today - call.visitor.since.date_naive()).num_days() < days))
}

impl Arguments {
    pub fn run(self, board: &Board) -> Result<String> {
        if self.csv {
            let rows = kept(board)?.map(|call| csv_row(&as_data(&call)));
            return Ok(text::lines([COLUMNS.join(",")].into_iter().chain(rows), ""));
        }
        let sums = Sums::of(kept(board)?);
        let days_kept = board.config.call_log_days;
        if self.json {
            let (first_time, came_back) = sums.newcomers();
            let calls = Value::from_iter(kept(board)?.map(|call| as_data(&call)));
            let all = json!({
                "days_kept": days_kept, "calls": calls, "days": sums.days, "first_time": first_time, "came_back": came_back,
            });
            return Ok(format!("{all:#}"));
        }
        if sums.days.is_empty() {
            return Ok(NONE.into());
        }
        let most = if self.all { usize::MAX } else { USUAL_CALLS_SHOWN };
        let latest = Vec::from_iter(kept(board)?.rev().take(most).map(|call| row(&call)));
        let calls = text::table(&heading(), latest.into_iter().rev(), NONE);
        let days = text::table(Day::HEADING, sums.days.iter().map(Day::row), NONE);
        Ok(format!(
            "{calls}\n\n{days}\n\n{}\nCalls are kept for {} (CALLLOGDAYS).",
            sums.retention(),
            counted(days_kept, "day")
        ))
    }
}

const COLUMNS: [&str; 9] = ["start", "seconds", "door", "name", "alias", "board", "node", "ended", "reason"];

fn as_data(LoggedCall { visitor, seconds, ending, reason }: &LoggedCall) -> Value {
    json!({
        "start": visitor.since.format("%FT%T%:z").to_string(), "seconds": seconds, "door": visitor.door, "name": visitor.name(),
        "alias": visitor.alias, "board": visitor.board, "node": visitor.node, "ended": ending, "reason": reason,
    })
}

fn csv_row(call: &Value) -> String {
    let cell = |column: &str| match &call[column] {
        Value::String(text) => {
            // A spreadsheet would run it.
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
            // Where a semicolon parts the cells, it would start another.
            let text = text.replace('"', "\"\"").replace(';', ";'");
            format!("\"{}{text}\"", if is_formula { "'" } else { "" })
        }
        Value::Null => String::new(),
        number => number.to_string(),
    };
    COLUMNS.map(cell).join(",")
}

pub fn heading() -> String {
    format!("{:<17}{:>7}  Door   {:<21}Ended", "Start", "Length", "Name")
}

pub fn row(LoggedCall { visitor, seconds, ending, reason }: &LoggedCall) -> String {
    let (start, length) = (visitor.since.format("%F %R"), format_duration(Duration::from_secs(*seconds)));
    let reason = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    format!("{start} {length:>7}  {:<7}{:<20} {ending}{reason}", visitor.door, visitor.name())
}

/// Each caller's latest call that is online or in the log.
pub struct LastCalls {
    people: People,
    calls: Vec<Visitor>,
}

impl LastCalls {
    pub fn read(board: &Board) -> Result<Self> {
        let online = board.online().into_iter().rev().map(|online| online.visitor);
        let mut last = Self { people: People::default(), calls: Vec::new() };
        for visitor in online.chain(kept(board)?.rev().map(|call| call.visitor)) {
            if last.people.number(&visitor.caller) == last.calls.len() {
                last.calls.push(visitor);
            }
        }
        Ok(last)
    }

    /// Their alias, and when. Without a call, the alias is what the door's own records have of it.
    pub fn of(&self, caller: &Identity) -> (Option<String>, Option<NaiveDateTime>) {
        let call = self.people.find(caller).and_then(|number| self.calls.get(number));
        let alias = call.map_or_else(|| caller.alias().map(crate::term::safe_text), |call| call.alias.clone());
        (alias, call.map(|call| call.since.naive_local()))
    }
}
