//! The University: assignments, the Bursar, the transcript, tutoring and a nemesis. Its business costs no AP.

mod assignments;
pub mod bursar;
mod nemesis;
mod progress;
mod tutoring;

use super::items::goes_straight_on;
use super::{Outcome, PACK_SIZE, Play, Refusal};
use crate::arena::world::{Award, CreatureId, Deed, Goods, Item, ItemId, Plot, Pos};
pub use assignments::{is_in_reach, whereabouts};
pub use nemesis::{GIFT_MARKS, REGARD_NEEDED, carried_over, may_court, next_kindness};
pub use progress::Feat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Business {
    Buy(Goods),
    Sell(ItemId),
    Bounty(CreatureId, i32),
    Wear(Option<Award>),
    /// To the wizard's nemesis.
    Gift,
}

impl Play<'_> {
    pub(super) fn do_business(&mut self, actor: CreatureId, business: Business) -> Outcome {
        match business {
            Business::Buy(goods) => self.buy(actor, goods),
            Business::Sell(item) => self.sell(actor, item),
            Business::Bounty(target, marks) => self.post_bounty(actor, target, marks),
            Business::Gift => self.send_gift(actor),
            Business::Wear(title) => {
                let transcript = &self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?.transcript;
                if title.is_some_and(|title| !transcript.has(title)) {
                    return Err(Refusal::NotEarned);
                }
                self.world.alter_wizard(actor, |wizard| wizard.transcript.title = title);
                Ok(())
            }
        }
    }

    /// At a wizard's first call of the day.
    pub(super) fn open_university(&mut self, id: CreatureId, is_first_day: bool) {
        self.world.alter_studies(id, |studies| studies.bought_today.clear());
        self.review_tutoring(id);
        self.set_assignments(id, is_first_day);
        self.collect_parcels(id);
    }

    /// What the University makes of a wizard's coming to a square.
    pub(super) fn note_arrival(&mut self, id: CreatureId, pos: Pos) {
        if self.world.wizards.get(&id).is_some_and(|wizard| wizard.fell_at == Some(pos)) {
            self.world.alter_wizard(id, |wizard| wizard.fell_at = None);
        }
        let district = pos.district();
        if district > self.world.calendar.furthest {
            let is_first =
                self.world.living_wizards().all(|(other, body)| other == id || body.pos.district() < district);
            self.world.calendar.furthest = district;
            if is_first {
                self.honour(id, Award::FirstInto(district));
            }
        }
        if let Some(landmark) = self.world.landmark_at(pos).filter(|_| pos.distance(Plot::of(pos).centre()) <= 3) {
            self.credit(id, Feat::Reached(landmark));
        }
        self.collect_parcels(id);
    }

    pub fn honour(&mut self, id: CreatureId, award: Award) {
        let season = self.world.calendar.season;
        if self.world.wizards.get(&id).is_some_and(|wizard| !wizard.transcript.has(award)) {
            self.world.alter_wizard(id, |wizard| {
                wizard.transcript.awards.push((award, season));
                wizard.transcript.title.get_or_insert(award);
            });
            self.tell(id, Deed::Honoured(award));
        }
    }

    pub(super) fn pay_marks(&mut self, id: CreatureId, marks: i32, renown: i32) {
        let renown = renown * self.world.learning_percent(id) / 100;
        if marks > 0 || renown > 0 {
            self.world.alter_wizard(id, |wizard| {
                wizard.studies.marks = wizard.studies.marks.saturating_add(marks);
                wizard.renown = wizard.renown.saturating_add(renown);
            });
            self.tell(id, Deed::Paid { marks, renown });
        }
    }

    fn spend_marks(&mut self, id: CreatureId, marks: i32) -> Outcome {
        if self.world.wizards.get(&id).ok_or(Refusal::NoSuchWizard)?.studies.marks < marks {
            return Err(Refusal::NeedsMarks(marks));
        }
        self.world.alter_studies(id, |studies| studies.marks -= marks);
        Ok(())
    }

    /// Into the pack, or at the wizard's feet if that is full.
    pub(super) fn hand_over(&mut self, id: CreatureId, item: Item) {
        let Some(body) = self.world.living(id) else { return };
        let (pos, has_room) = (body.pos, body.pack.len() < PACK_SIZE);
        let worn = goes_straight_on(body, &item);
        self.tell(id, Deed::Received(item.as_seen()));
        if has_room {
            self.world.alter(id, |body| body.pack.push(Item { worn, ..item }));
        } else {
            self.tell(id, Deed::Dropped(item.as_seen()));
            self.world.put_down(pos, [item]);
        }
    }
}
