//! journal.db: callers' reports, and what the sysop has done.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{Act, ActId};
use crate::door::{Call, Records, Stop, Stored};
use crate::dropfile::Identity;
use crate::store::{Migration, Rows, Single, State, Table, row_id};
use crate::term::safe_text;

pub static JOURNAL: Records<Journal> = Records::named("journal");

const MOST_REPORTS: usize = 500;
const MOST_REPORTS_FROM_ONE_CALLER: usize = 10;

#[derive(Default)]
pub struct Journal {
    pub reports: Table<ReportId, Report>,
    /// So that a closed report's number is not used again.
    last_report: Single<i64>,
    pub acts: Table<ActId, Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReportId(i64);
row_id!(ReportId);

impl State for Journal {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("report", &mut self.reports), ("last-report", &mut self.last_report), ("act", &mut self.acts)]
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
    /// The name may have changed hands by the time the sysop reads it.
    pub accused: Option<Identity>,
    /// As the game delivered it, never as the reporter retyped it.
    pub quote: String,
}

impl Report {
    pub const LONGEST_QUOTE: usize = 1000;
}

impl Call {
    /// Puts what the player `about` wrote on the sysop's desk. Returns what to tell the caller, whether or not it went.
    pub fn report(&self, about: &str, accused: Option<Identity>, quote: &str) -> Result<&'static str, Stop> {
        let report = Report {
            when: self.clock.now(),
            door: self.program.name.into(),
            reporter: self.player.identity.clone(),
            from: self.visitor.name().into(),
            about: safe_text(about),
            accused,
            quote: safe_text(quote).chars().take(Report::LONGEST_QUOTE).collect(),
        };
        let mut store = self.open_store::<Journal>(&JOURNAL.file())?;
        Ok(store.act(|journal| journal.file(report))?)
    }
}

impl Journal {
    fn file(&mut self, report: Report) -> &'static str {
        // A caller's gripes, which are about nobody, do not use up their reports.
        let is_alike = |earlier: &&Report| {
            earlier.reporter.same_caller(&report.reporter) && earlier.about.is_empty() == report.about.is_empty()
        };
        let own = || self.reports.values().filter(is_alike);
        // A few accounts must not shut everybody else out.
        let most = if own().next().is_some() { MOST_REPORTS / 2 } else { MOST_REPORTS };
        if own().any(|earlier| earlier.about == report.about && earlier.quote == report.quote) {
            "You have reported that already."
        } else if own().count() >= MOST_REPORTS_FROM_ONE_CALLER || self.reports.len() >= most {
            "The sysop has yet to read the reports that are waiting, so this one was not sent."
        } else {
            *self.last_report += 1;
            self.reports.insert(ReportId(*self.last_report), report);
            "Your report is on the sysop's desk."
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_filed(journal: &mut Journal, record: u32, about: &str, quote: usize) -> bool {
        let before = journal.reports.len();
        journal.file(Report {
            when: NaiveDateTime::default(),
            door: "mud".into(),
            reporter: Identity::on_board(Some(record), ["Ann"]),
            from: "Ann".into(),
            about: about.into(),
            accused: None,
            quote: quote.to_string(),
        });
        journal.reports.len() > before
    }

    #[test]
    fn neither_one_caller_nor_a_few_dozen_can_fill_the_desk() {
        let journal = &mut Journal::default();
        assert_eq!((0..20).filter(|&quote| is_filed(journal, 0, "Zed", quote / 2)).count(), 10);
        assert!(!is_filed(journal, 0, "Zed", 99) && is_filed(journal, 0, "", 99));
        (10..600).for_each(|quote| _ = is_filed(journal, quote as u32 / 10, "Zed", quote));
        assert!(is_filed(journal, 999, "Zed", 0));
        (1000..2000).for_each(|record| _ = is_filed(journal, record, "Zed", 0));
        assert_eq!(journal.reports.len(), MOST_REPORTS);
    }
}
