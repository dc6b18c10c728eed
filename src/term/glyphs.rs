//! Unicode to the caller's character set, with a stand-in for whatever that lacks.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::Charset;
use super::codes::{self, Certainty};

/// Characters, and what to try in their place, best first. The last choice is always ASCII.
/// A letter that is not here loses its accents.
const STAND_INS: &[(&str, &str)] = &[
    ("█▓■", "█#"),
    ("▒", "▓%"),
    ("░", ":"),
    ("▀", "\""),
    ("▄", "_"),
    ("▌▐│║┃¦", "│|"),
    ("─━–—−‐¬⌐", "─-"),
    ("═≡", "="),
    ("╭", "┌+"),
    ("╮", "┐+"),
    ("╰", "└+"),
    ("╯", "┘+"),
    ("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╒╓╕╖╘╙╛╜╞╟╡╢╤╥╧╨╪╫±†‡", "+"),
    ("·∙•", "∙·."),
    ("…", "."),
    ("≈", "~"),
    ("►▶→»≥›", "»>"),
    ("◄◀←«≤‹", "«<"),
    ("▲↑∩⌂", "^"),
    ("▼↓√", "v"),
    ("↕↨⌠⌡", "!"),
    ("↔", "-"),
    ("▬▪□◘◙", "■#"),
    ("♥♦♣♠☼★✦¤∞", "*"),
    ("☺☻○●°ºσ♂♀", "o"),
    ("¡‼", "!"),
    ("¢©", "c"),
    ("£₧¥§", "$"),
    ("¶", "P"),
    ("♪♫δ", "d"),
    ("÷½¼", "%"),
    ("×", "x"),
    ("²", "2"),
    ("‘’‚′´", "'"),
    ("“”„″", "\""),
    ("\u{a0}", " "),
    ("æªα", "a"),
    ("Æ", "A"),
    ("đð", "d"),
    ("ĐÐ", "D"),
    ("ε", "e"),
    ("Σ€", "E"),
    ("ı", "i"),
    ("ł", "l"),
    ("ŁΓ∟", "L"),
    ("ⁿπ", "n"),
    ("øœφ", "o"),
    ("ØŒΩΘΦ", "O"),
    ("ß", "s"),
    ("ƒ", "f"),
    ("τþ", "t"),
    ("Þ", "T"),
    ("µ", "u"),
    // The letters that Windows-1251 and KOI8-R keep at 0xFF.
    ("я", "Я?"),
    ("Ъ", "ъ?"),
];

/// Whether it takes exactly one column, as whatever fills a cell must.
pub fn is_printable(glyph: char) -> bool {
    glyph.width() == Some(1) && !matches!(glyph, '\u{2028}' | '\u{2029}')
}

pub(super) fn printable(glyph: char) -> char {
    if is_printable(glyph) { glyph } else { '?' }
}

/// The character itself, and then what to try in its place.
fn choices(glyph: char) -> impl Iterator<Item = char> {
    let listed = STAND_INS.iter().filter(move |(glyphs, _)| glyphs.contains(glyph)).flat_map(|(_, them)| them.chars());
    let unaccented = std::iter::once(glyph).filter(|glyph| glyph.is_alphabetic()).nfd().take(1);
    std::iter::once(glyph).chain(listed).chain(unaccented)
}

pub fn ascii_stand_in(glyph: char) -> Option<char> {
    choices(glyph).find(char::is_ascii)
}

/// Never yields 0xFF, which boards disagree about, a control code for a picture character, or a board's code.
pub struct Encoder {
    charset: Charset,
    /// The bytes from 0x80 to 0xFE in a single-byte set.
    upper_half: BTreeMap<char, u8>,
    breaks_lookalikes: bool,
}

impl Encoder {
    pub fn new(charset: Charset) -> Self {
        let mut upper_half = if charset == Charset::Ascii { BTreeMap::new() } else { charset.upper_half() };
        upper_half.retain(|_, byte| *byte != 0xFF);
        Self { charset, upper_half, breaks_lookalikes: false }
    }

    /// For a file that a board displays, in which it obeys even what was never meant for a code.
    pub fn for_bulletin(charset: Charset) -> Self {
        Self { breaks_lookalikes: true, ..Self::new(charset) }
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.charset == Charset::Utf8 {
            return self.with_codes_broken(text).collect::<String>().into();
        }
        let in_this_set = |glyph: char| match glyph.is_ascii() {
            true => glyph,
            false => choices(glyph).find(|&choice| self.byte(choice).is_some()).unwrap_or('?'),
        };
        let text: String = text.chars().map(in_this_set).collect();
        self.with_codes_broken(&text).map(|glyph| self.byte(glyph).unwrap_or(b'?')).collect()
    }

    /// Stand-ins, and safe texts that are put side by side, can spell a code that nobody typed.
    fn with_codes_broken(&self, text: &str) -> impl Iterator<Item = char> {
        let is_code = move |at: usize| match codes::code_at(&text[..at], &text[at..]) {
            Some((_, Certainty::Sure)) => true,
            Some((_, Certainty::Lookalike)) => self.breaks_lookalikes,
            Some((_, Certainty::AmongCodes)) | None => false,
        };
        text.char_indices().map(move |(at, glyph)| codes::stand_in_for(glyph).filter(|_| is_code(at)).unwrap_or(glyph))
    }

    fn byte(&self, glyph: char) -> Option<u8> {
        if glyph.is_ascii() { Some(glyph as u8) } else { self.upper_half.get(&glyph).copied() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(charset: &str, text: &str) -> Vec<u8> {
        Encoder::new(charset.parse().unwrap()).encode(text)
    }

    #[test]
    fn each_set_gets_its_own_bytes_or_a_stand_in() {
        assert_eq!(encoded("cp437", "▓é►Ж\u{a0}"), b"\xb2\x82\xaf? ");
        assert_eq!(encoded("ibm866", "▓é►Ж\u{a0}"), b"\xb2e>\x86 ");
        assert_eq!(encoded("latin1", "▓é►Жÿ"), b"#\xe9\xbb?y");
        assert_eq!(encoded("cp850", "øŐ╞"), b"\x9bO+");
        assert_eq!(encoded("windows-1251", "яЯ"), b"\xdf\xdf");
        assert_eq!(encoded("utf-8", "▓é"), "▓é".as_bytes());
    }

    #[test]
    fn no_code_leaves_however_it_came_to_be_spelled() {
        assert_eq!(encoded("ascii", "│04 |²² ▒ÜN @ÇLS@ @×0F │ ok"), b"!04 !22 /UN *CLS@ *x0F | ok");
        assert_eq!(encoded("utf-8", "|04 │04 cat|dog 50%OFF"), "!04 │04 cat|dog 50%OFF".as_bytes());
        assert_eq!(Encoder::for_bulletin(Charset::CP437).encode("cat|dog 50%OFF YES|NO"), b"cat|dog 50/OFF YES!NO");
    }

    #[test]
    fn all_of_cp437_has_a_printable_stand_in_in_ascii() {
        let upper_half: Vec<u8> = (0x80..=0xFF).filter(|byte| *byte != 0xA8).collect();
        for glyph in Charset::CP437.decode(&upper_half).chars() {
            let bytes = encoded("ascii", &glyph.to_string());
            assert!(matches!(bytes[..], [b' '..=b'~']) && bytes != b"?", "{glyph}");
        }
    }
}
