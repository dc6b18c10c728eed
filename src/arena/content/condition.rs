//! The states that a creature can be in for a while.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Condition {
    Burning,
    Poisoned,
    Chilled,
    Frozen,
    Asleep,
    Afraid,
    #[strum(to_string = "stone-skinned")]
    Stoneskin,
    Warded,
    Reflecting,
    Invisible,
    Hasted,
    Detecting,
    Scrying,
    Controlled,
    Conjured,
    /// Between two phases of a fight: nothing can harm it.
    Unassailable,
}

impl Condition {
    pub fn is_affliction(self) -> bool {
        matches!(self, Self::Burning | Self::Poisoned | Self::Chilled | Self::Frozen | Self::Asleep | Self::Afraid)
    }

    pub fn is_protection(self) -> bool {
        matches!(self, Self::Stoneskin | Self::Warded | Self::Reflecting | Self::Invisible)
    }
}
