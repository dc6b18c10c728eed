//! Whoever is far behind the leaders learns faster, until they have caught up.

use crate::arena::rules::Play;
use crate::arena::world::{CreatureId, World};

/// Percentages of the leaders' renown: below the first tutoring begins, and at the second it ends.
const FAR_BEHIND: i32 = 60;
const CAUGHT_UP: i32 = 100;
/// Until the leaders have this much, nobody is far behind.
const LEAST_LEAD: i32 = 1000;
/// What is added to the rate of learning, in percent: for one who has almost caught up, and for one with nothing.
const LEAST_BONUS: i32 = 50;
const GREATEST_BONUS: i32 = 300;

impl World {
    /// A wizard's renown as a percentage of the mean of the best three others', if that is enough to be behind.
    fn standing_percent(&self, id: CreatureId) -> Option<i32> {
        let others = self.ranking().into_iter().filter(|&(other, _)| other != id);
        let best: Vec<i64> = others.take(3).map(|(_, wizard)| wizard.renown.into()).collect();
        let leaders = best.iter().sum::<i64>() / best.len().max(1) as i64;
        let renown = i64::from(self.wizards.get(&id)?.renown);
        (leaders >= LEAST_LEAD.into()).then(|| (100 * renown / leaders).min(CAUGHT_UP.into()) as i32)
    }

    /// Of the usual XP and renown, what a wizard gets.
    pub fn learning_percent(&self, id: CreatureId) -> i32 {
        let is_tutored = self.wizards.get(&id).is_some_and(|wizard| wizard.studies.catching_up);
        let standing = is_tutored.then(|| self.standing_percent(id)).flatten().filter(|&standing| standing < CAUGHT_UP);
        100 + standing.map_or(0, |standing| GREATEST_BONUS - (GREATEST_BONUS - LEAST_BONUS) * standing / CAUGHT_UP)
    }
}

impl Play<'_> {
    pub(super) fn review_tutoring(&mut self, id: CreatureId) {
        let standing = self.world.standing_percent(id).unwrap_or(CAUGHT_UP);
        self.world.alter_studies(id, |studies| {
            studies.catching_up = standing < if studies.catching_up { CAUGHT_UP } else { FAR_BEHIND }
        });
    }
}
