//! Setting assignments, from the world as it is.

use strum::IntoEnumIterator;

use crate::arena::content::{Aim, Degree, District, Effect, Element, Habit, Spell, Thesis};
use crate::arena::rules::encounters::ap_to_reach;
use crate::arena::rules::formulas::{self, STUDY_AP};
use crate::arena::rules::learning::may_learn;
use crate::arena::rules::odds::odds;
use crate::arena::rules::{Play, is_immune, magic};
use crate::arena::world::{
    Assignment, Award, Creature, CreatureId, Deed, Lesson, Plot, Pos, Room, Task, Term, Terrain, Way, World,
};
use crate::config::Config;

/// An assignment to use a spell first teaches it to this.
const TAUGHT_TO: i32 = 65;
/// None is set for a spell that is known as well as this.
const WELL_KNOWN: i32 = 88;
/// Today's quarry is no further off.
const NEARBY: i32 = 8;
const WEEK: u32 = 7;
/// The season that the degrees' counts are for.
const FULL_SEASON: u32 = 60;

fn is_fair_quarry(body: &Creature) -> bool {
    body.is_wild()
        && !body.lurking
        && body.species().is_some_and(|species| species.xp > 0 && !species.has(Habit::Besieges))
}

fn has_fights(config: &Config) -> bool {
    config.encounters && config.monster_prob > 0
}

fn nearest(world: &World, from: Pos, is_wanted: impl Fn(&Creature) -> bool) -> Option<&Creature> {
    let monsters = world.population().map(|(_, body)| body).filter(|body| is_fair_quarry(body) && is_wanted(body));
    monsters
        .filter(|body| world.is_same_side_of_gates(from, body.pos))
        .min_by_key(|body| body.pos.distance_squared(from))
}

/// Where the University says to go for a task, if it is anywhere but here.
pub fn whereabouts(world: &World, id: CreatureId, task: Task) -> Option<Pos> {
    let here = world.living(id)?.pos;
    match task {
        Task::Slay(species, _) => nearest(world, here, |body| body.species() == Some(species)).map(|body| body.pos),
        Task::Cull(district) | Task::Sleep(district) if here.district() < district => {
            let rooms = world.rooms.iter().filter(|room| room.plot.district() == district);
            let centre = rooms.map(|room| room.plot.centre()).min_by_key(|centre| centre.distance_squared(here))?;
            world.nearest(centre, |pos| world.map.at(pos).is_walkable())
        }
        Task::Visit(landmark) => {
            let centre = world.rooms.iter().find(|room| room.landmark == Some(landmark))?.plot.centre();
            world.nearest(centre, |pos| world.map.at(pos) == Terrain::Sanctuary)
        }
        _ => None,
    }
}

/// Whether what is left of today can finish an assignment, with average luck.
pub fn is_in_reach(world: &World, config: &Config, id: CreatureId, assignment: &Assignment) -> bool {
    let Some(body) = world.living(id).filter(|_| !assignment.is_done()) else { return false };
    let left = (assignment.needed - assignment.done) as i32;
    let can_kill = |foe: &Creature| {
        left == 1
            && ap_to_reach(world, body, foe.pos).is_some_and(|walk| odds(world, config, id, foe).fits_today(body, walk))
    };
    let any_foe = || nearest(world, body.pos, |_| true);
    match assignment.task {
        Task::Study => left * STUDY_AP <= body.ap,
        Task::Cast(spell) => {
            let walk =
                if spell.is_hostile() { any_foe().and_then(|foe| ap_to_reach(world, body, foe.pos)) } else { Some(2) };
            // One casting more, for a fizzle.
            walk.is_some_and(|walk| walk + (left + 1) * spell.ap <= body.ap && (left + 1) * spell.fp < body.fp)
        }
        Task::Slay(species, _) => nearest(world, body.pos, |foe| foe.species() == Some(species)).is_some_and(can_kill),
        Task::Cull(district) => nearest(world, body.pos, |foe| foe.pos.district() >= district).is_some_and(can_kill),
        Task::KillWith(Way::Element(_) | Way::Spell(_)) => any_foe().is_some_and(can_kill),
        _ => false,
    }
}

impl Play<'_> {
    /// Replaces any that has run out, or can no longer be done.
    pub(super) fn set_assignments(&mut self, id: CreatureId, is_first_day: bool) {
        let Some(wizard) = self.world.wizards.get(&id) else { return };
        let day = self.world.calendar.day;
        let stands = |assignment: &&Assignment| {
            let is_possible = || match assignment.task {
                Task::Slay(..) => whereabouts(self.world, id, assignment.task).is_some(),
                Task::Sleep(_) | Task::Encounters => day + assignment.needed - assignment.done <= assignment.due + 1,
                _ => true,
            };
            day <= assignment.due && (assignment.is_done() || is_possible())
        };
        let mut assignments: Vec<Assignment> = wizard.studies.assignments.iter().filter(stands).cloned().collect();
        let due: Vec<Term> = Term::iter().filter(|&term| assignments.iter().all(|held| held.term != term)).collect();
        for term in due {
            let task = match term {
                Term::Today if is_first_day => Some((Task::Cull(District::Cellars), 1)),
                Term::Today => self.task_for_today(id),
                Term::Week => self.task_for_the_week(id),
                Term::Degree => self.degree(id),
            };
            assignments.extend(task.map(|(task, needed)| self.assignment(id, term, task, needed)));
            task.and_then(|(task, _)| task.lesson()).into_iter().for_each(|spell| self.tutor(id, spell));
        }
        assignments.sort_by_key(|assignment| assignment.term);
        self.world.alter_studies(id, |studies| studies.assignments = assignments);
    }

    fn tutor(&mut self, id: CreatureId, spell: Spell) {
        let before = magic::proficiency(self.world, id, spell);
        if before < TAUGHT_TO {
            self.world.alter_wizard(id, |wizard| wizard.spells.insert(spell, TAUGHT_TO));
            let improved = Deed::Improved { lesson: Lesson::Spell(spell), to: TAUGHT_TO };
            self.tell(id, if before == 0 { Deed::Taught(spell) } else { improved });
        }
    }

    fn assignment(&self, id: CreatureId, term: Term, task: Task, needed: u32) -> Assignment {
        let day = self.world.calendar.day;
        let depth = self.world.living(id).map_or(0, |body| body.pos.district().depth());
        let (due, marks, renown) = match term {
            Term::Today => (day, 6 + depth, 15 + 10 * depth),
            Term::Week => (day + WEEK - 1, 30 + 4 * depth, 80 + 40 * depth),
            Term::Degree => (u32::MAX, 150, 500),
        };
        Assignment { term, task, done: 0, needed, due, marks, renown, counted: Default::default() }
    }

    /// Only one that today's AP can finish.
    fn task_for_today(&mut self, id: CreatureId) -> Option<(Task, u32)> {
        let (world, config) = (&*self.world, self.config);
        let (body, wizard) = world.living(id).zip(world.wizards.get(&id))?;
        let foes: Vec<&Creature> =
            world.creatures_around(body.pos, NEARBY).map(|(_, foe)| foe).filter(|foe| is_fair_quarry(foe)).collect();
        let has_use = |spell: Spell| match spell.aim {
            _ if spell.is_hostile() => foes.iter().any(|foe| !is_immune(world, id, spell, foe)),
            Aim::Door => world.burst(body.pos, 4).iter().any(|&pos| world.map.at(pos) == Terrain::Door),
            Aim::Rock => body.pos.around(2).any(|pos| pos.is_inside() && world.map.at(pos) == Terrain::Wall),
            _ => !spell.has(|effect| matches!(effect, Effect::Animate { .. } | Effect::Enchant | Effect::Recall)),
        };
        let is_unused =
            |spell: Spell| wizard.proficiency(spell) < WELL_KNOWN && may_learn(wizard, spell, config).is_ok();
        let lessons = Spell::all().filter(|&spell| spell.starts == 0 && is_unused(spell) && has_use(spell));
        // A spell that kills gets practice enough, once it is known.
        let lessons = lessons.filter(|&spell| !spell.wounds() || wizard.proficiency(spell) < TAUGHT_TO);
        let (attacks, tricks): (Vec<Spell>, Vec<Spell>) = lessons.partition(|spell| spell.is_hostile());
        let attacks = attacks.into_iter().map(|spell| match spell.wounds() {
            true => (Task::KillWith(Way::Spell(spell)), 1),
            false => (Task::Cast(spell), 2),
        });
        let tricks = tricks.into_iter().map(|spell| (Task::Cast(spell), 1));
        let quarries = foes.iter().filter_map(|foe| Some((Task::Slay(foe.species()?, foe.pos.district()), 1)));
        let knows = |element| {
            element == Element::Blows
                || wizard
                    .spells
                    .keys()
                    .any(|&spell| spell.wounds() && spell.element() == Some(element) && has_use(spell))
        };
        let ways =
            Element::iter().filter(|&element| knows(element)).map(|element| (Task::KillWith(Way::Element(element)), 1));
        let kinds: [(Vec<(Task, u32)>, u32); 5] = [
            (attacks.collect(), 16),
            (tricks.collect(), 9),
            (quarries.collect(), 9),
            (ways.collect(), 6),
            (vec![(Task::Study, 2)], 1),
        ];
        let mut candidates: Vec<_> = kinds
            .iter()
            .flat_map(|(tasks, weight)| tasks.iter().map(move |&task| (task, 1000 * weight / tasks.len() as u32)))
            .collect();
        while let Some((chosen, _)) = self.dice.pick_weighted(candidates.iter().copied(), |&(_, weight)| weight) {
            if is_in_reach(world, config, id, &self.assignment(id, Term::Today, chosen.0, chosen.1)) {
                return Some(chosen);
            }
            candidates.retain(|&(task, _)| task != chosen);
        }
        Some((Task::Study, 1))
    }

    /// It leads towards the district that suits the wizard, one district at a time.
    fn task_for_the_week(&mut self, id: CreatureId) -> Option<(Task, u32)> {
        let world = &*self.world;
        let here = world.living(id)?.pos;
        let next = District::iter().find(|&district| district > here.district()).unwrap_or(District::Ossuary);
        let district = formulas::suited_district(world, self.config, id, 100).min(next).min(District::Ossuary);
        let known = world.known_ground(id);
        let is_unseen = |room: &&Room| {
            room.plot.district() == district && room.plot != Plot::of(here) && !known.contains(room.plot.centre())
        };
        let sanctuaries = world
            .rooms
            .iter()
            .filter(is_unseen)
            .filter_map(|room| room.landmark.filter(|landmark| landmark.guardian.is_none()));
        let guardian = nearest(world, here, |foe| {
            foe.has(Habit::Guardian) && foe.pos.district() <= district && foe.pos.distance(here) <= 25
        });
        let is_peopled = nearest(world, here, |foe| foe.pos.district() == district).is_some();
        let tasks = [
            Some((Task::Sleep(district), 3)),
            is_peopled.then_some((Task::Cull(district), 12)),
            self.config.encounters.then_some((Task::Encounters, 4)),
            has_fights(self.config).then_some((Task::KillWith(Way::Cunning), 2)),
            guardian.and_then(|foe| Some((Task::Slay(foe.species()?, foe.pos.district()), 1))),
        ];
        let last = world
            .wizards
            .get(&id)?
            .studies
            .assignments
            .iter()
            .find(|held| held.term == Term::Week)
            .map(|held| held.task);
        let tasks = tasks.into_iter().flatten().chain(sanctuaries.map(|landmark| (Task::Visit(landmark), 1)));
        self.dice.pick(&tasks.filter(|&(task, _)| Some(task) != last).collect::<Vec<_>>()).copied()
    }

    /// The first that is not on the transcript; after that, each in turn. What is left of the season sets its length.
    fn degree(&self, id: CreatureId) -> Option<(Task, u32)> {
        let transcript = &self.world.wizards.get(&id)?.transcript;
        let on_offer = Degree::all().filter(|degree| match degree.thesis {
            Thesis::Encounters => self.config.encounters,
            Thesis::CunningKills => has_fights(self.config),
            _ => true,
        });
        let unearned = on_offer.clone().find(|&degree| !transcript.has(Award::Degree(degree)));
        let degree = unearned.or_else(|| on_offer.cycle().nth(self.world.calendar.season as usize % 60))?;
        let days_left =
            (self.config.season_days + 1).saturating_sub(self.world.calendar.day).clamp(FULL_SEASON / 6, FULL_SEASON);
        Some((Task::Degree(degree), (degree.count * days_left).div_ceil(FULL_SEASON)))
    }
}
