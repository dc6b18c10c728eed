//! Effects that help whoever is on the square.

use super::Cause;
use crate::arena::content::{Amount, Characteristic, Condition, School, Spread};
use crate::arena::rules::{Play, formulas, learning};
use crate::arena::world::{Creature, CreatureId, Deed, ItemId, Lesson, Pos};

const HIGHEST_ENCHANTMENT: i32 = 2;
const LONG_LESSON: i32 = 35;

/// The plainest piece of gear, weapons first.
pub fn enchantable(caster: &Creature) -> Option<ItemId> {
    caster
        .gear()
        .filter(|item| item.plus < HIGHEST_ENCHANTMENT)
        .min_by_key(|item| (item.plus, item.kind.class))
        .map(|item| item.id)
}

impl Play<'_> {
    pub(super) fn heal(&mut self, cause: &Cause, pos: Pos, amount: Amount) {
        let Some(patient) = self.world.occupant(pos) else { return };
        let points = self.roll_amount(cause, amount);
        self.restore_hp(patient, points);
    }

    pub(super) fn cure(&mut self, pos: Pos, condition: Condition) {
        let Some(patient) = self.world.occupant(pos) else { return };
        self.world.alter(patient, |body| body.lose(condition));
    }

    pub(super) fn refresh(&mut self, pos: Pos, points: i32) {
        let Some(id) = self.world.occupant(pos) else { return };
        self.restore_fp(id, points);
    }

    pub(super) fn quicken(&mut self, pos: Pos, points: i32) {
        let Some(id) = self.world.occupant(pos) else { return };
        self.world.alter(id, |body| body.ap += points);
        self.tell(id, Deed::Quickened(points));
    }

    pub(super) fn grant(&mut self, cause: &Cause, pos: Pos, condition: Condition, power: Spread, nights: i32) {
        let Some((id, body)) = self.world.creature_at(pos) else { return };
        let standing = body.power_of(condition);
        let power = self.roll_power(cause, power).max(standing);
        self.give_status(id, cause.status(condition, power, nights));
    }

    pub(super) fn raise(&mut self, id: CreatureId, which: Characteristic) {
        let Some(body) = self.world.living(id) else { return };
        self.improve(id, Lesson::Characteristic(which), formulas::trained(body.characteristic(which)));
    }

    pub(super) fn teach(&mut self, id: CreatureId, school: School) {
        let Some(wizard) = self.world.wizards.get(&id) else { return };
        let Some(spell) = learning::next_in_school(wizard, school, self.config) else { return };
        self.improve(id, Lesson::Spell(spell), learning::raised(wizard.proficiency(spell), LONG_LESSON));
    }

    pub(super) fn enchant(&mut self, id: CreatureId) {
        let enchanted = self.world.alter(id, |body| {
            let plainest = enchantable(body)?;
            let item = body.pack.iter_mut().find(|item| item.id == plainest)?;
            item.plus += 1;
            Some(item.as_seen())
        });
        if let Some(item) = enchanted.flatten() {
            self.tell(id, Deed::Enchanted(item));
        }
    }
}
