//! Bytes from any terminal, as keys.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Charset;

const ESC: u8 = 0x1B;
const LONGEST_SEQUENCE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Never a control character.
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The same key with a letter in upper case, for matching commands.
    pub fn upper(self) -> Self {
        if let Self::Char(glyph) = self { Self::Char(glyph.to_ascii_uppercase()) } else { self }
    }
}

enum Reading {
    Key(Key),
    CursorReport,
    Unknown,
    Unfinished,
    /// The last byte cannot belong to those before it.
    BrokenOff,
}

pub struct Keyboard {
    pub charset: Charset,
    /// How long a lone Escape may be the start of an arrow key.
    escape_wait: Duration,
    pending: Vec<u8>,
    last_byte_at: Instant,
    after_return: bool,
    keys: VecDeque<Key>,
    cursor_reported: bool,
}

impl Keyboard {
    pub fn new(charset: Charset, console: bool) -> Self {
        let escape_wait = Duration::from_millis(if console { 40 } else { 250 });
        let (pending, after_return, keys, cursor_reported) = Default::default();
        Self { charset, escape_wait, pending, last_byte_at: Instant::now(), after_return, keys, cursor_reported }
    }

    pub fn next_key(&mut self) -> Option<Key> {
        self.keys.pop_front()
    }

    /// Whether the terminal has said where its cursor is, since this was last asked.
    pub fn take_cursor_report(&mut self) -> bool {
        std::mem::take(&mut self.cursor_reported)
    }

    /// When to call `feed` again even if nothing arrives.
    pub fn settles_at(&self) -> Option<Instant> {
        let surely_unfinished = self.pending.len() > 1 || self.pending.first()? >= &0x80;
        Some(self.last_byte_at + self.escape_wait * if surely_unfinished { 4 } else { 1 })
    }

    /// Takes what the line had at `now`. Having nothing matters too: it is how Escape is told from an arrow.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        if !bytes.is_empty() {
            bytes.iter().for_each(|byte| self.take(*byte));
            self.last_byte_at = now;
        } else if self.settles_at().is_some_and(|time| now >= time) {
            self.give_up();
        }
    }

    fn take(&mut self, byte: u8) {
        if std::mem::replace(&mut self.after_return, byte == b'\r') && matches!(byte, b'\n' | 0) {
            return;
        }
        self.pending.push(byte);
        match read(&self.pending, self.charset) {
            Reading::Unfinished => return,
            Reading::Key(key) => self.keys.push_back(key),
            Reading::CursorReport => self.cursor_reported = true,
            Reading::Unknown => {}
            Reading::BrokenOff => {
                self.pending.pop();
                self.give_up();
                return self.take(byte);
            }
        }
        self.pending.clear();
    }

    fn give_up(&mut self) {
        match std::mem::take(&mut self.pending)[..] {
            [ESC] => self.keys.push_back(Key::Escape),
            [ESC, b'O'] => self.keys.extend([Key::Escape, Key::Char('O')]),
            _ => {}
        }
    }
}

fn read(bytes: &[u8], charset: Charset) -> Reading {
    let key = match *bytes {
        [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] | [0] => return Reading::Unfinished,
        // The Linux console's function keys.
        [ESC, b'[', b'[', b'A'..=b'E'] => None,
        [ESC, b'[', .., b' '..=b'?'] if bytes.len() < LONGEST_SEQUENCE => return Reading::Unfinished,
        [ESC, b'[', .., b'R'] => return Reading::CursorReport,
        [ESC, b'[', ref parameters @ .., b'~'] => numbered_key(parameters),
        [ESC, b'O', b'M'] => Some(Key::Enter),
        [ESC, b'O', digit @ b'p'..=b'y'] => Some(Key::Char(char::from(digit - b'p' + b'0'))),
        [ESC, b'[' | b'O', .., last @ b'@'..=b'~'] => lettered_key(last),
        [ESC, ..] | [0, b'\r' | ESC] => return Reading::BrokenOff,
        [0, code] => scan_code(code),
        [b'\r' | b'\n'] => Some(Key::Enter),
        [0x08 | 0x7F] => Some(Key::Backspace),
        [b'\t'] => Some(Key::Tab),
        [code @ 1..=26] => Some(Key::Ctrl(char::from(code - 1 + b'a'))),
        [byte @ ..0x80] => Some(Key::Char(byte.into())),
        _ if charset == Charset::Ascii => None,
        _ if charset == Charset::Utf8 => match str::from_utf8(bytes) {
            Ok(text) => text.chars().next().map(Key::Char),
            Err(error) if error.error_len().is_none() => return Reading::Unfinished,
            Err(_) if bytes.len() > 1 => return Reading::BrokenOff,
            Err(_) => None,
        },
        _ => charset.decode(bytes).chars().next().map(Key::Char),
    };
    let is_noise =
        |key: &Key| matches!(key, Key::Char(glyph) if glyph.is_control() || *glyph == char::REPLACEMENT_CHARACTER);
    key.filter(|key| !is_noise(key)).map_or(Reading::Unknown, Reading::Key)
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
fn scan_code(code: u8) -> Option<Key> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Key::*;
    use super::*;

    fn keys<'a>(charset: Charset, reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Key> {
        let (mut keyboard, now) = (Keyboard::new(charset, false), Instant::now());
        for bytes in reads {
            keyboard.feed(bytes, now);
            keyboard.feed(&[], now + Duration::from_millis(100));
        }
        keyboard.feed(&[], now + Duration::from_secs(9));
        keyboard.keys.into()
    }

    #[test]
    fn each_spelling_is_one_key_even_a_byte_at_a_time() {
        let spellings: [(&[u8], &[Key]); 10] = [
            (b"\r\r\n\r\0\n", &[Enter; 4]),
            (b"\x08\x7f\x1b[3~", &[Backspace, Backspace, Delete]),
            (b"\x1b[A\x1bOA\0H\x1b[1;5A", &[Up; 4]),
            (b"\x1b[K\x1b[F\x1b[4~\0O", &[End; 4]),
            (b"\x1b[V\x1b[5~\x1b[U\x1b[6~", &[PageUp, PageUp, PageDown, PageDown]),
            (b"\x1bq\x1b\x1b[D\x1b", &[Escape, Char('q'), Escape, Left, Escape]),
            (b"\x1bOw\x1bOM\x0c", &[Char('7'), Enter, Ctrl('l')]),
            (b"\x1b[24;80R\x1b[15~\x1b[[A\x1b[?1;2c", &[]),
            (b"\0d\0\x1ex", &[Char('x')]),
            (b"\xc3\xa9\xc3a\xc2\x9b", &[Char('é'), Char('a')]),
        ];
        for (bytes, wanted) in spellings {
            assert_eq!(keys(Charset::Utf8, bytes.chunks(1)), wanted, "{bytes:?}");
        }
        assert_eq!(keys(Charset::Cp437, [&b"\x82"[..]]), [Char('é')]);
    }

    proptest! {
        #[test]
        fn noise_reads_alike_however_it_is_divided_and_enter_always_gets_through(
            noise in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b[O\0\r1;"[..])], 0..60),
            size in 1..9usize,
            charset in prop::sample::select(&[Charset::Utf8, Charset::Cp437, Charset::Ascii][..]),
        ) {
            let bytes = [&noise[..], b"\r"].concat();
            let whole = keys(charset, [&bytes[..]]);
            prop_assert_eq!(&keys(charset, bytes.chunks(size)), &whole);
            prop_assert_eq!(whole.last(), Some(&Enter));
            prop_assert!(!whole.iter().any(|key| matches!(key, Char(glyph) if glyph.is_control())));
        }
    }
}
