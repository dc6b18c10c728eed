//! The tree of all the spells, for Study and for Train.

use super::spell_text::{SCHOOLS, detail, key_of, school_heading};
use crate::arena::content::{School, Spell};
use crate::arena::rules::learning::may_learn;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::widgets::Row;
use crate::term::Colour;

/// For a name with the branches before it.
const NAME_WIDTH: usize = 18;

/// `after_lesson` gives the proficiency that choosing a spell would bring, by the means that `verb` names.
pub fn rows(pov: Viewpoint, verb: &str, after_lesson: impl Fn(Spell) -> i32) -> Vec<Row<Spell>> {
    let row = |(branches, spell): (String, Spell)| {
        let proficiency = pov.wizard.proficiency(spell);
        let open = may_learn(pov.wizard, spell, pov.config);
        let (colour, figure) = match (proficiency, &open) {
            (0, Ok(())) => (Colour::Dingy, "new".into()),
            (0, Err(_)) => (Colour::Gray, "--".into()),
            _ => (Colour::White, proficiency.to_string()),
        };
        let label = format!("{:<1$}{figure:>3}", spell.name, NAME_WIDTH.saturating_sub(branches.chars().count()));
        let prospect = match &open {
            Ok(()) => (Colour::HiGreen, format!("{verb} brings it to {}.", after_lesson(spell))),
            Err(why) => (Colour::Yellow, why.to_string()),
        };
        let detail = detail(pov.body, spell, proficiency).plain("\n").append(prospect.into());
        let row = Row::new(key_of(spell)?, spell, (colour, label), detail).with_prefix((Colour::Gray, branches));
        // Read aloud, a list of what cannot be chosen is only noise.
        Some(row.described_if(proficiency > 0 || open.is_ok()))
    };
    let mut rows = Vec::new();
    for school in SCHOOLS {
        rows.push(Row::heading(school_heading(school)));
        rows.extend(tree(school, None, "").into_iter().filter_map(row));
    }
    rows
}

/// A school's spells, each below its prerequisite, with the branches that lead to it.
fn tree(school: School, parent: Option<Spell>, stem: &str) -> Vec<(String, Spell)> {
    let children: Vec<Spell> = Spell::all().filter(|spell| spell.school == school && spell.after() == parent).collect();
    let branches = children.iter().flat_map(|&spell| {
        let (branch, below) = match parent {
            None => ("", ""),
            Some(_) if children.last() == Some(&spell) => ("└", " "),
            Some(_) => ("├", "│"),
        };
        [(format!("{stem}{branch}"), spell)].into_iter().chain(tree(school, Some(spell), &format!("{stem}{below}")))
    });
    branches.collect()
}
