//! Answering an attack out of turn: monsters' reactions by day, and wizards' standing orders.

use super::combat::weapon_range;
use super::formulas::COUNTER_FP;
use super::{Outcome, Phase, Play, Refusal, magic, set_off};
use crate::arena::content::{Effect, Habit, Spell};
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Orders, Pos};

const FLIGHT_AP: i32 = 9;
const BADLY_HURT_PERCENT: i32 = 60;

/// How many more times a monster can hit back today.
pub fn reactions_left(monster: &Creature) -> i32 {
    let able = !monster.is_helpless() && !monster.is(Condition::Chilled);
    monster.species().filter(|_| able).map_or(0, |species| (species.reactions - monster.reacted).max(0))
}

pub fn can_prepare(spell: Spell) -> bool {
    let shields = |effect: &Effect| matches!(effect, Effect::Grant { condition, .. } if condition.is_protection());
    spell.is_hostile() || is_last_resort(spell) || spell.has(shields)
}

/// Standing orders keep such a spell until their wizard is badly hurt.
fn is_last_resort(spell: Spell) -> bool {
    spell.has(|effect| matches!(effect, Effect::Heal(_) | Effect::Recall))
}

impl Play<'_> {
    pub(super) fn give_orders(&mut self, actor: CreatureId, orders: Orders) -> Outcome {
        let wizard = self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?;
        if matches!(orders, Orders::Release(spell) if !can_prepare(spell) || wizard.proficiency(spell) == 0) {
            return Err(Refusal::CannotPrepare);
        }
        self.world.alter_wizard(actor, |wizard| wizard.orders = orders);
        Ok(())
    }

    pub(super) fn react(&mut self, victim: CreatureId, attacker: CreatureId) {
        let (Some(body), Some(foe)) = (self.world.living(victim), self.world.living(attacker)) else { return };
        let (in_reach, foe_pos) = (self.world.is_in_line(body.pos, foe.pos, weapon_range(body)), foe.pos);
        if body.is_wizard() {
            if self.is_resting(victim) && !foe.has(Habit::Besieges) && !body.is_helpless() && body.fp > 0 {
                self.follow_orders(victim, attacker, foe_pos, in_reach);
            }
            return;
        }
        // At night a wild monster has its AP instead.
        if reactions_left(body) == 0
            || self.phase == Phase::Night && body.is_wild()
            || self.world.may_attack(victim, attacker).is_err()
        {
            return;
        }
        let usable = |spell: &Spell| {
            let is_apt = spell.is_hostile() || spell.dispels() && foe.is(Condition::Reflecting);
            is_apt && body.fp >= spell.fp && magic::threatens(self.world, victim, *spell, foe_pos)
        };
        let spell = body.species().and_then(|species| species.spells.iter().copied().find(usable));
        if in_reach {
            self.world.alter(victim, |body| body.reacted += 1);
            self.strike(victim, attacker);
        } else if let Some(spell) = spell {
            self.world.alter(victim, |body| body.reacted += 1);
            self.cast_out_of_turn(victim, spell, foe_pos);
        }
    }

    fn follow_orders(&mut self, id: CreatureId, attacker: CreatureId, foe_pos: Pos, in_reach: bool) {
        let (Some(body), Some(wizard)) = (self.world.living(id), self.world.wizards.get(&id)) else { return };
        let may_answer = self.world.may_attack(id, attacker).is_ok();
        // By day, half is kept back, so that an attack cannot cost a player their whole turn.
        let spare_fp = body.fp - if self.phase == Phase::Day { body.max_fp() / 2 } else { 0 };
        match wizard.orders {
            Orders::FightBack if in_reach && may_answer && spare_fp >= COUNTER_FP => {
                self.world.alter(id, |body| body.fp -= COUNTER_FP);
                self.strike(id, attacker);
            }
            Orders::Flee if body.reacted == 0 && body.health_percent() < BADLY_HURT_PERCENT => {
                self.world.alter(id, |body| body.reacted += 1);
                self.flee(id, foe_pos, FLIGHT_AP);
            }
            // An attack is cast at each provocation while fatigue lasts; anything else once, when it is needed.
            Orders::Release(spell) if spare_fp >= spell.fp => {
                let needed = !is_last_resort(spell) || body.health_percent() < BADLY_HURT_PERCENT;
                if spell.is_hostile() && may_answer {
                    self.cast_out_of_turn(id, spell, foe_pos);
                } else if !spell.is_hostile() && body.reacted == 0 && needed {
                    let here = body.pos;
                    self.world.alter(id, |body| body.reacted += 1);
                    self.cast_out_of_turn(id, spell, here);
                }
            }
            _ => {}
        }
    }

    /// Casts out of turn, for fatigue but no AP, unless it would catch the caster.
    fn cast_out_of_turn(&mut self, caster: CreatureId, spell: Spell, target: Pos) {
        let Some(here) = self.world.living(caster).map(|body| body.pos) else { return };
        let catches_caster = |squares: &Vec<Pos>| {
            spell.wounds() && squares.contains(&here)
                || set_off(self.world, spell, here, target, squares).contains(&here)
        };
        if let Some(squares) =
            magic::footprint(self.world, caster, spell, target).ok().filter(|squares| !catches_caster(squares))
        {
            self.world.alter(caster, |body| body.fp -= spell.fp);
            self.roll_casting(caster, spell, target, squares);
        }
    }

    /// Monsters strike at a wizard who leaves their side.
    pub(super) fn survives_leaving(&mut self, id: CreatureId, to: Pos) -> bool {
        let Some(body) = self.world.living(id) else { return false };
        if !body.is_wizard() {
            return true;
        }
        let notices = |monster: &Creature| !body.is(Condition::Invisible) || monster.has(Habit::Keen);
        let left_behind = self
            .world
            .creatures_around(body.pos, 1)
            .filter(|(_, other)| other.is_wild() && other.pos.distance(to) > 1 && notices(other));
        for monster in left_behind.map(|(monster, _)| monster).collect::<Vec<_>>() {
            self.react(monster, id);
        }
        self.world.living(id).is_some()
    }

    pub(super) fn spring_ambushes(&mut self, id: CreatureId, pos: Pos) {
        let lurkers: Vec<_> =
            self.world.creatures_around(pos, 1).filter(|(_, other)| other.lurking).map(|(lurker, _)| lurker).collect();
        for lurker in lurkers {
            self.world.alter(lurker, |body| body.lurking = false);
            self.tell(lurker, Deed::Sprang);
            self.react(lurker, id);
        }
    }
}
