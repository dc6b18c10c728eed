//! Counting what a wizard does towards their assignments, and paying for them.

use crate::arena::content::{District, Habit, Headline, Landmark, Species, Spell, Thesis};
use crate::arena::rules::weakness::element_of;
use crate::arena::rules::{Play, learning, magic};
use crate::arena::world::{Assignment, Award, CreatureId, Deed, Lesson, Means, Task, Term, Way};

/// What finishing an assignment to cast a spell teaches of it.
const PRACTICAL_LESSON: i32 = 15;

#[derive(Clone, Copy)]
pub enum Feat {
    Slew {
        species: Species,
        district: District,
        means: Means,
    },
    Cast(Spell),
    Studied,
    /// A night outside any sanctuary, after a day of play.
    Slept(District),
    Reached(Landmark),
    Settled,
    Completed,
}

fn is_by(way: Way, means: Means) -> bool {
    match way {
        Way::Element(element) => element_of(means) == Some(element),
        Way::Spell(spell) => means == Means::Spell(spell),
        Way::Cunning => matches!(means, Means::Fall | Means::Blaze | Means::Crush | Means::WoundUp),
    }
}

/// For a thesis that counts different things, which one this is.
fn novelty(task: Task, feat: Feat) -> Option<&'static str> {
    match (task, feat) {
        (Task::Degree(degree), Feat::Slew { species, .. }) if degree.thesis == Thesis::KindsSlain => {
            Some(&species.data().key)
        }
        (Task::Degree(degree), Feat::Cast(spell)) if degree.thesis == Thesis::SpellsCast => Some(&spell.data().key),
        _ => None,
    }
}

fn counts(assignment: &Assignment, feat: Feat) -> bool {
    if let Some(key) = novelty(assignment.task, feat) {
        return !assignment.counted.contains(key);
    }
    match (assignment.task, feat) {
        (Task::Cast(set), Feat::Cast(cast)) => set == cast,
        (Task::Study, Feat::Studied) | (Task::Encounters, Feat::Settled) => true,
        (Task::Slay(set, _), Feat::Slew { species, .. }) => set == species,
        (Task::Cull(set), Feat::Slew { district, .. }) | (Task::Sleep(set), Feat::Slept(district)) => district >= set,
        (Task::KillWith(way), Feat::Slew { means, .. }) => is_by(way, means),
        (Task::Visit(set), Feat::Reached(landmark)) => set == landmark,
        (Task::Degree(degree), feat) => match (degree.thesis, feat) {
            (Thesis::Encounters, Feat::Settled) | (Thesis::Assignments, Feat::Completed) => true,
            (Thesis::CunningKills, Feat::Slew { means, .. }) => is_by(Way::Cunning, means),
            (Thesis::Guardians, Feat::Slew { species, .. }) => species.has(Habit::Guardian),
            _ => false,
        },
        _ => false,
    }
}

impl Play<'_> {
    pub fn credit(&mut self, id: CreatureId, feat: Feat) {
        let day = self.world.calendar.day;
        let is_advanced =
            |assignment: &Assignment| !assignment.is_done() && day <= assignment.due && counts(assignment, feat);
        if self.world.wizards.get(&id).is_none_or(|wizard| !wizard.studies.assignments.iter().any(is_advanced)) {
            return;
        }
        let finished = self.world.alter_studies(id, |studies| {
            let advanced = studies.assignments.iter_mut().filter(|assignment| is_advanced(assignment));
            let finished = advanced.filter_map(|assignment| {
                assignment.done += 1;
                assignment.counted.extend(novelty(assignment.task, feat).map(String::from));
                assignment.is_done().then(|| assignment.clone())
            });
            finished.collect::<Vec<_>>()
        });
        for assignment in finished.into_iter().flatten() {
            self.complete(id, &assignment);
        }
    }

    fn complete(&mut self, id: CreatureId, assignment: &Assignment) {
        self.tell(id, Deed::Completed(assignment.term));
        self.pay_marks(id, assignment.marks, assignment.renown);
        if let Some(spell) = assignment.task.lesson() {
            let proficiency = magic::proficiency(self.world, id, spell);
            self.improve(id, Lesson::Spell(spell), learning::raised(proficiency, PRACTICAL_LESSON));
        }
        if let Task::Degree(degree) = assignment.task {
            self.honour(id, Award::Degree(degree));
            self.file_story_about(id, Headline::Degree, &degree.title);
        }
        if assignment.term != Term::Degree {
            self.credit(id, Feat::Completed);
        }
    }
}
