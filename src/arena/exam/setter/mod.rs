//! Making a date's paper.
//!
//! Few random rooms can be solved at all, so a room and an answer are grown together, by small changes to either.
//! The solver then looks for easier ways, and the room is changed again until they fail.

mod draft;
mod layout;
mod scheme;
mod syllabus;

use std::cmp::Reverse;

use chrono::{Datelike, NaiveDate, Weekday};

use super::interplay::Interplays;
use super::novices;
use super::room::Room;
use super::solver::{Pass, Search, casts, solve};
use crate::arena::content::Spell;
use crate::arena::dice::Dice;
use crate::arena::world::{Act, Paper};
use draft::{Bench, Draft, Loophole};
use layout::Layout;
use scheme::scheme_of;
use syllabus::{Level, Syllabus};

/// Work is counted in nights run, so that every machine does the same. Past this, the best paper so far will do.
const ENOUGH_WORK: usize = 11_000;
/// The last search is cut short to keep within this.
const MOST_WORK: usize = 15_000;
const SKETCHING: usize = 600;
const DRAFTING: usize = 1_400;
const REDRAFTING: usize = 700;
const QUICK_SEARCH: usize = 600;
const FULL_SEARCH: usize = 3_500;
const RANDOM_PLAYS: usize = 400;
const WORK_OF_A_PLAY: usize = 3;
const ROUNDS: usize = 4;
const NEW_LOOPHOLES: usize = 6;

/// A paper that can be solved, by an interplay, and not by walking about or hitting the nearest thing.
struct Sound {
    paper: Paper,
    /// How far it falls short of its day's level.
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
                if sound.is_fully_searched { Some(sound.paper) } else { settle(&mut bench, sound.paper, budget).0 };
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
    let (settled, Search { passes, is_exhaustive, .. }) = settle(bench, paper, QUICK_SEARCH);
    if let Some(paper) = settled {
        let flaws = flaws(bench, &paper, &passes);
        papers.push(Sound { paper, flaws, is_fully_searched: is_exhaustive });
    }
    passes
}

/// Solves a paper that has an answer already, and gives it with its par if it is sound.
fn settle(bench: &mut Bench, mut paper: Paper, budget: usize) -> (Option<Paper>, Search) {
    let search = solve(&paper, budget, &paper.answer);
    bench.nights += search.positions;
    let passes = &search.passes;
    let is_best = |pass: &&Pass| pass.score == passes[0].score && pass.acts.len() == passes[0].acts.len();
    let answer = passes.iter().take_while(is_best).find(|pass| Interplays::of(&paper, &pass.acts).count() > 0);
    let needs_thought =
        passes.iter().all(|pass| casts(&pass.acts) > 0) && !novices::greedy(&paper, &mut bench.room).passed();
    let Some(answer) = answer.filter(|_| needs_thought) else { return (None, search) };
    (paper.par, paper.answer) = (answer.score, answer.acts.clone());
    (Some(paper), search)
}

/// A few of the passes that are too short for the day, or that match the intended answer by simpler means.
fn add_loopholes(bench: &mut Bench, paper: &Paper, passes: &[Pass]) {
    let level = bench.syllabus.level;
    let set_spell = bench.syllabus.spells[0];
    let Some(intended) = passes.iter().find(|pass| pass.acts == paper.answer) else { return };
    let must_fail = |pass: &Pass| {
        casts(&pass.acts) == 0 || pass.acts.len() < level.fewest_acts || level.spare_ap == 0 && pass.ap_left > 0
    };
    let outdoes = |pass: &Pass| {
        let is_simpler =
            pass.acts.len() < intended.acts.len() || uses(&intended.acts, set_spell) && !uses(&pass.acts, set_spell);
        pass.score >= intended.score && (is_simpler || Interplays::of(paper, &pass.acts).count() == 0)
    };
    let mut easy: Vec<&Pass> = passes.iter().filter(|pass| must_fail(pass) || outdoes(pass)).collect();
    easy.sort_by_key(|pass| (casts(&pass.acts), pass.acts.len()));
    let stride = easy.len().div_ceil(NEW_LOOPHOLES).max(1);
    for pass in easy.into_iter().step_by(stride) {
        let scheme = scheme_of(paper, &pass.acts, &mut bench.room);
        bench.loopholes.push(Loophole { scheme, may_pass: !must_fail(pass) });
    }
}

fn flaws(bench: &mut Bench, paper: &Paper, passes: &[Pass]) -> usize {
    let level = bench.syllabus.level;
    let fewest_acts = passes.iter().map(|pass| pass.acts.len()).min().unwrap_or(0);
    let has_slack = level.spare_ap == 0 && passes.iter().any(|pass| pass.ap_left > 0);
    let flaws = 3 * usize::from(casts(&paper.answer) < 2)
        + 2 * level.fewest_acts.saturating_sub(fewest_acts)
        + (level.casts + level.moves.min(1)).saturating_sub(paper.answer.len())
        + level.foes.saturating_sub(paper.foes.len() + usize::from(level.foes > 3))
        + usize::from(has_slack)
        + usize::from(!uses(&paper.answer, bench.syllabus.spells[0]));
    let plays = if level.is_hardest && flaws <= 4 { RANDOM_PLAYS } else { 0 };
    let is_lucky = (0..plays).any(|_| {
        bench.nights += WORK_OF_A_PLAY;
        novices::random(paper, &mut bench.room, bench.dice).passed()
    });
    flaws + 5 * usize::from(is_lucky)
}

fn uses(acts: &[Act], spell: Spell) -> bool {
    acts.iter().any(|act| act.spell() == Some(spell))
}
