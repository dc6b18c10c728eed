//! Who is on: each call keeps a locked file in `locks/calls` that describes it. The file's date is that of its last key.
//!
//! A change is a further line, because Windows would not let a new file take the place of one that is open.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};

use super::call_log::append_line;
use super::call_log::{Ending, LoggedCall};
use super::{Arrival, Clock};
use crate::config::{Config, GameDir};
use crate::dropfile::Identity;
use crate::sys;
use crate::term::safe_text;

/// What wa-server's lobby goes by, in place of a door's name.
pub const LOBBY: &str = "lobby";
const NOTE_KEYS_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallId(u64);

/// One call. Its text is safe to show, and only `caller` may hold a real name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visitor {
    #[serde(skip)]
    pub id: CallId,
    /// As wa-util calls it.
    pub door: String,
    pub caller: Identity,
    pub alias: Option<String>,
    /// Once the door knows it.
    pub character: Option<(String, Arrival)>,
    pub board: String,
    pub node: Option<u32>,
    pub since: DateTime<Local>,
}

/// A call as another process finds it.
pub struct Online {
    pub visitor: Visitor,
    pub time_on: Duration,
    pub time_idle: Duration,
}

/// A visitor's place on the list, until this is dropped or its process dies.
pub struct Presence {
    path: PathBuf,
    file: File,
    began: SystemTime,
    key_noted: Option<Instant>,
}

#[derive(Serialize, Deserialize)]
struct Card {
    visitor: Visitor,
    /// By the machine's clock, which WA_NOW does not move.
    began: SystemTime,
}

fn folder(dir: &GameDir) -> PathBuf {
    dir.path().join("locks").join("calls")
}

impl CallId {
    fn file(self, dir: &GameDir) -> PathBuf {
        folder(dir).join(self.0.to_string())
    }

    pub fn is_on(self, dir: &GameDir) -> bool {
        sys::is_locked_readably(&self.file(dir))
    }

    /// For a call that does not answer its bell, because it is stopped or its caller has stopped reading.
    pub fn hang_up(self, dir: &GameDir) -> io::Result<()> {
        sys::visible_holder(&self.file(dir))?.map_or(Ok(()), sys::Process::tell_to_end)
    }
}

impl Visitor {
    pub fn new(
        door: &str,
        caller: Identity,
        alias: Option<String>,
        node: Option<u32>,
        config: &Config,
        clock: Clock,
    ) -> Self {
        Self {
            id: CallId(rand::random()),
            door: door.into(),
            board: safe_text(&caller.realm().board_name(&config.bbs_name)),
            caller,
            alias,
            character: None,
            node,
            since: clock.moment(),
        }
    }

    pub fn name(&self) -> &str {
        self.character.as_ref().map(|(name, _)| name).or(self.alias.as_ref()).map_or("(no alias)", String::as_str)
    }

    /// A call that was refused for its drop file has no caller.
    pub fn is_known(&self) -> bool {
        self.caller != Identity::default()
    }

    /// Its file takes its name only once it is locked, or a reader would clear it away.
    pub fn arrive(&self, dir: &GameDir, began: SystemTime) -> io::Result<Presence> {
        let path = self.id.file(dir);
        let draft = path.with_extension("part");
        // A visible lock names the process to whoever must end the call. The lobby's is the whole server.
        let create = || match self.door.as_str() {
            LOBBY => File::create(&draft),
            _ => sys::try_lock_visibly(&draft)?.ok_or_else(|| io::ErrorKind::AlreadyExists.into()),
        };
        let file = create().or_else(|_| fs::create_dir_all(folder(dir)).and_then(|()| create()))?;
        let written = sys::lock_readably(&file).and_then(|()| self.write_card(&file, began));
        written.and_then(|()| sys::rename_over(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(Presence { path, file, began, key_noted: None })
    }

    fn write_card(&self, file: &File, began: SystemTime) -> io::Result<()> {
        append_line(file, &Card { visitor: self.clone(), began })
    }
}

impl Online {
    /// The longest on first. It moves what killed calls have left to the call log.
    pub fn all(dir: &GameDir, config: &Config) -> Vec<Self> {
        let read = |path: PathBuf| {
            let id = CallId(path.file_name()?.to_str()?.parse().ok()?);
            let file = File::open(&path).ok()?;
            let last_key = file.metadata().ok()?.modified().ok()?;
            let lines = BufReader::new(&file).split(b'\n').map_while(Result::ok);
            let card = lines.filter_map(|line| serde_json::from_slice::<Card>(&line).ok()).last();
            if !sys::is_locked_readably(&path) {
                sys::remove_while_open(&path).ok()?;
                let Card { visitor, began } = card.filter(|card| card.visitor.door != LOBBY)?;
                let length = last_key.duration_since(began).unwrap_or_default();
                return LoggedCall::new(visitor, length, Ending::Killed, None).append(dir, config).ok().and(None);
            }
            let Card { visitor, began } = card?;
            let [time_on, time_idle] = [began, last_key].map(|time| time.elapsed().unwrap_or_default());
            Some(Self { visitor: Visitor { id, ..visitor }, time_on, time_idle: time_idle.min(time_on) })
        };
        let paths = fs::read_dir(folder(dir)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut all: Vec<Self> = paths.filter_map(read).collect();
        all.sort_by_key(|online| std::cmp::Reverse(online.time_on));
        all
    }
}

impl Presence {
    pub fn update(&mut self, visitor: &Visitor) -> io::Result<()> {
        let last_key = self.file.metadata()?.modified()?;
        visitor.write_card(&self.file, self.began)?;
        self.file.set_modified(last_key)
    }

    pub fn key_pressed(&mut self, now: Instant) {
        if self.key_noted.is_none_or(|noted| now >= noted + NOTE_KEYS_EVERY) {
            self.key_noted = Some(now);
            // Without it the caller only seems idle.
            let _ = self.file.set_modified(SystemTime::now());
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let _ = sys::remove_while_open(&self.path);
    }
}
