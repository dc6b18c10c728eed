//! How keys are written for the caller, and which of them are directions.

use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::world::Dir;
pub use crate::term::key_line;
use crate::term::{Button, Canvas, Key};

pub const UNKNOWN_KEY: &str = "That key does nothing here. Press ? for the keys.";
const GAP: &str = "  ";

/// The key table, in words.
#[derive(Default)]
pub struct KeyList {
    /// For the foot of the map.
    pub labels: Vec<Label>,
    pub help: Vec<HelpRow>,
    /// In the order of their places.
    pub buttons: Vec<KeyButton>,
}

pub struct KeyButton {
    pub button: Button,
    pub place: ButtonPlace,
    pub urgency: Option<fn(Viewpoint) -> Urgency>,
}

/// Where a key goes among the page's buttons. The order is fixed, so that a thumb can learn it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ButtonPlace {
    /// Wanted all day, and so ahead of any that come and go.
    Leading,
    /// There only while it has some urgency.
    Passing,
    Steady,
    /// It has no word on the key line.
    Last,
}

pub struct Label {
    pub text: String,
    pub urgency: fn(Viewpoint) -> Urgency,
}

/// How much a key deserves a place on the line just now.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    None,
    IfRoom,
    Useful,
    Pressing,
    Always,
}

impl Urgency {
    pub fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::None }
    }
}

impl KeyList {
    /// A thumb has no other way to a key, so even those of no urgency are here, unless they would do nothing.
    pub fn buttons(&self, pov: Viewpoint) -> Vec<Button> {
        let applies = |key: &&KeyButton| {
            key.place != ButtonPlace::Passing || key.urgency.is_some_and(|urgency| urgency(pov) > Urgency::None)
        };
        self.buttons.iter().filter(applies).map(|key| key.button.clone()).collect()
    }

    /// The keys that apply now. Where they do not fit, the least urgent go.
    pub fn line(&self, pov: Viewpoint, width: usize) -> String {
        let labels = self.labels.iter().map(|label| ((label.urgency)(pov), label.text.as_str()));
        let mut labels: Vec<_> = labels.filter(|&(urgency, _)| urgency > Urgency::None).collect();
        loop {
            let line = labels.iter().map(|&(_, text)| text).collect::<Vec<_>>().join(GAP);
            match (0..labels.len()).rev().min_by_key(|&index| labels[index].0) {
                Some(least) if line.len() > width => drop(labels.remove(least)),
                _ => return line,
            }
        }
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

/// Puts keys on the canvas's last row, from column `x`, and offers them as buttons.
pub fn draw_key_line(canvas: &mut Canvas, x: i32, keys: &str) {
    canvas.write_keys(x, canvas.height() - 1, &key_line(keys));
    canvas.offer(Button::listed_in(keys));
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

pub fn digit_of(dir: Dir) -> char {
    ('1'..='9').find(|&digit| direction_of(Key::Char(digit)) == Some(dir)).unwrap_or('5')
}

/// At a map, the keys that ask for all of it to be said again.
pub fn asks_again(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Char('5' | ' '))
}
