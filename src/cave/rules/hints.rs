//! Noticing that the player is stuck.

use strum::IntoEnumIterator;

use super::Turn;
use crate::cave::data::Feature;
use crate::cave::names::{Hint, Object, State};

impl Turn<'_> {
    /// Counts this prompt towards each hint in turn, and stops at the first that should be offered.
    pub(super) fn hint_due(&mut self, after: Option<Hint>) -> Option<Hint> {
        for hint in Hint::iter().filter(|&hint| Some(hint) > after) {
            let lingered = self.game.lingering.remove(&hint).unwrap_or(0).saturating_add(1);
            if self.game.hints_taken.contains(&hint) || !self.cave.has(self.game.room, Feature::HintArea(hint)) {
                continue;
            }
            let long_enough = lingered >= self.cave.hint(hint).delay;
            if long_enough && self.is_stuck(hint) {
                return Some(hint);
            }
            // The bird's hint waits for the moment when the bird is named; the others start counting afresh.
            if !long_enough || hint == Hint::Bird {
                self.game.lingering.insert(hint, lingered);
            }
        }
        None
    }

    fn is_stuck(&self, hint: Hint) -> bool {
        let game = &self.game;
        match hint {
            Hint::Grate => self.state(Object::GRATE) == State::GRATE_LOCKED && !self.here(Object::KEYS),
            Hint::Bird => {
                self.here(Object::BIRD) && self.held(Object::ROD) && game.sentence.object == Some(Object::BIRD)
            }
            Hint::Snake => self.here(Object::SNAKE) && !self.here(Object::BIRD),
            Hint::Maze => {
                let trail = [game.room, game.previous_room, game.earlier_room];
                trail.iter().all(|&room| game.things.in_room(room).is_empty()) && game.things.load().len() >= 2
            }
            Hint::DarkRoom => {
                self.state(Object::EMERALD) != State::UNSEEN && self.state(Object::PYRAMID) == State::UNSEEN
            }
            Hint::WittsEnd => true,
            Hint::OysterClue | Hint::Instructions => false,
        }
    }
}
