//! Local time, which `WA_NOW` can set for a test or a rehearsal.

use std::time::Instant;

use chrono::{Datelike, Local, NaiveDate, NaiveDateTime};

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    rehearsal: Option<(NaiveDateTime, Instant)>,
}

#[derive(Debug, thiserror::Error)]
#[error("WA_NOW is {0:?}, but must be a local time such as 2027-01-05T04:50")]
pub struct ClockError(String);

impl Clock {
    pub fn from_env() -> Result<Self, ClockError> {
        let Some(text) = std::env::var_os("WA_NOW").filter(|text| !text.is_empty()) else { return Ok(Self::default()) };
        let text = text.to_string_lossy().trim().replace(' ', "T");
        let start = NaiveDateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M").or_else(|_| text.parse());
        let start = start.ok().filter(|start| (1..=9999).contains(&start.year())).ok_or(ClockError(text))?;
        Ok(Self { rehearsal: Some((start, Instant::now())) })
    }

    pub fn now(&self) -> NaiveDateTime {
        self.rehearsal.map_or_else(|| Local::now().naive_local(), |(start, began)| start + began.elapsed())
    }

    pub fn today(&self) -> NaiveDate {
        self.now().date()
    }
}
