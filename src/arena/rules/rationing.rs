//! The limits on what a caller can put on others' screens for no AP.

use super::places::of_same_record;
use super::{Outcome, Play, Refusal};
use crate::arena::world::{CreatureId, Deed, Event, Rate, Ration, Rations};

pub const SPEECH: Rate = Rate { at_once: 24, seconds: 3 };
/// Speech is counted in lines of so many characters.
const SPOKEN_LINE: usize = 80;
pub const WRITING: Rate = Rate { at_once: 30, seconds: 15 };
const COMINGS: Rate = Rate { at_once: 6, seconds: 60 };
const CLATTER: Rate = Rate { at_once: 20, seconds: 10 };

impl Play<'_> {
    pub(super) fn ration_speech(&mut self, id: CreatureId, words: &str) -> Outcome {
        let lines = words.chars().count().div_ceil(SPOKEN_LINE) as u32;
        self.draw_ration(id, |rations| &mut rations.speech, SPEECH, lines).then_some(()).ok_or(Refusal::TalkingTooFast)
    }

    pub(super) fn ration_writing(&mut self, id: CreatureId) -> Outcome {
        self.draw_ration(id, |rations| &mut rations.writing, WRITING, 1).then_some(()).ok_or(Refusal::WritingTooFast)
    }

    /// Returns whether the wizard's ration allows it.
    fn draw_ration(&mut self, id: CreatureId, which: fn(&mut Rations) -> &mut Ration, rate: Rate, amount: u32) -> bool {
        let Some(now) = self.now else { return true };
        // Signing up under other names brings no fresh rations.
        let sharers = Vec::from_iter(of_same_record(self.world, id));
        let first = sharers.first().and_then(|first| self.world.wizards.get(first));
        let Some(mut rations) = first.map(|wizard| wizard.rations) else { return true };
        // A refusal writes nothing, and so wakes no other node.
        let is_allowed = which(&mut rations).draw(rate, amount, now);
        for sharer in sharers.into_iter().filter(|_| is_allowed) {
            self.world.alter_wizard(sharer, |wizard| wizard.rations = rations);
        }
        is_allowed
    }

    /// Past their ration a wizard still comes, goes and slams doors, but others are not told.
    pub(super) fn is_worth_telling(&mut self, Event { who, deed }: &Event) -> bool {
        match deed {
            // Where everyone stands is in the world already.
            Deed::Moved(_) => false,
            Deed::Arrived | Deed::Left => self.draw_ration(who.id, |rations| &mut rations.comings, COMINGS, 1),
            Deed::Opened(_) | Deed::ClosedDoor | Deed::Dropped(_) => {
                self.draw_ration(who.id, |rations| &mut rations.clatter, CLATTER, 1)
            }
            _ => true,
        }
    }
}
