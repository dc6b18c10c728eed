//! How long a caller may stay, and how long they may sit idle. The time is always passed in.

use std::time::{Duration, Instant};

const MINUTE: Duration = Duration::from_mins(1);
const TIME_WARNINGS: [Duration; 2] = [MINUTE, Duration::from_mins(5)];
/// The most play that a killed call can leave uncharged. One that is idle is charged by the minute.
const CHARGE_EVERY: Duration = Duration::from_secs(15);

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Fine,
    Warn(String),
    TimeUp,
    Idle,
}

pub(super) struct Limits {
    board_ends: Instant,
    /// What remained of TIMEALLOWED at `charged`.
    allowance: Duration,
    charged: Instant,
    /// Seconds that the sysop has given, or taken if negative.
    gift: i64,
    /// The lowest of the time warnings that has been given.
    warned_at: Option<Duration>,
    idle_time: Duration,
    last_key: Instant,
    warned_idle: bool,
}

impl Limits {
    pub fn new(now: Instant, from_board: Duration, allowance: Duration, idle_time: Duration) -> Self {
        let board_ends = now + from_board;
        Self {
            board_ends,
            allowance,
            charged: now,
            gift: 0,
            warned_at: None,
            idle_time,
            last_key: now,
            warned_idle: false,
        }
    }

    pub fn left(&self, now: Instant) -> Duration {
        let ends = self.board_ends.min(self.charged + self.allowance);
        let gift = Duration::from_secs(self.gift.unsigned_abs());
        if self.gift < 0 {
            ends.saturating_duration_since(now + gift)
        } else {
            (ends + gift).saturating_duration_since(now)
        }
    }

    /// Rounded up, so that it is 0 only when the time has gone.
    pub fn minutes_left(&self, now: Instant) -> u32 {
        self.left(now).as_millis().div_ceil(MINUTE.as_millis()).try_into().unwrap_or(u32::MAX)
    }

    pub fn give_minutes(&mut self, minutes: i64) {
        (self.gift, self.warned_at) = (self.gift + minutes * 60, None);
    }

    /// Stops the clock for a span that has just ended.
    pub fn excuse(&mut self, span: Duration) {
        self.board_ends += span;
        self.charged += span;
        self.last_key += span;
    }

    pub fn key_pressed(&mut self, now: Instant) {
        (self.last_key, self.warned_idle) = (now, false);
    }

    /// How long until there is a charge to make, a warning to give, a new figure of minutes or an end.
    pub fn longest_sleep(&self, now: Instant) -> Duration {
        let next_charge = (self.charged + self.charge_every()).saturating_duration_since(now);
        let next_minute = self.left(now).saturating_sub(MINUTE * self.minutes_left(now).saturating_sub(1));
        let notice = if self.warned_idle { Duration::ZERO } else { self.idle_notice() };
        let next_idle = self.idle_left(now).map_or(Duration::MAX, |left| left.saturating_sub(notice));
        next_charge.min(next_minute).min(next_idle)
    }

    /// `None` where idleness has no limit.
    fn idle_left(&self, now: Instant) -> Option<Duration> {
        (!self.idle_time.is_zero()).then(|| (self.last_key + self.idle_time).saturating_duration_since(now))
    }

    fn idle_notice(&self) -> Duration {
        MINUTE.min(self.idle_time / 2)
    }

    fn charge_every(&self) -> Duration {
        if self.last_key >= self.charged { CHARGE_EVERY } else { MINUTE }
    }

    pub fn charge_is_due(&self, now: Instant) -> bool {
        // A little early, or with a new figure of minutes, so that it shares their wake-up.
        now + CHARGE_EVERY / 3 >= self.charged + self.charge_every()
            || self.minutes_left(now) < self.minutes_left(self.charged)
    }

    /// `record` stores the time used since the last charge, and says what is left of the day's, if it could.
    pub fn charge(&mut self, now: Instant, record: impl FnOnce(Duration) -> Option<Duration>) {
        let used = now.saturating_duration_since(self.charged);
        // Time played past the allowance came out of the sysop's gift.
        if self.gift > 0 {
            self.gift = (self.gift - used.saturating_sub(self.allowance).as_secs() as i64).max(0);
            self.board_ends += used.saturating_sub(self.allowance);
        }
        (self.allowance, self.charged) = (record(used).unwrap_or(self.allowance.saturating_sub(used)), now);
    }

    pub fn check(&mut self, now: Instant) -> Verdict {
        let left = self.left(now);
        if left.is_zero() {
            return Verdict::TimeUp;
        }
        if let Some(idle_left) = self.idle_left(now).filter(|&left| left <= self.idle_notice()) {
            if !std::mem::replace(&mut self.warned_idle, true) {
                return Verdict::Warn("Are you still there? Press a key to stay.".into());
            }
            if idle_left.is_zero() {
                return Verdict::Idle;
            }
        }
        let due = TIME_WARNINGS.into_iter().find(|threshold| left <= *threshold);
        if std::mem::replace(&mut self.warned_at, due) == due || due.is_none() {
            return Verdict::Fine;
        }
        Verdict::Warn(match self.minutes_left(now) {
            1 => "You have less than a minute left.".into(),
            minutes => format!("You have {minutes} minutes left."),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each verdict but `Fine` with its second, up to the first that ends the call, for one who sleeps all they may.
    fn verdicts(mut limits: Limits, start: Instant) -> Vec<(u64, Verdict)> {
        let mut seen = Vec::new();
        let mut now = start;
        for _ in 0..999 {
            let second = (now - start).as_secs();
            if limits.charge_is_due(now) {
                limits.charge(now, |_| None);
            }
            match limits.check(now) {
                Verdict::Fine => {}
                warning @ Verdict::Warn(_) => seen.push((second, warning)),
                end => return seen.into_iter().chain([(second, end)]).collect(),
            }
            now += limits.longest_sleep(now);
        }
        seen
    }

    #[test]
    fn the_lower_limit_ends_the_call_after_two_warnings() {
        let now = Instant::now();
        for (board, allowance) in [(10, 60), (60, 10)] {
            let warn = |message: &str| Verdict::Warn(message.into());
            assert_eq!(
                verdicts(Limits::new(now, MINUTE * board, MINUTE * allowance, Duration::ZERO), now),
                [
                    (300, warn("You have 5 minutes left.")),
                    (540, warn("You have less than a minute left.")),
                    (600, Verdict::TimeUp)
                ]
            );
        }
    }

    #[test]
    fn idleness_is_warned_of_a_minute_ahead_and_counted_from_the_last_key() {
        let now = Instant::now();
        let mut limits = Limits::new(now, MINUTE * 60, MINUTE * 60, MINUTE * 5);
        limits.key_pressed(now + MINUTE);
        assert!(matches!(verdicts(limits, now)[..], [(300, Verdict::Warn(_)), (360, Verdict::Idle)]));
    }

    #[test]
    fn the_sysop_gives_takes_and_excuses_time_under_either_limit() {
        let now = Instant::now();
        for (board, allowance) in [(10, 60), (60, 10), (10, 10)] {
            for (gift, end) in [(5, 960), (-5, 360), (-20, 0)] {
                let mut limits = Limits::new(now, MINUTE * board, MINUTE * allowance, Duration::ZERO);
                limits.give_minutes(gift);
                limits.excuse(MINUTE);
                assert_eq!(verdicts(limits, now).pop(), Some((end, Verdict::TimeUp)), "{board} {allowance} {gift}");
            }
        }
    }

    #[test]
    fn an_idle_caller_is_woken_at_most_twice_in_ten_seconds() {
        for (board_seconds, last_key) in (3600..3660).flat_map(|board| (0..15).map(move |key| (board, key))) {
            let start = Instant::now();
            let mut limits = Limits::new(start, Duration::from_secs(board_seconds), 90 * MINUTE, 5 * MINUTE);
            let mut now = start + Duration::from_secs(last_key);
            limits.key_pressed(now);
            let mut wakes = Vec::new();
            while limits.check(now) != Verdict::Idle {
                wakes.push(now - start);
                if limits.charge_is_due(now) {
                    limits.charge(now, |_| None);
                }
                now += limits.longest_sleep(now);
            }
            let is_sparse = wakes[1..].windows(3).all(|three| three[2] - three[0] > Duration::from_secs(10));
            assert!(is_sparse && (5..16).contains(&wakes.len()), "{wakes:?}");
        }
    }
}
