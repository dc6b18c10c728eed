//! What is remembered of a player's doings from one call to the next: their rations, whom they ignore, and their loans.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::object::Id;
use super::world::{Time, World};

/// Something that a player may do only so fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ration {
    /// Bytes put on another player's screen.
    Noise,
    Building,
    Thefts,
    Kills,
    Renames,
    Gripes,
}

impl Ration {
    /// How much may be used at once, and how much comes back in an hour.
    pub const fn allowance(self) -> (u32, u32) {
        match self {
            Ration::Noise => (4000, 40 * 3600),
            Ration::Building => (200, 360),
            Ration::Thefts => (10, 12),
            Ration::Kills => (5, 6),
            Ration::Renames => (5, 6),
            Ration::Gripes => (10, 1),
        }
    }

    fn seconds_each(self) -> f64 {
        3600.0 / f64::from(self.allowance().1)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Meter {
    used: f64,
    at: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Conduct {
    meters: BTreeMap<Ration, Meter>,
    pub ignored: BTreeSet<Id>,
    /// When each lent thing was last taken back from them.
    pub recalls: BTreeMap<Id, Time>,
}

/// The latest borrowing of a thing with the `loan` flag.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Loan {
    pub borrower: Id,
    /// Putting it down and taking it again does not move this.
    pub since: Time,
}

impl World {
    pub fn edit_conduct<T>(&mut self, player: Id, change: impl FnOnce(&mut Conduct) -> T) -> T {
        let mut conduct = self.conduct.remove(&player).unwrap_or_default();
        let result = change(&mut conduct);
        self.conduct.insert(player, conduct);
        result
    }

    pub fn ignores(&self, player: Id, other: Id) -> bool {
        self.conduct.get(&player).is_some_and(|conduct| conduct.ignored.contains(&other)) && !self.is_wizard(other)
    }

    fn meter(&self, player: Id, ration: Ration) -> Option<&Meter> {
        self.conduct.get(&player)?.meters.get(&ration)
    }

    fn used(&self, player: Id, ration: Ration, now: Time) -> f64 {
        let left = |meter: &Meter| meter.used - now.seconds_since(meter.at) as f64 / ration.seconds_each();
        self.meter(player, ration).map_or(0.0, left).max(0.0)
    }

    pub fn use_ration(&mut self, player: Id, ration: Ration, amount: f64, now: Time) {
        let meter = Meter { used: self.used(player, ration, now) + amount, at: now };
        self.edit_conduct(player, |conduct| conduct.meters.insert(ration, meter));
    }

    /// How long until there is some of a ration again, if there is none now.
    pub fn seconds_to_wait(&mut self, player: Id, ration: Ration, now: Time) -> Option<i64> {
        // A clock that was put back must not make the wait longer.
        if self.meter(player, ration).is_some_and(|meter| meter.at.0 > now.0) {
            self.use_ration(player, ration, 0.0, now);
        }
        let excess = self.used(player, ration, now) + 1.0 - f64::from(ration.allowance().0);
        (excess > 0.0).then(|| (excess * ration.seconds_each()).ceil() as i64)
    }

    /// A caller who changes character brings along what they have used.
    pub fn carry_rations(&mut self, from: Id, to: Id, now: Time) {
        let rations = self.conduct.get(&from).map(|conduct| Vec::from_iter(conduct.meters.keys().copied()));
        for ration in rations.unwrap_or_default() {
            let more = self.used(from, ration, now) - self.used(to, ration, now);
            self.use_ration(to, ration, more.max(0.0), now);
        }
    }
}
