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
/// A larger crowd rests longer, so that all its members together wake at most 500 times a second.
const REST_PER_LISTENER: Duration = Duration::from_millis(2);
/// A writer that is killed just after its commit rings nobody.
const LONGEST_UNCHECKED: Duration = Duration::from_secs(15);
/// For a file system that cannot hold a bell.
const POLL_WITHOUT_BELL: Duration = Duration::from_millis(45);
const POLL_WITHOUT_DOORBELL: Duration = Duration::from_millis(500);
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
    /// Only its bell begins a rest, whose end costs a wake-up.
    rests_until: Option<Instant>,
}

impl Listener {
    /// With the reason, if it must do without a bell.
    pub(super) fn new(database: &Path) -> (Self, Option<io::Error>) {
        let path = bells_of(database).join(format!("{:016x}", rand::random::<u64>()));
        let (bell, failure) = match hang_bell(&path, database) {
            Ok(bell) => (Some(bell), None),
            Err(error) => (None, Some(error)),
        };
        (Self { bell, path, reported: None, rests_until: None }, failure)
    }

    /// Whether the world may have changed since this last said so.
    pub fn take_change(&mut self, now: Instant) -> bool {
        // A little early, so that it shares a wake-up with whatever else is due about now.
        let longest = if self.bell.is_some() { LONGEST_UNCHECKED * 2 / 3 } else { POLL_WITHOUT_BELL };
        let is_overdue = self.reported.is_none_or(|reported| now >= reported + longest);
        let has_rung = self.bell_to_watch(now).is_some_and(Bell::take_rings);
        if has_rung {
            self.rests_until = Some(now + self.rest());
        }
        if has_rung || is_overdue {
            self.reported = Some(now);
        }
        has_rung || is_overdue
    }

    fn rest(&self) -> Duration {
        let listeners = self.path.parent().and_then(|bells| fs::read_dir(bells).ok()).map_or(0, Iterator::count);
        REST.max(REST_PER_LISTENER * listeners as u32)
    }

    pub fn bell_to_watch(&self, now: Instant) -> Option<&Bell> {
        self.bell.as_ref().filter(|_| self.rests_until.is_none_or(|end| now >= end))
    }

    /// The longest to sleep from `now`, if no bell rings.
    pub fn longest_sleep(&self, now: Instant) -> Duration {
        match (&self.bell, self.bell_to_watch(now)) {
            (None, _) => POLL_WITHOUT_BELL,
            (Some(_), None) => self.rests_until.map_or(Duration::ZERO, |end| end - now),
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

/// For a file that seldom changes, and may not exist yet. It never wakes its owner just to look.
pub struct Doorbell(Listener);

impl Doorbell {
    pub fn new(database: &Path) -> Self {
        Self(Listener::new(database).0)
    }

    /// Has every listener look again, for a change that is stored elsewhere.
    pub fn ring_all(database: &Path) {
        announce(database, None);
    }

    /// Whether the file may have changed since this last said so.
    pub fn has_rung(&mut self, now: Instant) -> bool {
        let Listener { bell, reported, .. } = &mut self.0;
        let is_due = || reported.is_none_or(|reported| now >= reported + POLL_WITHOUT_DOORBELL);
        let has_rung = bell.as_ref().map_or_else(is_due, Bell::take_rings);
        *reported = has_rung.then_some(now).or(*reported);
        has_rung
    }

    pub fn bell(&self) -> Option<&Bell> {
        self.0.bell.as_ref()
    }

    pub fn longest_sleep(&self) -> Duration {
        if self.0.bell.is_some() { Duration::MAX } else { POLL_WITHOUT_DOORBELL }
    }
}

/// It takes its name only when it can be heard, or a writer would remove it as abandoned.
fn hang_bell(path: &Path, database: &Path) -> io::Result<Bell> {
    fs::create_dir_all(bells_of(database))?;
    let draft = path.with_extension(DRAFT);
    let like = database.metadata().or_else(|_| bells_of(database).metadata())?;
    let bell = Bell::create(&draft, like.permissions())?;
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

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn game() -> (TempDir, PathBuf) {
        let dir = TempDir::new().unwrap();
        let database = dir.path().join("game.db");
        fs::write(&database, "").unwrap();
        (dir, database)
    }

    /// One that has caught up at `now`.
    fn listener(database: &Path, now: Instant) -> Listener {
        let (mut listener, _) = Listener::new(database);
        assert!(listener.take_change(now));
        listener
    }

    #[test]
    fn a_listener_sleeps_until_another_node_rings() {
        let ((_dir, database), start) = (game(), Instant::now());
        let [mut writer, mut other] = [(); 2].map(|()| listener(&database, start));
        let later = start + Duration::from_secs(5);
        assert!(!other.take_change(later) && other.longest_sleep(later) >= Duration::from_secs(10));
        announce(&database, Some(&writer));
        assert!(other.take_change(later) && !writer.take_change(later));
        assert!(!other.take_change(later + REST));
    }

    #[test]
    fn a_ring_during_the_rest_is_heard_when_it_ends_and_a_lost_one_in_the_end() {
        let ((_dir, database), start) = (game(), Instant::now());
        let mut listener = listener(&database, start);
        announce(&database, None);
        assert!(listener.take_change(start));
        announce(&database, None);
        assert!(!listener.take_change(start));
        let woken = start + listener.longest_sleep(start);
        assert!(woken < start + Duration::from_millis(50) && listener.take_change(woken));
        let overdue = woken + LONGEST_UNCHECKED;
        assert!(listener.take_change(overdue));
        assert_eq!(listener.longest_sleep(overdue), LONGEST_UNCHECKED);
    }

    #[test]
    fn one_of_a_crowd_hears_the_first_ring_at_once_and_then_rests_longer() {
        let ((_dir, database), start) = (game(), Instant::now());
        let mut crowd: Vec<_> = (0..64).map(|_| listener(&database, start)).collect();
        announce(&database, None);
        assert!(crowd[0].take_change(start));
        assert_eq!(crowd[0].longest_sleep(start), Duration::from_millis(128));
    }

    #[test]
    fn a_listener_that_never_answers_holds_up_no_writer() {
        const MORE_THAN_A_PIPE_HOLDS: usize = 70_000;
        let ((_dir, database), start) = (game(), Instant::now());
        let mut stopped = listener(&database, start);
        (0..MORE_THAN_A_PIPE_HOLDS).for_each(|_| announce(&database, None));
        let mut awake = listener(&database, start);
        announce(&database, None);
        assert!(awake.take_change(start + REST) && stopped.take_change(start + REST));
    }

    #[test]
    fn where_no_bell_can_be_made_a_listener_polls() {
        let ((dir, database), start) = (game(), Instant::now());
        fs::write(dir.path().join("locks"), "a file where the folder should be").unwrap();
        assert!(Listener::new(&database).1.is_some());
        let mut listener = listener(&database, start);
        let woken = start + listener.longest_sleep(start);
        assert!(woken < start + Duration::from_millis(50) && listener.take_change(woken));
    }
}
