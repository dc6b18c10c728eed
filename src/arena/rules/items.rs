//! Picking up, wearing and using things.

use strum::IntoEnumIterator;

use super::formulas::{self, Strength};
use super::{Outcome, Play, Refusal, learning, magic};
use crate::arena::content::{Class, Headline, Spell, Use};
use crate::arena::world::{Condition, CreatureId, Deed, ItemId, Lesson, Pos};

pub const PACK_SIZE: usize = 14;
const TOME_GAIN: i32 = 35;

impl Play<'_> {
    /// Gear goes straight on if nothing of its class is worn.
    pub(super) fn take(&mut self, actor: CreatureId, id: ItemId) -> Outcome {
        let body = self.body(actor)?;
        let (pos, item) = (body.pos, self.world.pile(body.pos).iter().find(|item| item.id == id).ok_or(Refusal::Gone)?);
        if item.kind.class == Class::Corpse {
            return Err(Refusal::Corpse);
        }
        if body.pack.len() >= PACK_SIZE {
            return Err(Refusal::PackFull);
        }
        let worn = item.kind.class.is_gear() && body.worn(item.kind.class).is_none();
        self.pay(actor, 1, 0)?;
        let mut item = self.world.pick_up(pos, id).ok_or(Refusal::Gone)?;
        item.worn = worn;
        self.tell(actor, Deed::Took(item.as_seen()));
        if worn {
            self.tell(actor, Deed::Equipped(item.as_seen()));
        }
        if item.is_staff() {
            self.world.calendar.staff_nights = 0;
            self.world.alter(actor, |body| body.lose(Condition::Invisible));
            self.world.gazette.desk.retain(|(headline, _)| *headline != Headline::StaffTaken);
            self.file_story_about(actor, Headline::StaffTaken, "");
        }
        self.world.alter(actor, |body| body.pack.push(item));
        Ok(())
    }

    pub(super) fn drop_item(&mut self, actor: CreatureId, id: ItemId) -> Outcome {
        let pos = self.body(actor)?.pos;
        let item = self.world.unpack(actor, id).ok_or(Refusal::Gone)?;
        self.tell(actor, Deed::Dropped(item.as_seen()));
        self.world.put_down(pos, [item]);
        Ok(())
    }

    pub(super) fn equip(&mut self, actor: CreatureId, id: ItemId) -> Outcome {
        let item = self.body(actor)?.item(id).ok_or(Refusal::Gone)?.clone();
        if !item.kind.class.is_gear() {
            return Err(Refusal::NoUse);
        }
        self.pay(actor, 1, 0)?;
        self.world.alter(actor, |body| {
            for other in body.pack.iter_mut().filter(|other| other.kind.class == item.kind.class) {
                other.worn = other.id == id && !item.worn;
            }
            body.fp = body.fp.min(body.max_fp());
        });
        self.tell(actor, if item.worn { Deed::Unequipped(item.as_seen()) } else { Deed::Equipped(item.as_seen()) });
        Ok(())
    }

    pub(super) fn use_item(&mut self, actor: CreatureId, id: ItemId, target: Pos) -> Outcome {
        let body = self.body(actor)?;
        match body.item(id).ok_or(Refusal::Gone)?.kind.effect.ok_or(Refusal::NoUse)? {
            Use::Heal(_) if body.hp == body.max_hp() && !body.is(Condition::Poisoned) => return Err(Refusal::NoUse),
            Use::Heal(points) => {
                self.expend(actor, id, 1)?;
                self.world.alter(actor, |body| body.lose(Condition::Poisoned));
                self.mend(actor, points);
            }
            Use::Refresh(_) if body.fp == body.max_fp() => return Err(Refusal::NoUse),
            Use::Refresh(points) => {
                self.expend(actor, id, 1)?;
                let restored = self.world.alter(actor, |body| body.refresh(points));
                self.tell(actor, Deed::Refreshed(restored.unwrap_or(0)));
            }
            Use::Quicken(points) => {
                self.expend(actor, id, 0)?;
                self.world.alter(actor, |body| body.ap += points);
                self.tell(actor, Deed::Quickened(points));
            }
            Use::Raise(which) => {
                let to = formulas::trained(body.characteristic(which));
                self.expend(actor, id, 1)?;
                self.improve(actor, Lesson::Characteristic(which), to);
            }
            Use::Cast(spell) => {
                let squares = magic::footprint(self.world, actor, spell, target)?;
                self.expend(actor, id, 2)?;
                self.work(actor, spell, Strength::FULL, target, squares);
            }
            Use::Teach(school) => {
                let wizard = self.world.wizards.get(&actor).ok_or(Refusal::NoUse)?;
                let open = Spell::iter()
                    .filter(|&spell| spell.school == school && learning::may_learn(wizard, spell, self.config).is_ok());
                // It opens the way onward before it polishes what is already good enough.
                let spell = open
                    .min_by_key(|&spell| wizard.proficiency(spell) >= self.config.spell_threshold as i32)
                    .ok_or(Refusal::Mastered)?;
                let to = learning::raised(wizard.proficiency(spell), TOME_GAIN);
                self.expend(actor, id, 2)?;
                self.improve(actor, Lesson::Spell(spell), to);
            }
        }
        Ok(())
    }

    fn expend(&mut self, actor: CreatureId, id: ItemId, ap: i32) -> Outcome {
        self.pay(actor, ap, 0)?;
        let used = self.world.alter(actor, |body| {
            let item = body.pack.iter_mut().find(|item| item.id == id)?;
            item.times_used += 1;
            let seen = item.as_seen();
            body.pack.retain(|item| item.id != id || item.uses_left() > 0);
            Some(seen)
        });
        self.tell(actor, Deed::Used(used.flatten().ok_or(Refusal::Gone)?));
        Ok(())
    }
}
