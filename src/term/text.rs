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

    /// Without its first `cells`.
    #[must_use]
    pub fn skipping(mut self, cells: usize) -> Self {
        self.0.drain(..cells.min(self.0.len()));
        self
    }

    /// With spaces after it, up to `width`.
    #[must_use]
    pub fn padded(mut self, width: usize) -> Self {
        self.0.resize(width.max(self.0.len()), Cell::BLANK);
        self
    }

    /// With spaces before it, to put it in the middle of `width`.
    #[must_use]
    pub fn centred(self, width: usize) -> Self {
        Self::default().padded(width.saturating_sub(self.width()) / 2).append(self)
    }

    /// With up to `cells` taken from the widest gap between its words, which keeps one space.
    #[must_use]
    pub fn squeezed(mut self, cells: usize) -> Self {
        let gaps = (leading_spaces(&self.0)..self.0.len()).map(|at| (leading_spaces(&self.0[at..]), at));
        if let Some((gap @ 1.., at)) = gaps.max() {
            self.0.drain(at..at + cells.min(gap - 1));
        }
        self
    }

    /// Rows that hold as many whole items as fit, two spaces apart.
    pub fn flowed(items: impl IntoIterator<Item = Self>, width: usize) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::new();
        for item in items.into_iter().filter(|item| item.width() > 0) {
            match rows.pop_if(|row| row.width() + 2 + item.width() <= width) {
                Some(row) => rows.push(row.plain("  ").append(item)),
                None => rows.extend(item.wrap(width)),
            }
        }
        rows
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

    #[test]
    fn squeezing_narrows_the_widest_gap_and_joins_no_words() {
        let squeezed = |cells| Text::from("     a  lamp    5").squeezed(cells).to_string();
        assert_eq!([squeezed(2), squeezed(9)], ["     a  lamp  5", "     a  lamp 5"]);
    }

    #[test]
    fn flowing_breaks_an_item_only_if_no_row_could_hold_it() {
        let rows = Text::flowed(["a b", "", "c", "d e", "fgh ijk lmn"].map(Text::from), 8);
        assert_eq!(Vec::from_iter(rows.iter().map(Text::to_string)), ["a b  c", "d e", "fgh ijk", "lmn"]);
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
