//! Counts what each address or account has done lately. An attempt that turns out well can be taken back.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::time::{Duration, Instant};

/// Past this many, the oldest is forgotten early.
const MOST_MARKS: usize = 50_000;

pub struct Tally<K> {
    span: Duration,
    /// Oldest first.
    marks: VecDeque<(Instant, K)>,
    counts: HashMap<K, u32>,
}

impl<K: Copy + Eq + Hash> Tally<K> {
    pub fn over(span: Duration) -> Self {
        Self { span, marks: VecDeque::new(), counts: HashMap::new() }
    }

    pub fn count(&mut self, key: K, now: Instant) -> u32 {
        self.forget_old(now);
        self.counts.get(&key).copied().unwrap_or(0)
    }

    pub fn add(&mut self, key: K, now: Instant) {
        self.forget_old(now);
        self.marks.push_back((now, key));
        *self.counts.entry(key).or_default() += 1;
    }

    pub fn take_back(&mut self, key: K) {
        if let Some(newest) = self.marks.iter().rposition(|(_, marked)| *marked == key) {
            self.remove(newest);
        }
    }

    fn forget_old(&mut self, now: Instant) {
        while self.marks.front().is_some_and(|(made, _)| now - *made >= self.span || self.marks.len() > MOST_MARKS) {
            self.remove(0);
        }
    }

    fn remove(&mut self, place: usize) {
        let Some((_, key)) = self.marks.remove(place) else { return };
        if let Some(count @ 2..) = self.counts.remove(&key) {
            self.counts.insert(key, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_counts_for_its_span_or_until_it_is_taken_back() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut tally = Tally::over(Duration::from_secs(10));
        [('a', 0), ('b', 1), ('a', 5), ('a', 6)].into_iter().for_each(|(key, second)| tally.add(key, at(second)));
        tally.take_back('a');
        assert_eq!([9, 10, 14, 15].map(|second| tally.count('a', at(second))), [2, 1, 1, 0]);
        assert!(tally.counts.is_empty());
    }
}
