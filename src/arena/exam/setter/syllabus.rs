//! What a date's paper is to be about, and how hard.

use chrono::{Datelike, NaiveDate, Weekday};
use strum::IntoEnumIterator;

use crate::arena::content::{Aim, ExamRoom, ExamTask, Spell};
use crate::arena::dice::Dice;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    /// Even random play should pass now and then.
    Easy,
    Middling,
    Hard,
    /// The wizard must end in the exit, whatever the task, and random play should never pass.
    #[strum(to_string = "the week's hardest")]
    Hardest,
}

impl Difficulty {
    pub fn of(weekday: Weekday) -> Self {
        match weekday {
            Weekday::Mon => Self::Easy,
            Weekday::Tue | Weekday::Wed | Weekday::Sun => Self::Middling,
            Weekday::Thu | Weekday::Fri => Self::Hard,
            Weekday::Sat => Self::Hardest,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Level {
    pub spells: usize,
    pub foes: usize,
    /// In the answer, each of them needed.
    pub casts: usize,
    /// The answer's steps, blows and doors, each of them needed too.
    pub moves: usize,
    /// No pass should take fewer acts.
    pub fewest_acts: usize,
    /// The most that the answer takes.
    pub ap: i32,
    /// Lent besides, so that a clumsier way can pass too. With none, only the cheapest way does.
    pub spare_ap: i32,
    pub difficulty: Difficulty,
}

impl Level {
    pub fn of(weekday: Weekday) -> Self {
        let (spells, foes, casts, moves, fewest_acts, ap, spare_ap) = match weekday {
            Weekday::Mon => (3, 3, 2, 0, 1, 6, 1),
            Weekday::Tue => (3, 3, 2, 1, 2, 7, 1),
            Weekday::Wed => (3, 4, 2, 1, 2, 7, 1),
            Weekday::Thu => (4, 4, 2, 2, 3, 7, 0),
            Weekday::Fri => (3, 5, 3, 1, 3, 8, 0),
            Weekday::Sat => (4, 5, 3, 0, 4, 11, 0),
            Weekday::Sun => (4, 5, 2, 1, 2, 7, 1),
        };
        Self { spells, foes, casts, moves, fewest_acts, ap, spare_ap, difficulty: Difficulty::of(weekday) }
    }
}

#[derive(Clone)]
pub struct Syllabus {
    pub level: Level,
    pub task: ExamTask,
    pub room: ExamRoom,
    /// The answer should need the first.
    pub spells: Vec<Spell>,
}

/// The most that an answer takes where there is a tome to fetch.
const TOME_AP: i32 = 11;
/// A room that yields nothing gives way to that of a date well away.
const ATTEMPTS_A_ROOM: u64 = 3;
const DAYS_APART: u64 = 7;

/// Goes through all of the choices in a fresh order before any comes again.
fn in_turn<T: Copy>(mut choices: Vec<T>, turn: u64) -> Option<T> {
    let count = choices.len().max(1) as u64;
    Dice::seeded(turn / count).shuffle(&mut choices);
    choices.get((turn % count) as usize).copied()
}

/// A spell that can be laid on any square multiplies the solver's work, so a paper lends one at most.
fn goes_anywhere(spell: Spell) -> bool {
    spell.aim == Aim::Ground || spell.hazard().is_some()
}

/// Fetching the tome is never easy, so an easy day takes a task that neither of its neighbours has.
fn task_for(day: u64, difficulty: Difficulty) -> Option<ExamTask> {
    let tasks = [day, day.saturating_sub(1), day + 1].map(|day| in_turn(ExamTask::iter().collect(), day));
    match (tasks[0]?, difficulty) {
        (ExamTask::Tome, Difficulty::Easy) => ExamTask::iter().rfind(|&task| !tasks.contains(&Some(task))),
        (task, _) => Some(task),
    }
}

impl Syllabus {
    /// The task, the room and the first spell take their turns by date, so that one day is not like the last.
    pub fn of(date: NaiveDate, mut level: Level, attempt: u64, dice: &mut Dice) -> Option<Self> {
        let day = u64::from(date.num_days_from_ce().unsigned_abs());
        let task = task_for(day, level.difficulty)?;
        let day = day + attempt / ATTEMPTS_A_ROOM * DAYS_APART;
        let turns = (day..).step_by(DAYS_APART as usize);
        let room = turns.filter_map(|turn| in_turn(ExamRoom::all().collect(), turn)).find(|room| room.suits(task))?;
        if task == ExamTask::Tome {
            (level.ap, level.moves) = (TOME_AP, 0);
        }

        let mut others = task.spells.clone();
        dice.shuffle(&mut others);
        let wounding = others.iter().copied().find(|spell| spell.wounds());
        let moving = others.iter().copied().find(|spell| spell.moves_another()).filter(|_| dice.percent(35));
        // Each task comes round once in every few days, and its spells take their own turns.
        let mut wanted =
            [in_turn(task.spells.clone(), day / ExamTask::iter().count() as u64), dice.pick(&room.spells).copied()];
        if day.is_multiple_of(3) {
            wanted.reverse();
        }
        let mut spells: Vec<Spell> = Vec::new();
        for spell in wanted.into_iter().flatten() {
            lend(&mut spells, spell);
        }
        let lacks = |is_such: fn(&Spell) -> bool| !spells.iter().any(is_such);
        let staples = [
            moving.filter(|_| lacks(|spell| spell.moves_another())),
            wounding.filter(|_| lacks(|spell| spell.wounds())),
        ];
        staples.into_iter().flatten().chain(others).for_each(|spell| lend(&mut spells, spell));
        spells.truncate(level.spells);
        Some(Self { level, task, room, spells })
    }
}

fn lend(spells: &mut Vec<Spell>, spell: Spell) {
    if !spells.iter().any(|&lent| lent == spell || goes_anywhere(lent) && goes_anywhere(spell)) {
        spells.push(spell);
    }
}
