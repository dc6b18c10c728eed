use super::Casting;
use crate::arena::rules::Play;
use crate::arena::world::{Condition, Creature, Form};

const PANIC_AP: i32 = 5;

impl Play<'_> {
    pub(super) fn sleep(&mut self, casting: &Casting) {
        if let Some(victim) = self.overpower(casting, casting.target) {
            self.bestow(victim, casting.effect(Condition::Asleep, 0));
        }
    }

    pub(super) fn fear(&mut self, casting: &Casting) {
        if let Some(victim) = self.overpower(casting, casting.target) {
            self.bestow(victim, casting.effect(Condition::Afraid, 0));
            self.flee(victim, if victim == casting.caster { casting.target } else { casting.from }, PANIC_AP);
        }
    }

    /// A new decoy takes the place of the last.
    pub(super) fn decoy(&mut self, casting: &Casting) {
        let form = Form::Decoy(casting.caster);
        let previous = self.world.population().find(|(_, other)| other.form == form).map(|(id, _)| id);
        if let Some(previous) = previous {
            self.unbind(previous);
        }
        let (hp, agility) =
            (self.power(casting).max(1), self.world.living(casting.caster).map_or(1, |body| body.agility));
        let effects = vec![casting.effect(Condition::Conjured, 0)];
        self.world.add_creature(Creature {
            form,
            pos: casting.target,
            physique: hp,
            hp,
            agility,
            effects,
            ..Creature::default()
        });
    }

    pub(super) fn control(&mut self, casting: &Casting) {
        if let Some(victim) = self.overpower(casting, casting.target).filter(|&victim| victim != casting.caster) {
            self.bestow(victim, casting.effect(Condition::Controlled, 0));
            self.world.alter(victim, |body| body.grudge = None);
            self.provoked.retain(|&(provoked, _)| provoked != victim);
        }
    }
}
