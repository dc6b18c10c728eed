//! Points and ranks.

use std::cmp::Ordering;

use super::Turn;
use super::arrival::LIVES;
use crate::cave::names::{Object, Room, State};
use crate::cave::speech::{Remark, Voice};

const FOR_SEEING_A_TREASURE: i32 = 2;
const FOR_EACH_LIFE_LEFT: i32 = 10;
const FOR_NOT_QUITTING: i32 = 4;
const FOR_GETTING_DEEP: i32 = 25;
const FOR_REACHING_CLOSING: i32 = 25;
const FOR_MAGAZINE_AT_WITTS_END: i32 = 1;
const FOR_TURNING_UP: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: i32,
    pub turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// By death, or by the end of a demo.
    Overtaken,
    BlownUp,
    Lava,
    Victory,
}

impl Ending {
    fn points_in_repository(self) -> i32 {
        match self {
            Self::Quit | Self::Overtaken => 10,
            Self::BlownUp => 25,
            Self::Lava => 30,
            Self::Victory => 45,
        }
    }
}

fn points_for_bringing_home(treasure: Object) -> i32 {
    match treasure.cmp(&Object::CHEST) {
        Ordering::Less => 10,
        Ordering::Equal => 12,
        Ordering::Greater => 14,
    }
}

/// The points that the game has earned, and the most that any game could.
#[derive(Default)]
struct Tally {
    earned: i32,
    possible: i32,
}

impl Tally {
    fn award(&mut self, points: i32, deserved: bool) {
        self.possible += points;
        self.earned += if deserved { points } else { 0 };
    }
}

impl Turn<'_> {
    fn tally(&self, ending: Ending) -> Tally {
        let game = &self.game;
        let mut tally = Tally::default();
        for treasure in self.cave.treasures() {
            let safe = game.things.is_in(treasure, Room::BUILDING) && self.state(treasure) == State::INITIAL;
            tally.award(FOR_SEEING_A_TREASURE, self.state(treasure) != State::UNSEEN);
            tally.award(points_for_bringing_home(treasure), safe);
        }
        (0..LIVES).for_each(|life| tally.award(FOR_EACH_LIFE_LEFT, life >= game.deaths));
        tally.award(FOR_NOT_QUITTING, ending != Ending::Quit);
        tally.award(FOR_GETTING_DEEP, game.dwarves.are_disturbed());
        tally.award(FOR_REACHING_CLOSING, game.phase.is_closing());
        tally.award(FOR_MAGAZINE_AT_WITTS_END, game.things.is_in(Object::MAGAZINE, Room::WITTS_END));
        tally.award(FOR_TURNING_UP, true);
        tally.possible += Ending::Victory.points_in_repository();
        if self.is_closed() {
            tally.earned += ending.points_in_repository();
        }
        tally.earned -= game.hints_taken.iter().map(|&hint| self.cave.hint(hint).cost).sum::<i32>();
        tally
    }

    pub(super) fn report_score(&mut self) {
        let Tally { earned, possible } = self.tally(Ending::Quit);
        self.remark(Remark::ScoreSoFar { score: earned, possible });
    }

    pub(super) fn finish(&mut self, ending: Ending) -> Score {
        let Tally { earned, possible } = self.tally(ending);
        let turns = self.game.turns;
        self.remark(Remark::FinalScore { score: earned, possible, turns });
        if let Some((top, lower)) = self.cave.ranks().split_last() {
            let rank = lower.iter().find(|rank| rank.highest_score >= earned);
            self.speak(Voice::Treasure, &rank.unwrap_or(top).text);
            self.remark(
                rank.map_or(Remark::TopRank, |rank| Remark::NextRank { points: rank.highest_score + 1 - earned }),
            );
        }
        Score { points: earned, turns }
    }
}
