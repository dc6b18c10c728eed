//! Leaders, shield-bearers and healers: the monsters that it pays to deal with first.

use super::Play;
use super::reactions::reactions_left;
use crate::arena::content::{Habit, Rank};
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Pos, Status, World};

/// How far a leader's voice and a healer's care reach.
const SWAY: i32 = 4;
pub const LED_EDGE: i32 = 15;
pub const LED_DAMAGE: i32 = 2;
const TENDING_PERCENT: i32 = 40;

fn helper<'a>(world: &'a World, monster: &Creature, rank: Rank, radius: i32) -> Option<(CreatureId, &'a Creature)> {
    let helps = |other: &Creature| {
        let is_able = other.rank == Some(rank) && other.is_wild() && !other.is_helpless();
        is_able
            && other.pos != monster.pos
            && !other.feuds_with(monster)
            && world.map.is_clear_between(other.pos, monster.pos)
    };
    monster.is_wild().then(|| world.creatures_around(monster.pos, radius).find(|(_, other)| helps(other)))?
}

pub fn is_shielded(world: &World, monster: &Creature) -> bool {
    helper(world, monster, Rank::ShieldBearer, 1).is_some()
}

pub fn is_led(world: &World, monster: &Creature) -> bool {
    helper(world, monster, Rank::Leader, SWAY).is_some()
}

impl Play<'_> {
    /// A healer spends a reaction on a monster that has just been attacked.
    pub(super) fn heal_by_healer(&mut self, patient: CreatureId) {
        let Some(body) = self.world.living(patient).filter(|body| body.hp < body.max_hp()) else { return };
        let healer = helper(self.world, body, Rank::Healer, SWAY).filter(|(_, healer)| reactions_left(healer) > 0);
        let Some(((healer, _), figure)) = healer.zip(self.world.figure(patient)).filter(|_| !body.has(Habit::Guardian))
        else {
            return;
        };
        let points = body.max_hp() * TENDING_PERCENT / 100;
        self.world.alter(healer, |body| body.reacted += 1);
        self.tell(healer, Deed::Tended(figure));
        self.restore_hp(patient, points);
    }

    /// Those whose leader has fallen dare not face the victor before tomorrow.
    pub(super) fn rout(&mut self, from: Pos, victor: CreatureId) {
        let is_follower = |other: &Creature| other.is_wild() && !other.lurking && !other.has(Habit::Guardian);
        let followers = self.world.creatures_around(from, SWAY).filter(|(_, other)| is_follower(other));
        for id in followers.map(|(id, _)| id).collect::<Vec<_>>() {
            let fear = Status { condition: Condition::Afraid, power: 0, nights: 1, source: Some(victor) };
            self.world.alter(id, |body| body.gain(fear));
        }
    }
}
