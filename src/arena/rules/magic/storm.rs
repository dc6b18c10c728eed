use super::Casting;
use crate::arena::content::Habit;
use crate::arena::rules::{Phase, Play};
use crate::arena::world::{Condition, Means, Terrain};

const GUST_SQUARES: i32 = 3;
const ICE_NIGHTS: i32 = 4;

impl Play<'_> {
    pub(super) fn gust(&mut self, casting: &Casting) {
        let Some(victim) = self.assail(casting, casting.impact()) else { return };
        let (from, to) =
            if victim == casting.caster { (casting.impact(), casting.from) } else { (casting.from, casting.impact()) };
        let Some(dir) = from.towards(to) else { return };
        for _ in 0..GUST_SQUARES {
            let Some(body) = self.world.living(victim) else { return };
            let next = body.pos + dir;
            if self.world.has_room(body, next) {
                self.arrive(victim, next);
                continue;
            }
            // A wizard catches the edge; a monster does not.
            let falls = self.world.map.at(next) == Terrain::Chasm && !body.has(Habit::Flies);
            let (damage, means) = match (falls, body.is_wizard()) {
                (true, false) => (body.hp, Means::Fall),
                (true, true) => (2 * self.power(casting), Means::Fall),
                (false, _) => (self.power(casting), Means::Spell(casting.spell)),
            };
            self.wound(Some(casting.caster), victim, damage, means);
            return;
        }
    }

    /// A wizard loses today's AP by day and tomorrow's by night, and only once a day.
    pub(super) fn chill(&mut self, casting: &Casting) {
        let victim = self.overpower(casting, casting.target);
        let Some(victim) = victim.filter(|&id| self.world.living(id).is_some_and(|body| !body.is(Condition::Chilled)))
        else {
            return;
        };
        let drained = self.power(casting);
        let (today, tomorrow) = if self.phase == Phase::Night { (0, drained) } else { (drained, 0) };
        self.world.alter(victim, |body| body.ap = (body.ap - today).max(0));
        self.bestow(victim, casting.effect(Condition::Chilled, tomorrow));
    }

    pub(super) fn lightning(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            self.blast(casting, pos);
        }
    }

    pub(super) fn freeze(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            if self.world.map.at(pos) == Terrain::Water {
                self.transmute(casting, pos, Terrain::Ice, ICE_NIGHTS);
            }
            if let Some(victim) = (pos != casting.from).then(|| self.overpower(casting, pos)).flatten() {
                self.bestow(victim, casting.effect(Condition::Frozen, 0));
            }
        }
    }
}
