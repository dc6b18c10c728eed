//! The codes that boards and terminals obey in text, in each one's dialect.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till, take_while, take_while_m_n};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{opt, peek, recognize};
use nom::{IResult, Parser};

/// The characters that can begin a code and are not control codes, each with one that looks a little like it.
const INTRODUCERS: [(char, char); 6] = [('|', '!'), ('@', '*'), ('%', '/'), ('^', '\''), ('♥', '*'), ('☺', '*')];
const LONGEST_ARGUMENT: usize = 80;
const LONGEST_ADDRESS: usize = 256;

type Parsed<'a> = IResult<&'a str, &'a str>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Certainty {
    Sure,
    /// One letter or digit that is a colour only among other codes, and not in `cat|dog`, `ls |grep` or `x^2y`.
    AmongCodes,
    /// Words such as `50%OFF` and `YES|NO`, which a board would misread in a file that it displays.
    Lookalike,
}

/// The length in bytes of a code at the start of `text`, which follows `before`.
pub(super) fn code_at(before: &str, text: &str) -> Option<(usize, Certainty)> {
    if !text.starts_with(|first: char| first.is_control() || stand_in_for(first).is_some()) {
        return None;
    }
    let length = |parsed: Parsed| parsed.ok().map(|(_, code)| code.len());
    if let Some(length) = length(alt((escape, control, numbered_pipe, at_code)).parse(text)) {
        return Some((length, Certainty::Sure));
    }
    let unless = |is_doubtful: bool, doubt| if is_doubtful { doubt } else { Certainty::Sure };
    if let Some(length) = length(alt((lettered_pipe, percent)).parse(text)) {
        let (code, after) = text.split_at(length);
        return Some((length, unless(is_lookalike(before, code, after), Certainty::Lookalike)));
    }
    let length = length(short_colour(text))?;
    let (code, after) = text.split_at(length);
    Some((length, unless(may_be_ordinary(before, code, after), Certainty::AmongCodes)))
}

/// Of a code of two capitals.
fn is_lookalike(before: &str, code: &str, after: &str) -> bool {
    if code.starts_with('%') {
        return before.ends_with(is_digit) || is_in_web_address(before) || goes_on_in_capitals(after);
    }
    before.chars().rev().take(2).filter(char::is_ascii_uppercase).count() == 2 && !after.starts_with(is_small)
}

/// Of a code of one letter or digit.
fn may_be_ordinary(before: &str, code: &str, after: &str) -> bool {
    let is_in_word = before.ends_with(|last: char| last.is_alphanumeric() || last == ')');
    if !code.ends_with(is_small) {
        return is_in_word;
    }
    !is_capitalised(after) && (is_in_word || after.starts_with(|next| is_digit(next) || is_small(next)))
}

fn is_capitalised(text: &str) -> bool {
    text.strip_prefix(char::is_uppercase).is_some_and(|rest| rest.starts_with(is_small))
}

/// As `%PATH%` does after its first two letters.
fn goes_on_in_capitals(after: &str) -> bool {
    after.starts_with(is_capital) && !is_capitalised(after)
}

fn is_in_web_address(before: &str) -> bool {
    let recent = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_ADDRESS))..];
    recent.rsplit(' ').next().is_some_and(|word| word.contains("://"))
}

/// What to put in place of a code's first character, where nothing may change its width.
pub(super) fn stand_in_for(introducer: char) -> Option<char> {
    INTRODUCERS.iter().find(|(known, _)| *known == introducer).map(|(_, harmless)| *harmless)
}

fn run<'a>(least: usize, most: usize, is_part: fn(char) -> bool) -> impl FnMut(&'a str) -> Parsed<'a> {
    take_while_m_n(least, most, is_part)
}

fn is_digit(glyph: char) -> bool {
    glyph.is_ascii_digit()
}

fn is_capital(glyph: char) -> bool {
    glyph.is_ascii_uppercase()
}

fn is_small(glyph: char) -> bool {
    glyph.is_lowercase()
}

fn is_hex(glyph: char) -> bool {
    glyph.is_ascii_hexdigit()
}

/// ANSI's sequences and strings.
fn escape(text: &str) -> Parsed<'_> {
    let parameters = take_while(|part| (' '..='?').contains(&part));
    let sequence = (alt((tag("\x1b["), tag("\u{9b}"))), parameters, opt(satisfy(|last| ('@'..='~').contains(&last))));
    let string = (char('\x1b'), one_of("]P^_X"), take_till(char::is_control), opt(alt((tag("\x07"), tag("\x1b\\")))));
    let short = (char('\x1b'), opt(is_a("()#%")), satisfy(|last| last.is_ascii_graphic()));
    alt((recognize(sequence), recognize(string), recognize(short))).parse(text)
}

fn control(text: &str) -> Parsed<'_> {
    let graphic = || satisfy(|glyph| glyph.is_ascii_graphic());
    alt((
        // Synchronet and WWIV, and the pictures that a PC shows for their control codes.
        recognize((char('\x01'), graphic())),
        recognize((char('☺'), one_of("KRGYBMCWHIN01234567"))),
        recognize((one_of("\x03♥"), satisfy(is_digit))),
        recognize((tag("\x0f\x0f"), graphic())),
        // RemoteAccess, and Avatar.
        recognize((tag("\x0b["), run(2, 2, is_hex))),
        recognize((char('\x06'), graphic())),
        recognize((tag("\x16\x01"), anychar)),
        // CNet.
        recognize((one_of("\x19\x11"), one_of("cznf"), satisfy(is_hex), opt(char('}')))),
    ))
    .parse(text)
}

/// Renegade's `|04`, WWIV's `|#1` and `|@N`, and Mystic's `|[X20` and `|$R20`.
fn numbered_pipe(text: &str) -> Parsed<'_> {
    let body = alt((
        run(2, 2, is_digit),
        recognize((char('#'), satisfy(is_digit))),
        recognize((char('@'), satisfy(is_capital))),
        recognize((one_of("[$"), satisfy(|mark| mark.is_ascii_alphanumeric()), run(0, 2, is_digit))),
    ));
    recognize((char('|'), body)).parse(text)
}

/// Mystic's and ENiGMA's `|CL` and `|CF10`, and WWIV's `|B1`.
fn lettered_pipe(text: &str) -> Parsed<'_> {
    let movement = recognize((char('C'), one_of("FBUD"), run(1, 2, is_digit)));
    let pair = recognize((satisfy(is_capital), satisfy(|second| is_capital(second) || is_digit(second))));
    // In Celerity's `|WHello` the second capital begins a word. Its other capitals begin common codes of these.
    let word = peek((one_of("GRMYW"), satisfy(is_capital), satisfy(|third| third.is_ascii_lowercase())));
    recognize((char('|'), alt((recognize((word, anychar)), movement, pair)))).parse(text)
}

/// ENiGMA's `%UN` and `%TL1(8)`.
fn percent(text: &str) -> Parsed<'_> {
    let arguments =
        (char('('), run(1, LONGEST_ARGUMENT, |part| part.is_ascii_alphanumeric() || part == ','), char(')'));
    recognize((char('%'), run(2, 2, is_capital), run(0, 2, is_digit), opt(arguments))).parse(text)
}

/// PCBoard's `@X0F`, Wildcat's `@0F@`, and the macros of both and of Synchronet: `@CLS@` and `@TYPE:file@`.
fn at_code(text: &str) -> Parsed<'_> {
    let name =
        (satisfy(is_capital), run(1, LONGEST_ARGUMENT, |part| is_capital(part) || is_digit(part) || part == '_'));
    let argument = (one_of(":-|#"), run(0, LONGEST_ARGUMENT, |part| part.is_ascii_graphic() && part != '@'));
    let body = alt((
        recognize((char('X'), run(2, 2, is_hex))),
        recognize((char('x'), satisfy(is_digit), satisfy(is_hex))),
        recognize((satisfy(is_digit), satisfy(is_hex), char('@'))),
        recognize((name, opt(argument), char('@'))),
    ));
    recognize((char('@'), body)).parse(text)
}

/// Celerity's `|r`, and Renegade's `^1` before a word.
fn short_colour(text: &str) -> Parsed<'_> {
    let caret = recognize((char('^'), satisfy(is_digit), peek(satisfy(char::is_alphabetic))));
    alt((recognize((char('|'), one_of("kbgcrmywdBGCRMYWS"))), caret)).parse(text)
}
