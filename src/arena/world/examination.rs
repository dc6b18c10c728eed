//! Who has sat the Examination, and how they did. None of it needs a wizard, or ends with the season.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Act, CandidateId, Paper, World};
use crate::dropfile::Identity;
use crate::store::row_id;

/// A date, as the number of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExamDay(i64);
row_id!(ExamDay);

impl From<NaiveDate> for ExamDay {
    fn from(date: NaiveDate) -> Self {
        Self(date.num_days_from_ce().into())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Examination {
    pub date: NaiveDate,
    pub paper: Paper,
    /// Best first; of equals, the first to be handed in.
    pub scripts: Vec<Script>,
}

/// A ranked sitting that has been handed in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub candidate: CandidateId,
    pub score: i32,
    pub passed: bool,
    /// The candidate's, once this was counted.
    pub streak: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Candidate {
    pub name: String,
    /// The sysop chose the name, so it does not follow their alias.
    #[serde(skip_serializing_if = "super::is_default")]
    pub is_renamed: bool,
    pub caller: Identity,
    pub last_visit: NaiveDate,
    /// They have sat or skipped the first paper.
    pub is_initiated: bool,
    /// The acts so far of a ranked sitting that was begun on the day of their last visit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sitting: Option<Vec<Act>>,
    pub sat: u32,
    pub passes: u32,
    /// Scores of par or better.
    pub pars: u32,
    pub last_pass: Option<NaiveDate>,
    /// The days running that ended with the last pass.
    pub streak: u32,
    pub best_streak: u32,
}

impl Candidate {
    /// A streak stands until a day has gone by without a pass.
    pub fn streak_on(&self, date: NaiveDate) -> u32 {
        if self.last_pass.is_some_and(|last| (date - last).num_days() <= 1) { self.streak } else { 0 }
    }
}

impl Examination {
    pub fn add(&mut self, script: Script) {
        self.scripts.insert(self.scripts.partition_point(|other| other.score >= script.score), script);
    }

    pub fn script_of(&self, candidate: CandidateId) -> Option<&Script> {
        self.scripts.iter().find(|script| script.candidate == candidate)
    }
}

impl World {
    pub fn examination(&self, date: NaiveDate) -> Option<&Examination> {
        self.examinations.get(&date.into())
    }

    pub fn candidate_of(&self, caller: &Identity) -> Option<(CandidateId, &Candidate)> {
        let stored = self.candidates.iter().map(|(&id, candidate)| ((id, candidate), &candidate.caller));
        caller.own(stored).first().copied()
    }

    pub fn candidate_name(&self, id: CandidateId) -> &str {
        self.candidates.get(&id).map_or("a departed candidate", |candidate| &candidate.name)
    }
}
