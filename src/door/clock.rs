//! Local time, which `WA_NOW` can set for a test or a rehearsal.

use std::time::Instant;

use chrono::{DateTime, Datelike, Local, NaiveDate, NaiveDateTime, TimeDelta, TimeZone};

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    rehearsal: Option<(DateTime<Local>, Instant)>,
}

#[derive(Debug, thiserror::Error)]
#[error("WA_NOW is {0:?}, but must be a local time such as 2027-01-05T04:50")]
pub struct ClockError(String);

impl Clock {
    pub fn from_env() -> Result<Self, ClockError> {
        let Some(text) = std::env::var_os("WA_NOW").filter(|text| !text.is_empty()) else { return Ok(Self::default()) };
        let text = text.to_string_lossy().trim().replace(' ', "T");
        let start = NaiveDateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M").or_else(|_| text.parse());
        let start = start.ok().filter(|start| (1..=9999).contains(&start.year())).and_then(Self::moment_of);
        Ok(Self { rehearsal: Some((start.ok_or(ClockError(text))?, Instant::now())) })
    }

    /// A time that daylight saving repeats is taken for the first, and one that it skips for an hour later.
    pub fn moment_of(time: NaiveDateTime) -> Option<DateTime<Local>> {
        let first = |time| {
            let moments = Local.from_local_datetime(&time);
            // At the very end of a repeated hour, chrono offers a moment whose clock says otherwise.
            let shows_it = |moment: &DateTime<Local>| moment.with_timezone(&Local).naive_local() == time;
            [moments.earliest(), moments.latest()].into_iter().flatten().filter(shows_it).min()
        };
        first(time).or_else(|| first(time.checked_add_signed(TimeDelta::hours(1))?))
    }

    /// For measuring time, which the wall clock cannot do across a daylight-saving change.
    pub fn moment(&self) -> DateTime<Local> {
        self.rehearsal.map_or_else(Local::now, |(start, began)| start + began.elapsed())
    }

    /// What WA_NOW must be for a program that is started now to keep this clock.
    #[cfg(feature = "server")]
    pub fn for_child(&self) -> String {
        self.rehearsal.map(|_| self.now().format("%Y-%m-%dT%H:%M:%S%.3f").to_string()).unwrap_or_default()
    }

    /// By the wall clock.
    pub fn now(&self) -> NaiveDateTime {
        self.moment().naive_local()
    }

    pub fn today(&self) -> NaiveDate {
        self.now().date()
    }
}
