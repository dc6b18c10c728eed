//! Effects that let a caster see or go afar.

use super::Cause;
use crate::arena::content::Condition;
use crate::arena::rules::Play;
use crate::arena::world::Deed;

impl Play<'_> {
    pub(super) fn detect(&mut self, cause: &Cause, radius: i32, nights: i32) {
        self.give_status(cause.actor, cause.status(Condition::Detecting, radius, nights));
        cause.from.around(radius).for_each(|pos| self.reveal_door(cause.actor, pos));
    }

    pub(super) fn scry(&mut self, cause: &Cause, radius: i32, nights: i32) {
        self.give_status(cause.actor, cause.status(Condition::Scrying, radius, nights));
        self.world.alter_wizard(cause.actor, |wizard| wizard.eye = Some(cause.target));
    }

    pub(super) fn mark_or_recall(&mut self, cause: &Cause) {
        let mark = self.world.alter_wizard(cause.actor, |wizard| wizard.mark.take()).flatten();
        let Some((mark, body)) = mark.zip(self.world.living(cause.actor)) else {
            self.world.alter_wizard(cause.actor, |wizard| wizard.mark = Some(cause.from));
            return self.tell(cause.actor, Deed::Marked);
        };
        if let Some(landing) = self.world.nearest(mark, |pos| pos == body.pos || self.world.has_room(body, pos)) {
            self.arrive(cause.actor, landing);
        }
    }
}
