//! Reading the text files that people and boards hand us.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::Charset;

/// How much of what kind of file to accept.
#[derive(Clone, Copy)]
pub enum Limit {
    /// 64 KiB of an ordinary file, for what is read while a caller waits: a device or a pipe could block.
    Small,
    /// For a file that the sysop names, which may be a pipe.
    Mebibytes(u64),
}

pub struct FileText {
    pub text: String,
    /// Some bytes were not in the character set, and stand as U+FFFD.
    pub is_garbled: bool,
}

impl FileText {
    /// A byte-order mark is the file's own declaration, and overrules `charset`.
    pub fn decode(bytes: &[u8], charset: Charset) -> Self {
        let (text, _, is_garbled) = match charset {
            Charset::SingleByte(encoding) => encoding.decode(bytes),
            // The library that reads marks lacks this character set.
            Charset::Cp437 | Charset::Ascii if Encoding::for_bom(bytes).is_none() => {
                return Self { text: charset.decode(bytes).into_owned(), is_garbled: false };
            }
            _ => UTF_8.decode(bytes),
        };
        Self { text: text.into_owned(), is_garbled }
    }
}

pub fn read_text(path: &Path, charset: Charset, limit: Limit) -> io::Result<FileText> {
    Ok(FileText::decode(&read_bytes(path, limit)?, charset))
}

/// Past the limit, the error's kind is `FileTooLarge`.
pub fn read_bytes(path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
    let (most, in_words) = match limit {
        Limit::Small if !fs::metadata(path)?.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Limit::Small => (64 << 10, "64 KiB".into()),
        Limit::Mebibytes(count) => (count << 20, format!("{count} MiB")),
    };
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {in_words}")));
    }
    Ok(bytes)
}
