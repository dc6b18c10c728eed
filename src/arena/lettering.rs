//! Headings three rows tall, in half blocks.

use crate::term::{Colour, Text};

pub const ROWS: usize = 3;

/// Only the letters that the headings use; anything else is a space.
fn letter(letter: char) -> [&'static str; ROWS] {
    match letter {
        'A' => ["▄▀▀▄", "█▄▄█", "█  █"],
        'B' => ["█▀▀▄", "█▀▀▄", "█▄▄▀"],
        'C' => ["▄▀▀▀", "█   ", "▀▄▄▄"],
        'D' => ["█▀▀▄", "█  █", "█▄▄▀"],
        'E' => ["█▀▀▀", "█▀▀ ", "█▄▄▄"],
        'F' => ["█▀▀▀", "█▀▀ ", "█   "],
        'H' => ["█  █", "█▀▀█", "█  █"],
        'I' => ["█", "█", "█"],
        'L' => ["█   ", "█   ", "█▄▄▄"],
        'M' => ["█▄ ▄█", "█ ▀ █", "█   █"],
        'N' => ["█▄ █", "█ ▀█", "█  █"],
        'O' => ["▄▀▀▄", "█  █", "▀▄▄▀"],
        'P' => ["█▀▀▄", "█▄▄▀", "█   "],
        'R' => ["█▀▀▄", "█▄▄▀", "█  █"],
        'S' => ["▄▀▀▀", " ▀▀▄", "▄▄▄▀"],
        'T' => ["▀█▀", " █ ", " █ "],
        'V' => ["█   █", "▀▄ ▄▀", " ▀▄▀ "],
        'W' => ["█   █", "█ ▄ █", "█▀ ▀█"],
        'X' => ["▀▄ ▄▀", " ▄▀▄ ", "█   █"],
        'Z' => ["▀▀▀█", " ▄▀ ", "█▄▄▄"],
        '\'' => ["█", " ", " "],
        _ => [" ", " ", " "],
    }
}

fn row(heading: &str, row: usize) -> String {
    heading.chars().map(|c| letter(c)[row]).collect::<Vec<_>>().join(" ")
}

/// Centred in `width`, with light falling away on both sides. The inks go from the lightest to the darkest.
pub fn banner(heading: &str, inks: [Colour; ROWS], width: usize) -> [Text; ROWS] {
    std::array::from_fn(|index| {
        let letters = row(heading, index);
        let margin = width.saturating_sub(letters.chars().count() + 2) / 2;
        let glow: String = "▓▒░░".chars().skip(index).chain(std::iter::repeat(' ')).take(margin).collect();
        let mirrored: String = glow.chars().rev().collect();
        let spare = " ".repeat(width.saturating_sub(letters.chars().count() + 2 * margin + 1));
        Text::from((inks[2], glow)).with(inks[index], format!(" {letters}{spare}")).with(inks[2], mirrored)
    })
}
