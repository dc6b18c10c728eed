//! How often a wizard may do what costs no AP and reaches others. It is stored, so ringing again gains nothing.

use std::fmt;

use serde::{Deserialize, Serialize};

/// So many at once, and then one in so many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub at_once: u32,
    pub seconds: u32,
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at once, then one every {} seconds", self.at_once, self.seconds)
    }
}

/// In milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment(pub i64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ration {
    last_drawn: Moment,
    /// The milliseconds that it then needed to be whole again.
    owed: u64,
}

impl Ration {
    /// Returns whether there was enough. If not, nothing is taken.
    pub fn draw(&mut self, rate: Rate, amount: u32, now: Moment) -> bool {
        let milliseconds = |amount: u32| u64::from(amount) * u64::from(rate.seconds) * 1000;
        // A clock that has been put back must silence nobody until it catches up.
        let passed = now.0.abs_diff(self.last_drawn.0);
        let owed = self.owed.saturating_sub(passed).saturating_add(milliseconds(amount));
        let is_enough = owed <= milliseconds(rate.at_once);
        if is_enough {
            *self = Self { last_drawn: now, owed };
        }
        is_enough
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rations {
    pub speech: Ration,
    /// Letters, invitations and notices.
    pub writing: Ration,
    /// Being announced as come or gone.
    pub comings: Ration,
    /// Being heard at a door, or dropping things.
    pub clatter: Ration,
}
