//! Bytes from any terminal, as keys. This is what depends on timing or on earlier bytes; `sequences` is the rest.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::sequences::{self, ESC, Reading};
use super::{Charset, Key, TerminalKind};

/// What one key or report sends arrives closer together than this, even at 300 bps.
const SAME_BURST: Duration = Duration::from_millis(40);

pub struct Keyboard {
    pub charset: Charset,
    /// How long a lone Escape may be the start of an arrow key.
    escape_wait: Duration,
    pending: Vec<u8>,
    last_byte_at: Instant,
    keys: VecDeque<Key>,
    seen: Seen,
}

/// What the terminal has been seen to send.
#[derive(Default)]
struct Seen {
    /// As its last byte.
    carriage_return: bool,
    /// 08, so 7F is its Delete key.
    backspace: bool,
    /// NULs that begin no key, so none is taken to.
    padding: bool,
    cursor_report: Option<(u16, u16)>,
    receipts: usize,
    size_report: Option<(u16, u16)>,
    can_shift: bool,
    foreign_byte: bool,
}

impl Keyboard {
    pub fn new(charset: Charset, kind: TerminalKind) -> Self {
        let sends_keys_whole = matches!(kind, TerminalKind::Console | TerminalKind::Page);
        Self {
            charset,
            escape_wait: if sends_keys_whole { SAME_BURST } else { Duration::from_millis(250) },
            pending: Vec::new(),
            last_byte_at: Instant::now(),
            keys: VecDeque::new(),
            seen: Seen::default(),
        }
    }

    pub fn next_key(&mut self) -> Option<Key> {
        self.keys.pop_front()
    }

    pub fn peek_key(&self) -> Option<Key> {
        self.keys.front().copied()
    }

    /// Makes this the next key.
    pub fn put_back(&mut self, key: Key) {
        self.keys.push_front(key);
    }

    /// For a caller whose typing has turned out to be UTF-8. What they have typed ahead is read again.
    pub fn switch_to_utf8(&mut self) {
        let misread = std::mem::replace(&mut self.charset, Charset::Utf8);
        let glyph = |key: &Key| if let Key::Char(glyph) = *key { Some(glyph) } else { None };
        let keys = Vec::from(std::mem::take(&mut self.keys));
        for run in keys.chunk_by(|one, next| glyph(one).and(glyph(next)).is_some()) {
            match misread.reread_as_utf8(&String::from_iter(run.iter().filter_map(glyph))) {
                Some(meant) => self.keys.extend(meant.chars().filter(|glyph| !glyph.is_control()).map(Key::Char)),
                None => self.keys.extend(run),
            }
        }
    }

    /// The cursor's column and row, if the terminal has given them since this was last asked.
    pub fn take_cursor_report(&mut self) -> Option<(u16, u16)> {
        self.seen.cursor_report.take()
    }

    /// The same for the window's columns and rows, which come as `ESC [ 48 ; rows ; columns t`.
    pub fn take_size_report(&mut self) -> Option<(u16, u16)> {
        self.seen.size_report.take()
    }

    /// How many times the cursor's place has been given since this was last asked.
    pub fn take_receipts(&mut self) -> usize {
        std::mem::take(&mut self.seen.receipts)
    }

    /// Whether the terminal has said that it can insert and delete lines and characters.
    pub fn can_shift(&self) -> bool {
        self.seen.can_shift
    }

    /// Whether any key has been dropped for not being in the character set.
    pub fn has_dropped_a_key(&self) -> bool {
        self.seen.foreign_byte
    }

    /// When to call `feed` again even if nothing arrives.
    pub fn settles_at(&self) -> Option<Instant> {
        let wait = match self.pending[..] {
            [] => return None,
            [0, ..] => SAME_BURST,
            [ESC] => self.escape_wait,
            _ => self.escape_wait * 4,
        };
        Some(self.last_byte_at + wait)
    }

    /// Takes what the line had at `now`. Having nothing matters too: it is how Escape is told from an arrow.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        if bytes.is_empty() {
            while self.settles_at().is_some_and(|time| now >= time) {
                self.break_off(None);
            }
            return;
        }
        self.last_byte_at = now;
        let earlier = self.keys.len();
        for (at, &byte) in bytes.iter().enumerate() {
            let before = self.keys.len();
            self.take(byte);
            let is_enter = matches!(byte, b'\r' | b'\n') && self.keys.len() > before;
            if is_enter && self.ends_a_line_of_keys(earlier, &bytes[at..]) {
                self.keys.pop_back();
                self.keys.push_back(Key::LineEnd);
            }
        }
    }

    /// A client in line mode sends nothing until Enter, and then the keys and their line's end at once.
    fn ends_a_line_of_keys(&self, earlier: usize, ending: &[u8]) -> bool {
        let typed = self.keys.range(earlier..self.keys.len() - 1);
        let follows_a_key = typed.clone().next_back().is_some_and(|key| !matches!(key, Key::Enter | Key::LineEnd));
        // A bare CR is the Enter key itself, and so is a bare LF among a script's many keys.
        follows_a_key && (ending.starts_with(b"\r\n") || (typed.len() == 1 && matches!(ending, b"\n" | b"\r\0")))
    }

    fn take(&mut self, byte: u8) {
        if std::mem::replace(&mut self.seen.carriage_return, byte == b'\r') && matches!(byte, b'\n' | 0) {
            return;
        }
        // Padding may fall in the middle of a key's sequence.
        if byte == 0 && self.pending.first().is_some_and(|&first| first != 0) {
            return;
        }
        self.pending.push(byte);
        match sequences::read(&self.pending, self.charset) {
            Reading::Unfinished => return,
            Reading::Key(Key::Rubout) if !self.seen.backspace => self.keys.push_back(Key::Backspace),
            Reading::Key(key) => {
                self.seen.backspace |= key == Key::Backspace;
                self.keys.push_back(key);
            }
            Reading::CursorReport(place) => {
                self.seen.cursor_report = Some(place);
                self.seen.receipts += 1;
            }
            Reading::CanShift => self.seen.can_shift = true,
            Reading::SizeReport(size) => self.seen.size_report = Some(size),
            Reading::Foreign => self.seen.foreign_byte = true,
            Reading::NoKey => {}
            Reading::BrokenOff => {
                self.pending.pop();
                self.break_off(Some(byte));
                return self.take(byte);
            }
        }
        self.pending.clear();
    }

    /// Makes what it can of bytes that will never be a whole sequence.
    fn break_off(&mut self, next: Option<u8>) {
        let pending = std::mem::take(&mut self.pending);
        match pending[..] {
            [ESC] => self.keys.push_back(Key::Escape),
            // With no end, it was Escape and some quick typing.
            [ESC, b'O' | b'/'] | [ESC, b'P' | b'X' | b']' | b'^' | b'_', ..] => {
                self.keys.push_back(Key::Escape);
                pending[1..].iter().for_each(|&byte| self.take(byte));
            }
            [0, ref rest @ ..] => self.after_nul(rest, next),
            [0x80..=0xFF, ..] => self.seen.foreign_byte = true,
            _ => {}
        }
    }

    /// In DoorWay mode a NUL and a letter are an arrow key. Among other text, the NUL is padding and the letter counts.
    fn after_nul(&mut self, rest: &[u8], next: Option<u8>) {
        // An escape begins another key, or a report.
        let next = next.filter(|&next| next != ESC);
        let is_among_text = next.is_some_and(|next| rest.len() < 2 || sequences::scan_code(next).is_none());
        match rest.first().copied().and_then(sequences::scan_code).filter(|_| !is_among_text && !self.seen.padding) {
            Some(key) => {
                self.keys.push_back(key);
                self.pending.extend(&rest[1..]);
            }
            None => {
                self.seen.padding = true;
                rest.iter().for_each(|&byte| self.take(byte));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Key::*;
    use super::*;

    fn keyboard<'a>(charset: Charset, reads: impl IntoIterator<Item = &'a [u8]>, gap_ms: u64) -> Keyboard {
        let mut keyboard = Keyboard::new(charset, TerminalKind::Bbs);
        let mut now = Instant::now();
        for bytes in reads {
            keyboard.feed(bytes, now);
            now += Duration::from_millis(gap_ms);
            keyboard.feed(&[], now);
        }
        keyboard.feed(&[], now + Duration::from_secs(9));
        keyboard
    }

    fn keys<'a>(charset: Charset, reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Key> {
        keyboard(charset, reads, 30).keys.into()
    }

    #[test]
    fn each_spelling_is_one_key_even_a_byte_at_a_time() {
        let spellings: [(&[u8], &[Key]); 10] = [
            (b"\r\r\n\r\0\n", &[Enter; 4]),
            (b"\x7f\x08\x7f\x1b[3~", &[Backspace, Backspace, Rubout, Delete]),
            (b"\x1b[A\x1bOA\x1b[1;5A\0H\0H", &[Up; 5]),
            (b"\x1b[K\x1b[F\x1b[4~\0O", &[End; 4]),
            (b"\x1b[V\x1b[5~\x1b[U\x1b[6~", &[PageUp, PageUp, PageDown, PageDown]),
            (b"\x1bq\x1b\x1b[D\x1b", &[Escape, Char('q'), Escape, Left, Escape]),
            (b"\x1bOw\x1bOM\x0c", &[Char('7'), Enter, Ctrl('l')]),
            (b"\x1bP", &[Escape, Char('P')]),
            (b"\x1b\0[\0A\xc3\0\xa9", &[Up, Char('é')]),
            (b"\xc3\xa9\xc3a\xc2\x9b", &[Char('é'), Char('a')]),
        ];
        for (bytes, wanted) in spellings {
            assert_eq!(keys(Charset::Utf8, bytes.chunks(1)), wanted, "{bytes:?}");
        }
        assert_eq!(keys(Charset::CP437, [&b"\x82"[..]]), [Char('é')]);
    }

    #[test]
    fn what_a_terminal_sends_by_itself_is_never_a_key() {
        let unasked: [&[u8]; 23] = [
            b"\x1b[24;80R",
            b"\x1b[?24;80;1R",
            b"\x1b[0n",
            b"\x1b[?1;2c",
            b"\x1b[=67;84;101;114;109;1;316c",
            b"\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c",
            b"\x1b/Z",
            b"\x1b[8;24;80t",
            b"\x1b[48;24;80t\x1b[48;0;99999t",
            b"\x1b[?2004;1$y",
            b"\x1b[?5;2A",
            b"\x1b[I\x1b[O",
            b"\x1b[M q5",
            b"\x1b[M#\xe0\xff",
            b"\x1b[<0;12;5M\x1b[<0;12;5m",
            b"\x1b[32;12;5M",
            b"\x1b]11;rgb:0000/0000/0000\x07",
            b"\x1bP>|XTerm(390)\x1b\\",
            b"\x1b_Gi=1;OK\x1b\\",
            b"\x1b[200~\x1b[201~\x1b[15~\x1b[[A",
            b"\x11\x13",
            b"\0\0\0",
            b"\0d\0\x1e",
        ];
        for bytes in unasked {
            for (charset, size) in [(Charset::CP437, 1), (Charset::Utf8, 99)] {
                let typed = [b"a", bytes, b"b"].concat();
                assert_eq!(keys(charset, typed.chunks(size)), [Char('a'), Char('b')], "{}", bytes.escape_ascii());
            }
        }
    }

    #[test]
    fn only_a_terminal_that_names_a_model_with_insert_and_delete_is_taken_to_have_them() {
        let can_shift = |model: &str| keyboard(Charset::CP437, [format!("\x1b[{model}c").as_bytes()], 0).can_shift();
        assert_eq!(["?6", "?62;22", "?65;1;9", "=67;84;101;114;109;1;316"].map(can_shift), [true; 4]);
        assert_eq!(["?1;2", "?1;6", "?60", "", ">65;1", "=67"].map(can_shift), [false; 6]);
    }

    #[test]
    fn the_key_after_padding_counts() {
        for bytes in [&b"\0Hop"[..], b"\0H\0o\0p", b"H\0\0o\0p\0"] {
            assert_eq!(keys(Charset::CP437, [bytes]), [Char('H'), Char('o'), Char('p')]);
        }
        assert_eq!(keyboard(Charset::CP437, [&b"\0"[..], b"Q", b"\0Q"], 100).keys, [Char('Q'); 2]);
    }

    #[test]
    fn a_report_just_after_an_arrow_in_doorway_mode_leaves_it_an_arrow() {
        assert_eq!(keys(Charset::CP437, [&b"\0H\x1b[24;79R\0P\x1b[?6c\0K"[..]]), [Up, Down, Left]);
    }

    #[test]
    fn the_end_of_a_line_of_keys_is_not_enter() {
        for line in [&b"q\r\n"[..], b"q\n", b"q\r\0"] {
            assert_eq!(keys(Charset::CP437, [line, b"\r\n"]), [Char('q'), LineEnd, Enter]);
        }
        assert_eq!(keys(Charset::CP437, [&b"qy\r\n\r\n"[..]]), [Char('q'), Char('y'), LineEnd, Enter]);
        assert_eq!(keys(Charset::CP437, [&b"q"[..], b"\r\n", b"t\r"]), [Char('q'), Enter, Char('t'), Enter]);
    }

    #[test]
    fn a_key_that_the_character_set_lacks_is_noticed() {
        let drops = |charset, bytes: &[u8]| keyboard(charset, [bytes], 30).has_dropped_a_key();
        assert!(drops(Charset::Utf8, b"Zo\x89") && drops(Charset::Utf8, b"Zo\xeby") && drops(Charset::Ascii, b"\xeb"));
        assert!(!drops(Charset::Utf8, "Zoë".as_bytes()) && !drops(Charset::CP437, b"Zo\x89"));
    }

    proptest! {
        #[test]
        fn noise_reads_alike_however_it_is_divided_and_enter_always_gets_through(
            noise in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b[O\0\r1;M]H"[..])], 0..60),
            size in 1..9usize,
            charset in prop::sample::select(&[Charset::Utf8, Charset::CP437, Charset::Ascii][..]),
        ) {
            let bytes = [&noise[..], b"\r"].concat();
            let read = |size| keys(charset, bytes.chunks(size)).into_iter().map(|key| if key == LineEnd { Enter } else { key });
            let whole: Vec<_> = read(bytes.len()).collect();
            prop_assert_eq!(&read(size).collect::<Vec<_>>(), &whole);
            prop_assert_eq!(whole.last(), Some(&Enter));
            prop_assert!(!whole.iter().any(|key| matches!(key, Char(glyph) if glyph.is_control())));
        }
    }
}
