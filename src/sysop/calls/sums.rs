//! The call log by day, and how many first-time callers came back.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::NaiveDate;
use serde::Serialize;

use crate::door::{Arrival, Ending, LoggedCall};
use crate::dropfile::{Identity, Realm};

#[derive(Default, Serialize)]
pub struct Day {
    pub date: NaiveDate,
    /// Those that were let in.
    calls: u32,
    callers: u32,
    seconds: u64,
    refused: u32,
    /// Callers who were first let in on this date, and had no character in any door.
    first_time: u32,
    /// Those of them who were let in again on a later date.
    came_back: u32,
}

pub struct Sums {
    /// Oldest first, and only those with a call.
    pub days: Vec<Day>,
}

/// Numbers callers from 0, in the order that they are met.
#[derive(Default)]
pub struct People {
    first_seen_as: Vec<Identity>,
    /// So that a caller is compared with few others.
    by_mark: HashMap<String, Vec<usize>>,
}

#[derive(Default)]
struct History {
    dates: BTreeSet<NaiveDate>,
    /// How they first came to each door.
    arrivals: BTreeMap<String, Arrival>,
}

impl People {
    pub fn find(&self, caller: &Identity) -> Option<usize> {
        let alike = caller.marks().filter_map(|mark| self.by_mark.get(mark)).flatten();
        caller.own(alike.map(|&number| (number, &self.first_seen_as[number]))).into_iter().min()
    }

    pub fn number(&mut self, caller: &Identity) -> usize {
        self.find(caller).unwrap_or_else(|| {
            let number = self.first_seen_as.len();
            self.first_seen_as.push(caller.clone());
            caller.marks().for_each(|mark| self.by_mark.entry(mark.clone()).or_default().push(number));
            number
        })
    }
}

impl Sums {
    /// The calls come oldest first. The console's count as calls, but not as first-time callers.
    pub fn of(calls: impl Iterator<Item = LoggedCall>) -> Self {
        let mut days = BTreeMap::<NaiveDate, Day>::new();
        let mut people = People::default();
        let mut histories = BTreeMap::<usize, History>::new();
        for LoggedCall { visitor, seconds, ending, .. } in calls {
            let date = visitor.since.date_naive();
            let day = days.entry(date).or_insert_with(|| Day { date, ..Day::default() });
            if ending == Ending::Refused {
                day.refused += 1;
                continue;
            }
            let history = histories.entry(people.number(&visitor.caller)).or_default();
            day.calls += 1;
            day.seconds = day.seconds.saturating_add(seconds);
            day.callers += u32::from(history.dates.insert(date));
            let is_console = *visitor.caller.realm() == Realm::Console;
            if let Some(arrival) =
                is_console.then_some(Arrival::Returning).or(visitor.character.map(|(_, arrival)| arrival))
            {
                history.arrivals.entry(visitor.door).or_insert(arrival);
            }
        }
        for History { dates, arrivals } in histories.values() {
            let is_new = arrivals.values().all(|&arrival| arrival == Arrival::New);
            if let Some(day) = dates.first().filter(|_| is_new).and_then(|first| days.get_mut(first)) {
                day.first_time += 1;
                day.came_back += u32::from(dates.len() > 1);
            }
        }
        Self { days: days.into_values().collect() }
    }

    /// First-time callers, and how many of them came back.
    pub fn newcomers(&self) -> (u32, u32) {
        self.days.iter().fold((0, 0), |(all, back), day| (all + day.first_time, back + day.came_back))
    }

    pub fn retention(&self) -> String {
        match self.newcomers() {
            (0, _) => "There were no first-time callers.".into(),
            (all, back) => {
                format!("First-time callers who came back on a later day: {back} of {all} ({}%).", back * 100 / all)
            }
        }
    }
}

impl Day {
    pub const HEADING: &str = "Date        Calls  Callers  Minutes  Refused  First-time  Came back";

    pub fn row(&self) -> String {
        let Self { date, calls, callers, seconds, refused, first_time, came_back } = self;
        format!("{date}{calls:>7}{callers:>9}{:>9}{refused:>9}{first_time:>12}{came_back:>11}", seconds.div_ceil(60))
    }
}
