//! When the cave is closed to all but wizards.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike, Weekday};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::cave::speech::{DayKind, Remark};

const HOURS_A_DAY: u32 = 24;

/// The hours of a day in which the cave is closed, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrimeTime(u32);

impl PrimeTime {
    pub fn is_hour(number: i64) -> bool {
        (0..HOURS_A_DAY.into()).contains(&number)
    }

    /// Also closed from one hour until another, if those are a span of one day.
    pub fn with(self, from: i64, till: i64) -> Option<Self> {
        (Self::is_hour(from) && from < till && till <= HOURS_A_DAY.into())
            .then(|| Self(self.0 | ((1 << till) - (1 << from))))
    }

    fn covers(self, hour: u32) -> bool {
        self.0 >> hour & 1 == 1
    }

    fn open_spans(self) -> Vec<Range<u32>> {
        let open: Vec<u32> = (0..HOURS_A_DAY).filter(|&hour| !self.covers(hour)).collect();
        open.chunk_by(|hour, next| hour + 1 == *next).map(|run| run[0]..run[run.len() - 1] + 1).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Holiday {
    first_day: NaiveDate,
    days: i64,
    name: String,
}

impl Holiday {
    pub const NAME_LENGTH: usize = 20;

    /// No holiday, unless it lasts a day or more.
    pub fn new(first_day: NaiveDate, days: i64, name: &str) -> Option<Self> {
        let name: String = name.chars().take(Self::NAME_LENGTH).collect();
        (days > 0).then(|| Self { first_day, days, name: name.trim_end().to_owned() })
    }

    fn covers(&self, day: NaiveDate) -> bool {
        (0..self.days).contains(&(day - self.first_day).num_days())
    }

    fn announcement(&self, today: NaiveDate) -> Option<Remark> {
        let name = self.name.clone();
        match (self.first_day - today).num_days() {
            days @ 1.. => Some(Remark::HolidayAhead { name, days }),
            _ => self.covers(today).then_some(Remark::HolidayToday { name }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hours {
    pub weekdays: PrimeTime,
    pub weekends: PrimeTime,
    pub holidays: PrimeTime,
    pub next_holiday: Option<Holiday>,
}

impl Default for Hours {
    fn default() -> Self {
        let open = PrimeTime::default();
        Self { weekdays: open.with(8, 18).unwrap_or(open), weekends: open, holidays: open, next_holiday: None }
    }
}

impl Hours {
    fn prime_time(&self, days: DayKind) -> PrimeTime {
        match days {
            DayKind::Weekdays => self.weekdays,
            DayKind::Weekends => self.weekends,
            DayKind::Holidays => self.holidays,
        }
    }

    pub fn is_closed(&self, now: NaiveDateTime) -> bool {
        let days = match now.weekday() {
            _ if self.next_holiday.as_ref().is_some_and(|holiday| holiday.covers(now.date())) => DayKind::Holidays,
            Weekday::Sat | Weekday::Sun => DayKind::Weekends,
            _ => DayKind::Weekdays,
        };
        self.prime_time(days).covers(now.hour())
    }

    /// The notice on the gate, a line to each remark.
    pub fn notice(&self, today: NaiveDate) -> Vec<Remark> {
        let mut lines = Vec::new();
        for days in DayKind::iter() {
            match &self.prime_time(days).open_spans()[..] {
                [] => lines.push(Remark::ClosedAllDay(days)),
                [span] if *span == (0..HOURS_A_DAY) => lines.push(Remark::OpenAllDay(days)),
                [first, later @ ..] => {
                    lines.push(Remark::OpenBetween(Some(days), first.clone()));
                    lines.extend(later.iter().map(|span| Remark::OpenBetween(None, span.clone())));
                }
            }
        }
        lines.extend(self.next_holiday.as_ref().and_then(|holiday| holiday.announcement(today)));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> NaiveDateTime {
        format!("{time}:00").parse().unwrap()
    }

    #[test]
    fn at_first_the_cave_is_closed_from_8_until_18_on_weekdays() {
        let closed = |time| Hours::default().is_closed(at(time));
        assert!(closed("2027-01-04T08:00") && closed("2027-01-08T17:59"));
        assert!(!closed("2027-01-04T07:59") && !closed("2027-01-08T18:00") && !closed("2027-01-09T12:00"));
    }

    #[test]
    fn holiday_hours_apply_from_its_first_day_to_its_last() {
        let next_holiday = Holiday::new(at("2027-01-05T00:00").date(), 2, "Bat Week");
        let hours = Hours { next_holiday, ..Hours::default() };
        let closed = [4, 5, 6, 7].map(|day| hours.is_closed(at(&format!("2027-01-0{day}T12:00"))));
        assert_eq!(closed, [true, false, false, true]);
    }

    #[test]
    fn overlapping_spans_merge() {
        let spans = [(9, 12), (11, 14), (20, 24)];
        let prime = spans.iter().try_fold(PrimeTime::default(), |prime, &(from, till)| prime.with(from, till));
        assert_eq!(prime.unwrap().open_spans(), [0..9, 14..20]);
    }
}
