//! An encounter that has been laid out for a wizard.

use serde::{Deserialize, Serialize};

use super::{Creature, CreatureId, Item, ItemId, Pos, World};
use crate::arena::content::{District, EncounterKind, Goal};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Encounter {
    pub kind: EncounterKind,
    pub pos: Pos,
    /// The district whose monsters and prizes it has: its own, unless the wizard is much stronger or weaker.
    pub tier: District,
    /// Its wizard has called, and been told of it.
    pub found: bool,
    /// The first of its cast.
    pub principal: Option<CreatureId>,
    /// What is to be taken.
    pub object: Option<ItemId>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Won,
    /// By the choice at this place in the list.
    Chose(usize),
    Lost,
    MovedOn,
    Worsened,
}

/// A monster's place in an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub wizard: CreatureId,
    pub feuds: bool,
}

impl Creature {
    pub fn feuds_with(&self, other: &Self) -> bool {
        self.band.zip(other.band).is_some_and(|(own, theirs)| own.wizard == theirs.wizard && own.feuds != theirs.feuds)
    }
}

impl World {
    pub fn open_encounter(&self, wizard: CreatureId) -> Option<&Encounter> {
        self.encounters.get(&wizard).filter(|encounter| encounter.ending.is_none())
    }

    /// Those of a wizard's encounter who serve nobody.
    pub fn band(&self, wizard: CreatureId) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.population()
            .filter(move |(_, body)| body.band.is_some_and(|band| band.wizard == wizard) && body.master().is_none())
    }

    /// Where to go for an encounter: to what must be taken, slain or rescued, or else to its centre.
    pub fn heart_of(&self, wizard: CreatureId) -> Option<Pos> {
        let encounter = self.open_encounter(wizard)?;
        let here = self.living(wizard)?.pos;
        let is_wanted = |item: &Item| Some(item.id) == encounter.object;
        let heart = match encounter.kind.goal {
            Goal::Clear => self.band(wizard).map(|(_, body)| body.pos).min_by_key(|pos| pos.distance_squared(here)),
            Goal::Slay | Goal::Rescue => encounter.principal.and_then(|id| self.living(id)).map(|body| body.pos),
            Goal::Take => {
                let carried =
                    self.population().find(|(_, body)| body.pack.iter().any(is_wanted)).map(|(_, body)| body.pos);
                carried.or_else(|| self.piles.iter().find(|(_, pile)| pile.iter().any(is_wanted)).map(|(&pos, _)| pos))
            }
            Goal::Vigil | Goal::Choose => None,
        };
        Some(heart.unwrap_or(encounter.pos))
    }
}
