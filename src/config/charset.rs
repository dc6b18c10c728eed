//! The character sets that a board or caller may use.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::Encoding;
use yore::code_pages::CP437;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Cp437,
    Utf8,
    Ascii,
    SingleByte(&'static Encoding),
}

impl Charset {
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Cp437 | Self::Ascii => CP437.decode(bytes),
            Self::Utf8 => String::from_utf8_lossy(bytes),
            Self::SingleByte(encoding) => encoding.decode_without_bom_handling(bytes).0,
        }
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        // To encoding_rs, as to browsers, "ascii" means Windows-1252, so these three are matched first.
        match name.to_ascii_uppercase().replace(['-', '_', ' '], "").as_str() {
            "CP437" | "IBM437" | "437" => Ok(Self::Cp437),
            "UTF8" => Ok(Self::Utf8),
            "ASCII" | "USASCII" => Ok(Self::Ascii),
            squeezed => Encoding::for_label(name.as_bytes())
                .or_else(|| Encoding::for_label(squeezed.as_bytes()))
                .filter(|encoding| encoding.is_single_byte())
                .map(Self::SingleByte)
                .ok_or("must be CP437, UTF-8, ASCII or a single-byte set such as IBM866, KOI8-R or LATIN1"),
        }
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cp437 => "CP437",
            Self::Utf8 => "UTF-8",
            Self::Ascii => "ASCII",
            Self::SingleByte(encoding) => encoding.name(),
        })
    }
}
