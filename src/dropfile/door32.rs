//! DOOR32.SYS: eleven lines.

use super::fields::Shape::{Number, Rate};
use super::fields::out_of_step;
use super::{Attachment, Caller, Fields, Format};

const SERIAL: u32 = 1;

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    file.require(11)?;
    let kind = file.required_number(1, "the kind of line")?;
    file.expect(&[(2..=2, Number), (3..=3, Rate), (5..=5, Number), (8..=8, Number)])?;
    let time_left = if is_from_wwiv(file) { file.seconds(9)? } else { file.minutes(9)? };
    let ansi = file.has_graphics(10)?;
    file.whole_part(11).ok_or_else(|| out_of_step(11, "the node's number"))?;
    Ok(Caller {
        node: file.number(11),
        time_left,
        ansi,
        // The other kinds say nothing: boards write 0 (local) beside a live socket, and 2 (telnet) beside none.
        attachment: match file.text(2).parse() {
            Ok(handle @ 0..) if kind == SERIAL => Attachment::ComHandle(handle),
            Ok(handle @ 0..) => Attachment::Handle(handle),
            _ => Attachment::Unstated,
        },
        connect_rate: file.rate(3),
        ..Caller::with_two_names(Format::Door32, file, file.number(5), (6, 7))?
    })
}

/// WWIV writes its name and version, and nothing else. ENiGMA writes the board's name there, which may be anything.
fn is_from_wwiv(file: &Fields) -> bool {
    let is_from_enigma = file.is(1, "2") && file.is(2, "-1");
    let version = file.text(4).strip_prefix("WWIV ").map(|version| version.trim_start_matches('v'));
    let numbers = version.filter(|version| !version.contains(' ')).and_then(|version| version.split_once('.'));
    let is_version =
        |(major, rest): (&str, &str)| major.parse::<u8>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit());
    numbers.is_some_and(is_version) && !is_from_enigma
}
