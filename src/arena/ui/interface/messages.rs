//! What the caller has been told, for the rows under the map and for the history.

use std::collections::VecDeque;

use crate::term::{Colour, Text};

const KEPT: usize = 200;

#[derive(Default)]
pub struct Messages {
    all: VecDeque<Text>,
    /// How many of the latest came since the last key.
    fresh: usize,
}

impl Messages {
    pub fn push(&mut self, message: Text) {
        self.all.push_back(message);
        self.fresh += 1;
        if self.all.len() > KEPT {
            self.all.pop_front();
        }
    }

    /// Leaning on a key fills neither the history nor a slow line.
    pub fn push_unless_repeated(&mut self, message: Text) {
        if self.all.back() == Some(&message) {
            self.fresh = self.fresh.max(1);
        } else {
            self.push(message);
        }
    }

    /// For what has been told in some other way.
    pub fn add_to_history(&mut self, messages: impl IntoIterator<Item = Text>) {
        self.all.extend(messages);
    }

    pub fn mark_read(&mut self) {
        self.fresh = 0;
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Text> {
        self.all.iter().rev()
    }

    /// How many rows each of those since the last key takes when wrapped, the latest first.
    pub fn fresh_heights(&self, width: usize) -> Vec<usize> {
        self.latest_first().take(self.fresh).map(|message| message.wrap(width).len()).collect()
    }

    /// The last rows when wrapped. Messages that have been read are dimmed, except for the very last.
    pub fn last_rows(&self, count: usize, width: usize) -> Vec<Text> {
        let shade = |(age, message): (usize, &Text)| {
            if age < self.fresh.max(1) { message.clone() } else { (Colour::Gray, message.to_string()).into() }
        };
        let shaded = self.latest_first().enumerate().map(shade);
        let mut rows: Vec<Text> =
            shaded.flat_map(|message| message.wrap(width).into_iter().rev()).take(count).collect();
        rows.reverse();
        rows
    }
}
