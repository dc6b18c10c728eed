//! What wa-server's page offers a thumb: buttons, runs of the screen to tap, and the phone's keyboard.

use std::ops::Range;

use serde::Serialize;

use super::codes::stand_in_for;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    /// What the page sends when it is tapped.
    pub keys: String,
    /// Short, and never a player's text.
    pub label: String,
}

impl Button {
    pub fn new(keys: impl Into<String>, label: impl AsRef<str>) -> Self {
        let mut letters = label.as_ref().chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        Self { keys: keys.into(), label: capital.chain(letters).collect() }
    }

    pub fn enter(label: &str) -> Self {
        Self::new('\r', label)
    }

    /// One for each key of a line such as `C)ast  Z)Sleep  Enter) closes`. The page's pad has `1-9` and `Arrows`.
    pub fn listed_in(line: &str) -> Vec<Self> {
        keys_in(line).into_iter().map(|(_, button)| button).collect()
    }
}

/// A run of one row of a canvas, which can be tapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub keys: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Typing {
    Text,
    Secret,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Controls {
    pub typing: Option<Typing>,
    pub buttons: Vec<Button>,
    pub spots: Vec<Spot>,
}

/// All that the page is told.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(super) struct Report {
    pub plain: bool,
    #[serde(flatten)]
    pub controls: Controls,
}

impl Report {
    /// An APC string of JSON. Whatever the `Encoder` might change is written as an escape.
    pub fn to_apc(&self) -> String {
        let mut apc = String::from("\x1b_");
        for glyph in serde_json::to_string(self).unwrap_or_default().chars() {
            if (' '..='~').contains(&glyph) && stand_in_for(glyph).is_none() {
                apc.push(glyph);
            } else {
                apc.extend(glyph.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
            }
        }
        apc + "\x1b\\"
    }
}

/// The buttons of a key line, each with the columns that its words take.
pub(super) fn keys_in(line: &str) -> Vec<(Range<usize>, Button)> {
    let words: Vec<&str> = line.split(' ').collect();
    let mut column = 0;
    let mut found = Vec::new();
    // An entry runs to the next key, or to a gap of two spaces.
    for entry in words.chunk_by(|_, next| !next.is_empty() && !next.contains(')')) {
        let entry = entry.join(" ");
        let phrase = entry.split([',', ':', '.']).next().unwrap_or_default();
        let phrase = phrase.strip_suffix(" or").unwrap_or(phrase);
        found.extend(button_for(phrase).map(|button| (column..column + phrase.chars().count(), button)));
        column += entry.chars().count() + 1;
    }
    found
}

fn button_for(phrase: &str) -> Option<Button> {
    let (name, rest) = phrase.split_once(')')?;
    let keys = match name {
        "Enter" => "\r",
        "Space" => " ",
        _ if name.len() == 1 => name,
        _ => return None,
    };
    let label = match rest.strip_prefix(' ') {
        Some(words) => as_an_order(words),
        None if rest.starts_with(char::is_lowercase) => format!("{name}{rest}"),
        None => rest.into(),
    };
    (!label.is_empty()).then(|| Button::new(keys, label))
}

/// A key line says that a key "turns the page", and its button "turn the page".
fn as_an_order(words: &str) -> String {
    let (verb, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let verb = if verb == "goes" { "go" } else { verb.strip_suffix('s').unwrap_or(verb) };
    format!("{verb}{rest}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::term::{Charset, Encoder};

    fn listed(line: &str) -> Vec<String> {
        Button::listed_in(line).iter().map(|Button { keys, label }| format!("{keys}={label}")).collect()
    }

    #[test]
    fn a_key_line_gives_a_button_for_each_key_that_the_pad_lacks() {
        assert_eq!(listed("1-9)Go  G)et    Z)Sleep  ?)Help"), ["G=Get", "Z=Sleep", "?=Help"]);
        assert_eq!(listed("Page 1 of 2   Enter) turns the page   Q) goes back"), ["\r=Turn the page", "Q=Go back"]);
        assert_eq!(listed("Space) next thing   Arrows) move"), [" =Next thing"]);
        assert_eq!(listed("T)oday's paper, or Enter)  A)ll or Q)uit: "), ["T=Today's paper", "A=All", "Q=Quit"]);
        assert_eq!(listed("Write to (name): "), [""; 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1992), ..ProptestConfig::default() })]

        #[test]
        fn every_entry_is_found_where_it_was_written(
            entries in prop::collection::vec(("[A-Z]", "[a-né]{1,6}( [a-n]{1,6})?", " {1,3}"), 0..6),
        ) {
            let line: String = entries.iter().map(|(key, rest, gap)| format!("{key}){rest}{gap}")).collect();
            let found = keys_in(line.trim_end());
            prop_assert_eq!(found.len(), entries.len());
            for ((columns, button), (key, rest, _)) in found.into_iter().zip(entries) {
                let written: String = line.chars().take(columns.end).skip(columns.start).collect();
                prop_assert_eq!(written, format!("{key}){rest}"));
                prop_assert_eq!(button, Button::new(&key, format!("{key}{rest}")));
            }
        }

        #[test]
        fn any_line_gives_only_labelled_buttons_within_it(line in "([ ),:Qs]|Enter| or|\\PC){0,30}") {
            for (columns, button) in keys_in(&line) {
                prop_assert!(columns.end <= line.chars().count() && !button.label.is_empty() && button.keys.len() == 1);
            }
        }

        #[test]
        fn the_encoder_changes_nothing_in_a_report(keys in "(\\|04|@CLS@|%UN|\\^1a|♥1|[\x1b\x7f\u{9c}\"\\\\]|\\PC){0,8}") {
            let controls = Controls { buttons: vec![Button::new(&keys, "Go")], ..Controls::default() };
            let apc = Report { plain: false, controls }.to_apc();
            for charset in [Charset::Utf8, Charset::Ascii] {
                prop_assert_eq!(Encoder::new(charset).encode(&apc), apc.as_bytes());
            }
            let json: serde_json::Value = serde_json::from_str(&apc[2..apc.len() - 2]).unwrap();
            prop_assert_eq!(&json["buttons"][0]["keys"], &keys);
        }
    }
}
