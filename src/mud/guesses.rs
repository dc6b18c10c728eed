//! How often a password may be guessed.

use serde::{Deserialize, Serialize};

use super::object::Id;
use super::world::{Time, World};

const MAX_WRONG_GUESSES: u32 = 5;
const GUESS_WINDOW_SECONDS: i64 = 15 * 60;

/// Wrong passwords lately given by a character, and given for it by others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guesses {
    made: Tally,
    suffered: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Tally {
    count: u32,
    latest: Time,
}

impl Tally {
    fn seconds_left(self, now: Time) -> i64 {
        GUESS_WINDOW_SECONDS - now.seconds_since(self.latest)
    }

    fn add(&mut self, now: Time) {
        *self = Tally { count: if self.seconds_left(now) > 0 { self.count + 1 } else { 1 }, latest: now };
    }
}

/// Others' guesses at a character never bar that character from its own password.
pub fn minutes_barred(world: &World, guesser: Id, target: Id, now: Time) -> Option<i64> {
    let made = world.guesses.get(&guesser).map(|guesses| guesses.made);
    let suffered = world.guesses.get(&target).filter(|_| target != guesser).map(|guesses| guesses.suffered);
    let full = made.into_iter().chain(suffered).filter(|tally| tally.count >= MAX_WRONG_GUESSES);
    full.map(|tally| tally.seconds_left(now)).filter(|&left| left > 0).max().map(|left| (left + 59) / 60)
}

pub fn note_wrong_guess(world: &mut World, guesser: Id, target: Id, now: Time) {
    let mut update = |id: Id, tally: fn(&mut Guesses) -> &mut Tally| {
        let mut guesses = world.guesses.get(&id).cloned().unwrap_or_default();
        tally(&mut guesses).add(now);
        world.guesses.insert(id, guesses);
    };
    update(guesser, |guesses| &mut guesses.made);
    if target != guesser {
        update(target, |guesses| &mut guesses.suffered);
    }
}
