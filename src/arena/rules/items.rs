//! Picking up, wearing and using things.

use super::effects::{Cause, Source, enchantable};
use super::formulas::Strength;
use super::{Outcome, Play, Refusal, learning, magic};
use crate::arena::content::{Class, Effect, Headline};
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Item, ItemId, Pos};

pub const PACK_SIZE: usize = 14;

/// Gear does, when it comes into a pack, if nothing of its class is worn.
pub(super) fn goes_straight_on(body: &Creature, item: &Item) -> bool {
    item.kind.class.is_gear() && body.worn(item.kind.class).is_none()
}

impl Play<'_> {
    pub(super) fn take(&mut self, actor: CreatureId, id: ItemId) -> Outcome {
        let body = self.body(actor)?;
        let (pos, item) = (body.pos, self.world.pile(body.pos).iter().find(|item| item.id == id).ok_or(Refusal::Gone)?);
        if item.kind.class == Class::Corpse {
            return Err(Refusal::Corpse);
        }
        if body.pack.len() >= PACK_SIZE {
            return Err(Refusal::PackFull);
        }
        let worn = goes_straight_on(body, item);
        self.pay(actor, 1, 0)?;
        let mut item = self.world.pick_up(pos, id).ok_or(Refusal::Gone)?;
        item.worn = worn;
        self.tell(actor, Deed::Took(item.as_seen()));
        if worn {
            self.tell(actor, Deed::Equipped(item.as_seen()));
        }
        if item.is_staff() {
            (self.world.calendar.staff_nights, self.world.calendar.siege_nights) = (0, 0);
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
        let kind = body.item(id).ok_or(Refusal::Gone)?.kind;
        let cause = Cause { actor, from: body.pos, target: body.pos, source: Source::Object };
        let casting = match kind.casts {
            Some(spell) => Some((spell, magic::footprint(self.world, actor, spell, target)?)),
            None => self.check_is_wanted(actor, &kind.effects).map(|()| None)?,
        };
        self.expend(actor, id, kind.ap())?;
        self.apply_to_squares(&cause, &kind.effects, &[cause.target]);
        if let Some((spell, squares)) = casting {
            self.cast_without_fail(actor, spell, Strength::FULL, target, squares);
        }
        Ok(())
    }

    /// Nothing is used up unless one of its effects would do some good.
    fn check_is_wanted(&self, actor: CreatureId, effects: &[Effect]) -> Outcome {
        let body = self.body(actor)?;
        let check = |effect: &Effect| match *effect {
            Effect::Heal(_) if body.hp == body.max_hp() => Err(Refusal::NoUse),
            Effect::Cure(condition) if !body.is(condition) => Err(Refusal::NoUse),
            Effect::Refresh(_) if body.fp == body.max_fp() => Err(Refusal::NoUse),
            Effect::Enchant if enchantable(body).is_none() => Err(Refusal::NothingToEnchant),
            Effect::Teach(school) => {
                let wizard = self.world.wizards.get(&actor).ok_or(Refusal::NoUse)?;
                learning::next_in_school(wizard, school, self.config).map(drop).ok_or(Refusal::Mastered)
            }
            _ => Ok(()),
        };
        effects.iter().map(check).reduce(Result::or).unwrap_or(Err(Refusal::NoUse))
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
