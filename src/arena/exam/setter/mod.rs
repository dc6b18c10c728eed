//! Making a date's paper.
//!
//! Few random rooms can be solved at all, so a room and an answer are grown together, by small changes to either.
//! The solver then looks for easier ways, and the room is changed again until they fail.

mod changes;
mod checks;
mod draft;
mod layout;
mod merit;
mod scheme;
mod syllabus;

use std::cmp::Reverse;

use chrono::{Datelike, NaiveDate, Weekday};

use super::interplay::Interplays;
use super::room::Room;
use super::solver::{Pass, Search};
use crate::arena::dice::Dice;
use crate::arena::world::Paper;
use checks::{add_loopholes, flaws, set_par};
use draft::{Bench, Draft};
use layout::Layout;
pub use syllabus::Difficulty;
use syllabus::{Level, Syllabus};

/// Work is counted in nights run, so that every machine does the same. Past this, the best paper so far will do.
const ENOUGH_WORK: usize = 11_000;
/// The last search is cut short to keep within this.
const MOST_WORK: usize = 15_000;
/// To find any answer at all, then a good one, and then to close loopholes.
const SKETCHING: usize = 600;
const DRAFTING: usize = 1_400;
const REDRAFTING: usize = 700;
const QUICK_SEARCH: usize = 600;
const FULL_SEARCH: usize = 3_500;
const ROUNDS: usize = 4;

/// A paper that can be solved, by an interplay, and not by walking about or hitting the nearest thing.
struct Sound {
    paper: Paper,
    flaws: usize,
    is_fully_searched: bool,
}

/// The same on every machine, for the same date and release.
pub fn paper_for(date: NaiveDate) -> Paper {
    let mut dice = Dice::seeded(date.num_days_from_ce() as u64);
    let mut papers: Vec<Sound> = Vec::new();
    let mut work = 0;
    let mut attempt = 0;
    loop {
        // A simple paper is quick to make, and better than keeping a caller waiting.
        let weekday = if work < ENOUGH_WORK { date.weekday() } else { Weekday::Mon };
        let syllabus = Syllabus::of(date, Level::of(weekday), attempt, &mut dice);
        attempt += 1;
        let Some(syllabus) = syllabus else { continue };
        let mut bench =
            Bench { syllabus: &syllabus, dice: &mut dice, room: Room::default(), loopholes: Vec::new(), nights: work };
        draft_papers(&mut bench, &mut papers);
        papers.sort_by_key(|sound| Reverse((sound.flaws, !sound.is_fully_searched)));
        while let Some(sound) =
            papers.pop_if(|sound| sound.flaws == 0 || bench.nights + SKETCHING + DRAFTING >= ENOUGH_WORK)
        {
            let budget = MOST_WORK.saturating_sub(bench.nights).clamp(2 * QUICK_SEARCH, FULL_SEARCH);
            let paper =
                if sound.is_fully_searched { Some(sound.paper) } else { set_par(&mut bench, sound.paper, budget).0 };
            if let Some(paper) = paper {
                return paper;
            }
        }
        work = bench.nights;
    }
}

/// Adds each sound paper that one syllabus leads to.
fn draft_papers(bench: &mut Bench, papers: &mut Vec<Sound>) {
    let Some(mut draft) = Layout::new(bench.syllabus, bench.dice).map(Draft::new) else { return };
    bench.improve(&mut draft, SKETCHING);
    for round in 0..ROUNDS {
        if draft.passes() {
            bench.improve(&mut draft, if round == 0 { DRAFTING } else { REDRAFTING });
        }
        let paper = Paper { answer: draft.acts.clone(), ..draft.layout.paper.clone() };
        if !draft.passes() || Interplays::of(&paper, &paper.answer).count() == 0 {
            return;
        }
        let passes = consider(bench, paper.clone(), papers);
        add_loopholes(bench, &paper, &passes);
        let cheapest = passes.iter().min_by_key(|pass| Reverse(pass.ap_left));
        if let Some(Pass { acts, ap_left: slack @ 1.., .. }) = cheapest.filter(|_| bench.syllabus.level.spare_ap == 0)
            && acts.len() >= bench.syllabus.level.fewest_acts
        {
            consider(bench, Paper { ap: paper.ap - slack, answer: acts.clone(), ..paper }, papers);
        }
        if papers.iter().any(|sound| sound.flaws == 0) || !papers.is_empty() && bench.nights + REDRAFTING >= ENOUGH_WORK
        {
            return;
        }
    }
}

/// Adds the paper if a quick search finds it sound, and gives the passes found.
fn consider(bench: &mut Bench, paper: Paper, papers: &mut Vec<Sound>) -> Vec<Pass> {
    let (settled, Search { passes, is_exhaustive, .. }) = set_par(bench, paper, QUICK_SEARCH);
    if let Some(paper) = settled {
        let flaws = flaws(bench, &paper, &passes);
        papers.push(Sound { paper, flaws, is_fully_searched: is_exhaustive });
    }
    passes
}

/// A room with its full number of foes, and no thought for whether it can be solved.
#[cfg(test)]
pub fn random_layout(date: NaiveDate, dice: &mut Dice) -> Option<Paper> {
    let syllabus = Syllabus::of(date, Level::of(date.weekday()), 0, dice)?;
    let mut layout = Layout::new(&syllabus, dice)?;
    (1..syllabus.level.foes).try_for_each(|_| layout.add_foe(syllabus.room, dice))?;
    Some(layout.paper)
}
