//! When the cave is closed to all but wizards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use chrono::{DateTime, Datelike, Local, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Weekday};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::cave::speech::{DayKind, Remark};
use crate::term::counted;

const HOURS_A_DAY: u32 = 24;

/// The hours of a day in which the cave is closed, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrimeTime(u32);

impl PrimeTime {
    pub const NEVER: Self = Self(0);
    const ALWAYS: Self = Self((1 << HOURS_A_DAY) - 1);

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
        spans(|hour| !self.covers(hour))
    }
}

fn spans(includes: impl Fn(u32) -> bool) -> Vec<Range<u32>> {
    let hours: Vec<u32> = (0..HOURS_A_DAY).filter(|&hour| includes(hour)).collect();
    hours.chunk_by(|hour, next| hour + 1 == *next).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

impl FromStr for PrimeTime {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let with_span = |so_far: Self, span: &str| {
            let (from, till) = span.split_once('-')?;
            so_far.with(from.trim().parse().ok()?, till.trim().parse().ok()?)
        };
        match text.trim().to_lowercase().as_str() {
            "never" => Ok(Self::NEVER),
            "always" => Ok(Self::ALWAYS),
            spans => spans.split(',').try_fold(Self::NEVER, with_span).ok_or(
                "it must be never, always, or whole hours from 0 to 24 such as 8-18; a night is two spans, 0-6,22-24",
            ),
        }
    }
}

impl fmt::Display for PrimeTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let closed = spans(|hour| self.covers(hour))
            .into_iter()
            .map(|span| format!("from {}:00 to {}:00", span.start, span.end));
        match *self {
            Self::NEVER => f.write_str("never"),
            Self::ALWAYS => f.write_str("all day"),
            _ => f.write_str(&closed.collect::<Vec<_>>().join(" and ")),
        }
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

    /// Nothing, once the holiday is over.
    pub fn announcement(&self, today: NaiveDate) -> Option<Remark> {
        let name = self.name.clone();
        match (self.first_day - today).num_days() {
            days @ 1.. => Some(Remark::HolidayAhead { name, days }),
            _ => self.covers(today).then_some(Remark::HolidayToday { name }),
        }
    }
}

impl fmt::Display for Holiday {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, for {} from {}", self.name, counted(self.days, "day"), self.first_day)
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
        let open = PrimeTime::NEVER;
        Self { weekdays: open.with(8, 18).unwrap_or(open), weekends: open, holidays: open, next_holiday: None }
    }
}

impl Hours {
    pub fn never_closed(self) -> Self {
        Self { weekdays: PrimeTime::NEVER, weekends: PrimeTime::NEVER, holidays: PrimeTime::NEVER, ..self }
    }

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

    /// The first open moment from `time` on, if there is one within a month.
    pub fn next_open(&self, time: DateTime<Local>) -> Option<DateTime<Local>> {
        // In real time, so that an hour which daylight saving skips is never named. Some zones skip half of one.
        const STEP_MINUTES: i64 = 30;
        let later = (1..31 * 48).filter_map(|steps| {
            time.checked_add_signed(TimeDelta::minutes(steps * STEP_MINUTES - i64::from(time.minute()) % STEP_MINUTES))
        });
        std::iter::once(time).chain(later).find(|time| !self.is_closed(time.naive_local()))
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
        assert_eq!("9-12, 11-14,20-24".parse::<PrimeTime>().unwrap().open_spans(), [0..9, 14..20]);
    }
}
