//! The Founder's way of fighting: a third of him a day, and an answer to whatever comes from afar.

use super::Play;
use crate::arena::content::Habit;
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Means, Status};

/// Of the damage that he takes from a distance.
pub const REBUKE_PERCENT: i32 = 35;

/// The most that one wound can take.
pub fn hp_at_stake(body: &Creature) -> i32 {
    if body.has(Habit::Phased) { body.hp - body.hp_after(body.phase()) } else { body.hp }
}

impl Play<'_> {
    /// What follows from a wound that began in this phase, and that he has survived.
    pub(super) fn rebuke_or_rally(&mut self, id: CreatureId, phase: i32, by: Option<CreatureId>, damage: i32) {
        let Some(body) = self.world.living(id).filter(|body| body.has(Habit::Phased)) else { return };
        let (new_phase, xp) = (body.phase(), body.species().map_or(0, |species| species.xp / 3));
        let attacker = by.filter(|_| by == self.actor).and_then(|by| Some((by, self.world.living(by)?)));
        if let Some((attacker, _)) = attacker.filter(|(_, other)| other.is_wizard() && other.pos.distance(body.pos) > 1)
        {
            self.wound(Some(id), attacker, (damage * REBUKE_PERCENT / 100).max(1), Means::Rebuke);
        }
        if new_phase > phase {
            let respite = Status { condition: Condition::Unassailable, power: 0, nights: 1, source: None };
            self.world.alter(id, |body| {
                body.windup = None;
                body.gain(respite);
            });
            self.tell(id, Deed::Rallied(new_phase));
            if let Some(victor) = by.and_then(|by| self.world.patron(by)) {
                self.reward(victor, xp);
            }
        }
    }
}
