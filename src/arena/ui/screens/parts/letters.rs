//! Letters, and the notices on a fraternity's board, as text.

use crate::arena::world::Letter;
use crate::term::{Colour, Text};

pub fn letters<'a>(letters: impl Iterator<Item = &'a Letter>) -> Text {
    letters
        .map(|letter| {
            Text::from((Colour::Yellow, &letter.from))
                .with(Colour::Gray, format!(", day {}", letter.day))
                .plain(format!("\n  {}\n", letter.text))
        })
        .collect()
}
