//! Carrying out a list of effects, for a spell, an object or a monster's move.

mod aid;
mod conjuring;
mod ground;
mod harm;
mod hazards;
mod props;
mod space;

pub use aid::enchantable;
pub use harm::is_immune;
pub use props::{blaze, is_prop_for, set_off, toppled_onto};

use super::Play;
use super::formulas::Strength;
use crate::arena::content::{Amount, Condition, Effect, Spell, Spread};
use crate::arena::world::{CreatureId, Pos, Status, Terrain};

#[derive(Clone, Copy)]
pub enum Source {
    Spell(Spell, Strength),
    Object,
    /// A blow that has just hurt.
    Blow,
    /// A monster's dying burst.
    Burst,
}

/// Who is causing the effects, and how.
pub struct Cause {
    pub actor: CreatureId,
    pub from: Pos,
    pub target: Pos,
    pub source: Source,
}

impl Cause {
    fn status(&self, condition: Condition, power: i32, nights: i32) -> Status {
        Status { condition, power, nights, source: Some(self.actor) }
    }
}

/// What the effects so far have done on one square.
struct Touch {
    pos: Pos,
    victim: Victim,
    /// The damage that got through.
    dealt: i32,
}

/// Whom harm falls on. However many effects a spell has, it is reflected or resisted once.
#[derive(Clone, Copy)]
enum Victim {
    Undecided,
    Nobody,
    Struck(CreatureId),
    Resisted(CreatureId),
    Overcome(CreatureId),
}

impl Play<'_> {
    pub(super) fn apply_to_squares(&mut self, cause: &Cause, effects: &[Effect], squares: &[Pos]) {
        // One who is pushed or flees onto a later square is not struck again there.
        let mut struck = Vec::new();
        for &pos in squares {
            let occupant = self.world.occupant(pos);
            let victim =
                if occupant.is_some_and(|id| struck.contains(&id)) { Victim::Nobody } else { Victim::Undecided };
            struck.extend(occupant);
            let mut touch = Touch { pos, victim, dealt: 0 };
            effects.iter().for_each(|effect| self.apply(cause, effect, &mut touch));
        }
    }

    /// For an attack that has already landed on the cause's target, doing `dealt` damage.
    pub(super) fn apply_to_victim(&mut self, cause: &Cause, effects: &[Effect], victim: CreatureId, dealt: i32) {
        let mut touch = Touch { pos: cause.target, victim: Victim::Overcome(victim), dealt };
        effects.iter().for_each(|effect| self.apply(cause, effect, &mut touch));
    }

    fn apply(&mut self, cause: &Cause, effect: &Effect, touch: &mut Touch) {
        let pos = touch.pos;
        match *effect {
            Effect::Damage(power) => self.damage(cause, touch, power),
            Effect::Ignite => self.ignite(cause, touch),
            Effect::Leech(percent) => self.leech(cause, touch, percent),
            Effect::Inflict { condition, power, nights } => {
                self.inflict(cause, touch, cause.status(condition, power, nights))
            }
            Effect::Flee(ap) => self.put_to_flight(cause, touch, ap),
            Effect::Chill { power, nights } => self.chill(cause, touch, power, nights),
            Effect::Control { nights } => self.control(cause, touch, nights),
            Effect::Swap => self.swap(cause, touch),
            Effect::Push { squares, power } => {
                self.push(cause, touch, squares, power);
                self.topple(cause, pos);
            }
            Effect::Sap(points) => self.sap(cause, touch, points),
            Effect::Corrode(chance) => self.corrode(cause, touch, chance),
            Effect::Steal => self.steal(cause, touch),

            Effect::Heal(amount) => self.heal(cause, pos, amount),
            Effect::Cure(condition) => self.cure(pos, condition),
            Effect::Refresh(points) => self.refresh(pos, points),
            Effect::Quicken(points) => self.quicken(pos, points),
            Effect::Grant { condition, power, nights } => self.grant(cause, pos, condition, power, nights),
            Effect::Raise(which) => self.raise(cause.actor, which),
            Effect::Teach(school) => self.teach(cause.actor, school),
            Effect::Enchant => self.enchant(cause.actor),

            Effect::Scorch => {
                self.scorch(pos);
                self.kindle(cause, pos);
            }
            Effect::FreezeWater { nights } => self.freeze_water(cause, pos, nights),
            Effect::Shake => self.shake(cause, pos),
            Effect::OpenDoor => self.unseal_and_open(pos),
            Effect::SealDoor { nights } => self.seal_door(cause, pos, nights),
            Effect::Dig => self.world.map.set(pos, Terrain::Floor),
            Effect::RaiseWall { nights } => self.alter_terrain(cause, pos, Terrain::RaisedWall, nights),
            Effect::Lay { hazard, power, nights } => self.lay(cause, pos, hazard, power, nights),
            Effect::Dispel => self.dispel(cause, pos),
            Effect::Summon { ref monster, power, nights } => self.summon(cause, monster.entry(), power, nights),
            Effect::Animate { ref monster, power, nights } => self.animate(cause, monster.entry(), power, nights),
            Effect::Decoy { power, nights } => self.place_decoy(cause, power, nights),
            Effect::Teleport => self.arrive(cause.actor, pos),
            Effect::Recall => self.mark_or_recall(cause),
            Effect::Detect { radius, nights } => self.detect(cause, radius, nights),
            Effect::Scry { radius, nights } => self.scry(cause, radius, nights),
        }
    }

    fn roll_power(&mut self, cause: &Cause, power: Spread) -> i32 {
        self.dice.roll(if let Source::Spell(_, strength) = cause.source { strength.apply(power) } else { power })
    }

    fn roll_amount(&mut self, cause: &Cause, amount: Amount) -> i32 {
        match amount {
            Amount::Exact(points) => points,
            Amount::Rolled(power) => self.roll_power(cause, power),
        }
    }

    /// Whether a spell of this caster's touches the creature. Allies never are touched by accident; casters can be.
    fn is_fair_game(&self, caster: CreatureId, id: CreatureId) -> bool {
        (id == caster || !self.world.are_allies(caster, id))
            && self.world.may_harm(caster, id).is_ok()
            && self.may_disturb(caster, id)
    }
}
