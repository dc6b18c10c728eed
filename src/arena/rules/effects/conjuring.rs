//! Effects that put a new creature on the target square.

use super::Cause;
use crate::arena::content::{Condition, Species, Spread};
use crate::arena::rules::Play;
use crate::arena::world::{Creature, Deed, Form, Status};

impl Play<'_> {
    pub(super) fn summon(&mut self, cause: &Cause, species: Species, power: Spread, nights: i32) {
        let hp = self.roll_power(cause, power);
        self.conjure(cause, species, hp, nights);
    }

    pub(super) fn animate(&mut self, cause: &Cause, species: Species, power: Spread, nights: i32) {
        let corpses =
            self.world.pile(cause.target).iter().filter_map(|item| Some((item.remains.as_ref()?.bulk, item.id)));
        let Some((bulk, corpse)) = corpses.max() else { return };
        self.world.pick_up(cause.target, corpse);
        let hp = self.roll_power(cause, power) + bulk.min(100) * 2 / 3;
        self.conjure(cause, species, hp, nights);
    }

    /// What a wild monster calls up is wild too.
    fn conjure(&mut self, cause: &Cause, species: Species, hp: i32, nights: i32) {
        let bond = Status { source: self.world.patron(cause.actor), ..cause.status(Condition::Conjured, 0, nights) };
        let servant = Creature {
            physique: hp.max(1),
            hp: hp.max(1),
            statuses: vec![bond],
            ..Creature::monster(species, cause.target)
        };
        let id = self.world.add_creature(servant);
        self.tell(id, Deed::Appeared);
    }

    /// A new decoy takes the place of the last.
    pub(super) fn place_decoy(&mut self, cause: &Cause, power: Spread, nights: i32) {
        let form = Form::Decoy(cause.actor);
        let previous = self.world.population().find(|(_, other)| other.form == form).map(|(id, _)| id);
        if let Some(previous) = previous {
            self.release_servant(previous);
        }
        let hp = self.roll_power(cause, power).max(1);
        let agility = self.world.living(cause.actor).map_or(1, |body| body.agility);
        let statuses = vec![cause.status(Condition::Conjured, 0, nights)];
        let decoy = Creature { form, pos: cause.target, physique: hp, hp, agility, statuses, ..Creature::default() };
        self.world.add_creature(decoy);
    }
}
