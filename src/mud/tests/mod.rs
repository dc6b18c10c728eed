//! The rules, played in memory.

mod dumps;
mod moderation;
mod pests;
mod play;
mod protection;
mod university;

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::object::Id;
use super::password::FinishedJobs;
use super::rules::{self, Context, Outcome, Request, Tuning};
use super::world::{Time, World};
use super::{accounts, starter};
use crate::door::RefusedNames;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1989), failure_persistence: None, ..Config::default() }
}

/// A world with its own clock and dice.
pub struct Stage {
    pub world: World,
    pub now: Time,
    pub tuning: Tuning,
    refused: RefusedNames,
    rng: Pcg64,
}

impl Stage {
    pub fn new(world: World) -> Self {
        let tuning = Tuning { penny_percent: 0, ..Tuning::STANDARD };
        Self {
            world,
            now: Time(1_000_000),
            tuning,
            refused: RefusedNames::listed(["*sysop*", "rat face"]),
            rng: Pcg64::seed_from_u64(1989),
        }
    }

    /// The starter world, with its wizard awake.
    fn university() -> Self {
        let mut stage = Self::new(World::default());
        starter::build_if_empty(&mut stage.world).unwrap();
        stage.apply(Id::FIRST_WIZARD, rules::wake);
        stage
    }

    fn join(&mut self, name: &str, pennies: i32) -> Id {
        let player = accounts::add_player(&mut self.world, name);
        self.world.pay(player, pennies);
        self.apply(player, rules::wake);
        player
    }

    pub fn apply(&mut self, player: Id, rule: fn(&mut World, Id, Context) -> Outcome) -> Outcome {
        let context = Context {
            now: self.now,
            rng: &mut self.rng,
            tuning: self.tuning,
            jobs: &FinishedJobs::default(),
            refused: &self.refused,
        };
        rule(&mut self.world, player, context)
    }

    pub fn perform(&mut self, player: Id, line: &str) -> Outcome {
        let mut jobs = FinishedJobs::default();
        loop {
            let context =
                Context { now: self.now, rng: &mut self.rng, tuning: self.tuning, jobs: &jobs, refused: &self.refused };
            let outcome = rules::perform(&mut self.world, player, line, context);
            let [Request::Work(job)] = outcome.requests.as_slice() else {
                self.world.notices.push(outcome.notices.clone());
                return outcome;
            };
            jobs.work(job.clone()).unwrap();
        }
    }

    /// Types each line of `script`, and returns what the player saw of the last.
    fn play(&mut self, player: Id, script: &str) -> String {
        script.lines().map(|line| seen_by(player, &self.perform(player, line))).reduce(|_, last| last).unwrap()
    }

    /// The newest object.
    fn latest(&self) -> Id {
        Id(self.world.size() as i64 - 1)
    }

    fn room_name(&self, player: Id) -> &str {
        &self.world[self.world.room_of(player)].name
    }
}

pub fn seen_by(player: Id, outcome: &Outcome) -> String {
    let notices = outcome.notices.iter().filter(|notice| notice.to.contains(&player));
    notices.map(|notice| notice.text.bare() + "\n").collect()
}

#[track_caller]
fn shows(seen: impl AsRef<str>, wanted: &str) {
    assert!(seen.as_ref().contains(wanted), "wanted {wanted:?} in:\n{}", seen.as_ref());
}
