//! A text drop file as numbered lines.

use std::time::Duration;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit0, digit1, one_of, u8, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::config::{Charset, FileText};

const LONGEST_NAME: usize = 200;
/// Longer than any call, and short enough to add to a clock.
const MOST_SECONDS: u64 = u32::MAX as u64 * 60;

pub(super) struct Fields(Vec<String>);

impl Fields {
    pub fn new(bytes: &[u8], charset: Charset) -> Self {
        let text = FileText::decode(bytes, charset).text;
        let text = text.split('\x1a').next().unwrap_or_default().replace("\r\n", "\n");
        Self(text.split_terminator(['\r', '\n']).map(clean).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn require(&self, lines: usize) -> Result<(), String> {
        if self.count() < lines {
            return Err(format!("the file is cut short: it has {} lines, but needs {lines}", self.count()));
        }
        Ok(())
    }

    /// Lines count from 1, and those past the end are empty.
    pub fn text(&self, line: usize) -> &str {
        self.0.get(line - 1).map_or("", String::as_str)
    }

    pub fn is(&self, line: usize, word: &str) -> bool {
        self.text(line).eq_ignore_ascii_case(word)
    }

    pub fn optional(&self, line: usize) -> Option<String> {
        Some(self.text(line).chars().take(LONGEST_NAME).collect()).filter(|text: &String| !text.is_empty())
    }

    pub fn name(&self, line: usize) -> Result<String, String> {
        self.optional(line).ok_or_else(|| format!("line {line} is empty, but must be the caller's name"))
    }

    pub fn number(&self, line: usize) -> Option<u32> {
        self.text(line).parse().ok()
    }

    pub fn required_number(&self, line: usize, meaning: &str) -> Result<u32, String> {
        self.number(line).ok_or_else(|| format!("line {line} must be a number: {meaning}"))
    }

    /// Any number but 0 is true; boards written in BASIC use -1.
    pub fn flag(&self, line: usize, meaning: &str) -> Result<bool, String> {
        let number = self.text(line).parse::<i64>();
        number.map(|number| number != 0).map_err(|_| format!("line {line} must be a number: {meaning}"))
    }

    pub fn rate(&self, line: usize) -> Option<u32> {
        rate(self.text(line))
    }

    /// `COM2` or `COM2:`, and whatever follows.
    pub fn com_port(&self, line: usize) -> Option<(u8, &str)> {
        let parsed: IResult<_, _> = preceded(tag_no_case("COM"), terminated(u8, opt(char(':')))).parse(self.text(line));
        parsed.ok().map(|(rest, number)| (number, rest))
    }

    pub fn minutes(&self, line: usize) -> Result<Duration, String> {
        self.time(line, 60, "minutes")
    }

    pub fn seconds(&self, line: usize) -> Result<Duration, String> {
        self.time(line, 1, "seconds")
    }

    fn time(&self, line: usize, unit_seconds: u64, unit: &str) -> Result<Duration, String> {
        let parsed: IResult<_, _> =
            all_consuming((opt(one_of("+-")), digit1, opt((one_of(".,"), digit0)))).parse(self.text(line));
        let (_, (sign, digits, _)) = parsed.map_err(|_| format!("line {line} must be a number: the {unit} left"))?;
        let count = if sign == Some('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) };
        Ok(Duration::from_secs(count.saturating_mul(unit_seconds).min(MOST_SECONDS)))
    }
}

pub(super) fn clean(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_string()
}

/// The number at the start of `38400 BAUD,N,8,1`.
pub(super) fn rate(text: &str) -> Option<u32> {
    let parsed: IResult<_, _> = u32(text);
    parsed.ok().map(|(_, rate)| rate).filter(|rate| *rate > 0)
}
