//! The character sets that a board, a caller or a file may use.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use encoding_rs::Encoding;
use yore::{CodePage, code_pages as pages};

const DOS_PAGES: [DosPage; 14] = [
    DosPage(437, |bytes| pages::CP437.decode_lossy(bytes)),
    DosPage(737, |bytes| pages::CP737.decode_lossy(bytes)),
    DosPage(850, |bytes| pages::CP850.decode_lossy(bytes)),
    DosPage(852, |bytes| pages::CP852.decode_lossy(bytes)),
    DosPage(855, |bytes| pages::CP855.decode_lossy(bytes)),
    DosPage(857, |bytes| pages::CP857.decode_lossy(bytes)),
    DosPage(860, |bytes| pages::CP860.decode_lossy(bytes)),
    DosPage(861, |bytes| pages::CP861.decode_lossy(bytes)),
    DosPage(862, |bytes| pages::CP862.decode_lossy(bytes)),
    DosPage(863, |bytes| pages::CP863.decode_lossy(bytes)),
    DosPage(864, |bytes| pages::CP864.decode_lossy(bytes)),
    DosPage(865, |bytes| pages::CP865.decode_lossy(bytes)),
    DosPage(869, |bytes| pages::CP869.decode_lossy(bytes)),
    DosPage(874, |bytes| pages::CP874.decode_lossy(bytes)),
];

/// A code page's number, and its decoder.
#[derive(Clone, Copy, Debug)]
pub struct DosPage(u16, fn(&[u8]) -> Cow<'_, str>);

impl PartialEq for DosPage {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charset {
    Utf8,
    Ascii,
    Dos(DosPage),
    SingleByte(&'static Encoding),
}

impl Charset {
    pub const CP437: Self = Self::Dos(DOS_PAGES[0]);

    /// A byte that has no character gives U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes),
            // A board whose callers have only ASCII still writes its drop files as a PC does.
            Self::Ascii => Self::CP437.decode(bytes),
            Self::Dos(DosPage(_, decode)) => decode(bytes),
            Self::SingleByte(encoding) => encoding.decode_without_bom_handling(bytes).0,
        }
    }

    /// The byte of each character beyond ASCII, in a set that has one byte for each.
    pub fn upper_half(self) -> BTreeMap<char, u8> {
        let bytes = Vec::from_iter(0x80..=0xFF);
        let known = |(glyph, _): &(char, u8)| *glyph != char::REPLACEMENT_CHARACTER;
        match self {
            Self::Utf8 => BTreeMap::new(),
            _ => self.decode(&bytes).chars().zip(0x80..=0xFF).filter(known).collect(),
        }
    }

    /// What text that was read in this set would have said in UTF-8, if that is both possible and different.
    /// It is grounds for a question or a warning, never for reading it that way unasked.
    pub fn reread_as_utf8(self, text: &str) -> Option<String> {
        let upper_half = (!text.is_ascii()).then(|| self.upper_half())?;
        let byte = |glyph: char| if glyph.is_ascii() { Some(glyph as u8) } else { upper_half.get(&glyph).copied() };
        String::from_utf8(text.chars().map(byte).collect::<Option<_>>()?).ok()
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let squeezed = name.to_ascii_uppercase().replace(['-', '_', ' '], "");
        let number = squeezed.trim_start_matches("CP").trim_start_matches("IBM");
        if let Some(page) = DOS_PAGES.into_iter().find(|page| number.parse() == Ok(page.0)) {
            return Ok(Self::Dos(page));
        }
        // To encoding_rs, as to browsers, "ascii" means Windows-1252, so it is matched first.
        match squeezed.as_str() {
            "UTF8" => Ok(Self::Utf8),
            "ASCII" | "USASCII" => Ok(Self::Ascii),
            _ => Encoding::for_label(name.as_bytes())
                .or_else(|| Encoding::for_label(squeezed.as_bytes()))
                .filter(|encoding| encoding.is_single_byte())
                .map(Self::SingleByte)
                .ok_or("must be CP437, UTF-8, ASCII or a single-byte set such as CP850, IBM866 or LATIN1"),
        }
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Utf8 => f.write_str("UTF-8"),
            Self::Ascii => f.write_str("ASCII"),
            Self::Dos(DosPage(number, _)) => write!(f, "CP{number}"),
            Self::SingleByte(encoding) => f.write_str(encoding.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dos_page_goes_by_its_names_and_has_its_own_letters() {
        let letters = [
            (437, 0x9B, "¢"),
            (737, 0x80, "Α"),
            (850, 0x9B, "ø"),
            (852, 0x88, "ł"),
            (855, 0x80, "ђ"),
            (857, 0x8D, "ı"),
            (860, 0x84, "ã"),
            (861, 0x8C, "ð"),
            (862, 0x80, "א"),
            (863, 0x84, "Â"),
            (864, 0xB1, "١"),
            (865, 0xAF, "¤"),
            (866, 0x80, "А"),
            (869, 0xA4, "Α"),
            (874, 0xA1, "ก"),
        ];
        for (number, byte, letter) in letters {
            for name in [format!("cp{number}"), format!("IBM-{number}"), number.to_string()] {
                let charset: Charset = name.parse().unwrap();
                assert_eq!(charset.decode(&[b'a', byte]), format!("a{letter}"), "{name}");
                assert_eq!(charset.to_string().parse(), Ok(charset));
            }
        }
    }

    #[test]
    fn only_what_could_have_been_utf8_is_reread() {
        let reread = |text| Charset::CP437.reread_as_utf8(text);
        assert_eq!(reread("Zo├½").as_deref(), Some("Zoë"));
        assert_eq!([reread("Zoë"), reread("Zoe"), reread("░▒▓Zed▓▒░"), reread("Ж")], [None, None, None, None]);
        assert_eq!(Charset::Utf8.reread_as_utf8("Zo├½"), None);
    }
}
