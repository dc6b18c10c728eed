//! DOOR.SYS: 52 lines, the same cut to 31, or DoorWay's five.

use std::time::Duration;

use super::fields::Shape::{Flag, Number, NumberOrFlag, Rate, Word};
use super::fields::out_of_step;
use super::{Attachment, Caller, Fields, Format, Identity};

const SHORT_FORM: usize = 31;
const FULL_FORM: usize = 52;

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    let Some((port, suffix)) = file.com_port(1).filter(|_| file.count() > 6 || file.text(1).contains(':')) else {
        return doorway(file);
    };
    file.require(SHORT_FORM)?;
    check_layout(file)?;
    let name = file.name(10)?;
    // Boards disagree about the tail, and a caller can do without it.
    let tail_is_in_step = !file.is_yes_or_no(37) && file.expect(&[(38..=40, Flag)]).is_ok();
    let has_tail = file.count() >= FULL_FORM && tail_is_in_step;
    let alias = file.optional(36).filter(|_| has_tail);
    // Line 39 says that a caller without graphics has ANSI. WWIV, which writes no colon, means the opposite by it.
    let has_ansi_unused = has_tail && file.is(39, "Y") && file.text(1).contains(':');
    let suffix = suffix.to_ascii_uppercase();
    Ok(Caller {
        // On Synchronet, line 36 is a chat handle that callers choose freely.
        identity: Identity::on_board(file.number(26), [name.as_str()]).with_handle(alias.as_deref()),
        misfit: file.misfit(if has_tail { &[10, 36] } else { &[10] }),
        alias,
        node: file.number(4),
        time_left: time_left(file)?,
        ansi: file.is(20, "GR") || file.is(20, "RIP") || has_ansi_unused,
        rows: file.extent(21),
        attachment: match suffix.strip_prefix("SOCKET").and_then(|handle| handle.parse().ok()) {
            Some(handle) => Attachment::Handle(handle),
            None if suffix == "STDIO" => Attachment::Unstated,
            None => Attachment::port(port),
        },
        connect_rate: file.rate(2),
        // N says that the port is not locked, and Y that it is, at a rate that the file does not give.
        port_rate: file.rate(if file.is(5, "N") { 2 } else { 5 }).filter(|rate| *rate >= 300),
        caution: (!has_tail && file.optional(36).is_some())
            .then_some("the lines after 31 are too few or out of step, so line 36 is not taken for the caller's alias"),
        ..Caller::named(Format::DoorSys, name)
    })
}

fn check_layout(file: &Fields) -> Result<(), String> {
    file.expect(&[
        (2..=2, Rate),
        (4..=4, Number),
        (5..=5, NumberOrFlag),
        (6..=9, Flag),
        (15..=16, Number),
        (18..=18, Number),
    ])?;
    file.minutes(19)?;
    file.expect(&[(20..=20, Word), (21..=21, Number), (22..=22, Flag), (26..=26, Number)])?;
    // Some boards leave the lines round the record number blank, so that only its own place can show a shift.
    if file.text(26).is_empty() && file.number(27).is_some() {
        return Err(out_of_step(26, "the caller's record"));
    }
    Ok(())
}

/// Some boards write a fixed figure on one of the two lines, so the lesser is the true one.
fn time_left(file: &Fields) -> Result<Duration, String> {
    const SIXTEEN_BITS: i64 = 1 << 16;
    let by_minutes = file.minutes(19)?;
    let Some(seconds) = file.whole_part(18) else { return Ok(by_minutes) };
    let expected = by_minutes.as_secs().cast_signed();
    let is_capped = seconds == i64::from(i16::MAX) || seconds == i64::from(u16::MAX);
    let has_wrapped = seconds.wrapping_sub(expected).rem_euclid(SIXTEEN_BITS) < 60;
    let is_too_narrow = seconds < expected && (is_capped || has_wrapped);
    if is_too_narrow || seconds >= expected + 60 { Ok(by_minutes) } else { file.seconds(18) }
}

fn doorway(file: &Fields) -> Result<Caller, String> {
    if file.count() >= SHORT_FORM && !file.text(7).is_empty() {
        return Err("line 1 must be the port, such as COM1:".into());
    }
    file.require(5)?;
    let name = file.name(1)?;
    let port = file.text(2).parse().map_err(|_| "line 1 is not COMn:, and line 2 is not DoorWay's port number")?;
    file.expect(&[(3..=3, Rate), (5..=5, Word)])?;
    Ok(Caller {
        misfit: file.misfit(&[1]),
        time_left: file.minutes(4)?,
        ansi: file.is(5, "G"),
        attachment: Attachment::port(port),
        connect_rate: file.rate(3),
        ..Caller::named(Format::DoorSys, name)
    })
}
