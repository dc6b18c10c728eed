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
const RECEIPT_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Pacer {
    bytes_a_second: usize,
    /// Until it has, the terminal is asked only once, and gets each screen whole.
    has_answered: bool,
    unanswered: usize,
    /// When all that has been sent should have been drawn.
    drawn_by: Instant,
}

impl Pacer {
    pub fn new(bits_a_second: u32, now: Instant) -> Self {
        let bytes_a_second = (bits_a_second as usize / BITS_A_BYTE).max(1);
        Self { bytes_a_second, has_answered: false, unanswered: 0, drawn_by: now }
    }

    /// How much of a screen may be sent now, if not all.
    pub fn allowance(&mut self, now: Instant) -> Option<usize> {
        if self.gives_up_at().is_some_and(|time| now >= time) {
            (self.has_answered, self.unanswered) = (false, 0);
        }
        let slice = (self.bytes_a_second / SLICES_A_SECOND).max(SMALLEST_SLICE);
        self.has_answered.then_some(if self.unanswered < MOST_UNDER_WAY { slice } else { 0 })
    }

    pub fn sent(&mut self, bytes: usize, now: Instant) {
        self.drawn_by = self.drawn_by.max(now) + Duration::from_secs_f64(bytes as f64 / self.bytes_a_second as f64);
    }

    /// Whether a receipt is to be asked for after a slice. If so, it is now awaited.
    pub fn asks(&mut self) -> bool {
        let asks = self.has_answered || self.unanswered == 0;
        self.unanswered += usize::from(asks);
        asks
    }

    pub fn answered(&mut self, receipts: usize, now: Instant) {
        if receipts > 0 {
            (self.has_answered, self.unanswered) = (true, self.unanswered.saturating_sub(receipts));
            if self.unanswered == 0 {
                self.drawn_by = now;
            }
        }
    }

    /// Receipts that are sure to come, and would be typed at the board if the door had gone.
    pub fn awaited(&self) -> usize {
        if self.has_answered { self.unanswered } else { 0 }
    }

    /// Noise may have eaten a receipt.
    pub fn gives_up_at(&self) -> Option<Instant> {
        (self.awaited() > 0).then(|| self.drawn_by + RECEIPT_WAIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_never_waited_for() {
        let now = Instant::now();
        let mut pacer = Pacer::new(2400, now);
        assert_eq!([(); 3].map(|()| pacer.asks()), [true, false, false]);
        assert_eq!((pacer.allowance(now), pacer.awaited(), pacer.gives_up_at()), (None, 0, None));
    }

    #[test]
    fn lost_receipts_hold_the_screen_up_only_until_they_are_well_overdue() {
        let now = Instant::now();
        let mut pacer = Pacer::new(2400, now);
        pacer.asks();
        pacer.answered(1, now);
        for _ in 0..MOST_UNDER_WAY {
            assert_eq!(pacer.allowance(now), Some(60));
            pacer.sent(60, now);
            assert!(pacer.asks());
        }
        assert_eq!(pacer.allowance(now + Duration::from_millis(2499)), Some(0));
        assert_eq!(pacer.allowance(now + Duration::from_millis(2500)), None);
        assert!(pacer.asks());
    }
}
