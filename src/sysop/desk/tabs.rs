//! The desk's tabs, and the keys that move between them.

use strum::VariantArray;

use crate::term::{Colour, Key, Style, Text};

pub const HIGHLIGHT: Style = Style::new(Colour::Black, Colour::Cyan);

#[derive(Clone, Copy, PartialEq, VariantArray, strum::Display)]
pub enum Tab {
    Who,
    Players,
    Reports,
    Bans,
    Map,
    Settings,
    Backups,
    Calls,
    Log,
}

impl Tab {
    pub fn after_key(self, key: Key) -> Option<Self> {
        let count = Self::VARIANTS.len();
        let place = match key {
            Key::Tab | Key::Right => (self as usize + 1) % count,
            Key::Left => (self as usize + count - 1) % count,
            Key::Char(digit) => (digit.to_digit(10)? as usize).checked_sub(1)?,
            _ => return None,
        };
        Self::VARIANTS.get(place).copied()
    }

    /// A narrow screen has no room for the numbers.
    pub fn bar(self, width: usize) -> Text {
        let bar = |is_numbered: bool| {
            (1..).zip(Self::VARIANTS).fold(Text::default(), |bar, (number, &tab)| {
                let number = if is_numbered { format!("{number})") } else { String::new() };
                let gap = bar.plain(if is_numbered { " " } else { "  " });
                if tab == self {
                    gap.with(HIGHLIGHT, format!("{number}{tab}"))
                } else {
                    gap.with(Colour::HiCyan, number).with(Colour::Cyan, tab.to_string())
                }
            })
        };
        Some(bar(true)).filter(|bar| bar.width() <= width).unwrap_or_else(|| bar(false))
    }
}
