//! `wa-util reports`: what callers have put on the sysop's desk.

use anyhow::{Result, bail};

use super::people::{self, Bearer};
use super::text;
use crate::door::{Act, Board, JOURNAL, Report, ReportId, Step, Usage};
use crate::term::safe_text;

pub const NONE: &str = "No reports are waiting.";

#[derive(clap::Args)]
pub struct Arguments {
    /// Take these off the desk, by number
    #[arg(long, value_name = "N", num_args = 1..)]
    close: Vec<i64>,
    /// Take them all off the desk
    #[arg(long, conflicts_with = "close")]
    close_all: bool,
}

impl Arguments {
    pub fn run(self, board: &Board) -> Result<String> {
        let waiting = waiting(board)?;
        if self.close_all && !waiting.is_empty() {
            close(board, &Vec::from_iter(waiting.into_iter().map(|(id, _)| id)))
        } else if !self.close.is_empty() {
            close(board, &Vec::from_iter(self.close.into_iter().map(ReportId::from)))
        } else {
            let known = people::everyone(board)?;
            let entry = |(id, report): &(ReportId, Report)| {
                format!("{}\n      {:?}", headline(*id, report, &known), report.quote)
            };
            Ok(text::lines(waiting.iter().map(entry), NONE))
        }
    }
}

pub fn waiting(board: &Board) -> Result<Vec<(ReportId, Report)>> {
    JOURNAL.read(board, |journal| journal.reports.iter().map(|(&id, report)| (id, report.clone())).collect())
}

/// The accused's character in the report's door, under the name that it has by now.
pub fn accused_now<'a>(report: &Report, known: &'a [Bearer]) -> Option<&'a Bearer> {
    let is_there = |one: &&Bearer| one.door.is_some_and(|door| door.name() == report.door);
    let theirs = || {
        known.iter().filter(is_there).filter(|one| report.accused.as_ref().is_some_and(|accused| one.is_of(accused)))
    };
    theirs().find(|one| one.name == report.about).or(theirs().next())
}

pub fn headline(id: ReportId, report: &Report, known: &[Bearer]) -> String {
    let renamed = accused_now(report, known).filter(|now| now.name != report.about);
    let renamed = renamed.map(|now| format!(", now called {}", safe_text(&now.name))).unwrap_or_default();
    format!("{:>4}  {}  {:<6} {}{renamed}", i64::from(id), report.when.format("%F %R"), report.door, subject(report))
}

pub fn subject(Report { from, about, .. }: &Report) -> String {
    if about.is_empty() { format!("{from} gripes") } else { format!("{from} reports {about}") }
}

pub fn close(board: &Board, ids: &[ReportId]) -> Result<String> {
    let closed = JOURNAL.open(board)?.act(|journal| match ids.iter().find(|id| !journal.reports.contains_key(id)) {
        Some(&missing) => Err(missing),
        None => Ok(Vec::from_iter(ids.iter().filter_map(|&id| Some((id, journal.reports.remove(&id)?))))),
    })?;
    let what = match &closed {
        Err(missing) => bail!(Usage(format!("no report {} is waiting; see `wa-util reports`", i64::from(*missing)))),
        Ok(closed) if closed.len() == 1 => format!("A report is closed: {}.", subject(&closed[0].1)),
        Ok(closed) => format!("{} reports are closed.", closed.len()),
    };
    board.record(Act::new(what, vec![Step::Reopen(closed.unwrap_or_default())]))
}
