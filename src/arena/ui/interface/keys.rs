//! How keys are written for the caller, and which of them are directions.

use crate::arena::world::Dir;
use crate::term::{Colour, Key, Text};

/// The key table, in words.
#[derive(Default)]
pub struct KeyList {
    /// For the foot of the map.
    pub line: String,
    pub help: Vec<HelpRow>,
}

impl KeyList {
    /// Where it does not fit, the last two keys stay: they lead to the help, and out.
    pub fn line_within(&self, width: usize) -> String {
        let mut labels: Vec<_> = self.line.split(' ').collect();
        while labels.len() > 2 && labels.join(" ").len() > width {
            labels.remove(labels.len() - 3);
        }
        labels.join(" ")
    }
}

pub struct HelpRow {
    pub keys: String,
    pub about: String,
}

impl HelpRow {
    pub const KEYS_WIDTH: usize = 4;
    pub const ABOUT_WIDTH: usize = 38;
}

/// Keys written as `C)ast`, with the key brighter than the rest.
pub fn key_line(keys: &str) -> Text {
    keys.split_inclusive(' ').fold(Text::default(), |line, word| match word.split_once(')') {
        Some((key, rest)) => line.with(Colour::HiCyan, key).with(Colour::Cyan, ")").with(Colour::Cyan, rest),
        None => line.with(Colour::Cyan, word),
    })
}

pub fn direction_of(key: Key) -> Option<Dir> {
    Some(match key {
        Key::Up | Key::Char('8') => Dir::North,
        Key::PageUp | Key::Char('9') => Dir::NorthEast,
        Key::Right | Key::Char('6') => Dir::East,
        Key::PageDown | Key::Char('3') => Dir::SouthEast,
        Key::Down | Key::Char('2') => Dir::South,
        Key::End | Key::Char('1') => Dir::SouthWest,
        Key::Left | Key::Char('4') => Dir::West,
        Key::Home | Key::Char('7') => Dir::NorthWest,
        _ => return None,
    })
}
