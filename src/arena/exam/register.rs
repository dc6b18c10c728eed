//! A board's record of its Examinations: each date's paper, who may sit it for a rank, and what a pass earns.

use chrono::NaiveDate;

use super::marking::Outcome;
use crate::arena::rules::names_like;
use crate::arena::world::{Act, Candidate, CandidateId, ExamDay, Examination, Paper, Script, World};
use crate::dropfile::Identity;

pub const MARKS_FOR_A_PASS: i32 = 5;
/// Older papers can be made again, but their boards are forgotten.
const PAPERS_KEPT: usize = 15;
/// Someone who looked in and never sat a paper is forgotten after this.
const DAYS_FOR_AN_ONLOOKER: i64 = 30;

/// A date keeps the first paper that it was given.
pub fn set_paper(world: &mut World, date: NaiveDate, paper: Paper) {
    if world.examination(date).is_some() {
        return;
    }
    let oldest: Vec<ExamDay> =
        world.examinations.range(..ExamDay::from(date)).rev().skip(PAPERS_KEPT - 1).map(|(&day, _)| day).collect();
    oldest.iter().for_each(|day| drop(world.examinations.remove(day)));
    world.examinations.insert(date.into(), Examination { date, paper, scripts: Vec::new() });
    let is_gone =
        |candidate: &Candidate| candidate.sat == 0 && (date - candidate.last_visit).num_days() > DAYS_FOR_AN_ONLOOKER;
    let gone: Vec<CandidateId> =
        world.candidates.iter().filter(|(_, candidate)| is_gone(candidate)).map(|(&id, _)| id).collect();
    gone.iter().for_each(|id| drop(world.candidates.remove(id)));
}

/// Enters a caller for the date, which ends any sitting of an earlier one: its answer is about to be on show.
pub fn admit(world: &mut World, caller: &Identity, alias: Option<&str>, date: NaiveDate) -> CandidateId {
    let known = world.candidate_of(caller).map(|(id, candidate)| (id, candidate.clone()));
    let (id, before) = known.unwrap_or_else(|| (world.new_id(), Candidate::default()));
    let candidate = Candidate {
        name: name_for(world, id, caller, alias),
        caller: before.caller.updated(caller),
        last_visit: date,
        sitting: before.sitting.clone().filter(|_| before.last_visit == date),
        ..before.clone()
    };
    if candidate != before {
        world.candidates.insert(id, candidate);
    }
    id
}

/// Their wizard's, else their alias, numbered if a wizard or another candidate has it.
fn name_for(world: &World, id: CandidateId, caller: &Identity, alias: Option<&str>) -> String {
    if let Some(wizard) = world.wizard_of(caller) {
        return world.wizard_name(wizard).to_owned();
    }
    let is_free = |name: &String| {
        let mut others = world.candidates.iter().filter(|&(&other, _)| other != id);
        world.wizard_named(name).is_none() && others.all(|(_, other)| other.name.to_lowercase() != name.to_lowercase())
    };
    names_like(alias.unwrap_or("Candidate"), 3).find(is_free).unwrap_or_default()
}

/// Whether a sitting of this paper would count: once, and only on its own date.
pub fn is_ranked(world: &World, id: CandidateId, date: NaiveDate, paper: &Paper) -> bool {
    world.candidates.get(&id).is_some_and(|candidate| candidate.last_visit == date)
        && world.examination(date).is_some_and(|exam| exam.paper == *paper && exam.script_of(id).is_none())
}

pub fn keep_place(world: &mut World, id: CandidateId, date: NaiveDate, paper: &Paper, acts: &[Act]) {
    if is_ranked(world, id, date, paper)
        && let Some(candidate) = world.candidates.get_mut(&id)
    {
        candidate.sitting = Some(acts.to_vec());
    }
}

/// Gives the marks paid to the candidate's wizard, or `None` if the sitting does not count.
pub fn hand_in(world: &mut World, id: CandidateId, date: NaiveDate, paper: &Paper, acts: &[Act]) -> Option<i32> {
    if !is_ranked(world, id, date, paper) {
        return None;
    }
    let outcome = Outcome::of(paper, acts);
    let candidate = world.candidates.get_mut(&id)?;
    candidate.sitting = None;
    candidate.sat += 1;
    candidate.passes += u32::from(outcome.passed());
    candidate.pars += u32::from(outcome.score() >= paper.par);
    if !outcome.passed() {
        candidate.streak = 0;
    // A clock that has been put back adds nothing to a streak.
    } else if candidate.last_pass < Some(date) {
        candidate.streak = candidate.streak_on(date) + 1;
        candidate.best_streak = candidate.best_streak.max(candidate.streak);
        candidate.last_pass = Some(date);
    }
    let caller = candidate.caller.clone();
    let script = Script { candidate: id, score: outcome.score(), passed: outcome.passed(), streak: candidate.streak };
    let scripts = &mut world.examinations.get_mut(&date.into())?.scripts;
    scripts.insert(scripts.partition_point(|other| other.score >= script.score), script);

    let paid = world.wizard_of(&caller).filter(|_| script.passed).and_then(|wizard| {
        world.alter_studies(wizard, |studies| studies.marks = studies.marks.saturating_add(MARKS_FOR_A_PASS))
    });
    Some(paid.map_or(0, |()| MARKS_FOR_A_PASS))
}

/// Gives one account's record to another, and returns its name. Any that the other has begun is added to it.
pub fn relink(world: &mut World, from: &Identity, to: &Identity) -> Option<String> {
    let (id, mut record) = world.candidate_of(from).map(|(id, candidate)| (id, candidate.clone()))?;
    let others = world.candidates.iter().filter(|&(&other, _)| other != id);
    let begun = to.own(others.map(|(&other, candidate)| (other, &candidate.caller))).pop();
    if let Some((other, begun)) = begun.and_then(|other| Some((other, world.candidates.remove(&other)?))) {
        record.sat += begun.sat;
        record.passes += begun.passes;
        record.pars += begun.pars;
        record.best_streak = record.best_streak.max(begun.best_streak);
        if begun.last_pass > record.last_pass {
            (record.last_pass, record.streak) = (begun.last_pass, begun.streak);
        }
        for day in world.examinations.keys().copied().collect::<Vec<_>>() {
            let exam = world.examinations.get_mut(&day)?;
            let has_own = exam.script_of(id).is_some();
            exam.scripts.retain(|script| script.candidate != other || !has_own);
            exam.scripts.iter_mut().filter(|script| script.candidate == other).for_each(|script| script.candidate = id);
        }
    }
    let name = record.name.clone();
    world.candidates.insert(id, Candidate { caller: to.clone(), ..record });
    Some(name)
}
