//! A wizard who stayed away and lost their place, kept so that their player can be told and the sysop can bring them back.

use serde::{Deserialize, Serialize};

use super::{Area, Creature, CreatureId, HouseId, Letter, Wizard, World};
use crate::dropfile::Identity;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Absentee {
    pub season: u32,
    pub day: u32,
    pub parting: Parting,
    pub wizard: Wizard,
    /// Its pack is only a list: the things themselves were left with the corpse.
    pub body: Creature,
    pub memory: Area,
    pub mail: Vec<Letter>,
    pub house: Option<HouseId>,
}

/// How the place was lost. It reads on from the wizard's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Parting {
    #[default]
    #[strum(to_string = "died of absence")]
    Died,
    /// The arena was full, and they were a rival or had called on one day only.
    #[strum(to_string = "gave up a place")]
    GaveWay,
}

impl Absentee {
    pub fn of(world: &World, id: CreatureId, parting: Parting) -> Option<Self> {
        Some(Self {
            season: world.calendar.season,
            day: world.calendar.day,
            parting,
            wizard: world.wizards.get(&id)?.clone(),
            body: world.creatures.get(&id)?.clone(),
            memory: world.memories.get(&id).cloned().unwrap_or_default(),
            mail: world.mail.get(&id).cloned().unwrap_or_default(),
            house: world.house_of(id).map(|(house, _)| house),
        })
    }

    pub fn date(&self) -> (u32, u32) {
        (self.season, self.day)
    }

    /// In a later season everyone has started afresh, so there is nothing to come back to.
    pub fn can_be_revived(&self, world: &World) -> bool {
        self.season == world.calendar.season
    }
}

impl World {
    /// All of this caller's wizards that have lost their place, the latest last.
    pub fn absentees_of(&self, caller: &Identity) -> Vec<(CreatureId, &Absentee)> {
        let mut own =
            caller.own(self.absentees.iter().filter_map(|(&id, gone)| Some(((id, gone), gone.wizard.caller()?))));
        own.sort_by_key(|(_, gone)| gone.date());
        own
    }
}
