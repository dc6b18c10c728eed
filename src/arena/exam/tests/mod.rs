//! The Examination's rules, search and register.

mod making;
mod register;
mod rooms;
mod year;

use chrono::NaiveDate;

use super::first_paper;
use super::marking::Outcome;
use crate::arena::content::{ExamTask, Species, Spell};
use crate::arena::world::{Act, Dir, Examinee, Foe, Paper, Pos};

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

/// A square of a `drawn` plan.
fn at(x: i32, y: i32) -> Pos {
    Pos::new(1 + x, 1 + y)
}

fn cast(spell: &str, x: i32, y: i32) -> Act {
    Act::Cast(Spell::named(spell), at(x, y))
}

/// `@` is the wizard, `f` the fresher, `t` the tome and `E` the exit. A digit is that one of the `foes`, and stands
/// on whatever is west of it, if that is water or oil.
fn drawn(task: ExamTask, ap: i32, spells: &[&str], foes: &[&str], plan: &[&str]) -> Paper {
    let find = |wanted: char| (0..).zip(plan).find_map(|(y, row)| Some(at(row.find(wanted)? as i32, y)));
    let foe = |(key, digit): (&&str, char)| {
        let species = Species::named(key);
        Foe { species, pos: find(digit).unwrap(), hp: species.hp, rank: None }
    };
    let ground = |row: &&str| {
        let marks = row.chars().zip("#".chars().chain(row.chars()));
        let ground = |(mark, west): (char, char)| match mark {
            '0'..='9' if "~$".contains(west) => west,
            '0'..='9' | '@' | 'f' | 't' => '.',
            'E' => '/',
            mark => mark,
        };
        marks.map(ground).collect()
    };
    Paper {
        task,
        ap,
        corner: at(0, 0),
        plan: plan.iter().map(ground).collect(),
        wizard: Examinee { pos: find('@').unwrap(), hp: 40 },
        spells: spells.iter().map(|key| Spell::named(key)).collect(),
        foes: foes.iter().zip('0'..).map(foe).collect(),
        fresher: find('f').map(|pos| Examinee { pos, hp: 6 }),
        tome: find('t'),
        exit: find('E'),
        answer: Vec::new(),
        ..first_paper()
    }
}
