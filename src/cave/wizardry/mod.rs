//! What a wizard controls: the cave's hours, the secrets of the wizard test, and a few limits.

mod hours;
mod secrets;

use serde::{Deserialize, Serialize};

pub use hours::{Holiday, Hours, PrimeTime};
pub use secrets::{Challenge, MagicWord, Secrets};

pub const MINIMUM_LATENCY: u32 = 45;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub hours: Hours,
    pub demo_turns: u32,
    pub secrets: Secrets,
    /// Minutes that a suspended game must wait.
    pub latency: u32,
    pub message_of_the_day: MessageOfTheDay,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hours: Hours::default(),
            demo_turns: 30,
            secrets: Secrets::default(),
            latency: 90,
            message_of_the_day: MessageOfTheDay::default(),
        }
    }
}

impl Settings {
    /// What would surprise a sysop who has just installed the cave on a board.
    pub fn advice(&self) -> Vec<String> {
        let closed = (self.hours.weekdays != PrimeTime::NEVER).then(|| {
            format!(
                "The cave is closed on weekdays {}, when callers get only a\nshort demonstration. To open it:\n  \
                 wa-util cave set --closed-weekdays never",
                self.hours.weekdays
            )
        });
        let public = match (self.secrets.word_is_public(), self.secrets.number_is_public()) {
            (true, true) => Some(("both of its secrets are", "--magic-word WORD --magic-number N")),
            (true, false) => Some(("its magic word is", "--magic-word WORD")),
            (false, true) => Some(("its magic number is", "--magic-number N")),
            (false, false) => None,
        };
        let public = public.map(|(secrets, options)| {
            format!(
                "No caller can pass the wizard test until {secrets} changed,\nthough you can at the console:\n  \
                 wa-util cave set {options}"
            )
        });
        closed.into_iter().chain(public).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageOfTheDay(Vec<String>);

impl MessageOfTheDay {
    pub const LINE_LENGTH: usize = 70;
    /// The PDP-10 kept five characters to a word of memory, and one more word for each line.
    const WORDS_OF_MEMORY: usize = 85;

    /// Adds a line, unless it is too long.
    #[must_use]
    pub fn push(&mut self, line: &str) -> bool {
        let line = line.trim_end();
        let fits = line.chars().count() <= Self::LINE_LENGTH;
        if fits {
            self.0.push(line.to_owned());
        }
        fits
    }

    pub fn is_full(&self) -> bool {
        self.0.iter().map(|line| 1 + line.chars().count().div_ceil(5)).sum::<usize>() >= Self::WORDS_OF_MEMORY
    }

    pub fn text(&self) -> String {
        self.0.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_takes_lines_of_70_characters_and_is_full_after_six() {
        let mut message = MessageOfTheDay::default();
        assert!(!message.push(&"x".repeat(71)));
        for _ in 0..6 {
            assert!(!message.is_full());
            assert!(message.push(&"x".repeat(70)));
        }
        assert!(message.is_full());
    }
}
