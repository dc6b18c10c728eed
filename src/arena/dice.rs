//! Chance, passed in to the rules.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::content::Spread;

pub struct Dice {
    /// A portable generator, so that a seed gives the same map everywhere; or none, and then no luck.
    luck: Option<Pcg64Mcg>,
    never_miss: bool,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self { luck: Some(Pcg64Mcg::seed_from_u64(seed)), never_miss: false }
    }

    pub fn unpredictable() -> Self {
        Self::seeded(rand::random())
    }

    /// Every roll is its mean, the likelier thing happens, and nothing is picked at random.
    pub fn average() -> Self {
        Self { luck: None, never_miss: false }
    }

    /// The same, but every blow lands in full: the Examination's dice.
    pub fn certain() -> Self {
        Self { luck: None, never_miss: true }
    }

    pub fn roll(&mut self, Spread(least, most): Spread) -> i32 {
        let most = most.max(least);
        self.luck.as_mut().map_or((least + most + 1) / 2, |luck| luck.random_range(least..=most))
    }

    /// A blow's damage, unless it misses. Without luck it lands, for what it does on average.
    pub fn blow(&mut self, chance: i32, damage: Spread) -> Option<i32> {
        if self.never_miss {
            return Some(self.roll(damage));
        }
        if self.luck.is_none() {
            return Some(((damage.mean() * chance as f32 / 100.0).round() as i32).max(1));
        }
        let hits = self.percent(chance);
        Some(self.roll(damage)).filter(|_| hits)
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.roll(Spread(0, 99)) < chance
    }

    pub fn chance(&mut self, chances: u32, out_of: u32) -> bool {
        self.luck.as_mut().map_or(out_of / 2, |luck| luck.random_range(0..out_of)) < chances
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.choose(self.luck.as_mut()?)
    }

    pub fn pick_weighted<T: Copy>(
        &mut self,
        choices: impl Iterator<Item = T>,
        weight: impl Fn(&T) -> u32,
    ) -> Option<T> {
        choices.collect::<Vec<_>>().choose_weighted(self.luck.as_mut()?, weight).ok().copied()
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        if let Some(luck) = &mut self.luck {
            things.shuffle(luck);
        }
    }
}
