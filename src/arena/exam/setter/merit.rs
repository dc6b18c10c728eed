//! How good a puzzle a draft makes.

use super::draft::{Bench, Draft, Loophole, PASSES};
use super::scheme::{Stage, follow};
use super::syllabus::Syllabus;
use crate::arena::content::ExamTask;
use crate::arena::exam::interplay::Interplays;
use crate::arena::exam::marking::{FOR_AN_AP, Outcome, shortfall};
use crate::arena::exam::novices::greedy;
use crate::arena::exam::room::{Room, foe};
use crate::arena::world::{Act, Deed, Event, Paper};

// The parts of a draft's merit.
const A_NEEDED_CAST: i32 = 400;
const A_NEEDED_MOVE: i32 = 220;
const THE_SET_SPELL: i32 = 350;
const A_SPELL_MORE: i32 = 80;
const FIRST_INTERPLAY: i32 = 600;
const SECOND_INTERPLAY: i32 = 250;
const A_FOE_IN_INTERPLAY: i32 = 70;
const A_FOE_THAT_MATTERS: i32 = 150;
const AN_IDLE_FOE: i32 = -120;
const A_THOUGHTLESS_PASS: i32 = -700;
const A_LOOPHOLE: i32 = -450;
const AN_AP: i32 = -6;

impl Bench<'_> {
    /// Sets the draft's merit and its AP. Gives up with false as soon as it cannot have the merit `wanted`.
    pub fn assess(&mut self, draft: &mut Draft, wanted: i32) -> bool {
        let Syllabus { level, spells, .. } = self.syllabus;
        let paper = &mut draft.layout.paper;
        paper.ap = level.ap;
        let Some(trial) = self.trial(paper, &draft.scheme, wanted > PASSES / 2) else { return false };
        let kinds = trial.interplays.kinds().len() as i32;
        let interest = FIRST_INTERPLAY * kinds.min(1)
            + SECOND_INTERPLAY * (kinds - 1).clamp(0, 1)
            + A_FOE_IN_INTERPLAY * trial.interplays.count().min(level.casts + 1) as i32;
        if !trial.outcome.passed() || !trial.is_whole {
            draft.merit = -shortfall(paper, &self.room);
            return draft.merit >= wanted;
        }
        let cost = level.ap - trial.outcome.ap_left;
        paper.ap = cost + level.spare_ap;
        let score = trial.outcome.score() + FOR_AN_AP * (paper.ap - level.ap);
        let casts: Vec<usize> = (0..draft.scheme.len()).filter(|&at| draft.scheme[at].spell().is_some()).collect();
        let moves: Vec<usize> = (0..draft.scheme.len()).filter(|at| !casts.contains(at)).take(level.moves).collect();
        let mut cast: Vec<_> = draft.scheme.iter().filter_map(|stage| stage.spell()).collect();
        cast.sort();
        cast.dedup();
        let mut merit = PASSES
            + interest
            + A_NEEDED_CAST * casts.len() as i32
            + A_NEEDED_MOVE * moves.len() as i32
            + A_SPELL_MORE * cast.len() as i32
            + if cast.contains(&spells[0]) { THE_SET_SPELL } else { 0 }
            + A_FOE_THAT_MATTERS * paper.foes.len() as i32
            + AN_AP * cost;
        if merit < wanted {
            return false;
        }

        // All that follows only takes merit away.
        self.room.lay_out(paper);
        let idle_night = self.room.night();
        self.nights += 1;
        let is_free_gift =
            idle_night.iter().any(|event| is_foe(paper, event) && matches!(event.deed, Deed::Hurt { .. }));
        let idle_foes = (0..paper.foes.len()).filter(|&index| !matters(paper, index, &idle_night, &trial.events));
        merit += (AN_IDLE_FOE - A_FOE_THAT_MATTERS) * idle_foes.count() as i32
            + A_THOUGHTLESS_PASS * i32::from(is_free_gift || Outcome::at_dawn(paper, &self.room).passed());
        for at in casts.into_iter().chain(moves) {
            if merit >= wanted {
                let mut without = draft.scheme.clone();
                let worth = match without.remove(at).spell() {
                    Some(spell) if spell == spells[0] => A_NEEDED_CAST + A_SPELL_MORE + THE_SET_SPELL,
                    Some(_) => A_NEEDED_CAST + A_SPELL_MORE,
                    None => A_NEEDED_MOVE,
                };
                merit -= worth * i32::from(self.outcome(paper, &without).passed());
            }
        }
        for index in (0..self.loopholes.len()).rev() {
            if merit >= wanted {
                let Loophole { scheme, may_pass } = &self.loopholes[index];
                let (may_pass, outcome) = (*may_pass, self.outcome(paper, &scheme.clone()));
                merit += A_LOOPHOLE * i32::from(outcome.passed() && (!may_pass || outcome.score() >= score));
            }
        }
        if merit >= wanted {
            self.nights += 1;
            merit += A_THOUGHTLESS_PASS * i32::from(greedy(paper, &mut self.room).passed());
        }
        (draft.merit, draft.acts) = (merit, trial.acts);
        merit >= wanted
    }

    fn outcome(&mut self, paper: &Paper, scheme: &[Stage]) -> Outcome {
        self.room.lay_out(paper);
        follow(scheme, &mut self.room);
        self.room.night();
        self.nights += 1;
        Outcome::at_dawn(paper, &self.room)
    }

    /// `None` if it `must_be_whole`, and a stage of it cannot be done.
    fn trial(&mut self, paper: &Paper, scheme: &[Stage], must_be_whole: bool) -> Option<Trial> {
        self.room.lay_out(paper);
        let (mut interplays, mut acts, mut events) = (Interplays::default(), Vec::new(), Vec::new());
        let mut perform = |room: &mut Room, act| {
            events.extend(interplays.perform(paper, room, act)?);
            acts.push(act);
            Some(())
        };
        let mut is_whole = true;
        for stage in scheme {
            is_whole &= stage.carry_out(&mut self.room, &mut perform).is_some();
            if must_be_whole && !is_whole {
                return None;
            }
        }
        events.extend(interplays.night(paper, &mut self.room));
        Some(Trial { outcome: Outcome::at_dawn(paper, &self.room), is_whole, interplays, acts, events })
    }
}

struct Trial {
    outcome: Outcome,
    is_whole: bool,
    interplays: Interplays,
    acts: Vec<Act>,
    events: Vec<Event>,
}

fn is_foe(paper: &Paper, event: &Event) -> bool {
    (foe(0)..foe(paper.foes.len())).contains(&event.who.id)
}

/// It is to be slain, or would attack if nothing were done, or plays a part in the answer.
fn matters(paper: &Paper, index: usize, idle_night: &[Event], answer: &[Event]) -> bool {
    let attacks = |event: &Event| event.other().is_some_and(|by| by.id == foe(index));
    let is_used =
        |event: &Event| event.who.id == foe(index) && matches!(event.deed, Deed::Hurt { .. } | Deed::Became(_));
    paper.task == ExamTask::Clear
        || idle_night.iter().any(attacks)
        || answer.iter().any(|event| attacks(event) || is_used(event))
}
