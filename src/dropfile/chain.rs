//! CHAIN.TXT, WWIV's own format.

use super::fields::Shape::{Number, NumberOrFlag, Rate, Word};
use super::{Attachment, Caller, Fields, Format};

pub(super) fn parse(file: &Fields) -> Result<Caller, String> {
    file.require(21)?;
    let record = file.required_number(1, "the caller's record")?;
    file.expect(&[(5..=5, Number), (6..=6, Word), (9..=11, Number), (12..=15, NumberOrFlag)])?;
    let time_left = file.seconds(16)?;
    file.expect(&[(20..=20, Rate), (21..=21, Number)])?;
    Ok(Caller {
        time_left,
        ansi: file.is(14, "1"),
        columns: file.extent(9),
        rows: file.extent(10),
        attachment: match file.text(21).parse() {
            _ if file.is(15, "0") => Attachment::Console,
            Ok(port @ 1..) => Attachment::port(port),
            _ => Attachment::Unstated,
        },
        connect_rate: file.rate(20),
        // The line before it is the parity, such as 8N1.
        port_rate: file.rate(31).filter(|_| file.has_shape(30, Word) && file.has_shape(31, Number)),
        ..Caller::with_two_names(Format::Chain, file, Some(record), (3, 2))?
    })
}
