//! SAUCE, the record of 128 bytes with which art editors end a file. Comments may stand before it.

use super::{ArtError, END_OF_FILE};
use crate::term::Charset;

const LENGTH: usize = 128;
const COMMENT_LENGTH: usize = 64;

const DATA_TYPE: usize = 94;
const FILE_TYPE: usize = 95;
const COLUMNS: usize = 96;
const ROWS: usize = 98;
const COMMENTS: usize = 104;
const FLAGS: usize = 105;
const FONT: usize = 106;

#[derive(Clone, Copy)]
pub(super) struct Sauce {
    /// 0 where it is not stated, as for `rows`.
    pub columns: usize,
    pub rows: usize,
    /// iCE colours: the blink bit makes the paper bright.
    pub has_ice: bool,
    pub charset: Charset,
}

impl Sauce {
    /// The picture's bytes, and its record if it has one.
    pub fn split(file: &[u8]) -> Result<(&[u8], Option<Self>), ArtError> {
        // A transfer by XMODEM pads the file after the record.
        let is_record = |&start: &usize| file[start..].starts_with(b"SAUCE0");
        let starts = (0..(file.len() + 1).saturating_sub(LENGTH)).rev().take(1024);
        let Some(start) = starts.into_iter().find(is_record) else { return Ok((file, None)) };
        let record = &file[start..start + LENGTH];
        if let Some(format) = other_format(record[DATA_TYPE], record[FILE_TYPE]) {
            return Err(ArtError::OtherFormat(format));
        }
        let number = |at: usize| usize::from(u16::from_le_bytes([record[at], record[at + 1]]));
        let sauce = Self {
            columns: number(COLUMNS),
            rows: number(ROWS),
            has_ice: record[FLAGS] & 1 == 1,
            charset: charset_of_font(&String::from_utf8_lossy(&record[FONT..])),
        };
        let comments = start.checked_sub(b"COMNT".len() + COMMENT_LENGTH * usize::from(record[COMMENTS]));
        let body = &file[..comments.filter(|&at| file[at..].starts_with(b"COMNT")).unwrap_or(start)];
        Ok((body.strip_suffix(&[END_OF_FILE]).unwrap_or(body), Some(sauce)))
    }
}

fn other_format(data_type: u8, file_type: u8) -> Option<&'static str> {
    Some(match (data_type, file_type) {
        // Unstated; or ASCII, ANSI or an ANSI animation.
        (0, _) | (1, 0..=2) => return None,
        (1, 3) => "RIPscrip",
        (1, 4) => "in PCBoard's codes",
        (1, 5) => "in Avatar's codes",
        (1, 8) => "TundraDraw's own format",
        (2, _) => "a bitmap",
        (5, _) => "a .BIN screen",
        (6, _) => "XBin",
        _ => "another kind of file",
    })
}

/// From a name such as "IBM VGA 850" or "Amiga Topaz 1".
fn charset_of_font(field: &str) -> Charset {
    let font = field.split('\0').next().unwrap_or_default().trim();
    let name = if font.starts_with("Amiga") { "LATIN1" } else { font.rsplit(' ').next().unwrap_or_default() };
    name.parse().unwrap_or(Charset::CP437)
}
