//! DOOR32.SYS: eleven lines.

use super::{Attachment, Caller, Fields, Format, Identity};

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    file.require(11)?;
    // Its value is of no use: boards write 0 (local) beside a live socket, and 2 (telnet) beside none.
    file.required_number(1, "the kind of line")?;
    let alias = file.optional(7);
    let name = file.name(6).or_else(|error| alias.clone().ok_or(error))?;
    let from_wwiv = file.text(4).starts_with("WWIV");
    Ok(Caller {
        format: Format::Door32,
        identity: Identity::on_board(file.number(5), [name.as_str()].into_iter().chain(alias.as_deref())),
        name,
        alias,
        node: file.number(11),
        time_left: if from_wwiv { file.seconds(9)? } else { file.minutes(9)? },
        ansi: file.flag(10, "the emulation")?,
        attachment: file.text(2).parse().ok().filter(|fd| *fd >= 0).map_or(Attachment::Unstated, Attachment::Handle),
        connect_rate: file.rate(3),
        locked_rate: None,
    })
}
