use super::Casting;
use crate::arena::content::Species;
use crate::arena::rules::Play;
use crate::arena::world::{Condition, Creature, Deed, Effect};

impl Play<'_> {
    pub(super) fn heal(&mut self, casting: &Casting) {
        let Some(patient) = self.world.occupant(casting.target) else { return };
        self.world
            .alter(patient, |body| [Condition::Poisoned, Condition::Burning].map(|condition| body.lose(condition)));
        let points = self.power(casting);
        self.mend(patient, points);
    }

    pub(super) fn drain(&mut self, casting: &Casting) {
        if let Some((_, dealt @ 2..)) =
            self.blast(casting, casting.target).filter(|&(victim, _)| victim != casting.caster)
        {
            self.mend(casting.caster, dealt / 2);
        }
    }

    pub(super) fn summon(&mut self, casting: &Casting) {
        let hp = self.power(casting);
        self.conjure(casting, Species::summoned(), hp);
    }

    pub(super) fn animate_corpse(&mut self, casting: &Casting) {
        let corpses =
            self.world.pile(casting.target).iter().filter_map(|item| Some((item.remains.as_ref()?.bulk, item.id)));
        let Some((bulk, corpse)) = corpses.max() else { return };
        self.world.pick_up(casting.target, corpse);
        let hp = self.power(casting) + bulk.min(100) * 2 / 3;
        self.conjure(casting, Species::animated(), hp);
    }

    /// What a wild monster calls up is wild too.
    fn conjure(&mut self, casting: &Casting, species: Species, hp: i32) {
        let bond = Effect { source: self.world.patron(casting.caster), ..casting.effect(Condition::Conjured, 0) };
        let servant = Creature {
            physique: hp.max(1),
            hp: hp.max(1),
            effects: vec![bond],
            ..Creature::monster(species, casting.target)
        };
        let id = self.world.add_creature(servant);
        self.tell(id, Deed::Appeared);
    }
}
