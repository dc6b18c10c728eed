//! DOOR.SYS: 52 lines, the same cut to 31, or DoorWay's five.

use super::{Attachment, Caller, Fields, Format, Identity};

const SHORT_FORM: usize = 31;
const FULL_FORM: usize = 52;

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    let Some((port, suffix)) = file.com_port(1).filter(|_| file.count() > 6 || file.text(1).contains(':')) else {
        return doorway(file);
    };
    file.require(SHORT_FORM)?;
    let full = file.count() >= FULL_FORM;
    let name = file.name(10)?;
    let minutes = file.minutes(19)?;
    // The seconds are finer, but some boards cap them.
    let seconds = file.seconds(18).ok().filter(|seconds| seconds.as_secs() / 60 == minutes.as_secs() / 60);
    let suffix = suffix.to_ascii_uppercase();
    Ok(Caller {
        format: Format::DoorSys,
        // Line 36 is left out: on Synchronet it is a chat handle that callers choose freely.
        identity: Identity::on_board(file.number(26), [name.as_str()]),
        name,
        alias: file.optional(36).filter(|_| full),
        node: file.number(4),
        time_left: seconds.unwrap_or(minutes),
        ansi: file.is(20, "GR") || file.is(20, "RIP") || (full && file.is(39, "Y")),
        attachment: match suffix.strip_prefix("SOCKET").and_then(|handle| handle.parse().ok()) {
            Some(handle) => Attachment::Handle(handle),
            None if suffix == "STDIO" => Attachment::Unstated,
            None => Attachment::port(port),
        },
        connect_rate: file.rate(2),
        locked_rate: file.rate(5).filter(|rate| *rate >= 300),
    })
}

fn doorway(file: &Fields) -> Result<Caller, String> {
    if file.count() >= SHORT_FORM {
        return Err("line 1 must be the port, such as COM1:".into());
    }
    file.require(5)?;
    let name = file.name(1)?;
    let port = file.text(2).parse().map_err(|_| "line 1 is not COMn:, and line 2 is not DoorWay's port number")?;
    Ok(Caller {
        format: Format::DoorSys,
        identity: Identity::on_board(None, [name.as_str()]),
        name,
        alias: None,
        node: None,
        time_left: file.minutes(4)?,
        ansi: file.is(5, "G"),
        attachment: Attachment::port(port),
        connect_rate: file.rate(3),
        locked_rate: None,
    })
}
