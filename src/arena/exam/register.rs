//! A board's record of its Examinations: each date's paper, who may sit it for a rank, and what a pass earns.

use chrono::NaiveDate;

use super::marking::Outcome;
use crate::arena::rules::names::TakenNames;
use crate::arena::world::{Act, Candidate, CandidateId, ExamDay, Examination, Paper, Script, World};
use crate::door::RefusedNames;
use crate::dropfile::Identity;

pub const MARKS_FOR_A_PASS: i32 = 5;
/// Older papers can be made again, but their boards are forgotten.
const PAPERS_KEPT: usize = 15;
/// Someone who looked in and never sat a paper is forgotten after this.
const DAYS_FOR_AN_ONLOOKER: i64 = 30;
const MOST_CANDIDATES: usize = 1000;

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
pub fn admit(
    world: &mut World,
    caller: &Identity,
    alias: Option<&str>,
    refused: &RefusedNames,
    date: NaiveDate,
) -> CandidateId {
    let known = world.candidate_of(caller).map(|(id, candidate)| (id, candidate.clone()));
    if known.is_none() {
        make_room(world);
    }
    let (id, before) = known.unwrap_or_else(|| (world.new_id(), Candidate::default()));
    let candidate = Candidate {
        name: match world.wizard_of(caller) {
            Some(wizard) => world.wizard_name(wizard).to_owned(),
            None if before.is_renamed => before.name.clone(),
            None => name_for(world, id, caller, alias, refused),
        },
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

/// Those who came once and did not pass go first, so that sign-ups cost nobody a streak.
fn make_room(world: &mut World) {
    let standing = |other: &Candidate| (other.sat > 1, other.passes > 0, other.last_visit);
    let least = world.candidates.iter().min_by_key(|(_, other)| standing(other)).map(|(&id, _)| id);
    if let Some(id) = least.filter(|_| world.candidates.len() >= MOST_CANDIDATES) {
        strike_off(world, id);
    }
}

/// Takes a candidate off the register and every board, and gives what there was of them.
pub fn strike_off(world: &mut World, id: CandidateId) -> Option<(Candidate, Vec<(NaiveDate, Script)>)> {
    let sat = world.examinations.values().filter_map(|exam| Some((exam.date, *exam.script_of(id)?)));
    let scripts: Vec<_> = sat.collect();
    for &(date, _) in &scripts {
        world.examinations.get_mut(&date.into())?.scripts.retain(|script| script.candidate != id);
    }
    Some((world.candidates.remove(&id)?, scripts))
}

/// Their alias if it is allowed, numbered if it looks like a wizard's name or another candidate's.
fn name_for(world: &World, id: CandidateId, caller: &Identity, alias: Option<&str>, refused: &RefusedNames) -> String {
    let onlookers = world.candidates.iter().filter(|&(&other, candidate)| other != id && candidate.sat == 0);
    let taken = TakenNames::for_caller(world, Some(caller)).and(onlookers.map(|(_, other)| other.name.as_str()));
    alias.and_then(|alias| taken.offer(alias, refused)).unwrap_or_else(|| taken.first_free("Candidate"))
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
    world.examinations.get_mut(&date.into())?.add(script);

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
