//! The file in which a board describes its caller.
//!
//! A drop file can hold a password, so errors name a line and never quote it.

mod bbsdev;
mod chain;
mod door32;
mod door_sys;
mod dorinfo;
mod fields;
mod identity;
mod pcboard;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, Utc};

use crate::config::{Charset, ComPort, Config, Declared, Forbidden, GameDir, Limit, any_case, read_bytes};
use fields::Fields;
pub use identity::{Character, Identity, Realm};

/// Files written this close together describe one call.
const SAME_CALL: Duration = Duration::from_secs(2);
const KNOWN_NAMES: &str = "DOOR32.SYS, DOOR.SYS, CHAIN.TXT, PCBOARD.SYS, BBSDEV.DRP or DORINFOx.DEF";
/// Longer than any call, and short enough to add to a clock.
pub const NO_LIMIT: Duration = Duration::from_mins(u32::MAX as u64);

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Format {
    #[strum(to_string = "DOOR32.SYS")]
    Door32,
    #[strum(to_string = "DOOR.SYS")]
    DoorSys,
    #[strum(to_string = "CHAIN.TXT")]
    Chain,
    #[strum(to_string = "PCBOARD.SYS")]
    PcBoard,
    #[strum(to_string = "BBSDEV.DRP")]
    BbsDev,
    #[strum(to_string = "DORINFO")]
    Dorinfo,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.file_name()?.to_str()?.to_ascii_uppercase().as_str() {
            "DOOR32.SYS" => Some(Self::Door32),
            "DOOR.SYS" => Some(Self::DoorSys),
            "CHAIN.TXT" => Some(Self::Chain),
            "PCBOARD.SYS" => Some(Self::PcBoard),
            "BBSDEV.DRP" => Some(Self::BbsDev),
            name if name.starts_with("DORINFO") && name.ends_with(".DEF") => Some(Self::Dorinfo),
            _ => (announced()? == path).then_some(Self::BbsDev),
        }
    }
}

/// The path that a board with BBSDEV.DRP gives in the environment.
pub fn announced() -> Option<PathBuf> {
    std::env::var_os("BBSDEV_DRP").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The drop file of a call whose command line names none.
pub fn usual_path(config: &Config, dir: &GameDir) -> Option<PathBuf> {
    config.door_file.as_ref().map(|path| dir.file(path)).or_else(announced)
}

/// Where the drop file says the caller is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Console,
    /// Boards often say these wrongly, so they are only clues.
    Com(ComPort),
    Handle(i32),
    /// A serial line, by its descriptor or, on some boards, its port's number.
    ComHandle(i32),
    Unstated,
    /// These are exact, and nothing else is tried.
    Stdio,
    Socket(i32),
    Serial(i32),
}

impl Attachment {
    fn port(number: u8) -> Self {
        ComPort::new(number).map_or(Self::Console, Self::Com)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caller {
    pub format: Format,
    pub identity: Identity,
    /// May be a real name: for the sysop's eyes only. Like the alias it is as the board wrote it, codes and all.
    pub name: String,
    pub alias: Option<String>,
    pub node: Option<u32>,
    /// The board's figure; zero if that is negative.
    pub time_left: Duration,
    pub ansi: bool,
    pub columns: Option<u16>,
    pub rows: Option<u16>,
    /// The terminal's.
    pub charset: Option<Charset>,
    pub attachment: Attachment,
    /// Bits a second between the modems.
    pub connect_rate: Option<u32>,
    /// Bits a second between the computer and its modem.
    pub port_rate: Option<u32>,
    /// Where a name does not fit the character set, and what to do about it.
    pub misfit: Option<String>,
    /// What a sysop should know about this kind of file.
    pub caution: Option<&'static str>,
}

/// Names the file, the line and the cause. A program exits with code 2 on it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct DropFileError {
    path: PathBuf,
    cause: String,
}

impl Caller {
    /// Reads a drop file, or the freshest one in a node's directory.
    pub fn read(path: &Path, config: &Config, now: DateTime<Utc>) -> Result<Self, DropFileError> {
        let mut path = any_case(path);
        if path.is_dir() {
            path = freshest(&path).map_err(|cause| DropFileError { path, cause })?;
        }
        // As bytes, because one format is binary.
        let caller = read_bytes(&path, Limit::Small)
            .map_err(|error| Forbidden::explain(&path, &error).map_or(error, std::io::Error::other))
            .map_err(|error| format!("cannot read the drop file: {error}"))
            .and_then(|bytes| parse_with_misreadings(&path, &bytes, config, now));
        match caller {
            Ok(caller) => Ok(Self { misfit: caller.misfit.map(|why| format!("{} {why}", path.display())), ..caller }),
            Err(cause) => Err(DropFileError { path, cause }),
        }
    }

    pub fn minutes_left(&self) -> u64 {
        self.time_left.as_secs() / 60
    }

    /// A caller of whom nothing else is known.
    fn named(format: Format, name: String) -> Self {
        Self {
            format,
            identity: Identity::on_board(None, [name.as_str()]),
            name,
            alias: None,
            node: None,
            time_left: Duration::ZERO,
            ansi: false,
            columns: None,
            rows: None,
            charset: None,
            attachment: Attachment::Unstated,
            connect_rate: None,
            port_rate: None,
            misfit: None,
            caution: None,
        }
    }

    /// From the lines of the real name and the alias, either of which may be blank.
    fn with_two_names(
        format: Format,
        file: &Fields,
        record: Option<u32>,
        (name_line, alias_line): (usize, usize),
    ) -> Result<Self, String> {
        let alias = file.optional(alias_line);
        let name = file.name(name_line).or_else(|error| alias.clone().ok_or(error))?;
        let names = [file.optional(name_line), alias.clone()];
        let identity = Identity::on_board(record, names.iter().flatten().map(String::as_str));
        Ok(Self { identity, alias, misfit: file.misfit(&[name_line, alias_line]), ..Self::named(format, name) })
    }
}

fn parse_with_misreadings(path: &Path, bytes: &[u8], config: &Config, now: DateTime<Utc>) -> Result<Caller, String> {
    let declared = config.for_drop_files();
    let caller = parse(path, bytes, declared, now)?;
    if bytes.is_ascii() {
        return Ok(caller);
    }
    // What a board reads by until DROPCHARSET is set, or is likely to have set it to first.
    let others = config.charset.into_iter().chain([Charset::CP437, Charset::Utf8]);
    let misreadings = others
        .filter(|&charset| charset != declared.charset)
        .filter_map(|charset| Some(parse(path, bytes, Declared { charset, ..declared }, now).ok()?.identity))
        .filter(|other| *other != caller.identity)
        .collect();
    Ok(Caller { identity: caller.identity.with_misreadings(misreadings), ..caller })
}

fn parse(path: &Path, bytes: &[u8], declared: Declared, now: DateTime<Utc>) -> Result<Caller, String> {
    let fields = || Fields::new(bytes, declared);
    match Format::of(path).ok_or_else(|| format!("a drop file's name must be {KNOWN_NAMES}"))? {
        Format::Door32 => door32::parse(&fields()),
        Format::DoorSys => door_sys::parse(&fields()),
        Format::Chain => chain::parse(&fields()),
        Format::PcBoard => pcboard::parse(bytes, declared),
        Format::BbsDev => bbsdev::parse(bytes, now),
        Format::Dorinfo => dorinfo::parse(&fields(), &path.file_stem().unwrap_or_default().to_string_lossy()),
    }
}

/// Boards leave earlier callers' files behind, so age counts before format.
fn freshest(dir: &Path) -> Result<PathBuf, String> {
    let entries = fs::read_dir(dir).map_err(|error| format!("cannot list the directory: {error}"))?;
    let found: Vec<_> = entries
        .filter_map(|entry| {
            let path = entry.ok()?.path();
            Some((Format::of(&path)?, fs::metadata(&path).ok()?.modified().ok()?, path))
        })
        .collect();
    let newest = found.iter().map(|(_, written, _)| *written).max();
    found
        .into_iter()
        .filter_map(|(format, written, path)| Some((format, newest?.duration_since(written).ok()?, path)))
        .filter(|(_, age, _)| *age <= SAME_CALL)
        .min()
        .map(|(_, _, path)| path)
        .ok_or_else(|| format!("the directory holds no {KNOWN_NAMES}"))
}
