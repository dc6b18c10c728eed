//! Study costs AP; Train costs XP.

use super::formulas::{self, HIGHEST_CHARACTERISTIC, MASTERY, STUDY_AP};
use super::university::Feat;
use super::{Outcome, Play, Refusal};
use crate::arena::content::{Headline, School, Spell};
use crate::arena::world::{CreatureId, Deed, Lesson, Terrain, Wizard, World};
use crate::config::Config;

/// The first lesson in a spell starts from here, so that it can be cast at once.
pub const FIRST_GRASP: i32 = 25;
const FRATERNITY_LESSON: i32 = 4;

pub fn may_learn(wizard: &Wizard, spell: Spell, config: &Config) -> Outcome {
    let threshold = config.spell_threshold as i32;
    match spell.after() {
        _ if wizard.proficiency(spell) >= MASTERY => Err(Refusal::Mastered),
        Some(before) if wizard.proficiency(before) < threshold => {
            Err(Refusal::Prerequisite { spell: before, threshold })
        }
        _ => Ok(()),
    }
}

/// It opens the way onward before it polishes what is already good enough.
pub fn next_in_school(wizard: &Wizard, school: School, config: &Config) -> Option<Spell> {
    Spell::all()
        .filter(|&spell| spell.school == school && may_learn(wizard, spell, config).is_ok())
        .min_by_key(|&spell| wizard.proficiency(spell) >= config.spell_threshold as i32)
}

pub fn raised(proficiency: i32, gain: i32) -> i32 {
    (proficiency.max(FIRST_GRASP) + gain).min(MASTERY)
}

/// The proficiency that one Study would bring: more at a library desk, and more again if a brother knows better.
/// It is doubled for one who is catching up.
pub fn after_study(world: &World, id: CreatureId, spell: Spell) -> i32 {
    let proficiency = |id: &CreatureId| world.wizards.get(id).map_or(0, |wizard| wizard.proficiency(spell));
    let Some(body) = world.creatures.get(&id) else { return 0 };
    let tutored = world
        .house_of(id)
        .is_some_and(|(_, house)| house.members.iter().any(|member| proficiency(member) > proficiency(&id)));
    let at_desk = world.map.at(body.pos) == Terrain::Desk;
    let gain = (body.intellect / 4).max(1) * if at_desk { 2 } else { 1 } + if tutored { FRATERNITY_LESSON } else { 0 };
    raised(proficiency(&id), if world.learning_percent(id) > 100 { 2 * gain } else { gain })
}

/// What one training would bring.
pub fn after_training(world: &World, id: CreatureId, lesson: Lesson) -> i32 {
    let (Some(body), Some(wizard)) = (world.creatures.get(&id), world.wizards.get(&id)) else { return 0 };
    match lesson {
        Lesson::Characteristic(which) => formulas::trained(body.characteristic(which)),
        Lesson::Spell(spell) => raised(wizard.proficiency(spell), 5 + body.intellect / 2),
    }
}

impl Play<'_> {
    pub(super) fn study(&mut self, actor: CreatureId, spell: Spell) -> Outcome {
        may_learn(self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?, spell, self.config)?;
        self.pay(actor, STUDY_AP, 0)?;
        self.improve(actor, Lesson::Spell(spell), after_study(self.world, actor, spell));
        self.credit(actor, Feat::Studied);
        Ok(())
    }

    pub(super) fn train(&mut self, actor: CreatureId, lesson: Lesson) -> Outcome {
        let (body, wizard) = (self.body(actor)?, self.world.wizards.get(&actor).ok_or(Refusal::NoSuchWizard)?);
        match lesson {
            Lesson::Characteristic(which) if body.characteristic(which) >= HIGHEST_CHARACTERISTIC => {
                return Err(Refusal::Mastered);
            }
            Lesson::Characteristic(_) => {}
            Lesson::Spell(spell) => may_learn(wizard, spell, self.config)?,
        }
        let cost = formulas::training_cost(wizard.times_trained, self.config);
        if wizard.xp < cost {
            return Err(Refusal::NeedsXp(cost));
        }
        self.world.alter_wizard(actor, |wizard| {
            (wizard.xp, wizard.times_trained) = (wizard.xp - cost, wizard.times_trained + 1)
        });
        self.improve(actor, lesson, after_training(self.world, actor, lesson));
        Ok(())
    }

    pub(super) fn improve(&mut self, id: CreatureId, lesson: Lesson, to: i32) {
        match lesson {
            Lesson::Characteristic(which) => {
                self.world.alter(id, |body| {
                    let (hp, fp) = (body.max_hp(), body.max_fp());
                    *body.characteristic_mut(which) = to;
                    body.heal(body.max_hp() - hp);
                    body.refresh(body.max_fp() - fp);
                });
            }
            Lesson::Spell(spell) => {
                self.world.alter_wizard(id, |wizard| wizard.spells.insert(spell, to));
                if to == MASTERY {
                    self.file_story_about(id, Headline::Mastery, &spell.name);
                }
            }
        }
        self.tell(id, Deed::Improved { lesson, to });
    }
}
