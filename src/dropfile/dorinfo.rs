//! DORINFOx.DEF: twelve lines, with the node in the file's name.

use super::{Attachment, Caller, Fields, Format, Identity};

pub(super) fn parse(file: &Fields, file_stem: &str) -> Result<Caller, String> {
    file.require(12)?;
    let name = [Some(file.name(7)?), file.optional(8)].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let port = file.com_port(4).map(|(port, _)| port).or_else(|| file.text(4).parse().ok());
    Ok(Caller {
        format: Format::Dorinfo,
        identity: Identity::on_board(None, [name.as_str()]),
        name,
        alias: None,
        node: node(file_stem.get("DORINFO".len()..).unwrap_or_default()),
        time_left: file.minutes(12)?,
        ansi: file.flag(10, "the graphics mode")?,
        attachment: port.map_or(Attachment::Unstated, Attachment::port),
        connect_rate: file.rate(5),
        locked_rate: None,
    })
}

/// Past node 9, Synchronet counts A, B, … and ENiGMA counts 0, a, b, ….
fn node(mark: &str) -> Option<u32> {
    match mark.as_bytes() {
        b"0" => Some(10),
        [letter @ b'A'..=b'Z'] => Some(u32::from(letter - b'A') + 10),
        [letter @ b'a'..=b'z'] => Some(u32::from(letter - b'a') + 11),
        _ => mark.parse().ok(),
    }
}
