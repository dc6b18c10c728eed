//! Reads real boards' drop files, found under `$WA_REFERENCE_DATA/dropfiles`.
//!
//! `expected.json` gives no record number, port, handle or rate, so those are read again here, without the parsers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Attachment, Caller, Format};
use crate::config::{ComPort, Config};
use crate::reference::{self, Results};

#[derive(Deserialize)]
struct Expected {
    files: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    path: PathBuf,
    valid: Option<bool>,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

#[test]
#[ignore = "needs WA_REFERENCE_DATA"]
fn reference_dropfiles() -> Result<()> {
    let folder = reference::folder("dropfiles");
    let index = folder.join("expected.json");
    let expected: Expected = serde_json::from_slice(&fs::read(&index).with_context(|| index.display().to_string())?)?;
    let cases = expected.files.iter().map(|case| (case.path.display(), check(&folder.join(&case.path), case)));
    let results = Results::of(cases);
    println!("{results}");
    ensure!(results.is_success(), "a drop file was misread, or there is none");
    Ok(())
}

fn check(path: &Path, case: &Case) -> Result<()> {
    // Read first, so that a missing file does not pass as a refused one.
    let bytes = fs::read(path)?;
    let caller = Caller::read(path, &Config::default(), chrono::Utc::now());
    if case.valid == Some(false) {
        ensure!(caller.is_err(), "it should have been refused");
        return Ok(());
    }
    let caller = caller?;
    for (key, wanted) in &case.fields {
        check_field(&caller, key, wanted)?;
    }
    let Some(written) = Written::in_file(caller.format, &bytes) else { return Ok(()) };
    ensure!(caller.identity.record() == written.record, "the record number should be {:?}", written.record);
    ensure!(caller.attachment == written.attachment, "{:?} should be {:?}", caller.attachment, written.attachment);
    ensure!(caller.connect_rate == written.connect_rate, "the connect rate should be {:?}", written.connect_rate);
    ensure!(caller.port_rate == written.port_rate, "the port's rate should be {:?}", written.port_rate);
    Ok(())
}

fn check_field(caller: &Caller, key: &str, wanted: &Value) -> Result<()> {
    let within_a_minute = |minutes: u64| minutes.abs_diff(caller.minutes_left()) <= 1;
    let read = match key {
        "note" | "source" => return Ok(()),
        "minutes_left" if wanted.as_u64().is_some_and(within_a_minute) => return Ok(()),
        "minutes_left" => json!(caller.minutes_left()),
        "format" => json!(caller.format.to_string()),
        "name" => json!(caller.name),
        "alias" => json!(caller.alias),
        "node" => json!(caller.node),
        "columns" => json!(caller.columns),
        "rows" => json!(caller.rows),
        "ansi" => json!(caller.ansi),
        _ => bail!("this test cannot compare the field {key:?}"),
    };
    ensure!(read == *wanted, "{key} is {read}, but should be {wanted}");
    Ok(())
}

/// What stands at the places that each format's description gives.
struct Written {
    record: Option<u32>,
    attachment: Attachment,
    connect_rate: Option<u32>,
    port_rate: Option<u32>,
}

impl Written {
    /// BBSDEV.DRP has no record number or rate.
    fn in_file(format: Format, bytes: &[u8]) -> Option<Written> {
        let text = String::from_utf8_lossy(bytes).to_ascii_uppercase().replace("\r\n", "\n");
        let line = |number: usize| text.split(['\r', '\n']).nth(number - 1).unwrap_or_default().trim();
        let span = |start: usize, length: usize| String::from_utf8_lossy(&bytes[start..start + length]);
        // Five digits are too few for some rates.
        let short_rate = |start| rate(&span(start, 5)).map(|rate| if rate % 300 == 0 { rate } else { rate * 10 });
        Some(match format {
            Format::BbsDev => return None,
            Format::Door32 => Written {
                record: line(5).parse().ok(),
                attachment: match handle(line(2)) {
                    Attachment::Handle(..0) => Attachment::Unstated,
                    Attachment::Handle(number) if line(1) == "1" => Attachment::ComHandle(number),
                    other => other,
                },
                connect_rate: rate(line(3)),
                port_rate: None,
            },
            Format::DoorSys if line(6).is_empty() => {
                Written { record: None, attachment: port(line(2)), connect_rate: rate(line(3)), port_rate: None }
            }
            Format::DoorSys => Written {
                record: line(26).parse().ok(),
                attachment: match line(1).split_once("SOCKET") {
                    Some((_, number)) => handle(number),
                    None if line(1).ends_with("STDIO") => Attachment::Unstated,
                    None => port(line(1)),
                },
                connect_rate: rate(line(2)),
                // Some boards write a flag here.
                port_rate: rate(line(if line(5) == "N" { 2 } else { 5 })).filter(|&rate| rate >= 300),
            },
            Format::Chain => Written {
                record: line(1).parse().ok(),
                attachment: match (line(15), line(21)) {
                    ("0", _) => Attachment::Console,
                    (_, "0") => Attachment::Unstated,
                    (_, number) => port(number),
                },
                connect_rate: rate(line(20)),
                port_rate: rate(line(31)),
            },
            Format::Dorinfo => {
                Written { record: None, attachment: port(line(4)), connect_rate: rate(line(5)), port_rate: None }
            }
            Format::PcBoard => Written {
                record: Some(u16::from_le_bytes([bytes[23], bytes[24]]).into()),
                attachment: match span(18, 5).eq_ignore_ascii_case("local") {
                    true => Attachment::Console,
                    false => port(&span(125, 1)),
                },
                connect_rate: short_rate(18),
                port_rate: short_rate(13),
            },
        })
    }
}

fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn rate(text: &str) -> Option<u32> {
    leading_number(text).filter(|&rate| rate > 0)
}

fn handle(text: &str) -> Attachment {
    text.parse().map_or(Attachment::Unstated, Attachment::Handle)
}

fn port(text: &str) -> Attachment {
    match leading_number(text.trim_start_matches("COM")) {
        Some(number) => ComPort::new(number).map_or(Attachment::Console, Attachment::Com),
        None => Attachment::Unstated,
    }
}
