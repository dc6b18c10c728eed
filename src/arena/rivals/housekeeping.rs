//! A rival's training, kit and connections.

use strum::IntoEnumIterator;

use super::Rival;
use super::tricks::Moment;
use crate::arena::content::{Characteristic, Class, Effect, School, Spell};
use crate::arena::rules::learning::may_learn;
use crate::arena::rules::{Command, PACK_SIZE, Social, formulas};
use crate::arena::world::{CreatureId, Item, Lesson};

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
                false => (!item.is_staff()).then_some(Command::Drop(item.id)),
            }
        });
        spare.is_some_and(|command| self.act(command))
    }

    /// Those with a house of their own found it and recruit; the rest join whoever asks, unless they are loners.
    pub(super) fn socialise(&mut self) {
        let world = &*self.play.world;
        let Some((_, house)) = world.house_of(self.id) else {
            let suits =
                |name: &String| self.temperament.house.as_ref().map_or(self.temperament.spite < 20, |own| own == name);
            let invitation =
                world.houses.iter().find(|(_, house)| house.invited.contains(&self.id) && suits(&house.name));
            let move_to_make =
                invitation.map(|(&id, _)| Social::Join(id)).or(self.temperament.house.clone().map(Social::Found));
            move_to_make.filter(|_| world.calendar.day > 3).map(|social| self.act(Command::Social(social)));
            return;
        };
        let is_wanted = |id: &CreatureId| {
            let fits = world.wizards.get(id).is_some_and(|other| {
                other.temperament().map_or(other.protection == 0, |kind| kind.house == self.temperament.house)
            });
            fits && world.house_of(*id).is_none()
                && !house.invited.contains(id)
                && self.body.grudge != Some(*id)
                && world.living(*id).is_some()
        };
        if let Some(guest) =
            world.wizards.keys().copied().find(is_wanted).filter(|_| house.members.first() == Some(&self.id))
        {
            self.act(Command::Social(Social::Invite(guest)));
        }
    }
}
