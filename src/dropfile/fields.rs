//! A text drop file as numbered lines.

use std::ops::RangeInclusive;
use std::time::Duration;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit0, digit1, one_of, u8, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::NO_LIMIT;
use crate::config::{Declared, FileText};

const LONGEST_NAME: usize = 200;

/// What a line that a door has no use for looks like, when the file is in step. Any of them may be blank.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Number,
    /// Y or N.
    Flag,
    NumberOrFlag,
    /// Such as `2400`, `2400 BAUD,N,8,1` or a word for the console.
    Rate,
    /// Anything but a number.
    Word,
}

pub(super) struct Fields {
    lines: Vec<String>,
    read_as: Declared,
}

impl Fields {
    pub fn new(bytes: &[u8], declared: Declared) -> Self {
        let FileText { text, read_as } = FileText::decode(bytes, declared);
        Self { lines: text.lines().map(|line| unpadded(line.trim_start_matches('\0')).into()).collect(), read_as }
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn require(&self, lines: usize) -> Result<(), String> {
        if self.count() < lines {
            return Err(format!("the file is cut short: it has {} lines, but needs {lines}", self.count()));
        }
        Ok(())
    }

    /// Lines count from 1, and those past the end are empty.
    pub fn text(&self, line: usize) -> &str {
        self.lines.get(line - 1).map_or("", String::as_str)
    }

    pub fn is(&self, line: usize, word: &str) -> bool {
        self.text(line).eq_ignore_ascii_case(word)
    }

    pub fn is_yes_or_no(&self, line: usize) -> bool {
        ["Y", "N", "YES", "NO", "T", "F", "TRUE", "FALSE"].iter().any(|word| self.is(line, word))
    }

    pub fn has_shape(&self, line: usize, shape: Shape) -> bool {
        let number = self.whole_part(line);
        self.text(line).is_empty()
            || match shape {
                Shape::Number => number.is_some(),
                // Boards written in BASIC use -1.
                Shape::Flag => self.is_yes_or_no(line) || number.is_some_and(|number| (-1..=1).contains(&number)),
                Shape::NumberOrFlag => self.is_yes_or_no(line) || number.is_some(),
                Shape::Rate => {
                    self.text(line).starts_with(|first: char| first.is_ascii_digit())
                        || self.is(line, "KB")
                        || self.is(line, "LOCAL")
                }
                Shape::Word => number.is_none(),
            }
    }

    /// With a line too many or too few, a caller would get another's name or time.
    pub fn expect(&self, layout: &[(RangeInclusive<usize>, Shape)]) -> Result<(), String> {
        let mut lines = layout.iter().flat_map(|(lines, shape)| lines.clone().map(move |line| (line, *shape)));
        match lines.find(|&(line, shape)| !self.has_shape(line, shape)) {
            None => Ok(()),
            Some((line, Shape::Number)) => Err(out_of_step(line, "a number")),
            Some((line, Shape::Flag)) => Err(out_of_step(line, "a yes or a no")),
            Some((line, Shape::NumberOrFlag)) => Err(out_of_step(line, "a number, Y or N")),
            Some((line, Shape::Rate)) => Err(out_of_step(line, "the line's speed")),
            Some((line, Shape::Word)) => Err(out_of_step(line, "letters")),
        }
    }

    pub fn optional(&self, line: usize) -> Option<String> {
        Some(self.text(line).chars().take(LONGEST_NAME).collect()).filter(|text: &String| !text.is_empty())
    }

    pub fn name(&self, line: usize) -> Result<String, String> {
        self.optional(line).ok_or_else(|| format!("line {line} is empty, but must be the caller's name"))
    }

    /// The first of these lines that does not fit the character set, and what to do about it.
    pub fn misfit(&self, lines: &[usize]) -> Option<String> {
        lines.iter().find_map(|&line| Some(format!("line {line}: {}", self.read_as.misfit(self.text(line))?)))
    }

    pub fn number(&self, line: usize) -> Option<u32> {
        self.text(line).parse().ok()
    }

    pub fn required_number(&self, line: usize, meaning: &str) -> Result<u32, String> {
        self.number(line).ok_or_else(|| format!("line {line} must be a number: {meaning}"))
    }

    /// Columns or rows. Boards write 0 for a caller who wants no pauses.
    pub fn extent(&self, line: usize) -> Option<u16> {
        self.text(line).parse().ok().filter(|&extent| extent > 1)
    }

    /// 0 is plain text, and the few numbers round it are kinds of graphics.
    pub fn has_graphics(&self, line: usize) -> Result<bool, String> {
        let mode = self.whole_part(line).filter(|mode| (-1..=9).contains(mode));
        mode.map(|mode| mode != 0).ok_or_else(|| out_of_step(line, "the graphics mode, such as 0 or 1"))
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
        let count = self.whole_part(line).ok_or_else(|| format!("line {line} must be a number: the {unit} left"))?;
        Ok(Duration::from_secs(u64::try_from(count).unwrap_or(0).saturating_mul(unit_seconds)).min(NO_LIMIT))
    }

    /// Of a number that may have a sign and decimals.
    pub fn whole_part(&self, line: usize) -> Option<i64> {
        let parsed: IResult<_, _> =
            all_consuming((opt(one_of("+-")), digit1, opt((one_of(".,"), digit0)))).parse(self.text(line));
        let (_, (sign, digits, _)) = parsed.ok()?;
        Some(digits.parse().unwrap_or(i64::MAX) * if sign == Some('-') { -1 } else { 1 })
    }
}

pub(super) fn out_of_step(line: usize, wanted: &str) -> String {
    format!("line {line} must be {wanted}; the file is out of step, with a line too many or too few at or before it")
}

/// A fixed-width field is filled with spaces or NULs, and after a NUL with whatever was in the board's memory.
pub(super) fn unpadded(field: &str) -> &str {
    let text = field.split('\0').next().unwrap_or_default().trim();
    if text.chars().all(|c| c.is_control() || c.is_whitespace()) { "" } else { text }
}

/// The number at the start of `38400 BAUD,N,8,1`.
pub(super) fn rate(text: &str) -> Option<u32> {
    let parsed: IResult<_, _> = u32(text);
    parsed.ok().map(|(_, rate)| rate).filter(|rate| *rate > 0)
}
