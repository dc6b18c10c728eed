//! Coloured prose, and how it wraps.

use std::fmt;

use super::{Cell, Colour, Style};

/// Styled text, in which `\n` starts a new line. Made from a string, a `(colour, string)` pair, or piece by piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub(super) Vec<Cell>);

impl Text {
    #[must_use]
    pub fn with(mut self, style: impl Into<Style>, text: impl AsRef<str>) -> Self {
        let style = style.into();
        self.0.extend(text.as_ref().chars().filter(|glyph| *glyph != '\r').map(|glyph| Cell::new(glyph, style)));
        self
    }

    #[must_use]
    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.with(Style::PLAIN, text)
    }

    #[must_use]
    pub fn append(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    #[must_use]
    pub fn clipped(mut self, width: usize) -> Self {
        self.0.truncate(width);
        self
    }

    /// In cells, for text of one row.
    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Rows of at most `width` cells, broken at spaces where possible. A line's indent carries on to its later rows.
    pub fn wrap(&self, width: usize) -> Vec<Self> {
        let mut rows = Vec::new();
        for mut rest in self.0.split(|cell| cell.glyph == '\n') {
            let indent = Some(leading_spaces(rest)).filter(|indent| *indent <= width / 4).unwrap_or(0);
            let mut margin = 0;
            loop {
                let (row, after) = break_row(rest, width.max(1) - margin);
                rows.push(Self([&vec![Cell::BLANK; margin], row].concat()));
                (rest, margin) = (&after[leading_spaces(after)..], indent);
                if rest.is_empty() {
                    break;
                }
            }
        }
        rows
    }
}

fn leading_spaces(cells: &[Cell]) -> usize {
    cells.iter().take_while(|cell| cell.glyph == ' ').count()
}

fn break_row(cells: &[Cell], room: usize) -> (&[Cell], &[Cell]) {
    if cells.len() <= room {
        return (cells, &[]);
    }
    let ends_word = |end: &usize| cells[*end].glyph == ' ' && cells[end - 1].glyph != ' ';
    cells.split_at((1..=room).rev().find(ends_word).unwrap_or(room))
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|cell| cell.glyph.fmt(f))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::default().plain(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

impl<S: AsRef<str>> From<(Colour, S)> for Text {
    fn from((ink, text): (Colour, S)) -> Self {
        Self::default().with(ink, text)
    }
}

impl<S: AsRef<str>> From<(Style, S)> for Text {
    fn from((style, text): (Style, S)) -> Self {
        Self::default().with(style, text)
    }
}

/// Joins lines.
impl FromIterator<Self> for Text {
    fn from_iter<I: IntoIterator<Item = Self>>(lines: I) -> Self {
        Self(lines.into_iter().map(|line| line.0).collect::<Vec<_>>().join(&Cell::new('\n', Style::PLAIN)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn wrapped(text: &str, width: usize) -> Vec<String> {
        Text::from(text).wrap(width).iter().map(Text::to_string).collect()
    }

    #[test]
    fn rows_break_at_spaces_and_keep_their_indent() {
        assert_eq!(wrapped("  one two three\n\nabcdefghijk l", 9), ["  one two", "  three", "", "abcdefghi", "jk l"]);
    }

    proptest! {
        #[test]
        fn wrapping_fits_and_loses_no_letter(text in "[ab \n]{0,80}", width in 1..20usize) {
            let rows = wrapped(&text, width);
            prop_assert!(rows.iter().all(|row| row.len() <= width));
            prop_assert_eq!(rows.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
