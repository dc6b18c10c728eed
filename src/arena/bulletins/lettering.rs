//! Headings three rows tall, in half blocks.

pub const ROWS: usize = 3;

/// Only the letters that the headings use; anything else is a space.
fn letter(letter: char) -> [&'static str; ROWS] {
    match letter {
        'A' => ["▄▀▀▄", "█▄▄█", "█  █"],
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
        'R' => ["█▀▀▄", "█▄▄▀", "█  █"],
        'S' => ["▄▀▀▀", " ▀▀▄", "▄▄▄▀"],
        'T' => ["▀█▀", " █ ", " █ "],
        'W' => ["█   █", "█ ▄ █", "█▀ ▀█"],
        'Z' => ["▀▀▀█", " ▄▀ ", "█▄▄▄"],
        '\'' => ["█", " ", " "],
        _ => [" ", " ", " "],
    }
}

pub fn row(heading: &str, row: usize) -> String {
    heading.chars().map(|c| letter(c)[row]).collect::<Vec<_>>().join(" ")
}
