//! Waking the other nodes after a change. Each that waits has a bell in `locks/GAME.bells`, and a writer rings them all.
//!
//! Nobody relays and nobody waits for an answer, so a node that is stopped or killed holds up no other.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::lock::LockFile;
use crate::sys::{Bell, Rung};

/// A busy world's changes are taken in together, so that a crowd does not wake for every step of each of its members.
const REST: Duration = Duration::from_millis(25);
/// A writer that is killed just after its commit rings nobody.
const LONGEST_UNCHECKED: Duration = Duration::from_secs(15);
/// For a file system that cannot hold a bell.
const POLL_WITHOUT_BELL: Duration = Duration::from_millis(45);
const DRAFT: &str = "new";

fn bells_of(database: &Path) -> PathBuf {
    LockFile::new(database, "bells").0
}

/// How one node learns of the others' changes.
pub struct Listener {
    bell: Option<Bell>,
    path: PathBuf,
    /// When it last said that there may be a change. It says so at once, of those from before it existed.
    reported: Option<Instant>,
}

impl Listener {
    /// With the reason, if it must do without a bell.
    pub(super) fn new(database: &Path) -> (Self, Option<io::Error>) {
        let path = bells_of(database).join(format!("{:016x}", rand::random::<u64>()));
        let (bell, failure) = match hang_bell(&path, database) {
            Ok(bell) => (Some(bell), None),
            Err(error) => (None, Some(error)),
        };
        (Self { bell, path, reported: None }, failure)
    }

    /// Whether the world may have changed since this last said so.
    pub fn take_change(&mut self, now: Instant) -> bool {
        let longest = if self.bell.is_some() { LONGEST_UNCHECKED } else { POLL_WITHOUT_BELL };
        let is_overdue = self.reported.is_none_or(|reported| now >= reported + longest);
        let changed = self.bell_to_watch(now).is_some_and(Bell::take_rings) || is_overdue;
        if changed {
            self.reported = Some(now);
        }
        changed
    }

    pub fn bell_to_watch(&self, now: Instant) -> Option<&Bell> {
        self.bell.as_ref().filter(|_| self.reported.is_none_or(|reported| now >= reported + REST))
    }

    /// The longest to sleep from `now`, if no bell rings.
    pub fn longest_sleep(&self, now: Instant) -> Duration {
        match (&self.bell, self.bell_to_watch(now)) {
            (None, _) => POLL_WITHOUT_BELL,
            (Some(_), None) => REST.saturating_sub(self.reported.map_or(REST, |reported| now - reported)),
            (Some(_), Some(_)) => LONGEST_UNCHECKED,
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // One that stays is removed by the next writer.
        let _ = fs::remove_file(&self.path);
    }
}

/// It takes its name only when it can be heard, or a writer would remove it as abandoned.
fn hang_bell(path: &Path, database: &Path) -> io::Result<Bell> {
    fs::create_dir_all(bells_of(database))?;
    let draft = path.with_extension(DRAFT);
    let bell = Bell::create(&draft, database.metadata()?.permissions())?;
    fs::rename(draft, path)?;
    Ok(bell)
}

/// Wakes every listener but the writer's own. The change is stored already, so nothing here is an error.
pub(super) fn announce(database: &Path, own: Option<&Listener>) {
    for entry in fs::read_dir(bells_of(database)).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_skipped = own.is_some_and(|own| own.path == path) || path.extension().is_some_and(|end| end == DRAFT);
        if !is_skipped && Bell::ring(&entry).is_ok_and(|rung| rung == Rung::Abandoned) {
            let _ = fs::remove_file(path);
        }
    }
}
