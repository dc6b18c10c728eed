//! What a wizard has besides a body.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{CreatureId, Dusk, Letter, Nemesis, Pos, Rations, Studies, Transcript, is_default};
use crate::arena::content::{Characteristic, District, Spell, Temperament};
use crate::dropfile::Identity;

pub const MAX_WIZARDS: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wizard {
    pub name: String,
    pub symbol: String,
    pub player: Player,
    pub fate: Fate,
    /// Days since the player last called.
    pub absences: u32,
    /// Nights left during which other wizards can do no harm.
    pub protection: i32,
    pub xp: i32,
    /// XP earned this season, less what death has taken: the rankings go by it.
    pub renown: i32,
    pub times_trained: u32,
    pub spells: BTreeMap<Spell, i32>,
    pub orders: Orders,
    pub duty: Duty,
    pub monsters_slain: u32,
    /// How often each other wizard was killed this season.
    pub victims: BTreeMap<CreatureId, u32>,
    pub deaths: u32,
    /// Where Recall leads.
    pub mark: Option<Pos>,
    /// Where Scry looks.
    pub eye: Option<Pos>,
    pub slept_in_sanctuary: bool,
    pub drank_today: bool,
    pub hints_seen: Vec<Hint>,
    /// The last day of this season that they played.
    pub last_played: u32,
    /// The season and day on which a person enrolled, until they call on another.
    #[serde(skip_serializing_if = "is_default")]
    pub only_day: Option<(u32, u32)>,
    /// When they began this season, unless they have ended one with some renown.
    #[serde(skip_serializing_if = "is_default")]
    pub enrolled: Option<(u32, u32)>,
    /// The last day on which they attacked a person.
    #[serde(skip_serializing_if = "is_default")]
    pub last_assault: Option<u32>,
    /// Where their things were left when they last died, until they go back.
    #[serde(skip_serializing_if = "is_default")]
    pub fell_at: Option<Pos>,
    /// A rival who will pick a fight at the next dawn.
    #[serde(skip_serializing_if = "is_default")]
    pub prowling: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dusk: Option<Dusk>,
    pub studies: Studies,
    pub transcript: Transcript,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nemesis: Option<Nemesis>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ignored: BTreeSet<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub rations: Rations,
    /// The last few things that they said, the latest last, for the sysop.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_words: Vec<Letter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Person(Identity),
    Rival(Temperament),
}

impl Default for Player {
    fn default() -> Self {
        Self::Person(Identity::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Alive,
    /// Killed since the last dawn, in this district.
    Fallen(District),
    /// Killed on an earlier day: returns at the next call.
    Returning(District),
    /// Off the map with all that they carry, until the next call.
    Infirmary,
    /// Enters this season's map at the next call.
    #[default]
    Waiting,
}

/// What to do when attacked out of turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orders {
    Dodge,
    #[default]
    FightBack,
    Flee,
    Release(Spell),
}

/// What a wizard's servants do at night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Duty {
    #[default]
    Follow,
    Guard,
    Hunt,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    Characteristic(Characteristic),
    Spell(Spell),
}

/// Advice that is given once. Of several that apply, the first here is given first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    Train,
    Move,
    Marked,
    Encounter,
    Get,
    Fight,
    Danger,
    Doors,
    Heal,
    Fatigue,
    Bedtime,
    Study,
    Risky,
    University,
    Weakness,
    Waiter,
}

impl Wizard {
    pub fn temperament(&self) -> Option<Temperament> {
        match self.player {
            Player::Rival(temperament) => Some(temperament),
            Player::Person(_) => None,
        }
    }

    pub fn caller(&self) -> Option<&Identity> {
        match &self.player {
            Player::Person(caller) => Some(caller),
            Player::Rival(_) => None,
        }
    }

    pub fn is_played_by(&self, caller: &Identity) -> bool {
        self.caller().is_some_and(|owner| owner.same_caller(caller))
    }

    pub fn is_rival(&self) -> bool {
        self.temperament().is_some()
    }

    /// A person who has yet to earn anything.
    pub fn is_onlooker(&self) -> bool {
        self.enrolled.is_some() && self.renown == 0
    }

    pub fn proficiency(&self, spell: Spell) -> i32 {
        self.spells.get(&spell).copied().unwrap_or(0)
    }
}
