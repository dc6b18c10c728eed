//! A new world. This is apart from `world` because it needs the night and the rivals.

use super::dice::Dice;
use super::night::season;
use super::rivals;
use super::rules::Play;
use super::world::World;
use crate::config::Config;

impl World {
    pub fn exists(&self) -> bool {
        self.calendar.season > 0
    }

    /// Day 1 of the first season, with its rivals. The same seed gives the same world.
    pub fn create(config: &Config, seed: u64) -> Self {
        let mut world = Self::default();
        world.calendar.seed = seed;
        let mut dice = Dice::seeded(seed);
        let mut play = Play::new(&mut world, config, &mut dice, &|_| false);
        season::begin(&mut play);
        rivals::match_rival_count(&mut play);
        world
    }
}
