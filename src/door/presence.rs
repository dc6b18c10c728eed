//! Who is on: each call keeps a locked file in `locks/calls` that describes it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use chrono::{DateTime, Local};
use fs2::FileExt;
use serde::{Deserialize, Serialize};

use crate::config::GameDir;

/// One call, as other callers may see it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visitor {
    /// As wa-util calls it.
    pub door: String,
    pub name: String,
    pub board: String,
    pub node: Option<u32>,
    pub since: DateTime<Local>,
}

/// A visitor's place on the list, until this is dropped or its process dies.
pub struct Presence {
    path: PathBuf,
    _lock: File,
}

fn folder(dir: &GameDir) -> PathBuf {
    dir.path().join("locks").join("calls")
}

impl Visitor {
    pub fn arrive(&self, dir: &GameDir) -> io::Result<Presence> {
        let path = folder(dir).join(format!("{:016x}", rand::random::<u64>()));
        // It takes its name only once it is locked, or a reader would clear it away.
        let draft = path.with_extension("part");
        let mut file =
            File::create(&draft).or_else(|_| fs::create_dir_all(folder(dir)).and_then(|()| File::create(&draft)))?;
        let written = file.lock_exclusive().and_then(|()| file.write_all(&serde_json::to_vec(self)?));
        written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(Presence { path, _lock: file })
    }

    /// The longest on first. It clears away what killed calls have left.
    pub fn all(dir: &GameDir) -> Vec<Self> {
        let read = |path: PathBuf| {
            let file = File::open(&path).ok()?;
            if FileExt::try_lock_shared(&file).is_ok() {
                return fs::remove_file(&path).ok().and(None);
            }
            serde_json::from_reader(io::BufReader::new(file)).ok()
        };
        let paths = fs::read_dir(folder(dir)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut visitors: Vec<Self> = paths.filter(|path| path.extension().is_none()).filter_map(read).collect();
        visitors.sort_by_key(|visitor| visitor.since);
        visitors
    }

    pub fn minutes_on(&self, now: DateTime<Local>) -> i64 {
        (now - self.since).num_minutes().max(0)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
