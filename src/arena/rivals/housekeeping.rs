//! A rival's training and kit.

use strum::IntoEnumIterator;

use super::Rival;
use super::tricks::Moment;
use crate::arena::content::{Characteristic, Class, Effect, ItemKind, School, Spell};
use crate::arena::rules::learning::may_learn;
use crate::arena::rules::university::bursar;
use crate::arena::rules::{Business, Command, PACK_SIZE, formulas};
use crate::arena::world::{Item, Lesson};

const DABBLING_PERCENT: i32 = 35;
const WORKING_KNOWLEDGE: i32 = 80;

impl Rival<'_, '_> {
    pub(super) fn train(&mut self) {
        // Bounded, because TRAINCOST can be next to nothing.
        for _ in 0..40 {
            if self.wizard.xp < formulas::training_cost(self.wizard.times_trained, self.play.config) {
                return;
            }
            let lessons =
                Characteristic::iter().map(Lesson::Characteristic).chain(self.next_on_syllabus().map(Lesson::Spell));
            let choice = self.play.dice.pick_weighted(lessons.zip(self.temperament.training), |&(_, share)| share);
            choice.map(|(lesson, _)| self.act(Command::Train(lesson)));
        }
    }

    fn is_open(&self, spell: Spell) -> bool {
        may_learn(&self.wizard, spell, self.play.config).is_ok()
    }

    fn next_on_syllabus(&self) -> Option<Spell> {
        let goal = WORKING_KNOWLEDGE.max(self.play.config.spell_threshold as i32);
        self.temperament
            .syllabus
            .iter()
            .copied()
            .find(|&spell| self.wizard.proficiency(spell) < goal && self.is_open(spell))
    }

    /// Mostly from its syllabus; otherwise in a school that it has as a hobby, so that no two rivals are quite alike.
    pub(super) fn study(&mut self) -> bool {
        let planned = self.next_on_syllabus().filter(|_| !self.play.dice.percent(DABBLING_PERCENT));
        let hobby = School::iter().cycle().nth((i64::from(self.id) % 7).unsigned_abs() as usize);
        let is_next =
            |&spell: &Spell| Some(spell.school) == hobby && self.wizard.proficiency(spell) < WORKING_KNOWLEDGE;
        let open = Spell::all().filter(|&spell| self.is_open(spell));
        let hobbies: Vec<Spell> = open.clone().filter(is_next).collect();
        let open = if hobbies.is_empty() { open.collect() } else { hobbies };
        planned.or_else(|| self.play.dice.pick(&open).copied()).is_some_and(|spell| self.act(Command::Study(spell)))
    }

    pub(super) fn tend_wounds(&mut self) -> bool {
        let health = self.body.health_percent();
        let tired = self.body.fp < 7 && self.body.ap > 6;
        let helps = |effect: &Effect| match effect {
            Effect::Heal(_) => health < 40,
            Effect::Refresh(_) => tired,
            Effect::Quicken(_) => self.body.ap < 4 && self.danger_here() > self.stake() / 2.0,
            Effect::Raise(_) | Effect::Teach(_) => self.body.ap > 8,
            _ => false,
        };
        let remedy = self.body.pack.iter().find(|item| item.kind.effects.iter().any(helps)).map(|item| item.id);
        remedy.is_some_and(|item| self.act(Command::Use(item, self.body.pos)))
            || health < 50 && self.try_tricks(&Moment::Hurt)
    }

    /// What a piece of gear is worth to this temperament.
    fn worth(&self, item: &Item) -> f32 {
        let (kind, bookish) = (item.kind, if self.temperament.is_caster() { 1.0 } else { 0.2 });
        let arms = kind.damage.mean() + kind.accuracy as f32 / 6.0 + 1.5 * kind.armour as f32 + kind.block as f32 / 4.0;
        arms + item.plus as f32
            + f32::from(u8::from(item.virtue.is_some()))
            + bookish * (kind.focus - kind.hinders) as f32 / 4.0
    }

    fn is_upgrade(&self, item: &Item) -> bool {
        item.kind.class.is_gear()
            && self.worth(item) > self.body.worn(item.kind.class).map_or(0.0, |worn| self.worth(worn))
    }

    pub(super) fn wants(&self, item: &Item) -> bool {
        let alike = self.body.pack.iter().filter(|held| held.kind == item.kind).count();
        let supply = !item.kind.class.is_gear()
            && item.kind.class != Class::Corpse
            && alike < 2
            && self.body.pack.len() < PACK_SIZE - 2;
        item.is_staff() || self.body.pack.len() < PACK_SIZE && (supply || self.is_upgrade(item))
    }

    pub(super) fn sort_pack(&mut self) -> bool {
        let spare = self.body.pack.iter().filter(|item| item.kind.class.is_gear() && !item.worn).find_map(|item| {
            match self.is_upgrade(item) {
                true => Some(Command::Equip(item.id)),
                false if item.is_staff() => None,
                false if bursar::is_at_counter(self.play.world, self.id) => {
                    Some(Command::University(Business::Sell(item.id)))
                }
                false => Some(Command::Drop(item.id)),
            }
        });
        spare.is_some_and(|command| self.act(command))
    }

    /// Potions to keep it alive, and anything that betters its gear. What is left over goes towards the dear thing.
    pub(super) fn shop(&mut self) {
        for goods in bursar::stock(self.play.world, self.play.config, self.id) {
            let (item, studies) = (goods.made(0.into()), &self.wizard.studies);
            let heals = |kind: ItemKind| kind.effects.iter().any(|effect| matches!(effect, Effect::Heal(_)));
            let lacks_potion = heals(goods.kind) && self.body.pack.iter().all(|held| !heals(held.kind));
            let is_ordered = studies.parcels.iter().any(|parcel| parcel.kind.class == goods.kind.class);
            if (lacks_potion || self.is_upgrade(&item)) && !is_ordered {
                self.act(Command::University(Business::Buy(goods)));
            }
        }
    }
}
