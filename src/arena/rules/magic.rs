//! Casting. Where a spell lands is decided in `aim`, and what it does there in `effects`.

pub use super::aim::{footprint, may_cast, threatens};
use super::effects::{Cause, Source};
use super::formulas::{self, MASTERY, Strength};
use super::university::Feat;
use super::{Outcome, Play, Refusal};
use crate::arena::content::Spell;
use crate::arena::world::{Creature, CreatureId, Deed, Pos, World};

pub const MONSTER_PROFICIENCY: i32 = 50;
const PRACTICE_GAIN: i32 = 2;

pub fn proficiency(world: &World, caster: CreatureId, spell: Spell) -> i32 {
    match world.creatures.get(&caster).and_then(Creature::species) {
        Some(species) if species.spells.contains(&spell) => MONSTER_PROFICIENCY,
        _ => world.wizards.get(&caster).map_or(0, |wizard| wizard.proficiency(spell)),
    }
}

impl Play<'_> {
    pub(super) fn cast(&mut self, caster: CreatureId, spell: Spell, target: Pos) -> Outcome {
        if proficiency(self.world, caster, spell) == 0 {
            return Err(Refusal::UnknownSpell);
        }
        let squares = footprint(self.world, caster, spell, target)?;
        self.pay(caster, spell.ap, spell.fp)?;
        self.roll_casting(caster, spell, target, squares);
        Ok(())
    }

    /// A casting that has been paid for, and may yet fizzle. Either way it is practice.
    pub(super) fn roll_casting(&mut self, caster: CreatureId, spell: Spell, target: Pos, squares: Vec<Pos>) {
        let Some(body) = self.world.living(caster) else { return };
        let proficiency = proficiency(self.world, caster, spell);
        let works = self.dice.percent(formulas::casting_chance(body, proficiency));
        let strength = Strength::of(body, proficiency);
        self.world
            .alter_wizard(caster, |wizard| wizard.spells.insert(spell, (proficiency + PRACTICE_GAIN).min(MASTERY)));
        if works {
            self.cast_without_fail(caster, spell, strength, target, squares);
        } else {
            self.tell(caster, Deed::Fizzled(spell));
        }
    }

    pub(super) fn cast_without_fail(
        &mut self,
        caster: CreatureId,
        spell: Spell,
        strength: Strength,
        target: Pos,
        squares: Vec<Pos>,
    ) {
        let Some(from) = self.world.living(caster).map(|body| body.pos) else { return };
        self.tell(caster, Deed::Cast { spell, squares: squares.clone() });
        let cause = Cause { actor: caster, from, target, source: Source::Spell(spell, strength) };
        self.apply_to_squares(&cause, &spell.effects, &squares);
        if !spell.is_hostile() || self.provoked.iter().any(|&(_, attacker)| attacker == caster) {
            self.credit(caster, Feat::Cast(spell));
        }
    }
}
