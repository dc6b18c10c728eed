//! Chance, passed in to the rules.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::content::Spread;

/// A portable generator, so that a seed gives the same map everywhere.
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn unpredictable() -> Self {
        Self::seeded(rand::random())
    }

    pub fn roll(&mut self, Spread(least, most): Spread) -> i32 {
        self.0.random_range(least..=most.max(least))
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.roll(Spread(0, 99)) < chance
    }

    pub fn chance(&mut self, chances: u32, out_of: u32) -> bool {
        self.0.random_range(0..out_of) < chances
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.choose(&mut self.0)
    }

    pub fn pick_weighted<T: Copy>(
        &mut self,
        choices: impl Iterator<Item = T>,
        weight: impl Fn(&T) -> u32,
    ) -> Option<T> {
        choices.collect::<Vec<_>>().choose_weighted(&mut self.0, weight).ok().copied()
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        things.shuffle(&mut self.0);
    }
}
