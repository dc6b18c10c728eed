//! The file in which a board describes its caller.
//!
//! A drop file can hold a password, so errors name a line and never quote it.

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

use crate::config::{Charset, ComPort, Forbidden, Limit, any_case, read_bytes};
use fields::Fields;
pub use identity::{Identity, Realm};

/// Files written this close together describe one call.
const SAME_CALL: Duration = Duration::from_secs(2);
const KNOWN_NAMES: &str = "DOOR32.SYS, DOOR.SYS, CHAIN.TXT, PCBOARD.SYS or DORINFOx.DEF";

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
            name => (name.starts_with("DORINFO") && name.ends_with(".DEF")).then_some(Self::Dorinfo),
        }
    }
}

/// Where the drop file says the caller is. Boards often say it wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Console,
    Com(ComPort),
    Handle(i32),
    Unstated,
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
    /// May be a real name: for the sysop's eyes only.
    pub name: String,
    pub alias: Option<String>,
    pub node: Option<u32>,
    /// The board's figure; zero if that is negative.
    pub time_left: Duration,
    pub ansi: bool,
    pub attachment: Attachment,
    /// Bits a second between the modems.
    pub connect_rate: Option<u32>,
    /// Bits a second between the computer and its modem.
    pub locked_rate: Option<u32>,
}

/// Names the file, the line and the cause. A program exits with code 2 on it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct DropFileError {
    path: PathBuf,
    cause: String,
}

impl Caller {
    /// Reads a drop file, or the freshest one in a node's directory. Names are in the board's character set.
    pub fn read(path: &Path, charset: Option<Charset>) -> Result<Self, DropFileError> {
        let mut path = any_case(path);
        if path.is_dir() {
            path = freshest(&path).map_err(|cause| DropFileError { path, cause })?;
        }
        // As bytes, because one format is binary.
        read_bytes(&path, Limit::Small)
            .map_err(|error| Forbidden::explain(&path, &error).map_or(error, std::io::Error::other))
            .map_err(|error| format!("cannot read the drop file: {error}"))
            .and_then(|bytes| parse(&path, &bytes, charset.unwrap_or(Charset::Cp437)))
            .map_err(|cause| DropFileError { path, cause })
    }

    pub fn minutes_left(&self) -> u64 {
        self.time_left.as_secs() / 60
    }

    /// What a sysop should know about this kind of file.
    pub fn warning(&self) -> Option<&'static str> {
        (self.format == Format::Dorinfo).then_some(
            "DORINFO has no record number, so it cannot tell apart callers whose names it writes alike; \
             prefer DOOR32.SYS or DOOR.SYS",
        )
    }
}

fn parse(path: &Path, bytes: &[u8], charset: Charset) -> Result<Caller, String> {
    let fields = || Fields::new(bytes, charset);
    match Format::of(path).ok_or_else(|| format!("a drop file's name must be {KNOWN_NAMES}"))? {
        Format::Door32 => door32::parse(&fields()),
        Format::DoorSys => door_sys::parse(&fields()),
        Format::Chain => chain::parse(&fields()),
        Format::PcBoard => pcboard::parse(bytes, charset),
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
