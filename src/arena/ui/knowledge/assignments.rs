//! Assignments in words.

use super::viewpoint::Viewpoint;
use crate::arena::content::{District, Element, Thesis};
use crate::arena::world::{Assignment, Task, Term, Way, definite, indefinite};
use crate::term::{Colour, Text};

pub fn current(pov: Viewpoint<'_>) -> impl Iterator<Item = &Assignment> {
    pov.wizard.studies.assignments.iter().filter(move |assignment| pov.world.calendar.day <= assignment.due)
}

pub fn heading(term: Term) -> &'static str {
    match term {
        Term::Today => "Today",
        Term::Week => "This week",
        Term::Degree => "Degree",
    }
}

fn times(count: u32) -> String {
    match count {
        1 => String::new(),
        2 => " twice".into(),
        _ => format!(" {count} times"),
    }
}

/// What is asked for, as an order.
pub fn task(&Assignment { task, needed, .. }: &Assignment) -> String {
    let monsters = if needed == 1 { "a monster".into() } else { format!("{needed} monsters") };
    match task {
        Task::Cast(spell) => format!("Cast {}{}", spell.name, times(needed)),
        Task::Study => format!("Study a spell{}", times(needed)),
        Task::Slay(species, district) => format!("Kill {} in {}", indefinite(&species.name), district.in_words()),
        Task::Cull(District::Cellars) => format!("Kill {monsters}"),
        Task::Cull(district) => format!("Kill {monsters} in {} or beyond", district.in_words()),
        Task::KillWith(Way::Element(Element::Blows)) => format!("Kill {monsters} with a blow"),
        Task::KillWith(Way::Element(element)) => format!("Kill {monsters} with a {element} spell"),
        Task::KillWith(Way::Spell(spell)) => format!("Kill {monsters} with {}", spell.name),
        Task::KillWith(Way::Cunning) => format!("Kill {monsters} with the room, or another's wound-up move"),
        Task::Sleep(district) => format!("Sleep {needed} nights in the open, in {} or beyond", district.in_words()),
        Task::Visit(landmark) => format!("Find {}", definite(&landmark.name.replacen("The ", "the ", 1))),
        Task::Encounters => format!("Settle {needed} encounters"),
        Task::Degree(degree) => match degree.thesis {
            Thesis::Encounters => format!("Settle {needed} encounters"),
            Thesis::KindsSlain => format!("Kill {needed} kinds of monster"),
            Thesis::SpellsCast => format!("Cast {needed} different spells"),
            Thesis::CunningKills => format!("Kill {monsters} with the room, or another's wound-up move"),
            Thesis::Guardians => format!("Fell a guardian{}", times(needed)),
            Thesis::Assignments => format!("Finish {needed} assignments"),
        },
    }
}

/// For the sidebar.
pub fn task_in_brief(assignment: &Assignment) -> String {
    let left = assignment.needed.saturating_sub(assignment.done);
    match assignment.task {
        Task::Slay(species, _) => format!("Kill {}", species.name),
        Task::KillWith(Way::Element(element)) => format!("Kill with {element}"),
        Task::KillWith(Way::Spell(spell)) => format!("Kill with {}", spell.name),
        Task::Cast(spell) if left > 1 => format!("Cast {} x{left}", spell.name),
        _ => task(&Assignment { needed: left, ..assignment.clone() }),
    }
}

/// "Settle 4 encounters: 1 of 4, 3 days left."
pub fn with_progress(pov: Viewpoint, assignment: &Assignment) -> Text {
    if assignment.is_done() {
        return Text::from((Colour::Gray, format!("{}: ", task(assignment)))).with(Colour::HiGreen, "done.");
    }
    let count = (assignment.needed > 1).then(|| format!("{} of {}", assignment.done, assignment.needed));
    let time = (assignment.term == Term::Week).then(|| match assignment.due.saturating_sub(pov.world.calendar.day) {
        0 => "due today".into(),
        days => format!("{} days left", days + 1),
    });
    let state: Vec<String> = count.into_iter().chain(time).collect();
    let state = if state.is_empty() { ".".into() } else { format!(": {}.", state.join(", ")) };
    Text::from((Colour::White, task(assignment))).plain(state)
}
