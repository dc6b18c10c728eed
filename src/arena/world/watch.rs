//! What a wizard has seen and heard today, and what they expected of the night.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Area, Creature, CreatureId, World};

/// Forgotten each night, once the monsters have moved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Watch {
    pub seen: Area,
    /// The wizard keeps track of these monsters by ear, and they know of the wizard.
    pub met: BTreeSet<CreatureId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Safe,
    Risky,
    Danger,
}

/// How things stood at the end of the last day that a person played, for the morning card to compare.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dusk {
    pub day: u32,
    pub verdict: Verdict,
    pub damage: i32,
    /// Those ranked higher.
    pub ahead: Vec<CreatureId>,
}

impl World {
    pub fn has_met(&self, wizard: CreatureId, monster: CreatureId) -> bool {
        self.watches.get(&wizard).is_some_and(|watch| watch.met.contains(&monster))
    }

    pub fn meet(&mut self, wizard: CreatureId, monster: CreatureId) {
        if self.wizards.contains_key(&wizard) && !self.has_met(wizard, monster) {
            let mut watch = self.watches.remove(&wizard).unwrap_or_default();
            watch.met.insert(monster);
            self.watches.insert(wizard, watch);
        }
    }

    /// The creatures that a wizard notices now, nearest first, and then the monsters met earlier today.
    pub fn known_creatures(&self, id: CreatureId, sight: &Area) -> Vec<(CreatureId, &Creature)> {
        let mut known = self.noticed(id, sight);
        let met = self.watches.get(&id).into_iter().flat_map(|watch| &watch.met);
        let unseen = met.filter(|&&other| known.iter().all(|&(noticed, _)| noticed != other));
        let unseen: Vec<_> = unseen.filter_map(|&other| Some((other, self.living(other)?))).collect();
        known.extend(unseen);
        known
    }
}
