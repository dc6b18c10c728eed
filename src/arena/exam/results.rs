//! One date's board. It gives nothing of the answer away, and its text is safe to show.

use chrono::NaiveDate;

use super::marking::Grade;
use crate::arena::world::{CandidateId, Examination, World};
use crate::term::safe_text;

/// A board or a bulletin lists no more.
pub const PLACINGS_SHOWN: usize = 50;

pub struct Results {
    pub date: NaiveDate,
    pub title: String,
    pub par: i32,
    /// Best first.
    pub results: Vec<Placing>,
}

pub struct Placing {
    pub candidate: CandidateId,
    /// Equal scores share one.
    pub place: usize,
    pub name: String,
    pub score: i32,
    pub grade: Grade,
    pub streak: u32,
}

impl Results {
    pub fn of(world: &World, Examination { date, paper, scripts }: &Examination) -> Self {
        let results = scripts.iter().map(|script| Placing {
            candidate: script.candidate,
            place: 1 + scripts.partition_point(|other| other.score > script.score),
            name: safe_text(world.candidate_name(script.candidate)),
            score: script.score,
            grade: Grade::of(script.passed, script.score, paper.par),
            streak: script.streak,
        });
        Self { date: *date, title: safe_text(&paper.title()), par: paper.par, results: results.collect() }
    }

    pub fn placing_of(&self, candidate: CandidateId) -> Option<&Placing> {
        self.results.iter().find(|placing| placing.candidate == candidate)
    }

    /// For a message base. It has none of the characters that begin boards' colour codes.
    pub fn line_to_paste(&self, placing: &Placing) -> String {
        let result = match placing.grade {
            Grade::Fail => "a fail.",
            Grade::Pass => "a pass.",
            Grade::Par => "par!",
            Grade::AbovePar => "above par!",
        };
        let streak = if placing.streak > 1 { format!(" Streak {}.", placing.streak) } else { String::new() };
        format!("Wizard's Arena exam {}: {}/{}, {result}{streak}", self.date, placing.score, self.par)
    }
}
