use super::Casting;
use crate::arena::rules::Play;
use crate::arena::world::{Condition, Deed};

impl Play<'_> {
    pub(super) fn detect(&mut self, casting: &Casting) {
        self.bestow(casting.caster, casting.effect(Condition::Detecting, casting.spell.radius));
        casting.from.around(casting.spell.radius).for_each(|pos| self.reveal_door(casting.caster, pos));
    }

    pub(super) fn scry(&mut self, casting: &Casting) {
        self.bestow(casting.caster, casting.effect(Condition::Scrying, casting.spell.radius));
        self.world.alter_wizard(casting.caster, |wizard| wizard.eye = Some(casting.target));
    }

    pub(super) fn swap(&mut self, casting: &Casting) {
        let Some(other) = self.overpower(casting, casting.target).filter(|&other| other != casting.caster) else {
            return;
        };
        // Both move before either treads on anything, so that neither is ever on an occupied square.
        self.tell(other, Deed::Moved(casting.from));
        self.world.relocate(other, casting.from);
        self.arrive(casting.caster, casting.target);
        self.tread(other, casting.from);
    }

    pub(super) fn mark_or_recall(&mut self, casting: &Casting) {
        let mark = self.world.alter_wizard(casting.caster, |wizard| wizard.mark.take()).flatten();
        let Some((mark, body)) = mark.zip(self.world.living(casting.caster)) else {
            self.world.alter_wizard(casting.caster, |wizard| wizard.mark = Some(casting.from));
            return self.tell(casting.caster, Deed::Marked);
        };
        if let Some(landing) = self.world.nearest(mark, |pos| pos == body.pos || self.world.has_room(body, pos)) {
            self.arrive(casting.caster, landing);
        }
    }
}
