//! What each run of bytes from a terminal means, and the requests that it answers.

use super::{Charset, Key};

/// The terminal answers with its cursor's place, once it has drawn all that came before.
pub const ASK_FOR_RECEIPT: &str = "\x1b[6n";
pub const ASK_FOR_MODEL: &str = "\x1b[c";

pub(super) const ESC: u8 = 0x1B;
const BEL: u8 = 0x07;
const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
/// A sequence that never ends would swallow the rest of the call.
const LONGEST_SEQUENCE: usize = 256;

pub(super) enum Reading {
    Key(Key),
    /// Each has columns and then rows, from 1.
    CursorReport((u16, u16)),
    SizeReport((u16, u16)),
    /// The terminal has named itself as one that can insert and delete lines and characters.
    CanShift,
    /// Something that the terminal sends by itself, or a key that no door uses.
    NoKey,
    /// A byte that the character set lacks.
    Foreign,
    Unfinished,
    /// The last byte cannot belong to those before it.
    BrokenOff,
}

pub(super) fn read(bytes: &[u8], charset: Charset) -> Reading {
    let key = match *bytes {
        _ if bytes.len() > LONGEST_SEQUENCE => return Reading::BrokenOff,
        [ESC, ref rest @ ..] => return after_escape(rest),
        [0, ref rest @ ..] => return after_nul(rest),
        [b'\r' | b'\n'] => Key::Enter,
        [0x08] => Key::Backspace,
        [0x7F] => Key::Rubout,
        [b'\t'] => Key::Tab,
        [XON | XOFF | 0x1C..=0x1F] => return Reading::NoKey,
        [code @ 1..=26] => Key::Ctrl(char::from(code - 1 + b'a')),
        [byte @ ..0x80] => Key::Char(byte.into()),
        _ => return beyond_ascii(bytes, charset),
    };
    Reading::Key(key)
}

fn beyond_ascii(bytes: &[u8], charset: Charset) -> Reading {
    match (charset, str::from_utf8(bytes)) {
        (Charset::Ascii, _) => Reading::Foreign,
        (Charset::Utf8, Err(error)) if error.error_len().is_none() => Reading::Unfinished,
        (Charset::Utf8, Err(_)) if bytes.len() > 1 => Reading::BrokenOff,
        _ => match charset.decode(bytes).chars().next() {
            Some(char::REPLACEMENT_CHARACTER) | None => Reading::Foreign,
            Some(glyph) if glyph.is_control() => Reading::NoKey,
            Some(glyph) => Reading::Key(Key::Char(glyph)),
        },
    }
}

fn after_escape(bytes: &[u8]) -> Reading {
    let key = match *bytes {
        [] | [b'[' | b'O' | b'/'] | [b'[', b'['] => return Reading::Unfinished,
        // A reply in words, such as the terminal's name or its colours.
        [b']' | b'P' | b'X' | b'^' | b'_', ref text @ ..] => match text {
            [.., BEL] | [.., ESC, b'\\'] => None,
            [.., ESC, _] | [.., b'\r' | b'\n'] => return Reading::BrokenOff,
            _ => return Reading::Unfinished,
        },
        [.., 0..b' '] => return Reading::BrokenOff,
        // The oldest kind of mouse report has three more bytes, which may be any.
        [b'[', b'M', ref place @ ..] if place.len() < 3 => return Reading::Unfinished,
        // That report, a VT52's name for itself, and the Linux console's function keys.
        [b'[', b'M', ..] | [b'/', b'Z'] | [b'[', b'[', b'A'..=b'E'] => None,
        [b'[', .., b' '..=b'?'] => return Reading::Unfinished,
        [b'[', ref place @ .., b'R'] => return Reading::CursorReport(across_and_down(place).unwrap_or_default()),
        [b'[', b'4', b'8', b';', ref size @ .., b't'] => {
            return across_and_down(size).map_or(Reading::NoKey, Reading::SizeReport);
        }
        [b'[', ref model @ .., b'c'] if can_shift(model) => return Reading::CanShift,
        [b'[', ref parameters @ .., b'~'] => numbered_key(parameters),
        [b'O', b'M'] => Some(Key::Enter),
        [b'O', digit @ b'p'..=b'y'] => Some(Key::Char(char::from(digit - b'p' + b'0'))),
        [b'[' | b'O', last @ b'@'..=b'~'] | [b'[', b'1', b';', _, last @ b'@'..=b'~'] => lettered_key(last),
        [b'[', .., b'@'..=b'~'] => None,
        _ => return Reading::BrokenOff,
    };
    key.map_or(Reading::NoKey, Reading::Key)
}

/// WWIV passes on four bytes of a window's new size: a NUL before the columns, and another before the rows.
fn after_nul(bytes: &[u8]) -> Reading {
    match *bytes {
        [] | [b' '..=0xFF] | [b' '..=0xFF, 0] => Reading::Unfinished,
        [_, 0, rows @ 0x0E..=0x1F] if rows != ESC => Reading::NoKey,
        _ => Reading::BrokenOff,
    }
}

/// A VT102 as PuTTY and Linux have it, a VT220 or later, or SyncTERM, which spells out "CTerm".
fn can_shift(model: &[u8]) -> bool {
    let class = model.split(|&byte| byte == b';').next();
    matches!(class, Some(b"?6" | [b'?', b'6', b'2'..=b'9'])) || model.starts_with(b"=67;84;101;114;109;")
}

/// Terminals give the row first.
fn across_and_down(parameters: &[u8]) -> Option<(u16, u16)> {
    let mut numbers = str::from_utf8(parameters).ok()?.split(';').map(|number| number.parse().ok().filter(|&n| n > 0));
    let down = numbers.next()??;
    Some((numbers.next()??, down))
}

fn lettered_key(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'E' | b'G' => Key::Char('5'),
        b'H' => Key::Home,
        b'F' | b'K' => Key::End,
        b'V' => Key::PageUp,
        b'U' => Key::PageDown,
        _ => return None,
    })
}

fn numbered_key(parameters: &[u8]) -> Option<Key> {
    Some(match parameters.split(|byte| *byte == b';').next()? {
        b"1" | b"7" => Key::Home,
        b"3" => Key::Delete,
        b"4" | b"8" => Key::End,
        b"5" => Key::PageUp,
        b"6" => Key::PageDown,
        _ => return None,
    })
}

/// What follows a NUL from a terminal in DoorWay mode.
pub(super) fn scan_code(code: u8) -> Option<Key> {
    Some(match code {
        0x47 => Key::Home,
        0x48 => Key::Up,
        0x49 => Key::PageUp,
        0x4B => Key::Left,
        0x4D => Key::Right,
        0x4F => Key::End,
        0x50 => Key::Down,
        0x51 => Key::PageDown,
        0x53 => Key::Delete,
        _ => return None,
    })
}
