//! A wizard's dealings with the University: this season's, and the transcript that outlives it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{CreatureId, Item, ItemId, Pos, definite, is_default};
use crate::arena::content::{Degree, District, Element, EncounterKind, ItemKind, Landmark, Species, Spell};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Studies {
    pub marks: i32,
    pub assignments: Vec<Assignment>,
    /// Paid for, and still to be collected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parcels: Vec<Goods>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bought_today: Vec<ItemKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub dear_things_bought: usize,
    /// The marks on this wizard's head.
    #[serde(skip_serializing_if = "is_default")]
    pub bounty: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub catching_up: bool,
    /// The latest last.
    pub recent_encounters: Vec<(EncounterKind, Pos)>,
    /// Where they woke when they last found one.
    pub last_bed: Option<Pos>,
}

/// An object that does not exist yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goods {
    pub kind: ItemKind,
    pub plus: i32,
}

impl Goods {
    pub fn made(self, id: ItemId) -> Item {
        Item { plus: self.plus, ..Item::new(id, self.kind) }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
pub enum Term {
    Today,
    Week,
    Degree,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub term: Term,
    pub task: Task,
    pub done: u32,
    pub needed: u32,
    /// The last day on which it can be handed in.
    pub due: u32,
    pub marks: i32,
    pub renown: i32,
    /// For a task that counts different things, the keys of those so far.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub counted: BTreeSet<String>,
}

impl Assignment {
    pub fn is_done(&self) -> bool {
        self.done >= self.needed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Cast(Spell),
    Study,
    Slay(Species, District),
    Cull(District),
    KillWith(Way),
    Sleep(District),
    Visit(Landmark),
    Encounters,
    Degree(Degree),
}

impl Task {
    /// The spell that it is set to teach.
    pub fn lesson(self) -> Option<Spell> {
        match self {
            Self::Cast(spell) | Self::KillWith(Way::Spell(spell)) => Some(spell),
            _ => None,
        }
    }
}

/// How a monster died.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Element(Element),
    Spell(Spell),
    /// Oil, a cask, a brazier, a shelf, a chasm, or another monster.
    Cunning,
}

/// It gives no power.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Transcript {
    /// Each with the season in which it was first won.
    pub awards: Vec<(Award, u32)>,
    /// How many of each kind were slain.
    pub bestiary: BTreeMap<Species, u32>,
    pub title: Option<Award>,
}

impl Transcript {
    pub fn has(&self, award: Award) -> bool {
        self.awards.iter().any(|&(held, _)| held == award)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Award {
    Degree(Degree),
    /// The first of a season to fell this guardian.
    Felled(Species),
    FirstInto(District),
    Champion,
    BeatNemesis,
    BefriendedNemesis,
}

impl Award {
    pub fn title(self) -> String {
        match self {
            Self::Degree(degree) => degree.title.clone(),
            Self::Felled(species) => format!("Bane of {}", definite(&species.name)),
            Self::FirstInto(district) => format!("First into {}", district.in_words()),
            Self::Champion => "Champion of the Arena".into(),
            Self::BeatNemesis => "Settler of Scores".into(),
            Self::BefriendedNemesis => "Peacemaker".into(),
        }
    }
}

/// The rival who has taken an interest in a person. An open feud outlasts the season.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Nemesis {
    pub rival: CreatureId,
    pub feud: Feud,
    /// How often the person has killed the rival, and been killed.
    pub victories: u32,
    pub defeats: u32,
    /// Kindnesses since the last blow.
    pub regard: u32,
    pub courted_on: u32,
    /// It hunts at the end of each day up to this one.
    pub hunts_until: u32,
    pub was_ahead: bool,
    pub wrote_on: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feud {
    Open,
    Beaten,
    WonOver,
}
