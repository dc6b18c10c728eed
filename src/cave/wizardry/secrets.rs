//! The magic word, the magic number, and the arithmetic of the wizard test.

use std::fmt;
use std::str::FromStr;

use chrono::{NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use crate::cave::data::WORD_LENGTH;

const LETTERS: u8 = 26;
const PUBLIC_WORD: &str = "DWARF";
const PUBLIC_NUMBER: u64 = 11111;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Secrets {
    word: String,
    pub number: u64,
}

impl Default for Secrets {
    fn default() -> Self {
        Self { word: PUBLIC_WORD.to_owned(), number: PUBLIC_NUMBER }
    }
}

/// Keeps the secrets out of any log.
impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Secrets").finish_non_exhaustive()
    }
}

/// The part of a typed line that counts as a magic word.
fn significant(line: &str) -> String {
    line.to_uppercase().chars().take_while(|c| !c.is_whitespace()).take(WORD_LENGTH).collect()
}

/// The part that counts, of a word that any caller's keyboard and line can send.
#[derive(Clone)]
pub struct MagicWord(String);

impl FromStr for MagicWord {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.split_whitespace().count() != 1 {
            return Err("it must be one word");
        }
        let can_be_typed = text.trim().chars().take(WORD_LENGTH).all(|glyph| glyph.is_ascii_graphic());
        can_be_typed
            .then(|| Self(significant(text.trim())))
            .ok_or("not every line can type it; keep to ASCII letters, digits and signs")
    }
}

impl Secrets {
    pub fn set_word(&mut self, word: MagicWord) {
        self.word = word.0;
    }

    pub fn is_word(&self, line: &str) -> bool {
        significant(line) == self.word
    }

    pub fn word_is_public(&self) -> bool {
        self.word == PUBLIC_WORD
    }

    /// Only five digits enter the test, so 911111 is no more secret than 11111.
    pub fn number_is_public(&self) -> bool {
        self.number % 100_000 == PUBLIC_NUMBER
    }

    pub fn are_public(&self) -> bool {
        self.word_is_public() || self.number_is_public()
    }
}

/// Five letters, each as its distance from A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge([u8; WORD_LENGTH]);

impl Challenge {
    pub fn random(mut roll: impl FnMut(u32) -> u32) -> Self {
        Self(std::array::from_fn(|_| roll(LETTERS.into()) as u8))
    }

    /// Each letter of the reply is the gap between a letter and the next, times a digit of the magic
    /// number, plus a digit of the time as HHM0. Digits are taken from the right.
    pub fn reply(self, magic_number: u64, time: NaiveTime) -> Self {
        let clock = u64::from(time.hour() * 100 + time.minute() / 10 * 10);
        Self(std::array::from_fn(|i| {
            let digit = |number: u64| (number / 10_u64.pow(i as u32) % 10) as u8;
            let gap = self.0[i].abs_diff(self.0[(i + 1) % WORD_LENGTH]);
            (gap * digit(magic_number) + digit(clock)) % LETTERS
        }))
    }

    pub fn matches(self, line: &str) -> bool {
        significant(line) == self.to_string()
    }
}

impl FromStr for Challenge {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = <[u8; WORD_LENGTH]>::try_from(text.trim().to_ascii_uppercase().as_bytes()).ok();
        let letters = letters.filter(|letters| letters.iter().all(u8::is_ascii_uppercase));
        letters.map(|letters| Self(letters.map(|letter| letter - b'A'))).ok_or("a challenge is five letters, A to Z")
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|letter| write!(f, "{}", char::from(b'A' + letter)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reply_follows_from_the_gaps_the_number_and_the_time() {
        // Gaps 2, 21, 17, 14, 16; digits 5, 4, 3, 2, 1; time 0, 4, 3, 1, 0; so 10, 88, 54, 29, 16.
        let challenge: Challenge = "caves".parse().unwrap();
        assert_eq!(challenge.reply(12345, "13:47".parse().unwrap()).to_string(), "KKCDQ");
    }

    #[test]
    fn secrets_that_work_like_the_public_ones_are_public() {
        let mut secrets = Secrets { number: 2468, ..Secrets::default() };
        secrets.set_word("dwarfish".parse().unwrap());
        assert!(secrets.are_public());
        secrets.set_word("gnome".parse().unwrap());
        assert!(!secrets.are_public());
        secrets.number = 711_111;
        assert!(secrets.are_public());
    }
}
