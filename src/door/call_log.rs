//! `calls/`: a file for each date, with a line of JSON for each call. A call only appends, so the log's size costs it nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Visitor;
use crate::config::{Config, GameDir};
use crate::store::unless_gone;
use crate::sys;
use crate::term::safe_text;

const FOLDER: &str = "calls";
const EXTENSION: &str = "jsonl";
/// About 10,000 calls.
const MOST_BYTES_A_DAY: u64 = 4 << 20;
const LONGEST_REASON: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LoggedCall {
    pub visitor: Visitor,
    pub seconds: u64,
    pub ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Left,
    #[strum(to_string = "hung up")]
    HungUp,
    #[strum(to_string = "time up")]
    TimeUp,
    Idle,
    /// They rang back on another node.
    Replaced,
    /// By a kick, a ban or the removal of their character.
    Kicked,
    /// They were not let in.
    Refused,
    Failed,
    /// Its process died. Its length is up to its last key.
    Killed,
}

impl LoggedCall {
    pub fn new(visitor: Visitor, length: Duration, ending: Ending, reason: Option<&str>) -> Self {
        let reason = reason.map(|reason| safe_text(reason).chars().take(LONGEST_REASON).collect());
        Self { visitor, seconds: length.as_secs(), ending, reason }
    }

    /// The first of a date also drops the dates that are too old.
    pub fn append(&self, dir: &GameDir, config: &Config) -> io::Result<()> {
        let date = self.visitor.since.date_naive();
        let folder = dir.file(FOLDER);
        let path = folder.join(format!("{date}.{EXTENSION}"));
        let size = fs::metadata(&path).map(|file| file.len()).ok();
        if size.is_some_and(|size| size >= MOST_BYTES_A_DAY) {
            return Err(io::Error::other(format!("that of {date} has reached its limit of 4 MiB")));
        }
        let open = || File::options().append(true).create(true).open(&path);
        if size.is_none() {
            fs::create_dir_all(&folder)?;
            if let Ok(opened) = File::open(&folder) {
                sys::give_to_owner_of_folder(&opened, &folder);
            }
            sys::give_to_owner_of_folder(&open()?, &path);
            Self::drop_old(dir, config, date)?;
        }
        append_line(&open()?, self)
    }

    pub fn drop_old(dir: &GameDir, config: &Config, today: NaiveDate) -> io::Result<()> {
        let mut old =
            files(dir).into_iter().filter(|(date, _)| (today - *date).num_days() >= config.call_log_days.into());
        old.try_for_each(|(_, path)| unless_gone(fs::remove_file(path)).map(drop))
    }

    /// Oldest first, and one date in memory at a time. A line that a full disk cut short is left out.
    pub fn all(dir: &GameDir) -> impl DoubleEndedIterator<Item = Self> + use<> {
        files(dir).into_iter().flat_map(|(_, path)| {
            let bytes = fs::read(path).unwrap_or_default();
            let lines = bytes.split(|&byte| byte == b'\n');
            let mut calls: Vec<Self> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
            calls.sort_by_key(|call| call.visitor.since.timestamp());
            calls
        })
    }
}

fn files(dir: &GameDir) -> Vec<(NaiveDate, PathBuf)> {
    let paths = fs::read_dir(dir.file(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let dated = |path: PathBuf| Some((path.file_stem()?.to_str()?.parse().ok()?, path));
    let mut files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION)).filter_map(dated).collect();
    files.sort();
    files
}

/// One write, so that nodes do not mix their lines. The line end comes first, in case the disk cut the last short.
pub(super) fn append_line(mut file: &File, record: &impl Serialize) -> io::Result<()> {
    file.write_all(&[b"\n".to_vec(), serde_json::to_vec(record)?].concat())
}
