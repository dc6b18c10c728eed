//! PCBOARD.SYS: a binary record of 128 bytes, which later versions extend.

use std::time::Duration;

use nom::bytes::complete::take;
use nom::combinator::opt;
use nom::number::complete::{le_i16, le_u16, u8};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::fields::{rate, unpadded};
use super::{Attachment, Caller, Format, Identity};
use crate::config::Declared;

/// What WWIV, and no other board, writes at offset 126.
const WWIV_MARK: u8 = 27;

struct Record<'a> {
    graphics: u8,
    port_rate: &'a [u8],
    connect_rate: &'a [u8],
    user: u16,
    logged_on_at: &'a [u8],
    name: &'a [u8],
    time_left: i16,
    node: u8,
    port: u8,
    mark: u8,
    ansi: Option<u8>,
}

fn record(bytes: &[u8]) -> IResult<&[u8], Record<'_>> {
    let field = |length: usize| take(length);
    let (rest, (graphics, _, port_rate, connect_rate, user)) =
        preceded(field(11), (u8, u8, field(5), field(5), le_u16)).parse(bytes)?;
    let (rest, logged_on_at) = preceded(field(31), field(5)).parse(rest)?;
    let (rest, (name, time_left, node)) = preceded(field(23), (field(25), le_i16, u8)).parse(rest)?;
    let (rest, (port, mark, _, ansi)) = preceded(field(13), (u8, u8, u8, opt(u8))).parse(rest)?;
    Ok((
        rest,
        Record { graphics, port_rate, connect_rate, user, logged_on_at, name, time_left, node, port, mark, ansi },
    ))
}

impl Record<'_> {
    fn check_layout(&self) -> Result<(), String> {
        let out_of_step = |offset, wanted| Err(format!("offset {offset} must be {wanted}; the record is out of step"));
        if !b"YN7".contains(&self.graphics.to_ascii_uppercase()) && !is_padding(self.graphics) {
            return out_of_step(11, "the graphics mode, Y or N");
        }
        if self.logged_on_at[2] != b':' && !self.logged_on_at.iter().copied().all(is_padding) {
            return out_of_step(56, "a time such as 09:54");
        }
        Ok(())
    }

    fn time_left(&self) -> Duration {
        match self.mark {
            WWIV_MARK => Duration::from_secs(self.time_left.cast_unsigned().into()),
            _ => Duration::from_mins(self.time_left.try_into().unwrap_or(0)),
        }
    }
}

fn is_padding(byte: u8) -> bool {
    byte == b' ' || byte == 0
}

/// The field has no room for the last 0 of 115200, and WWIV leaves out that of every rate.
fn whole_rate(text: &str) -> Option<u32> {
    let lacks_a_zero = |rate: u32| !rate.is_multiple_of(300) && rate.is_multiple_of(120);
    rate(text).map(|rate| if lacks_a_zero(rate) { rate * 10 } else { rate })
}

pub(super) fn parse(bytes: &[u8], declared: Declared) -> Result<Caller, String> {
    let (_, record) =
        record(bytes).map_err(|_| format!("the file is cut short: it has {} bytes, but needs 128", bytes.len()))?;
    record.check_layout()?;
    let text = |field| unpadded(&declared.charset.decode(field)).to_owned();
    let name = text(record.name);
    if name.is_empty() {
        return Err("the caller's name is blank, so nobody is logged on to this node".into());
    }
    let speed = text(record.connect_rate);
    Ok(Caller {
        identity: Identity::on_board(Some(record.user.into()), [name.as_str()]),
        misfit: declared.misfit(&name).map(|cause| format!("offset 84: {cause}")),
        // A board without a network leaves it blank.
        node: (!is_padding(record.node)).then_some(record.node.into()),
        time_left: record.time_left(),
        ansi: record.graphics == b'Y' || matches!(record.ansi, Some(1 | b'1')),
        attachment: match record.port {
            _ if speed.eq_ignore_ascii_case("local") => Attachment::Console,
            digit @ b'0'..=b'9' => Attachment::port(digit - b'0'),
            _ => Attachment::Unstated,
        },
        connect_rate: whole_rate(&speed),
        port_rate: whole_rate(&text(record.port_rate)),
        ..Caller::named(Format::PcBoard, name)
    })
}
