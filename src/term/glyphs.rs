//! Unicode to the caller's character set, with a stand-in for whatever that lacks.

use unicode_width::UnicodeWidthChar;
use yore::code_pages::CP437;

use super::Charset;

/// Characters, and what to try in their place, best first. The last choice is always ASCII.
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
    ("↕⌠⌡", "|"),
    ("↔", "-"),
    ("▬▪□◘◙", "■#"),
    ("♥♦♣♠☼★✦¤∞", "*"),
    ("☺☻", "@"),
    ("○●°ºσ♂♀", "o"),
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
    ("àáâãäåæªα", "a"),
    ("ÀÁÂÃÄÅÆ", "A"),
    ("çćč", "c"),
    ("ÇĆČ", "C"),
    ("èéêëęěε", "e"),
    ("ÈÉÊËΣ€", "E"),
    ("ìíîï", "i"),
    ("ÌÍÎÏ", "I"),
    ("ł", "l"),
    ("ŁΓ", "L"),
    ("ñńⁿπ", "n"),
    ("Ñ", "N"),
    ("òóôõöøœφ", "o"),
    ("ÒÓÔÕÖØΩΘΦ", "O"),
    ("ßśš", "s"),
    ("ŚŠ", "S"),
    ("ƒ", "f"),
    ("τ", "t"),
    ("ùúûüµ", "u"),
    ("ÙÚÛÜ", "U"),
    ("ýÿ", "y"),
    ("źżž", "z"),
    // The letters that Windows-1251 and KOI8-R keep at 0xFF.
    ("я", "Я?"),
    ("Ъ", "ъ?"),
];

/// What fills a cell that holds `glyph`: anything that would not take exactly one column cannot.
pub(super) fn printable(glyph: char) -> char {
    if glyph.width() == Some(1) && !matches!(glyph, '\u{2028}' | '\u{2029}') { glyph } else { '?' }
}

/// Never yields 0xFF, which boards disagree about, or a control code for a picture character.
pub struct Encoder {
    charset: Charset,
    /// The characters at 0x80 to 0xFE in a single-byte set.
    upper_half: Vec<char>,
}

impl Encoder {
    pub fn new(charset: Charset) -> Self {
        let upper_half = match charset {
            Charset::SingleByte(_) => charset.decode(&(0x80..0xFF).collect::<Vec<u8>>()).chars().collect(),
            _ => Vec::new(),
        };
        Self { charset, upper_half }
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.charset == Charset::Utf8 {
            return text.into();
        }
        text.chars().map(|glyph| self.byte(glyph).or_else(|| self.stand_in(glyph)).unwrap_or(b'?')).collect()
    }

    fn byte(&self, glyph: char) -> Option<u8> {
        match self.charset {
            _ if glyph.is_ascii() => Some(glyph as u8),
            Charset::Cp437 => CP437.encode_char(glyph).filter(|byte| (0x80..0xFF).contains(byte)),
            _ if glyph == char::REPLACEMENT_CHARACTER => None,
            _ => self.upper_half.iter().zip(0x80..0xFF).find_map(|(known, byte)| (*known == glyph).then_some(byte)),
        }
    }

    fn stand_in(&self, glyph: char) -> Option<u8> {
        let (_, choices) = STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(glyph))?;
        choices.chars().find_map(|choice| self.byte(choice))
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
        assert_eq!(encoded("windows-1251", "яЯ"), b"\xdf\xdf");
        assert_eq!(encoded("utf-8", "▓é"), "▓é".as_bytes());
    }

    #[test]
    fn all_of_cp437_has_a_printable_stand_in_in_ascii() {
        let upper_half: Vec<u8> = (0x80..=0xFF).filter(|byte| *byte != 0xA8).collect();
        for glyph in CP437.decode(&upper_half).chars() {
            let bytes = encoded("ascii", &glyph.to_string());
            assert!(matches!(bytes[..], [b' '..=b'~']) && bytes != b"?", "{glyph}");
        }
    }
}
