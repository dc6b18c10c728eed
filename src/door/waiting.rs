//! Waiting for a key, a change to the world or a deadline, asleep.

use std::time::{Duration, Instant};

use super::call::Ended;
use super::limits::Verdict;
use super::{Call, Stop};
use crate::store::Listener;
use crate::term::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Woken {
    Key(Key),
    /// The world may have changed, or the caller's minutes have: refresh, and draw if need be.
    Change,
    Deadline,
}

impl Call {
    pub fn key(&mut self) -> Result<Key, Stop> {
        loop {
            if let Woken::Key(key) = self.wait_for(None, None)? {
                return Ok(key);
            }
        }
    }

    pub fn key_within(&mut self, most: Duration) -> Result<Option<Key>, Stop> {
        let deadline = Instant::now().checked_add(most);
        loop {
            match self.wait_for(None, deadline)? {
                Woken::Key(key) => return Ok(Some(key)),
                Woken::Deadline => return Ok(None),
                Woken::Change => {}
            }
        }
    }

    /// Sleeps until the caller presses a key, another node changes the world, or `most` has passed.
    pub fn wait(&mut self, world: &mut Listener, most: Option<Duration>) -> Result<Woken, Stop> {
        self.wait_for(Some(world), most.and_then(|most| Instant::now().checked_add(most)))
    }

    fn wait_for(&mut self, mut world: Option<&mut Listener>, deadline: Option<Instant>) -> Result<Woken, Stop> {
        let minutes = self.minutes_left();
        loop {
            let key = self.next_key()?;
            let now = Instant::now();
            if let Some(key) = key {
                return Ok(Woken::Key(key));
            } else if deadline.is_some_and(|deadline| now >= deadline) {
                return Ok(Woken::Deadline);
            } else if world.as_mut().is_some_and(|world| world.take_change(now)) || minutes != self.minutes_left() {
                return Ok(Woken::Change);
            }
            let sleeps = [
                deadline.map(|deadline| deadline - now),
                self.limits.as_ref().map(|limits| limits.longest_sleep(now)),
                world.as_ref().map(|world| world.longest_sleep(now)),
            ];
            let bell = world.as_ref().and_then(|world| world.bell_to_watch(now));
            self.flush();
            self.terminal.wait(bell, sleeps.into_iter().flatten().min().unwrap_or(Duration::MAX));
        }
    }

    /// A key for the game, if one has come. The runtime's own keys, and its limits, are dealt with here.
    fn next_key(&mut self) -> Result<Option<Key>, Stop> {
        loop {
            match self.ended {
                Some(Ended::HangUp) => return Err(Stop::HangUp),
                Some(Ended::TimeUp) => return Err(Stop::TimeUp),
                Some(Ended::Idle) => return Err(Stop::Idle),
                None => self.serve_sysop()?,
            }
            let polled = self.terminal.poll_key();
            let now = Instant::now();
            if let Ok(Some(_)) = polled {
                self.terminal.screen.dismiss_notice();
                self.limits.iter_mut().for_each(|limits| limits.key_pressed(now));
            }
            self.ended = polled.is_err().then_some(Ended::HangUp).or_else(|| self.enforce_limits(now));
            match polled {
                _ if self.ended.is_some() => {}
                Ok(Some(Key::Ctrl('l'))) => self.terminal.screen.redraw(),
                Ok(Some(Key::Ctrl('c'))) if self.terminal.is_console() => self.ended = Some(Ended::HangUp),
                polled => return Ok(polled.ok().flatten()),
            }
        }
    }

    fn enforce_limits(&mut self, now: Instant) -> Option<Ended> {
        if self.limits.as_ref()?.charge_is_due(now) {
            self.charge(now);
        }
        match self.limits.as_mut()?.check(now) {
            Verdict::Fine => {}
            Verdict::Warn(warning) => self.terminal.screen.notice(&warning),
            Verdict::TimeUp => return Some(Ended::TimeUp),
            Verdict::Idle => return Some(Ended::Idle),
        }
        None
    }
}
