//! DORINFOx.DEF: twelve lines, with the node in the file's name.

use super::fields::Shape::{Number, Rate};
use super::fields::out_of_step;
use super::{Attachment, Caller, Fields, Format};

pub(super) fn parse(file: &Fields, file_stem: &str) -> Result<Caller, String> {
    file.require(12)?;
    file.expect(&[(5..=5, Rate), (6..=6, Number)])?;
    let name = [Some(file.name(7)?), file.optional(8)].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let ansi = file.has_graphics(10)?;
    file.whole_part(11).ok_or_else(|| out_of_step(11, "the security level"))?;
    // Some boards add a thirteenth line, of -1 or 0.
    if file.number(13).is_some_and(|number| number > 1) {
        return Err(out_of_step(13, "-1, 0 or absent"));
    }
    if file.is(12, "-1") && file.text(13).is_empty() {
        return Err(out_of_step(12, "the minutes left"));
    }
    let port = file.com_port(4).map(|(port, _)| port).or_else(|| file.text(4).parse().ok());
    Ok(Caller {
        misfit: file.misfit(&[7, 8]),
        node: node(file_stem.get("DORINFO".len()..).unwrap_or_default()),
        time_left: file.minutes(12)?,
        ansi,
        attachment: port.map_or(Attachment::Unstated, Attachment::port),
        connect_rate: file.rate(5),
        caution: Some(
            "DORINFO has no record number, so it cannot tell apart callers whose names it writes alike; \
             prefer DOOR32.SYS or DOOR.SYS",
        ),
        ..Caller::named(Format::Dorinfo, name)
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
