//! The characters and sequences of an .ANS file.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while, take_while_m_n};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Character(char),
    Sequence {
        parameters: &'a str,
        command: char,
    },
    /// Music, a font, a window's title and the like.
    NoPartOfThePicture,
}

pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let plain = satisfy(|glyph| glyph != '\x1b').map(Token::Character);
        let (rest, token) = alt((plain, music, sequence, other_escape)).parse(text).ok()?;
        text = rest;
        Some(token)
    })
}

/// ANSI music runs to a Ctrl-N.
fn music(text: &str) -> IResult<&str, Token<'_>> {
    let notes = take_while(|note: char| note.is_ascii() && !"\x0e\x1b".contains(note));
    (tag("\x1b["), one_of("MN|"), notes, char('\x0e')).map(|_| Token::NoPartOfThePicture).parse(text)
}

/// ANSI.SYS takes quoted strings among the parameters, to redefine keys.
fn sequence(text: &str) -> IResult<&str, Token<'_>> {
    let quoted = |mark| recognize((char(mark), take_while_m_n(0, 255, move |part| part != mark), char(mark)));
    let part = alt((quoted('"'), quoted('\''), recognize(satisfy(|part| (' '..='?').contains(&part)))));
    (tag("\x1b["), recognize(many0_count(part)), opt(satisfy(|last| ('@'..='~').contains(&last))))
        .map(|(_, parameters, command)| {
            command.map_or(Token::NoPartOfThePicture, |command| Token::Sequence { parameters, command })
        })
        .parse(text)
}

fn other_escape(text: &str) -> IResult<&str, Token<'_>> {
    let saving =
        one_of("78").map(|digit| Token::Sequence { parameters: "", command: if digit == '7' { 's' } else { 'u' } });
    let string = recognize((one_of("]P^_X"), opt(is_not("\x07\x1b")), opt(alt((tag("\x07"), tag("\x1b\\"))))));
    let short = alt((recognize((one_of("()#%"), anychar)), recognize(opt(satisfy(|last| last.is_ascii_graphic())))));
    let ignored = alt((string, short)).map(|_| Token::NoPartOfThePicture);
    (char('\x1b'), alt((saving, ignored))).map(|(_, token)| token).parse(text)
}
