//! PCBOARD.SYS: a binary record of 128 bytes, which later versions extend.

use std::time::Duration;

use nom::bytes::complete::take;
use nom::combinator::opt;
use nom::number::complete::{le_i16, le_u16, u8};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::fields::{clean, rate};
use super::{Attachment, Caller, Format, Identity};
use crate::config::Charset;

struct Record<'a> {
    graphics: u8,
    locked_rate: &'a [u8],
    connect_rate: &'a [u8],
    user: u16,
    name: &'a [u8],
    minutes: i16,
    node: u8,
    port: u8,
    ansi: Option<u8>,
}

fn record(bytes: &[u8]) -> IResult<&[u8], Record<'_>> {
    let field = |length: usize| take(length);
    let (rest, (graphics, _, locked_rate, connect_rate, user)) =
        preceded(field(11), (u8, u8, field(5), field(5), le_u16)).parse(bytes)?;
    let (rest, (name, minutes, node)) = preceded(field(59), (field(25), le_i16, u8)).parse(rest)?;
    let (rest, (port, _, ansi)) = preceded(field(13), (u8, field(2), opt(u8))).parse(rest)?;
    Ok((rest, Record { graphics, locked_rate, connect_rate, user, name, minutes, node, port, ansi }))
}

pub(super) fn parse(bytes: &[u8], charset: Charset) -> Result<Caller, String> {
    let (_, record) =
        record(bytes).map_err(|_| format!("the file is cut short: it has {} bytes, but needs 128", bytes.len()))?;
    let text = |field| clean(&charset.decode(field));
    let name = text(record.name);
    if name.is_empty() {
        return Err("the caller's name is blank, so nobody is logged on to this node".into());
    }
    let speed = text(record.connect_rate);
    Ok(Caller {
        format: Format::PcBoard,
        identity: Identity::on_board(Some(record.user.into()), [name.as_str()]),
        name,
        alias: None,
        // A board without a network writes a space.
        node: (record.node != b' ').then_some(record.node.into()),
        time_left: Duration::from_mins(record.minutes.try_into().unwrap_or(0)),
        ansi: record.graphics == b'Y' || matches!(record.ansi, Some(1 | b'1')),
        attachment: match record.port {
            _ if speed.eq_ignore_ascii_case("local") => Attachment::Console,
            digit @ b'0'..=b'9' => Attachment::port(digit - b'0'),
            _ => Attachment::Unstated,
        },
        connect_rate: rate(&speed),
        locked_rate: rate(&text(record.locked_rate)),
    })
}
