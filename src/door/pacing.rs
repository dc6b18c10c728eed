//! Keeps a slow line from falling behind the keys.
//!
//! What has been sent cannot be called back, so a screen goes in slices, each followed by a request for a receipt.
//! While they are under way a newer screen can take its place. The receipts set the pace, and the stated rate only the
//! size of a slice, because a board may state 2400 for a caller on the internet.

use std::time::{Duration, Instant};

const BITS_A_BYTE: usize = 10;
const SLICES_A_SECOND: usize = 4;
const SMALLEST_SLICE: usize = 24;
/// With one, the line would stand idle while each receipt came back.
const MOST_UNDER_WAY: usize = 2;
/// On top of the time that the bytes take.
const LONGEST_DELAY: Duration = Duration::from_secs(2);

/// Whether the terminal gives receipts. Unless it does, it gets each screen whole.
#[derive(Clone, Copy, PartialEq)]
enum Answers {
    Perhaps,
    Yes,
    No,
}

pub(super) struct Pacer {
    bytes_a_second: usize,
    answers: Answers,
    unanswered: usize,
    /// When all that has been sent should have been drawn, and the same up to the last request.
    drawn_by: Instant,
    answered_by: Instant,
}

impl Pacer {
    pub fn new(bits_a_second: u32, now: Instant) -> Self {
        let bytes_a_second = (bits_a_second as usize / BITS_A_BYTE).max(1);
        Self { bytes_a_second, answers: Answers::Perhaps, unanswered: 0, drawn_by: now, answered_by: now }
    }

    /// How much of a screen may be sent now, if not all.
    pub fn allowance(&mut self, now: Instant) -> Option<usize> {
        if self.gives_up_at().is_some_and(|time| now >= time) {
            // Noise may have eaten a receipt.
            self.answers = if self.answers == Answers::Yes { Answers::Perhaps } else { Answers::No };
            self.unanswered = 0;
        }
        let slice = (self.bytes_a_second / SLICES_A_SECOND).max(SMALLEST_SLICE);
        (self.answers == Answers::Yes).then_some(if self.unanswered < MOST_UNDER_WAY { slice } else { 0 })
    }

    pub fn sent(&mut self, bytes: usize, now: Instant) {
        self.drawn_by = self.drawn_by.max(now) + Duration::from_secs_f64(bytes as f64 / self.bytes_a_second as f64);
    }

    /// Whether a receipt is to be asked for what has been sent. If so, it is now awaited.
    pub fn asks(&mut self) -> bool {
        let asks = self.answers == Answers::Yes || self.answers == Answers::Perhaps && self.unanswered == 0;
        if asks {
            (self.unanswered, self.answered_by) = (self.unanswered + 1, self.drawn_by);
        }
        asks
    }

    pub fn answered(&mut self, receipts: usize, now: Instant) {
        if receipts > 0 {
            (self.answers, self.unanswered) = (Answers::Yes, self.unanswered.saturating_sub(receipts));
            if self.unanswered == 0 {
                (self.drawn_by, self.answered_by) = (now + (self.drawn_by - self.answered_by), now);
            }
        }
    }

    /// `None` if no receipt is awaited.
    pub fn gives_up_at(&self) -> Option<Instant> {
        (self.unanswered > 0).then(|| self.answered_by + LONGEST_DELAY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_gets_each_screen_whole() {
        let (now, later) = (Instant::now(), Instant::now() + Duration::from_secs(4));
        let mut pacer = Pacer::new(2400, now);
        pacer.sent(240, now);
        assert_eq!([(); 3].map(|()| pacer.asks()), [true, false, false]);
        pacer.sent(24_000, now);
        assert_eq!((pacer.allowance(now), pacer.gives_up_at()), (None, Some(now + Duration::from_secs(3))));
        assert_eq!((pacer.allowance(later), pacer.asks(), pacer.gives_up_at()), (None, false, None));
    }

    #[test]
    fn lost_receipts_hold_the_screen_up_only_until_they_are_well_overdue() {
        let now = Instant::now();
        let mut pacer = Pacer::new(2400, now);
        pacer.asks();
        pacer.sent(2400, now);
        pacer.answered(1, now);
        for _ in 0..MOST_UNDER_WAY {
            assert_eq!(pacer.allowance(now), Some(60));
            pacer.sent(60, now);
            assert!(pacer.asks());
        }
        assert_eq!(pacer.allowance(now + Duration::from_millis(12_499)), Some(0));
        assert_eq!(pacer.allowance(now + Duration::from_millis(12_500)), None);
        assert!(pacer.asks());
    }
}
