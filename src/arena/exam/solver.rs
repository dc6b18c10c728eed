//! The search for a paper's best score.
//!
//! Positions are taken in order of the AP spent, and each is marked by running its night. Each number of AP has its
//! share of the work, and the most promising go first, so the search is exhaustive only where the work suffices.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::marking::{Outcome, can_still_pass, shortfall};
use super::options::{castings, moves};
use super::room::{Room, me};
use crate::arena::world::{Act, Paper};

#[derive(Clone, Debug)]
pub struct Pass {
    pub acts: Vec<Act>,
    pub score: i32,
    pub ap_left: i32,
}

pub fn casts(acts: &[Act]) -> usize {
    acts.iter().filter_map(|act| act.spell()).count()
}

#[derive(Default)]
pub struct Search {
    /// Best first; of equals, the shortest.
    pub passes: Vec<Pass>,
    pub is_exhaustive: bool,
    /// How many were marked.
    pub positions: usize,
}

struct Position {
    acts: Vec<Act>,
    promise: i32,
}

/// It marks about `budget` positions at most. Each on the way to the `known` answer is followed up.
pub fn solve(paper: &Paper, budget: usize, known: &[Act]) -> Search {
    let start = Room::new(paper);
    let (mut parent, mut child) = (start.clone(), start.clone());
    let mut search = Search { is_exhaustive: true, ..Search::default() };
    let mut most_ap_left = HashMap::new();
    let mut is_new = |room: &Room| {
        let most = most_ap_left.entry(fingerprint(paper, room)).or_insert(-1);
        std::mem::replace(most, room.ap().max(*most)) < room.ap()
    };
    let mut by_ap_left: Vec<Vec<Position>> = (0..=paper.ap).map(|_| Vec::new()).collect();
    for length in 0..=known.len() {
        child.rewind_to(&start);
        child.perform_all(&known[..length]);
        is_new(&child);
        let ap_left = child.ap() as usize;
        let position = search.mark(paper, &mut child, known[..length].to_vec());
        by_ap_left[ap_left].push(Position { promise: i32::MAX, ..position });
    }
    while let Some(positions) = by_ap_left.pop().filter(|_| !by_ap_left.is_empty()) {
        let until = search.positions + budget.saturating_sub(search.positions) / by_ap_left.len();
        for Position { acts, promise } in in_order(positions) {
            if search.positions > until && promise < i32::MAX {
                search.is_exhaustive = false;
                break;
            }
            parent.rewind_to(&start);
            parent.perform_all(&acts);
            let spells = paper.spells.iter().flat_map(|&spell| castings(&parent, spell));
            for act in moves(&parent).into_iter().chain(spells) {
                child.rewind_to(&parent);
                if child.perform(act).is_ok() && can_still_pass(paper, &child) && is_new(&child) {
                    let ap_left = child.ap() as usize;
                    let position = search.mark(paper, &mut child, [&acts[..], &[act]].concat());
                    by_ap_left[ap_left].push(position);
                }
            }
        }
    }
    search.passes.sort_by_key(|pass| (Reverse(pass.score), pass.acts.len()));
    search
}

/// The best of each number of castings, then the second best of each, and so on. By promise alone, the search would
/// never see where a few steps can lead.
fn in_order(mut positions: Vec<Position>) -> Vec<Position> {
    positions.sort_by_key(|position| Reverse(position.promise));
    let mut taken = HashMap::new();
    let mut turn = |position: &Position| {
        let count = taken.entry(casts(&position.acts)).or_insert(0);
        *count += usize::from(position.promise < i32::MAX);
        *count
    };
    let mut turns: Vec<_> = positions.into_iter().map(|position| (turn(&position), position)).collect();
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, position)| position).collect()
}

impl Search {
    /// Runs the room's night.
    fn mark(&mut self, paper: &Paper, room: &mut Room, acts: Vec<Act>) -> Position {
        // Until the wizard is in the doorway the night cannot make a pass, and on the way to a tome it is no guide.
        if paper.tome.is_none() || room.wizard().map(|body| body.pos) == paper.exit {
            room.night();
        }
        self.positions += 1;
        let outcome = Outcome::at_dawn(paper, room);
        if outcome.passed() {
            self.passes.push(Pass { acts: acts.clone(), score: outcome.score(), ap_left: outcome.ap_left });
        }
        Position { acts, promise: -shortfall(paper, room) }
    }
}

/// The same for two rooms that differ in nothing that could matter but the AP left.
fn fingerprint(paper: &Paper, room: &Room) -> u64 {
    let world = &room.world;
    let mut hasher = DefaultHasher::new();
    (room.hurt, world.wizards.get(&me()).and_then(|wizard| wizard.mark)).hash(&mut hasher);
    for (id, body) in world.population() {
        let windup = body.windup.map(|windup| windup.aim);
        (i64::from(id), body.pos, body.hp, body.reacted, body.grudge.is_some(), windup, body.pack.len())
            .hash(&mut hasher);
        body.statuses.iter().for_each(|status| (status.condition as u8, status.power).hash(&mut hasher));
    }
    world.hazards.iter().for_each(|(pos, hazard)| (pos, hazard.power).hash(&mut hasher));
    world.piles.keys().for_each(|pos| pos.hash(&mut hasher));
    hasher.write(&world.map.between(paper.corner, paper.far_corner()).map(|terrain| terrain as u8).collect::<Vec<_>>());
    hasher.finish()
}
