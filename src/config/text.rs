//! Reading the text files that people and boards hand us.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::Charset;

pub(super) const SMALL: u64 = 64 << 10;

/// How much of what kind of file to accept.
#[derive(Clone, Copy)]
pub enum Limit {
    /// 64 KiB of an ordinary file, for what is read while a caller waits: a device or a pipe could block.
    Small,
    /// For a file that the sysop names, which may be a pipe.
    Mebibytes(u64),
}

/// A file's character set, and the option that says so.
#[derive(Clone, Copy, Debug)]
pub struct Declared {
    pub charset: Charset,
    pub option: &'static str,
}

impl Declared {
    /// For a file that the sysop names on the command line.
    pub fn by_flag(charset: Charset) -> Self {
        Self { charset, option: "--charset" }
    }

    /// Why text that was read in this character set cannot be believed.
    pub fn misfit(self, text: &str) -> Option<String> {
        let Self { charset, option } = self;
        let cause = if text.contains(char::REPLACEMENT_CHARACTER) {
            format!("some bytes are not {charset} text")
        } else {
            // In most single-byte sets any bytes are text, so this is the only sign of the wrong one.
            charset.reread_as_utf8(text).map(|_| format!("it is read as {charset}, but looks like UTF-8"))?
        };
        Some(format!("{cause}; name the file's character set with {option}"))
    }
}

pub struct FileText {
    /// Up to any Ctrl-Z, with which DOS ends a text, and with `\n` for every kind of line end.
    pub text: String,
    pub read_as: Declared,
}

impl FileText {
    /// A byte-order mark is the file's own declaration, and overrules the option.
    pub fn decode(bytes: &[u8], declared: Declared) -> Self {
        let (text, charset) = match Encoding::for_bom(bytes) {
            Some((encoding, _)) => (encoding.decode_with_bom_removal(bytes).0, Charset::Utf8),
            None => (declared.charset.decode(bytes), declared.charset),
        };
        let text = text.split('\x1a').next().unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n");
        Self { text, read_as: Declared { charset, ..declared } }
    }

    /// Whether some bytes were not in the character set, and stand as U+FFFD.
    pub fn is_garbled(&self) -> bool {
        self.text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// The first line that does not fit the character set, and what to do about it.
    pub fn misfit(&self) -> Option<String> {
        let cause = self.read_as.misfit(&self.text)?;
        let is_garbled = self.is_garbled();
        let shows_it =
            |line: &str| if is_garbled { line.contains(char::REPLACEMENT_CHARACTER) } else { !line.is_ascii() };
        Some(format!("line {}: {cause}", self.text.lines().position(shows_it)? + 1))
    }
}

pub fn read_text(path: &Path, declared: Declared, limit: Limit) -> io::Result<FileText> {
    Ok(FileText::decode(&read_bytes(path, limit)?, declared))
}

/// Past the limit, the error's kind is `FileTooLarge`.
pub fn read_bytes(path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
    let (most, in_words) = match limit {
        Limit::Small if !fs::metadata(path)?.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Limit::Small => (SMALL, "64 KiB".into()),
        Limit::Mebibytes(count) => (count << 20, format!("{count} MiB")),
    };
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {in_words}")));
    }
    Ok(bytes)
}
