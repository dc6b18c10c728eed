//! journal.db: callers' reports, and what the sysop has done.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{Act, ActId};
use crate::door::{Call, Records, Stop};
use crate::dropfile::Identity;
use crate::store::{Migration, Rows, State, Store, Table, row_id};
use crate::term::safe_text;

pub static JOURNAL: Records<Journal> = Records::named("journal");

const MOST_REPORTS: usize = 500;
const MOST_REPORTS_FROM_ONE_CALLER: usize = 10;
const LONGEST_QUOTE: usize = 1000;

#[derive(Default)]
pub struct Journal {
    pub reports: Table<ReportId, Report>,
    pub acts: Table<ActId, Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReportId(i64);
row_id!(ReportId);

impl State for Journal {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("report", &mut self.reports), ("act", &mut self.acts)]
    }
}

/// It stays until the sysop closes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub when: NaiveDateTime,
    pub door: String,
    pub reporter: Identity,
    pub from: String,
    pub about: String,
    /// As the game delivered it, never as the reporter retyped it.
    pub quote: String,
}

impl Call {
    /// Puts what the player `about` wrote on the sysop's desk. Returns what to tell the caller, whether or not it went.
    pub fn report(&self, about: &str, quote: &str) -> Result<&'static str, Stop> {
        let report = Report {
            when: self.clock.now(),
            door: self.program.name.into(),
            reporter: self.player.identity.clone(),
            from: self.visitor.name().into(),
            about: safe_text(about),
            quote: safe_text(quote).chars().take(LONGEST_QUOTE).collect(),
        };
        let mut store = Store::<Journal>::open(&JOURNAL.path(&self.dir), self.config.cache)?;
        Ok(store.act(|journal| journal.file(report))?)
    }
}

impl Journal {
    fn file(&mut self, report: Report) -> &'static str {
        let own = || self.reports.values().filter(|earlier| earlier.reporter.same_caller(&report.reporter));
        if own().any(|earlier| earlier.about == report.about && earlier.quote == report.quote) {
            "You have reported that already."
        } else if own().count() >= MOST_REPORTS_FROM_ONE_CALLER || self.reports.len() >= MOST_REPORTS {
            "The sysop has yet to read the reports that are waiting, so this one was not sent."
        } else {
            self.reports.push(report);
            "Your report is on the sysop's desk."
        }
    }
}
