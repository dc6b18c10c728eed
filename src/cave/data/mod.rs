//! The cave as advent.dat describes it: rooms, passages, words, objects and text.

mod records;
mod sections;
#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Hint, MessageNumber, Motion, Object, Room, State, Verb, WizardMessage};

pub use records::DataError;

/// How many letters of a word count.
pub const WORD_LENGTH: usize = 5;

/// Text that starts so is a placeholder, and prints nothing.
const SILENT: &str = ">$<";

#[derive(Debug, Default)]
pub struct Cave {
    long_descriptions: BTreeMap<Room, String>,
    short_descriptions: BTreeMap<Room, String>,
    exits: BTreeMap<Room, Vec<Exit>>,
    words: Vec<(String, Meaning)>,
    object_names: BTreeMap<Object, String>,
    object_texts: BTreeMap<(Object, State), String>,
    messages: BTreeMap<MessageNumber, String>,
    starts: BTreeMap<Object, (Room, Fixing)>,
    verb_defaults: BTreeMap<Verb, MessageNumber>,
    features: BTreeSet<(Room, Feature)>,
    ranks: Vec<Rank>,
    hints: BTreeMap<Hint, HintTerms>,
    wizard_messages: BTreeMap<u16, String>,
}

/// One row of the travel table.
#[derive(Debug)]
pub struct Exit {
    pub motions: Vec<Motion>,
    pub condition: Condition,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Chance(u32),
    ClosedToDwarves,
    Holding(Object),
    Beside(Object),
    NotInState(Object, State),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Room(Room),
    TightTunnel,
    DropEmerald,
    TrollBridge,
    Refusal(MessageNumber),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Motion(Motion),
    Object(Object),
    Verb(Verb),
    Reply(MessageNumber),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Fixing {
    #[default]
    Movable,
    Immovable,
    /// Immovable, and present in a second room too.
    AlsoIn(Room),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Lit,
    LiquidIsOil,
    Liquid,
    NoPirate,
    HintArea(Hint),
}

#[derive(Debug)]
pub struct Rank {
    pub highest_score: i32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HintTerms {
    pub delay: u32,
    pub cost: i32,
    pub question: MessageNumber,
    pub answer: MessageNumber,
}

fn spoken(text: Option<&String>) -> &str {
    text.map_or("", |text| if text.starts_with(SILENT) { "" } else { text })
}

impl Cave {
    pub fn long_description(&self, room: Room) -> &str {
        spoken(self.long_descriptions.get(&room))
    }

    pub fn short_description(&self, room: Room) -> &str {
        spoken(self.short_descriptions.get(&room).or(self.long_descriptions.get(&room)))
    }

    pub fn room_count(&self) -> usize {
        self.long_descriptions.len()
    }

    pub fn exits(&self, room: Room) -> &[Exit] {
        self.exits.get(&room).map_or(&[], Vec::as_slice)
    }

    /// The first row of a room that nobody stays in: it only prints its text on the way to another.
    pub fn forced_exit(&self, room: Room) -> Option<&Exit> {
        self.exits(room).first().filter(|exit| exit.motions.first() == Some(&Motion::ANY))
    }

    pub fn is_forced(&self, room: Room) -> bool {
        self.forced_exit(room).is_some()
    }

    pub fn has(&self, room: Room, feature: Feature) -> bool {
        self.features.contains(&(room, feature))
    }

    pub fn liquid_in(&self, room: Room) -> Option<Object> {
        let liquid = if self.has(room, Feature::LiquidIsOil) { Object::OIL } else { Object::WATER };
        self.has(room, Feature::Liquid).then_some(liquid)
    }

    /// Every meaning of a word, the usual one first.
    pub fn meanings<'a>(&'a self, word: &'a str) -> impl Iterator<Item = Meaning> + 'a {
        self.words.iter().filter(move |(known, _)| known == word).map(|(_, meaning)| *meaning)
    }

    pub fn object_name(&self, object: Object) -> &str {
        spoken(self.object_names.get(&object))
    }

    pub fn object_text(&self, object: Object, state: State) -> &str {
        spoken(self.object_texts.get(&(object, state)))
    }

    pub fn treasures(&self) -> impl Iterator<Item = Object> {
        self.object_names.keys().copied().filter(|object| object.is_treasure())
    }

    pub fn starts(&self) -> impl Iterator<Item = (Object, Room, Fixing)> {
        self.starts.iter().map(|(&object, &(room, fixing))| (object, room, fixing))
    }

    pub fn message(&self, number: impl Into<MessageNumber>) -> &str {
        spoken(self.messages.get(&number.into()))
    }

    pub fn wizard_message(&self, message: WizardMessage) -> &str {
        spoken(self.wizard_messages.get(&(message as u16)))
    }

    pub fn default_reply(&self, verb: Verb) -> MessageNumber {
        self.verb_defaults.get(&verb).copied().unwrap_or(MessageNumber::SILENCE)
    }

    /// Lowest first.
    pub fn ranks(&self) -> &[Rank] {
        &self.ranks
    }

    pub fn hint(&self, hint: Hint) -> HintTerms {
        self.hints.get(&hint).copied().unwrap_or_default()
    }
}
