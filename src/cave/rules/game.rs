//! Everything about one adventure that must outlast a call.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::clocks::{Lamp, Phase};
use super::dwarves::Dwarves;
use super::questions::Question;
use super::things::Things;
use crate::cave::data::Cave;
use crate::cave::names::{Hint, MessageNumber, Object, Room, Verb};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    /// A short game, played while the cave is closed.
    pub demo: bool,
    pub(super) awaiting: Awaiting,
    pub(super) turns: u32,

    pub(super) room: Room,
    pub(super) previous_room: Room,
    pub(super) earlier_room: Room,
    pub(super) visits: BTreeMap<Room, u32>,
    pub(super) was_dark: bool,

    pub(super) things: Things,
    pub(super) dwarves: Dwarves,
    pub(super) lamp: Lamp,
    pub(super) phase: Phase,
    pub(super) deaths: u8,
    /// Treasures that can no longer be reached.
    pub(super) written_off: usize,

    pub(super) hints_taken: BTreeSet<Hint>,
    /// Consecutive prompts spent in each hint's area.
    pub(super) lingering: BTreeMap<Hint, u32>,

    pub(super) sentence: Sentence,
    /// How far the giant's chant has got, and on which turn.
    pub(super) chant: Option<(u16, u32)>,
    pub(super) brief: bool,
    pub(super) looks: u32,
    pub(super) wests: u32,
}

/// What the next line will be taken as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Awaiting {
    #[default]
    Command,
    /// Yes kills the dragon; anything else is a command.
    BareHands,
    Answer(Question),
}

/// The half of a command that is remembered while the game asks for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sentence {
    pub verb: Option<Verb>,
    pub object: Option<Object>,
    /// The reply if the verb can do nothing with its object.
    pub default_reply: MessageNumber,
}

impl Game {
    pub fn new(cave: &Cave, demo: bool) -> Self {
        Self { demo, room: Room::END_OF_ROAD, things: Things::new(cave), ..Self::default() }
    }

    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn awaits_command(&self) -> bool {
        self.awaiting == Awaiting::Command
    }
}
