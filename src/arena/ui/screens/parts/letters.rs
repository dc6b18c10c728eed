//! Letters, and the notices on a fraternity's board, as text.

use crate::arena::world::{Letter, LetterKind};
use crate::term::{Colour, Text};

pub fn letters<'a>(letters: impl Iterator<Item = &'a Letter>) -> Text {
    letters
        .map(|letter| {
            // A player can type the game's words, but not this.
            let kind = match letter.kind {
                LetterKind::Invitation => ": an invitation",
                LetterKind::Expulsion => ": an expulsion",
                LetterKind::Written | LetterKind::Answer => "",
            };
            Text::from((Colour::Yellow, &letter.from))
                .with(Colour::Gray, format!(", day {}", letter.day))
                .with(Colour::Cyan, kind)
                .plain(format!("\n  {}\n", letter.text))
        })
        .collect()
}
