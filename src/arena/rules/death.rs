//! Dying, and what it pays.

use strum::IntoEnumIterator;

use super::Play;
use super::effects::{Cause, Source};
use super::formulas::{self, STARTING_CHARACTERISTIC};
use super::university::Feat;
use crate::arena::content::{Characteristic, Habit, Headline, ItemKind, Rank, Species};
use crate::arena::world::{
    Award, Condition, Creature, CreatureId, Deed, Fate, Form, Item, Means, Remains, definite, indefinite,
};

/// Of what a wizard has learnt beyond a newcomer, the part that death leaves.
const KEPT_PERCENT: i32 = 85;

impl Play<'_> {
    pub(super) fn die(&mut self, victim: CreatureId, killer: Option<CreatureId>, means: Means) {
        let Some(form) = self.world.creatures.get(&victim).map(|body| body.form) else { return };
        let by = killer.and_then(|killer| self.world.figure(killer));
        let victor = killer
            .and_then(|killer| self.world.patron(killer))
            .filter(|&victor| !self.world.are_allies(victor, victim));
        self.tell(victim, if matches!(form, Form::Decoy(_)) { Deed::Vanished } else { Deed::Died { by } });
        match form {
            Form::Wizard => {
                match (victor, by.map(|by| by.form)) {
                    (Some(victor), _) => self.settle_duel(victor, victim),
                    (None, Some(Form::Monster(species))) => {
                        self.file_story_about(victim, Headline::Death, &indefinite(&species.name))
                    }
                    _ => self.file_story_about(victim, Headline::Death, "misadventure"),
                }
                self.remove_from_map(victim);
                self.apply_death_penalty(victim);
            }
            Form::Monster(species) => {
                // What a feud kills counts for the wizard whose encounter it is.
                let band = self.world.creatures.get(&victim).and_then(|body| body.band);
                let onlooker = band.filter(|_| victor.is_none() && killer.is_some()).map(|band| band.wizard);
                self.slay_monster(victim, species, victor.or(onlooker), onlooker.map_or(means, |_| Means::WoundUp));
            }
            Form::Decoy(_) => drop(self.world.remove_creature(victim)),
        }
    }

    fn slay_monster(&mut self, id: CreatureId, species: Species, victor: Option<CreatureId>, means: Means) {
        let Some(body) = self.world.remove_creature(id) else { return };
        if let Some(victor) = victor.filter(|_| !species.has(Habit::Bystander)) {
            self.world.alter_wizard(victor, |wizard| {
                wizard.monsters_slain += 1;
                *wizard.transcript.bestiary.entry(species).or_default() += 1;
            });
            self.reward(victor, formulas::xp_for(&body));
            self.credit(victor, Feat::Slew { species, district: body.pos.district(), means });
            if body.rank == Some(Rank::Leader) {
                self.rout(body.pos, victor);
            }
            if species.has(Habit::Guardian) {
                self.honour(victor, Award::Felled(species));
                let headline =
                    if species == Species::founder() { Headline::FounderSlain } else { Headline::GuardianSlain };
                self.file_story_about(victor, headline, &definite(&species.name));
            }
        }
        if !body.is(Condition::Conjured) && !species.has(Habit::Seeps) && species.on_death.is_empty() {
            self.leave_corpse(&body, indefinite(&species.name), 3);
        }
        self.world.put_down(body.pos, body.pack);
        let neighbours: Vec<_> = self.world.creatures_around(body.pos, 1).map(|(id, other)| (id, other.pos)).collect();
        for (neighbour, target) in neighbours {
            if !self.may_disturb(id, neighbour) {
                continue;
            }
            let cause = Cause { actor: id, from: body.pos, target, source: Source::Burst };
            self.apply_to_victim(&cause, &species.on_death, neighbour, 0);
        }
    }

    fn leave_corpse(&mut self, body: &Creature, of: String, nights_left: i32) {
        let remains = Some(Remains { of, bulk: body.max_hp(), nights_left });
        let corpse = Item { remains, ..self.world.new_item(ItemKind::corpse()) };
        self.world.put_down(body.pos, [corpse]);
    }

    pub(super) fn reward(&mut self, id: CreatureId, xp: i32) {
        let xp = xp * self.world.learning_percent(id) / 100;
        if xp > 0 {
            self.world.alter_wizard(id, |wizard| {
                (wizard.xp, wizard.renown) = (wizard.xp.saturating_add(xp), wizard.renown.saturating_add(xp))
            });
            self.tell(id, Deed::Earned(xp));
        }
    }

    /// Each repeat on one victim pays a quarter of the last, and a much weaker victim a tenth.
    fn settle_duel(&mut self, victor: CreatureId, victim: CreatureId) {
        let (Some(winner), Some(loser)) = (self.world.wizards.get(&victor), self.world.wizards.get(&victim)) else {
            return;
        };
        let repeats = winner.victims.get(&victim).copied().unwrap_or(0);
        let much_weaker = 2 * (loser.renown + 400) < winner.renown + 400;
        let xp = ((100 + loser.renown / 10).min(400) >> (2 * repeats.min(8))) / if much_weaker { 10 } else { 1 };
        let (winner_name, loser_name) = (winner.name.clone(), loser.name.clone());
        let taunt = winner.temperament().and_then(|rival| self.dice.pick(&rival.data().taunts));
        let threat = loser.temperament().and_then(|rival| self.dice.pick(&rival.data().threats));
        let is_feud = self.score_feud(victor, victim);
        for (from, to, text) in [(victor, victim, taunt), (victim, victor, threat)] {
            if let Some(text) = text.filter(|_| !is_feud) {
                self.deliver(Some(from), to, text);
            }
        }
        self.world.alter_wizard(victor, |wizard| wizard.victims.insert(victim, repeats + 1));
        self.world.alter(victor, |body| body.grudge = body.grudge.filter(|&enemy| enemy != victim));
        self.reward(victor, xp);
        self.pay_bounty(victor, victim);
        self.file_story(Headline::Duel, &loser_name, &winner_name);
    }

    /// Takes a wizard off the map, leaving a corpse and all that they carried.
    pub(super) fn remove_from_map(&mut self, id: CreatureId) {
        let Some(body) = self.world.creatures.get(&id).cloned() else { return };
        self.world.lift(id);
        self.world.alter(id, |body| {
            (body.hp, body.ap, body.fp, body.pack, body.statuses) = (0, 0, 0, Vec::new(), Vec::new())
        });
        self.world.alter_wizard(id, |wizard| {
            (wizard.fate, wizard.mark, wizard.slept_in_sanctuary) = (Fate::Fallen(body.pos.district()), None, false);
            wizard.fell_at = Some(body.pos);
        });
        self.leave_corpse(&body, self.world.wizard_name(id).to_owned(), 10);
        self.world.put_down(body.pos, body.pack);
        self.release_servants(id);
    }

    pub(super) fn release_servants(&mut self, id: CreatureId) {
        for servant in self.world.ids_of(|other| other.master() == Some(id)) {
            self.release_servant(servant);
        }
    }

    /// A conjured creature vanishes; a controlled one goes wild again.
    pub fn release_servant(&mut self, id: CreatureId) {
        if self.world.living(id).is_some_and(|body| body.is(Condition::Conjured)) {
            self.vanish(id);
        } else {
            self.world.alter(id, |body| body.lose(Condition::Controlled));
        }
    }

    /// Takes a monster away, leaving what it carried.
    pub fn vanish(&mut self, id: CreatureId) {
        self.tell(id, Deed::Vanished);
        if let Some(body) = self.world.remove_creature(id) {
            self.world.put_down(body.pos, body.pack);
        }
    }

    fn apply_death_penalty(&mut self, id: CreatureId) {
        let kept = |value: i32, innate: i32| value.min(innate) + (value - innate).max(0) * KEPT_PERCENT / 100;
        self.world.alter(id, |body| {
            for which in Characteristic::iter() {
                *body.characteristic_mut(which) = kept(body.characteristic(which), STARTING_CHARACTERISTIC);
            }
        });
        self.world.alter_wizard(id, |wizard| {
            for (spell, proficiency) in &mut wizard.spells {
                *proficiency = kept(*proficiency, spell.starts.max(super::learning::FIRST_GRASP));
            }
            wizard.renown -= wizard.renown / 10;
            wizard.deaths += 1;
        });
    }
}
