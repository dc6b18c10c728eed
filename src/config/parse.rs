//! CONFIG.WA's lines, and what to say about the wrong ones.

use std::collections::HashMap;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_till1};
use nom::character::complete::{char, one_of, space1};
use nom::combinator::{eof, rest, verify};
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use super::key::Key;
use super::options::{OPTIONS, Syntax};
use super::{Config, ConfigError, FileText, Loaded};
use crate::sys::System;

const LONGEST_QUOTE: usize = 40;

pub(super) enum Line<'a> {
    Comment,
    Setting { key: &'a str, value: &'a str },
    Words,
}

fn comment(input: &str) -> IResult<&str, ()> {
    let remark = terminated(tag_no_case("REM"), alt((space1, eof)));
    alt((one_of(";#").map(drop), tag("//").map(drop), remark.map(drop), eof.map(drop))).parse(input)
}

pub(super) fn classify(line: &str) -> Line<'_> {
    let key = verify(take_till1(|c| c == '='), |key: &str| key.chars().any(char::is_alphanumeric));
    let setting = separated_pair(key, char('='), rest)
        .map(|(key, value): (&str, &str)| Line::Setting { key: key.trim(), value: value.trim() });
    alt((comment.map(|()| Line::Comment), setting)).parse(line).map_or(Line::Words, |(_, line)| line)
}

/// A value without its quotes or trailing comment. In a path, only a mark after a space starts a comment.
pub(super) fn bare(value: &str) -> &str {
    let quoted: IResult<_, _> = delimited(char('"'), take_till(|c| c == '"'), char('"')).parse(value);
    if let Ok((after, inside)) = quoted
        && comment(after.trim_start()).is_ok()
    {
        return inside;
    }
    let starts_comment = |(at, _): &(usize, char)| {
        let (before, after) = value.split_at(*at);
        let marked = after.starts_with([';', '#']) || (after.starts_with("//") && *at > 0);
        marked && (before.ends_with(char::is_whitespace) || !before.contains(['/', '\\']))
    };
    value.char_indices().take(4096).find(starts_comment).map_or(value, |(at, _)| value[..at].trim_end())
}

/// What a value that is taken whole holds, and any other value would have lost.
fn kept_marks(prose: &str) -> Option<&'static str> {
    let is_quoted = prose.len() > 1 && prose.starts_with('"') && prose.ends_with('"');
    let has_comment = prose.split_whitespace().skip(1).any(|word| [";", "#", "//"].contains(&word));
    is_quoted.then_some("its quotation marks").or(has_comment.then_some("what looks like a comment"))
}

/// Part of the file, fit to appear in a message.
pub(super) fn quote(text: &str) -> String {
    let mut shown: String = text.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().count() > LONGEST_QUOTE {
        shown.push_str("...");
    }
    if shown.is_empty() { "empty".into() } else { shown }
}

pub(super) fn nearest_key(key: &str) -> &'static str {
    let likeness = |other: &str| strsim::jaro_winkler(key, other);
    let keys = OPTIONS.iter().map(|option| option.key).chain(["COM1"]);
    keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

#[derive(Default)]
struct Reader {
    loaded: Loaded,
    set_on_line: HashMap<&'static str, usize>,
}

impl Reader {
    /// `Ok(Some(_))` is a warning.
    fn setting(&mut self, number: usize, key: &str, value: &str) -> Result<Option<String>, String> {
        let Some(known) = Key::named(key) else {
            let key = quote(&key.to_uppercase());
            return Ok(Some(format!("{key} is not an option and is ignored; the nearest is {}", nearest_key(&key))));
        };
        let key = known.name();
        let config = &mut self.loaded.config;
        let value = if known.syntax() == Syntax::Prose { value } else { bare(value) };
        let warning = match (known.set(config, value), known.syntax()) {
            (Ok(()), Syntax::Prose) => {
                kept_marks(value).map(|marks| format!("{key} is shown as it is written, with {marks}"))
            }
            (Ok(()), Syntax::Path) if System::THIS.is_foreign(value) => {
                Some(format!("{key} is {}, which is written as another system's path", quote(value)))
            }
            (Ok(()), _) => None,
            (Err(_), Syntax::OffUnlessYes) => {
                known.set(config, "N")?;
                Some(format!("{key} is {}, which is not Y, so it is off", quote(value)))
            }
            (Err(rule), _) => return Err(format!("{key} is {}, but {rule}", quote(value))),
        };
        let earlier = self.set_on_line.insert(key, number);
        Ok(warning.or(earlier.map(|earlier| format!("{key} was already set on line {earlier}; this line wins"))))
    }

    /// A line with no equals sign is a title if it stands above the settings and does not begin like one.
    fn words(&self, line: &str) -> Result<Option<String>, String> {
        let first = line.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default().to_uppercase();
        match (Key::named(&first).is_some(), self.set_on_line.is_empty()) {
            (true, false) => Err(format!("{first} has no equals sign; write {first} = value")),
            (true, true) => Ok(Some(format!("{first} has no equals sign, so the line is taken as a title"))),
            (false, false) if line.chars().any(char::is_alphanumeric) => {
                Ok(Some(format!("\"{}\" is not KEY = value and is ignored; start a comment with ;", quote(line))))
            }
            (false, _) => Ok(None),
        }
    }
}

/// The file declares its own character set. Keys are ASCII in all of them, so the usual one serves to find that out.
pub(super) fn parse(file: &str, bytes: &[u8]) -> Result<Loaded, ConfigError> {
    let usual = Config::default().for_text_files();
    let loaded = parse_text(file, &FileText::decode(bytes, usual))?;
    let declared = loaded.config.for_text_files();
    if declared.charset == usual.charset { Ok(loaded) } else { parse_text(file, &FileText::decode(bytes, declared)) }
}

fn parse_text(file: &str, FileText { text, read_as }: &FileText) -> Result<Loaded, ConfigError> {
    let mut reader = Reader::default();
    for (line, number) in text.lines().zip(1..) {
        let at = |message: String| format!("{file} line {number}: {message}");
        if line.contains('\0') {
            reader.loaded.warnings.push(at("it holds a NUL, which is not text; save the file as UTF-8".into()));
        }
        let line = line.trim();
        let kind = classify(line);
        if let Line::Setting { .. } = kind
            && let Some(misfit) = read_as.misfit(line).map(at)
        {
            reader.loaded.misfit.get_or_insert_with(|| misfit.clone());
            reader.loaded.warnings.push(misfit);
        }
        let outcome = match kind {
            Line::Comment => Ok(None),
            Line::Setting { key, value } => reader.setting(number, key, value),
            Line::Words => reader.words(line),
        };
        reader.loaded.warnings.extend(outcome.map_err(|error| ConfigError(at(error)))?.map(at));
    }
    if reader.loaded.config.bbs_name.is_empty() {
        return Err(ConfigError(match (reader.set_on_line.get("BBSNAME"), reader.loaded.warnings.first()) {
            (Some(number), _) => format!("{file} line {number}: BBSNAME is empty, but must be your board's name"),
            (None, clue) => {
                let clue = clue.map(|warning| format!(" ({warning})")).unwrap_or_default();
                format!("{file}: BBSNAME is missing; add a line such as BBSNAME = My Board{clue}")
            }
        }));
    }
    Ok(reader.loaded)
}
