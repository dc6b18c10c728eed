//! CHAIN.TXT, WWIV's own format.

use super::{Attachment, Caller, Fields, Format, Identity};

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    file.require(21)?;
    let alias = file.optional(2);
    let name = file.name(3).or_else(|error| alias.clone().ok_or(error))?;
    let record = file.required_number(1, "the caller's record")?;
    Ok(Caller {
        format: Format::Chain,
        identity: Identity::on_board(Some(record), [name.as_str()].into_iter().chain(alias.as_deref())),
        name,
        alias,
        node: None,
        time_left: file.seconds(16)?,
        ansi: file.is(14, "1"),
        attachment: match file.text(21).parse() {
            _ if file.is(15, "0") => Attachment::Console,
            Ok(port @ 1..) => Attachment::port(port),
            _ => Attachment::Unstated,
        },
        connect_rate: file.rate(20),
        locked_rate: file.rate(31),
    })
}
