//! Waiting for a key, a change to the world or a deadline, asleep.

use std::time::{Duration, Instant};

use super::call::Ended;
use super::limits::Verdict;
use super::{Call, Stop};
use crate::line::Hangup;
use crate::store::{Doorbell, Listener};
use crate::term::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Woken {
    Key(Key),
    /// The world may have changed, or the caller's minutes or window have: refresh, and draw if need be.
    Change,
    Deadline,
}

impl Call {
    pub fn key(&mut self) -> Result<Key, Stop> {
        loop {
            match self.key_for_editor()? {
                Key::LineEnd => {}
                key => return Ok(key),
            }
        }
    }

    pub(super) fn key_for_editor(&mut self) -> Result<Key, Stop> {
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
                Woken::Key(Key::LineEnd) | Woken::Change => {}
                Woken::Key(key) => return Ok(Some(key)),
                Woken::Deadline => return Ok(None),
            }
        }
    }

    /// The next key, if it has been typed already. It is still the next.
    pub fn typed_ahead(&mut self) -> Result<Option<Key>, Stop> {
        Ok(self.key_within(Duration::ZERO)?.inspect(|&key| self.put_back(key)))
    }

    /// Makes this the next key.
    pub fn put_back(&mut self, key: Key) {
        self.terminal.keyboard().put_back(key);
    }

    /// Sleeps until the caller presses a key, another node changes the world, or `most` has passed.
    /// The key may be [`Key::LineEnd`], which is only for an editor.
    pub fn wait(&mut self, world: &mut Listener, most: Option<Duration>) -> Result<Woken, Stop> {
        self.wait_for(Some(world), most.and_then(|most| Instant::now().checked_add(most)))
    }

    /// Like [`Call::wait`], where there is no shared world. `None` if the caller's minutes or window have changed.
    pub fn key_or_change(&mut self) -> Result<Option<Key>, Stop> {
        Ok(if let Woken::Key(key) = self.wait_for(None, None)? { Some(key) } else { None })
    }

    /// What a full screen shows of the call, to compare with later.
    pub fn surroundings(&self) -> impl PartialEq + use<> {
        (self.minutes_left(), self.terminal.screen.window())
    }

    fn wait_for(&mut self, mut world: Option<&mut Listener>, deadline: Option<Instant>) -> Result<Woken, Stop> {
        let surroundings = self.surroundings();
        loop {
            let key = self.next_key()?;
            let now = Instant::now();
            if let Some(key) = key {
                return Ok(Woken::Key(key));
            } else if deadline.is_some_and(|deadline| now >= deadline) {
                return Ok(Woken::Deadline);
            } else if world.as_mut().is_some_and(|world| world.take_change(now)) || surroundings != self.surroundings()
            {
                return Ok(Woken::Change);
            }
            let sleeps = [
                deadline.map(|deadline| deadline - now),
                self.limits.as_ref().map(|limits| limits.longest_sleep(now)),
                world.as_ref().map(|world| world.longest_sleep(now)),
                self.doorbell.as_ref().map(Doorbell::longest_sleep),
            ];
            self.flush();
            let worlds_bell = world.as_ref().and_then(|world| world.bell_to_watch(now));
            let bells = Vec::from_iter(worlds_bell.into_iter().chain(self.doorbell.as_ref().and_then(Doorbell::bell)));
            self.terminal.wait(&bells, sleeps.into_iter().flatten().min().unwrap_or(Duration::MAX));
        }
    }

    /// A key for the game, if one has come. The runtime's own keys, and its limits, are dealt with here.
    fn next_key(&mut self) -> Result<Option<Key>, Stop> {
        loop {
            match &self.ended {
                Some(Ended::HangUp) => return Err(Stop::HangUp),
                Some(Ended::TimeUp) => return Err(Stop::TimeUp),
                Some(Ended::Idle) => return Err(Stop::Idle),
                Some(Ended::Replaced) => return Err(Stop::Replaced),
                Some(Ended::Dismissed(dismissal)) => return Err(Stop::Dismissed(dismissal.clone())),
                None => self.serve_sysop()?,
            }
            let now = Instant::now();
            if self.doorbell.as_mut().is_some_and(|doorbell| doorbell.has_rung(now))
                && let Some(dismissal) = self.obey_new_orders(now)
            {
                self.ended = Some(Ended::Dismissed(dismissal));
                continue;
            }
            let polled = self.terminal.poll_key();
            let now = Instant::now();
            if let Ok(Some(_)) = polled {
                if self.announced.as_ref().is_none_or(|(_, until)| now >= *until) {
                    self.terminal.screen.dismiss_notice();
                }
                self.presence.iter_mut().for_each(|presence| presence.key_pressed(now));
                self.limits.iter_mut().for_each(|limits| limits.key_pressed(now));
            }
            self.ended = match polled {
                _ if self.seat.is_lost() => Some(Ended::Replaced),
                Err(Hangup::Replaced) => Some(Ended::Replaced),
                Err(_) => Some(Ended::HangUp),
                Ok(_) => self.enforce_limits(now),
            };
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
