//! What the solver and the novices make of a draft.

use super::draft::{Bench, Loophole};
use super::scheme::scheme_of;
use super::syllabus::Difficulty;
use crate::arena::content::Spell;
use crate::arena::exam::interplay::Interplays;
use crate::arena::exam::novices;
use crate::arena::exam::solver::{Pass, Search, casts, solve};
use crate::arena::world::{Act, Paper};

const NEW_LOOPHOLES: usize = 6;
const PLAYS_THAT_SHOULD_PASS: usize = 150;
const PLAYS_THAT_SHOULD_FAIL: usize = 800;
/// With more flaws than this, a paper is a last resort whatever random play makes of it.
const WORTH_PLAYING: usize = 5;
/// In nights.
const WORK_OF_A_PLAY: usize = 2;

/// Solves a paper that has an answer already, and gives it with its par if it is sound.
pub fn set_par(bench: &mut Bench, mut paper: Paper, budget: usize) -> (Option<Paper>, Search) {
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
pub fn add_loopholes(bench: &mut Bench, paper: &Paper, passes: &[Pass]) {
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

/// How far a sound paper falls short of its day's level.
pub fn flaws(bench: &mut Bench, paper: &Paper, passes: &[Pass]) -> usize {
    let level = bench.syllabus.level;
    let fewest_acts = passes.iter().map(|pass| pass.acts.len()).min().unwrap_or(0);
    let has_slack = level.spare_ap == 0 && passes.iter().any(|pass| pass.ap_left > 0);
    let flaws = 3 * usize::from(casts(&paper.answer) < 2)
        + 2 * level.fewest_acts.saturating_sub(fewest_acts)
        + (level.casts + level.moves.min(1)).saturating_sub(paper.answer.len())
        + level.foes.saturating_sub(paper.foes.len() + usize::from(level.foes > 3))
        + usize::from(has_slack)
        + 3 * usize::from(paper.spells.iter().any(|spell| spell.ap > paper.ap))
        + 2 * usize::from(!uses(&paper.answer, bench.syllabus.spells[0]));
    let mut is_lucky = |plays| {
        (0..plays).any(|_| {
            bench.nights += WORK_OF_A_PLAY;
            novices::random(paper, &mut bench.room, bench.dice).passed()
        })
    };
    match level.difficulty {
        Difficulty::Easy if !is_lucky(PLAYS_THAT_SHOULD_PASS) => flaws + 3,
        Difficulty::Hardest if flaws <= WORTH_PLAYING && is_lucky(PLAYS_THAT_SHOULD_FAIL) => flaws + WORTH_PLAYING + 1,
        _ => flaws,
    }
}

fn uses(acts: &[Act], spell: Spell) -> bool {
    acts.iter().any(|act| act.spell() == Some(spell))
}
