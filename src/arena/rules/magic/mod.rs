//! Casting. Where a spell lands is decided in `aim`, and what it does there in the file of its school.

mod aim;
mod fire;
mod life;
mod mind;
mod space;
mod stone;
mod storm;
mod ward;

pub use aim::{footprint, may_cast, threatens};

use super::formulas::{self, MASTERY, Strength};
use super::{Outcome, Play, Refusal};
use crate::arena::content::Spell;
use crate::arena::world::{
    Alteration, Condition, Creature, CreatureId, Deed, Effect, Hazard, Means, Pos, Terrain, World,
};

pub const MONSTER_PROFICIENCY: i32 = 50;
const PRACTICE_GAIN: i32 = 2;

pub fn proficiency(world: &World, caster: CreatureId, spell: Spell) -> i32 {
    match world.creatures.get(&caster).and_then(Creature::species) {
        Some(species) if species.spells.contains(&spell) => MONSTER_PROFICIENCY,
        _ => world.wizards.get(&caster).map_or(0, |wizard| wizard.proficiency(spell)),
    }
}

/// A spell that has come off.
struct Casting {
    caster: CreatureId,
    from: Pos,
    spell: Spell,
    strength: Strength,
    target: Pos,
    squares: Vec<Pos>,
}

impl Casting {
    /// Where a bolt stops.
    fn impact(&self) -> Pos {
        self.squares.last().copied().unwrap_or(self.target)
    }

    fn effect(&self, condition: Condition, power: i32) -> Effect {
        Effect { condition, power, nights: self.spell.nights, source: Some(self.caster) }
    }
}

impl Play<'_> {
    pub(super) fn cast(&mut self, caster: CreatureId, spell: Spell, target: Pos) -> Outcome {
        if proficiency(self.world, caster, spell) == 0 {
            return Err(Refusal::UnknownSpell);
        }
        let squares = footprint(self.world, caster, spell, target)?;
        self.pay(caster, spell.ap, spell.fp)?;
        self.attempt(caster, spell, target, squares);
        Ok(())
    }

    /// A casting that has been paid for, and may yet fizzle. Either way it is practice.
    pub(super) fn attempt(&mut self, caster: CreatureId, spell: Spell, target: Pos, squares: Vec<Pos>) {
        let Some(body) = self.world.living(caster) else { return };
        let proficiency = proficiency(self.world, caster, spell);
        let (works, strength) =
            (self.dice.percent(formulas::casting_chance(body, proficiency)), Strength::of(body, proficiency));
        self.world
            .alter_wizard(caster, |wizard| wizard.spells.insert(spell, (proficiency + PRACTICE_GAIN).min(MASTERY)));
        if works {
            self.work(caster, spell, strength, target, squares);
        } else {
            self.tell(caster, Deed::Fizzled(spell));
        }
    }

    pub(super) fn work(
        &mut self,
        caster: CreatureId,
        spell: Spell,
        strength: Strength,
        target: Pos,
        squares: Vec<Pos>,
    ) {
        let Some(from) = self.world.living(caster).map(|body| body.pos) else { return };
        self.tell(caster, Deed::Cast { spell, squares: squares.clone() });
        let casting = &Casting { caster, from, spell, strength, target, squares };
        match spell {
            Spell::Spark => self.spark(casting),
            Spell::Firebolt => self.firebolt(casting),
            Spell::Fireball => self.fireball(casting),
            Spell::WallOfFlame => self.wall_of_flame(casting),
            Spell::DelayedBlast | Spell::Rune => self.lay(casting, target),
            Spell::Gust => self.gust(casting),
            Spell::Chill => self.chill(casting),
            Spell::Lightning => self.lightning(casting),
            Spell::Freeze => self.freeze(casting),
            Spell::Stoneskin => self.bless(casting, Condition::Stoneskin),
            Spell::Knock => self.knock(casting),
            Spell::SealDoor => self.seal_door(casting),
            Spell::Dig => self.dig(casting),
            Spell::RaiseWall => self.transmute(casting, target, Terrain::RaisedWall, spell.nights),
            Spell::Quake => self.quake(casting),
            Spell::Sleep => self.sleep(casting),
            Spell::Fear => self.fear(casting),
            Spell::Decoy => self.decoy(casting),
            Spell::Control => self.control(casting),
            Spell::Heal => self.heal(casting),
            Spell::Drain => self.drain(casting),
            Spell::Haste => self.bless(casting, Condition::Hasted),
            Spell::Summon => self.summon(casting),
            Spell::AnimateCorpse => self.animate_corpse(casting),
            Spell::Detect => self.detect(casting),
            Spell::Scry => self.scry(casting),
            Spell::Blink => self.arrive(caster, target),
            Spell::Swap => self.swap(casting),
            Spell::Invisibility => self.bless(casting, Condition::Invisible),
            Spell::Recall => self.mark_or_recall(casting),
            Spell::Ward => self.bless(casting, Condition::Warded),
            Spell::Reflect => self.bless(casting, Condition::Reflecting),
            Spell::Dispel => self.dispel(casting),
            Spell::Enchant => self.enchant(casting),
        }
    }

    fn power(&mut self, casting: &Casting) -> i32 {
        self.dice.roll(casting.strength.apply(casting.spell.power))
    }

    /// Puts a condition on the caster, never weaker than it already is.
    fn bless(&mut self, casting: &Casting, condition: Condition) {
        let standing = self.world.living(casting.caster).map_or(0, |body| body.power_of(condition));
        let power = self.power(casting).max(standing);
        self.bestow(casting.caster, casting.effect(condition, power));
    }

    fn lay(&mut self, casting: &Casting, pos: Pos) {
        let hazard = Hazard {
            spell: casting.spell,
            caster: casting.caster,
            power: self.power(casting),
            nights: casting.spell.nights,
        };
        self.world.hazards.insert(pos, hazard);
    }

    fn transmute(&mut self, casting: &Casting, pos: Pos, into: Terrain, nights: i32) {
        self.restore_terrain(pos);
        self.world.alterations.insert(pos, Alteration { was: self.world.map.at(pos), caster: casting.caster, nights });
        self.world.map.set(pos, into);
    }

    /// Whether a spell of this caster's touches the creature. Allies never are touched by accident; casters can be.
    fn is_fair_game(&self, caster: CreatureId, id: CreatureId) -> bool {
        (id == caster || !self.world.are_allies(caster, id)) && self.world.may_harm(caster, id).is_ok()
    }

    /// Attacks whoever is on the square, and returns who takes the spell: the caster, if it is reflected.
    fn assail(&mut self, casting: &Casting, pos: Pos) -> Option<CreatureId> {
        let victim = self.world.occupant(pos).filter(|&id| self.is_fair_game(casting.caster, id))?;
        self.provoke(victim, casting.caster);
        Some(if self.reflects(victim, casting.caster) { casting.caster } else { victim })
    }

    /// Like `assail`, for spells that Intellect can resist.
    fn overpower(&mut self, casting: &Casting, pos: Pos) -> Option<CreatureId> {
        let victim = self.assail(casting, pos)?;
        if self.dice.percent(casting.strength.resisted_by(self.world.living(victim)?)) {
            self.tell(victim, Deed::Resisted { by: self.world.figure(casting.caster)? });
            return None;
        }
        Some(victim)
    }

    /// Damages whoever is on the square, and returns who and by how much.
    fn blast(&mut self, casting: &Casting, pos: Pos) -> Option<(CreatureId, i32)> {
        let victim = self.assail(casting, pos)?;
        let damage = (self.power(casting) * (100 - self.dodging(victim)) + 50) / 100;
        // A spell that is turned back counts, like a missile, for whoever turned it.
        let by = if victim == casting.caster { self.world.occupant(pos) } else { Some(casting.caster) };
        Some((victim, self.wound(by, victim, damage, Means::Spell(casting.spell))))
    }
}
