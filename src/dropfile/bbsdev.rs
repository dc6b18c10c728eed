//! BBSDEV.DRP 1.x: nineteen lines of UTF-8. The rules are those of its implementers, and strict, as theirs are.

use chrono::{DateTime, Utc};

use super::{Attachment, Caller, Format, Identity, NO_LIMIT};

const LINES: usize = 19;
const MAY_BE_EMPTY: [usize; 3] = [3, 10, 11];

struct Lines<'a>(Vec<&'a str>);

impl<'a> Lines<'a> {
    fn split(bytes: &'a [u8]) -> Result<Self, String> {
        let line_at = |offset: usize| bytes[..offset].split(|&byte| byte == b'\n').count();
        let text = str::from_utf8(bytes)
            .map_err(|error| format!("line {} is not UTF-8, as this format must be", line_at(error.valid_up_to())))?;
        if text.starts_with('\u{feff}') {
            return Err("line 1 starts with a byte-order mark, which this format forbids".into());
        }
        // A later minor version may add lines.
        let lines: Vec<_> = text.lines().take(LINES).collect();
        for (line, number) in lines.iter().zip(1..) {
            if line.contains('\r') {
                return Err(format!("line {number} has a CR with no LF after it, which this format forbids"));
            } else if line.trim().is_empty() && !MAY_BE_EMPTY.contains(&number) {
                return Err(format!("line {number} is empty, which only lines 3, 10 and 11 may be"));
            }
        }
        if lines.len() < LINES {
            return Err(format!("the file is cut short: it has {} lines, but needs {LINES}", lines.len()));
        }
        Ok(Self(lines))
    }

    fn text(&self, line: usize) -> &'a str {
        self.0[line - 1].trim()
    }

    fn read<T>(&self, line: usize, wanted: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, String> {
        read(self.text(line)).ok_or_else(|| format!("line {line} must be {wanted}"))
    }

    fn flag(&self, line: usize) -> Result<bool, String> {
        self.read(line, "Y or N", |text| ["Y", "N"].contains(&text).then_some(text == "Y"))
    }

    fn extent(&self, line: usize) -> Result<u16, String> {
        self.read(line, "a number from 1 to 65535", |text| text.parse().ok().filter(|&extent| extent > 0))
    }

    fn attachment(&self) -> Result<Attachment, String> {
        let handle = || self.read(3, "a descriptor's number", |text| text.parse().ok().filter(|&handle| handle >= 0));
        let alone =
            |attachment| self.read(3, "empty for this kind of line", |text| text.is_empty().then_some(attachment));
        match self.text(2) {
            "local" => alone(Attachment::Console),
            "stdio" => alone(Attachment::Stdio),
            "socket" => handle().map(Attachment::Socket),
            "serial" => handle().map(Attachment::Serial),
            _ => Err("line 2 must be local, stdio, socket or serial: no other kind of line can be used here".into()),
        }
    }
}

pub(super) fn parse(bytes: &[u8], now: DateTime<Utc>) -> Result<Caller, String> {
    let file = Lines::split(bytes)?;
    file.read(1, "a version that this release knows: 1.0 or a later 1.x", |text| {
        text.strip_prefix("1.")?.parse::<u32>().ok()
    })?;
    let attachment = file.attachment()?;
    let columns = file.extent(6)?;
    let rows = file.extent(7)?;
    let ansi = file.flag(8)?;
    file.flag(9)?;
    let time_left = file.read(11, "empty, or a time such as 2027-01-05T20:00:00Z", |text| match text {
        "" => Some(NO_LIMIT),
        _ => Some((DateTime::parse_from_rfc3339(text).ok()?.to_utc() - now).to_std().unwrap_or_default()),
    })?;
    let charset =
        file.read(12, "IBM437, UTF-8 or another character set that CHARSET takes", |text| text.parse().ok())?;
    // The level gives no powers: only the console has those.
    file.read(17, "sysop, cosysop or a number", |text| {
        (["sysop", "cosysop"].contains(&text) || text.parse::<u64>().is_ok()).then_some(())
    })?;
    let node = file.read(18, "the node's number", |text| text.parse().ok())?;
    file.flag(19)?;
    let alias = file.text(4);
    Ok(Caller {
        identity: Identity::keyed(alias, file.text(5)),
        alias: Some(alias.into()),
        node: Some(node),
        time_left: time_left.min(NO_LIMIT),
        ansi,
        columns: Some(columns),
        rows: Some(rows),
        charset: Some(charset),
        attachment,
        ..Caller::named(Format::BbsDev, alias.into())
    })
}
