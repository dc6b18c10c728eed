//! A text file that can be changed in one place, and keep every other byte.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::Charset;

#[derive(Clone, Copy)]
enum Form {
    Utf8,
    Utf16 { is_big_endian: bool },
    SingleByte(Charset),
}

pub(super) struct Source<'a> {
    bytes: &'a [u8],
    mark_length: usize,
    form: Form,
    /// Up to any Ctrl-Z. What cannot be decoded stands as a character of the same size, so places can be counted.
    pub text: String,
}

/// Text for a part of [`Source::text`].
pub(super) struct Edit {
    pub place: Range<usize>,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8], declared: Charset) -> Self {
        let (form, mark_length) = match Encoding::for_bom(bytes) {
            Some((encoding, length)) if encoding == UTF_8 => (Form::Utf8, length),
            Some((encoding, length)) => (Form::Utf16 { is_big_endian: encoding == UTF_16BE }, length),
            None if declared == Charset::Utf8 => (Form::Utf8, 0),
            None => (Form::SingleByte(declared), 0),
        };
        let body = &bytes[mark_length..];
        let mut text: String = match form {
            Form::Utf8 => {
                body.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
            }
            // `decode` goes by the mark, whichever encoding is asked.
            Form::Utf16 { .. } => UTF_8.decode(&bytes[..bytes.len() & !1]).0.into(),
            Form::SingleByte(charset) => charset.decode(body).into(),
        };
        text.truncate(text.find('\x1a').unwrap_or(text.len()));
        Self { bytes, mark_length, form, text }
    }

    /// Each line without its end, and with it.
    pub fn lines(&self) -> Vec<(Range<usize>, Range<usize>)> {
        let mut lines = Vec::new();
        let mut start = 0;
        while start < self.text.len() {
            let end = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |length| start + length);
            let next = self.text.len().min(end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 });
            lines.push((start..end, start..next));
            start = next;
        }
        lines
    }

    /// The edits are in order. The error is a character that the file cannot hold.
    pub fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>, char> {
        let mut bytes = self.bytes.to_vec();
        for Edit { place, text } in edits.iter().rev() {
            bytes.splice(self.offset(place.start)..self.offset(place.end), self.encode(text)?);
        }
        Ok(bytes)
    }

    fn offset(&self, place: usize) -> usize {
        let before = &self.text[..place];
        self.mark_length
            + match self.form {
                Form::Utf8 => before.len(),
                Form::Utf16 { .. } => 2 * before.encode_utf16().count(),
                Form::SingleByte(_) => before.chars().count(),
            }
    }

    fn encode(&self, text: &str) -> Result<Vec<u8>, char> {
        match self.form {
            Form::Utf8 => Ok(text.into()),
            Form::Utf16 { is_big_endian: true } => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Form::Utf16 { is_big_endian: false } => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Form::SingleByte(charset) => {
                let upper_half = if charset == Charset::Ascii { [].into() } else { charset.upper_half() };
                let byte =
                    |glyph: char| if glyph.is_ascii() { Some(glyph as u8) } else { upper_half.get(&glyph).copied() };
                text.chars().map(|glyph| byte(glyph).ok_or(glyph)).collect()
            }
        }
    }
}
