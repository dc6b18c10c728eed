//! Blows, missiles and wounds. The odds are in `formulas`.

use super::effects::{Cause, Source};
use super::formulas::{self, BLOW_AP, BLOW_FP};
use super::{Outcome, Play, Refusal, phases, ranks, weakness};
use crate::arena::content::{Habit, Virtue};
use crate::arena::generate::stock::MAX_CREATURES;
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Means, Pos, Status, World};

const PACK_EDGE: i32 = 8;
const THORNS_DAMAGE: i32 = 2;
const FLAME_POWER: i32 = 6;

impl World {
    /// A wizard whom other wizards cannot harm yet.
    pub fn is_newcomer(&self, id: CreatureId) -> bool {
        self.wizards.get(&id).is_some_and(|wizard| wizard.protection > 0)
            && self.living(id).is_some_and(|body| !body.bears_staff())
    }

    /// Whether anything that `attacker` does can touch `victim`.
    pub fn may_harm(&self, attacker: CreatureId, victim: CreatureId) -> Outcome {
        let body = self.living(victim).ok_or(Refusal::NobodyThere)?;
        if self.is_sheltered(body) {
            Err(Refusal::TargetSheltered)
        } else if body.is(Condition::Unassailable) {
            Err(Refusal::Unassailable)
        } else if self.is_newcomer(victim) && self.patron(attacker).is_some_and(|patron| patron != victim) {
            Err(Refusal::Newcomer)
        } else {
            Ok(())
        }
    }

    /// Whether a deliberate attack is open to `attacker`, distance aside.
    pub fn may_attack(&self, attacker: CreatureId, victim: CreatureId) -> Outcome {
        let body = self.living(attacker).ok_or(Refusal::Dead)?;
        if self.is_sheltered(body) {
            return Err(Refusal::InSanctuary);
        }
        if body.fears(victim) {
            return Err(Refusal::Afraid);
        }
        self.may_harm(attacker, victim)
    }

    pub fn is_in_line(&self, from: Pos, to: Pos, range: i32) -> bool {
        from.distance(to) <= range && self.map.is_clear_between(from, to)
    }
}

/// How far a creature's blows or missiles go.
pub fn weapon_range(creature: &Creature) -> i32 {
    creature.species().map_or(1, |species| species.shoots.max(1))
}

impl Play<'_> {
    pub(super) fn attack(&mut self, actor: CreatureId, target: Pos) -> Outcome {
        let body = self.body(actor)?;
        let victim = self.world.occupant(target).filter(|&victim| victim != actor).ok_or(Refusal::NobodyThere)?;
        if !self.world.is_in_line(body.pos, target, weapon_range(body)) {
            return Err(Refusal::OutOfRange(weapon_range(body)));
        }
        self.world.may_attack(actor, victim)?;
        if !self.may_disturb(actor, victim) {
            return Err(Refusal::NobodyThere);
        }
        self.pay(actor, BLOW_AP, if body.is_wizard() { BLOW_FP } else { 0 })?;
        self.strike(actor, victim);
        Ok(())
    }

    /// Standing orders and dodging apply out of turn, online or not, so that hanging up gains nothing.
    pub(super) fn is_resting(&self, wizard: CreatureId) -> bool {
        self.actor != Some(wizard)
    }

    pub(super) fn dodging(&self, id: CreatureId) -> i32 {
        let resting = self
            .world
            .wizards
            .get(&id)
            .zip(self.world.living(id))
            .filter(|(_, body)| !body.is_helpless() && self.is_resting(id));
        resting.map_or(0, |(wizard, body)| formulas::dodging(body, wizard.orders))
    }

    /// One blow, or one missile if the two are apart.
    pub(super) fn strike(&mut self, attacker: CreatureId, victim: CreatureId) {
        let (Some(striker), Some(target), Some(by)) =
            (self.world.living(attacker), self.world.living(victim), self.world.figure(attacker))
        else {
            return;
        };
        let at = target.pos;
        let means = if striker.pos.distance(at) > 1 { Means::Missile } else { Means::Blow };

        let kin = self
            .world
            .creatures_around(target.pos, 1)
            .filter(|(id, other)| *id != attacker && other.form == striker.form)
            .count();
        let edge = if striker.has(Habit::Pack) { PACK_EDGE * kin as i32 } else { 0 } - self.dodging(victim);
        let (led_edge, led_damage) =
            if ranks::is_led(self.world, striker) { (ranks::LED_EDGE, ranks::LED_DAMAGE) } else { (0, 0) };
        let chance = formulas::hit_chance(striker, target, edge + led_edge);
        let blow = self.dice.blow(chance, formulas::damage(striker, target).map(|damage| damage + led_damage));

        self.provoke(victim, attacker);
        let Some(damage) = blow else { return self.tell(victim, Deed::Evaded { by, means }) };
        if means == Means::Missile && self.reflects(victim, attacker) {
            self.wound(Some(victim), attacker, damage, means);
        } else {
            let dealt = self.wound(Some(attacker), victim, damage, means);
            if means == Means::Blow && dealt > 0 {
                self.apply_on_hit(attacker, victim, at, dealt);
            }
        }
    }

    pub(super) fn reflects(&mut self, victim: CreatureId, attacker: CreatureId) -> bool {
        let reflected =
            victim != attacker && self.world.alter(victim, |body| body.draw_on(Condition::Reflecting, 1)) == Some(1);
        if let Some(by) = self.world.figure(attacker).filter(|_| reflected) {
            self.tell(victim, Deed::Reflected { by });
        }
        reflected
    }

    /// What any attack does, whether or not it lands: it shows the attacker, and makes an enemy.
    pub(super) fn provoke(&mut self, victim: CreatureId, attacker: CreatureId) {
        if victim == attacker {
            return;
        }
        self.world.alter(attacker, |body| {
            body.lose(Condition::Invisible);
            body.lurking = false;
        });
        let patron = self.world.patron(attacker);
        self.world.alter(victim, |body| {
            body.lurking = false;
            body.grudge = if body.is_wizard() { patron.or(body.grudge) } else { Some(attacker) };
        });
        if patron == Some(attacker) && self.world.patron(victim).is_some_and(|other| other != attacker) {
            self.world.alter_wizard(attacker, |wizard| wizard.protection = 0);
        }
        if self.actor == Some(attacker) && patron == Some(attacker) {
            self.note_assault(attacker, victim);
        }
        if !self.provoked.contains(&(victim, attacker)) {
            self.provoked.push((victim, attacker));
        }
    }

    /// What a wizard's own attack means for later.
    fn note_assault(&mut self, attacker: CreatureId, victim: CreatureId) {
        if self.world.is_person(victim) {
            let day = self.world.calendar.day;
            self.world.alter_wizard(attacker, |wizard| wizard.last_assault = Some(day));
        } else if self.world.wizards.contains_key(&victim) {
            self.lose_regard(attacker, victim);
        } else if self.world.living(victim).is_some_and(Creature::is_wild) {
            self.world.meet(attacker, victim);
        }
    }

    /// Returns the damage that got past any ward.
    pub fn wound(&mut self, by: Option<CreatureId>, victim: CreatureId, damage: i32, means: Means) -> i32 {
        let is_open = |body: &&Creature| !self.world.is_sheltered(body) && !body.is(Condition::Unassailable);
        let Some(body) = self.world.living(victim).filter(is_open) else { return 0 };
        let (percent, toll) = weakness::toll(self.world, body, means);
        let mut damage = (damage * percent + 99) / 100;
        if body.has(Habit::Phased) {
            damage = damage.min(phases::hp_at_stake(body));
        }
        let phase = body.phase();
        let is_by_bailiff = by.and_then(|by| self.world.living(by)).is_some_and(|by| by.has(Habit::Besieges));
        let passes_wards = is_by_bailiff || means == Means::Rebuke;
        let Some((damage, fatal)) = self.world.alter(victim, |body| {
            let damage = damage - if passes_wards { 0 } else { body.draw_on(Condition::Warded, damage) };
            body.lose(Condition::Asleep);
            body.hp = (body.hp - damage).max(0);
            (damage, body.hp == 0)
        }) else {
            return 0;
        };
        self.tell(victim, Deed::Hurt { by: by.and_then(|by| self.world.figure(by)), damage, means, toll });
        if fatal {
            self.die(victim, by, means);
        } else {
            self.rebuke_or_rally(victim, phase, by, damage);
        }
        damage
    }

    pub(super) fn restore_hp(&mut self, id: CreatureId, points: i32) {
        if self.world.living(id).is_some_and(|body| body.hp < body.max_hp()) {
            let mended = self.world.alter(id, |body| body.heal(points)).unwrap_or(0);
            self.tell(id, Deed::Healed(mended));
        }
    }

    pub(super) fn restore_fp(&mut self, id: CreatureId, points: i32) {
        let restored = self.world.alter(id, |body| body.refresh(points));
        self.tell(id, Deed::Refreshed(restored.unwrap_or(0)));
    }

    pub(super) fn give_status(&mut self, id: CreatureId, status: Status) {
        let Some(body) = self.world.living(id) else { return };
        if !body.is(status.condition) || !status.condition.is_affliction() {
            self.tell(id, Deed::Became(status.condition));
        }
        self.world.alter(id, |body| body.gain(status));
    }

    /// Burns at the next nightfall.
    pub(super) fn set_alight(&mut self, victim: CreatureId, by: CreatureId, power: i32) {
        self.give_status(victim, Status { condition: Condition::Burning, power, nights: 2, source: Some(by) });
    }

    /// What a blow that has hurt the victim at `target` does besides damage.
    fn apply_on_hit(&mut self, attacker: CreatureId, victim: CreatureId, target: Pos, dealt: i32) {
        let Some(striker) = self.world.living(attacker) else { return };
        let cause = Cause { actor: attacker, from: striker.pos, target, source: Source::Blow };
        let on_hit = striker.species().map_or(&[][..], |species| &species.data().on_hit);
        let is_flaming = striker.wears(Virtue::Flame);
        if striker.wears(Virtue::Leeching) {
            self.restore_hp(attacker, 1 + dealt / 6);
        }
        if is_flaming {
            self.set_alight(victim, attacker, FLAME_POWER);
        }
        self.apply_to_victim(&cause, on_hit, victim, dealt);

        let Some(survivor) = self.world.living(victim) else { return };
        let is_thorny = survivor.wears(Virtue::Thorns);
        if survivor.has(Habit::Splits) {
            self.split(victim);
        }
        if is_thorny {
            self.wound(Some(victim), attacker, THORNS_DAMAGE, Means::Thorns);
        }
    }

    /// The halves share its bulk, and so its XP.
    fn split(&mut self, id: CreatureId) {
        let Some(body) = self
            .world
            .living(id)
            .filter(|body| body.hp >= 8 && body.is_wild() && self.world.creatures.len() < MAX_CREATURES)
        else {
            return;
        };
        let Some(pos) = body.pos.neighbours().into_iter().find(|&pos| self.world.has_room(body, pos)) else { return };
        let half =
            Creature { pos, physique: body.physique / 2, hp: body.hp / 2, ap: 0, pack: Vec::new(), ..body.clone() };
        self.world.alter(id, |body| (body.physique, body.hp) = (body.physique - half.physique, body.hp - half.hp));
        self.world.add_creature(half);
        self.tell(id, Deed::Split);
    }
}
