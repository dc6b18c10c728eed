//! A sysop's .ANS file as a picture: cells, and nothing else that the file held.

mod colours;
mod easel;
mod sauce;
#[cfg(test)]
mod tests;
mod tokens;

use super::dialect::Dialect;
use super::pen::Pen;
use super::{Cell, Charset};
pub(super) use colours::{dark_twin, on_dark_paper};
use easel::{Easel, Wrap};
use sauce::Sauce;

const MOST_COLUMNS: usize = 80;
const MOST_ROWS: usize = 200;
const END_OF_FILE: u8 = 0x1A;
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Its rows have no blanks at their ends, and its cells may have bright paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Art {
    rows: Vec<Vec<Cell>>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ArtError {
    #[error("it shows nothing")]
    Empty,
    #[error("it is a binary file, not ANSI art")]
    Binary,
    #[error("its SAUCE record says that it is {0}; save it as ANSI")]
    OtherFormat(&'static str),
    #[error("it looks like UTF-8; save it as CP437, or with a byte-order mark")]
    UnmarkedUtf8,
    #[error("it is {0} columns wide, and the limit is {MOST_COLUMNS}")]
    TooWide(usize),
    #[error("it is taller than the limit of {MOST_ROWS} rows")]
    TooTall,
}

impl Art {
    pub const MOST_ROWS: usize = MOST_ROWS;

    pub fn parse(file: &[u8]) -> Result<Self, ArtError> {
        let (body, sauce) = Sauce::split(file)?;
        if sauce.is_none() && is_binary(body) {
            return Err(ArtError::Binary);
        }
        let body = body.split(|&byte| byte == END_OF_FILE).next().unwrap_or_default();
        let text = match body.strip_prefix(UTF8_MARK) {
            Some(body) => Charset::Utf8.decode(body),
            None if str::from_utf8(body).is_ok_and(|text| text.contains(|glyph| ('─'..='▟').contains(&glyph))) => {
                return Err(ArtError::UnmarkedUtf8);
            }
            None => sauce.map_or(Charset::CP437, |sauce| sauce.charset).decode(body),
        };

        // After a full row, a line end is that row's own in some files, and an empty row in those that leave rows to
        // wrap. The stated height settles it, or else whether any row is left to wrap.
        let draw = |wrap| Easel::new(sauce, wrap).draw(&text);
        let has_stated_height = |art: &Self| sauce.is_some_and(|sauce| sauce.rows == art.height());
        let (late, leaves_rows_to_wrap) = draw(Wrap::AtNextGlyph)?;
        let art = match draw(Wrap::AtOnce) {
            _ if has_stated_height(&late) && !leaves_rows_to_wrap => late,
            Ok((early, _)) if has_stated_height(&early) || (leaves_rows_to_wrap && !has_stated_height(&late)) => early,
            _ => late,
        };
        if art.rows.is_empty() { Err(ArtError::Empty) } else { Ok(art) }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// For the top of a file that a board shows. A full row is left to wrap, as art editors leave it.
    pub fn to_ansi_bbs(&self) -> String {
        let mut pen = Pen::new(Dialect::AnsiBbs);
        for row in self.rows.iter().chain([&Vec::new()]) {
            // A terminal that wraps only at the next character must be given one.
            let row = if row.is_empty() { vec![Cell::BLANK] } else { on_dark_paper(row) };
            row.iter().for_each(|&cell| pen.write(cell));
            if row.len() < MOST_COLUMNS {
                pen.new_line();
            }
        }
        pen.out
    }
}

/// Compressed data has a control code in every eight bytes, and few that begin a sequence.
fn is_binary(bytes: &[u8]) -> bool {
    let unpadded = &bytes[..bytes.iter().rposition(|byte| ![0, END_OF_FILE].contains(byte)).map_or(0, |last| last + 1)];
    let strays = unpadded.iter().filter(|&byte| *byte < b' ' && !b"\r\n\t\x1b".contains(byte)).count();
    let sequences = unpadded.windows(2).filter(|pair| pair == b"\x1b[").count();
    strays > unpadded.len() / 16 && strays > 8 * (sequences + 1) && (sequences == 0 || unpadded.contains(&0))
}
