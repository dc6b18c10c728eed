//! Slows a flood: ten commands at once, then ten a second.

use std::time::{Duration, Instant};

const BURST: u32 = 10;
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Throttle {
    /// When the commands so far would have ended, at the steady rate.
    paid_until: Instant,
}

impl Throttle {
    pub fn new(now: Instant) -> Self {
        Self { paid_until: now }
    }

    /// Counts a command, and says how long it must wait.
    pub fn wait_from(&mut self, now: Instant) -> Duration {
        self.paid_until = self.paid_until.max(now) + INTERVAL;
        self.paid_until.duration_since(now).saturating_sub(INTERVAL * BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_commands_pass_at_once_then_ten_a_second_and_a_rest_earns_only_ten() {
        let mut now = Instant::now();
        let mut throttle = Throttle::new(now);
        for _ in 0..2 {
            let start = now;
            (0..10).for_each(|_| now += throttle.wait_from(now));
            assert_eq!(now, start);
            (0..30).for_each(|_| now += throttle.wait_from(now));
            assert_eq!(now - start, Duration::from_secs(3));
            now += Duration::from_secs(60);
        }
    }
}
