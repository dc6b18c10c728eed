//! What a spell, an object or a monster's move does. The rules for each kind are in `rules::effects`.

use serde::Deserialize;

use super::monster::MonsterData;
use super::{Characteristic, Condition, Link, School, Spread, require};

/// One step of a list of effects. The steps are taken in order, on each square that is touched.
/// A `Spread` is rolled, and grows with the strength of a casting.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    // Harm, to whoever is struck. In a spell, Reflect turns it back.
    Damage(Spread),
    /// Sets the victim burning, for a third of the damage just done.
    Ignite,
    /// Heals the attacker by this percentage of the damage just done. No spell that does so touches the undead.
    Leech(i32),
    /// An affliction. Intellect resists it in a spell, as it does the next four.
    Inflict {
        condition: Condition,
        nights: i32,
        #[serde(default)]
        power: i32,
    },
    /// The victim runs for this many AP.
    Flee(i32),
    /// Takes AP: today's by day, and tomorrow's by night.
    Chill {
        power: Spread,
        nights: i32,
    },
    /// A wild monster becomes a servant.
    Control {
        nights: i32,
    },
    /// The two change places.
    Swap,
    /// `power` is the damage of hitting something on the way.
    Push {
        squares: i32,
        power: Spread,
    },
    /// Takes this much fatigue.
    Sap(i32),
    /// This percentage of the time, takes a plus off armour.
    Corrode(i32),
    /// Takes something from the pack, if the thief carries nothing yet.
    Steal,

    // Aid, to whoever is on the square.
    Heal(Amount),
    Cure(Condition),
    /// Restores this much fatigue.
    Refresh(i32),
    /// Gives this many AP at once.
    Quicken(i32),
    /// A protection, never weaker than the one that it renews.
    Grant {
        condition: Condition,
        nights: i32,
        #[serde(default)]
        power: Spread,
    },
    /// As one training would.
    Raise(Characteristic),
    /// A long lesson in the next spell of the school.
    Teach(School),
    /// Adds a plus to the plainest piece of gear.
    Enchant,

    // The square itself.
    /// Burns down doors, melts ice, and sets oil, casks and shelves ablaze.
    Scorch,
    FreezeWater {
        nights: i32,
    },
    /// Wrecks doors and raised walls, and leaves rubble. No spell that does so touches fliers.
    Shake,
    OpenDoor,
    SealDoor {
        nights: i32,
    },
    Dig,
    RaiseWall {
        nights: i32,
    },
    /// Leaves a hazard, which does `power` damage.
    Lay {
        hazard: HazardKind,
        power: Spread,
        nights: i32,
    },
    /// Undoes hazards, altered ground, conjurings, foes' protections and friends' afflictions.
    Dispel,
    /// A servant with `power` hit points.
    Summon {
        monster: Link<MonsterData>,
        power: Spread,
        nights: i32,
    },
    /// The same from a corpse, and tougher by its bulk.
    Animate {
        monster: Link<MonsterData>,
        power: Spread,
        nights: i32,
    },
    /// A double of the caster, with `power` hit points.
    Decoy {
        power: Spread,
        nights: i32,
    },
    /// Moves the caster there.
    Teleport,
    /// Marks the caster's square, or goes back to the mark.
    Recall,
    /// Finds secret doors, and shows what is hidden.
    Detect {
        radius: i32,
        nights: i32,
    },
    /// Lets the caster watch from there.
    Scry {
        radius: i32,
        nights: i32,
    },
}

/// `20` is exact; `[10, 16]` is rolled.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a number, or [least, most]")]
pub enum Amount {
    Exact(i32),
    Rolled(Spread),
}

impl Amount {
    pub fn spread(self) -> Spread {
        match self {
            Self::Exact(points) => Spread(points, points),
            Self::Rolled(spread) => spread,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HazardKind {
    /// Burns whoever steps in, and no monster will.
    Flames,
    /// Explodes at nightfall, over the spell's `radius`.
    Ember,
    /// Hidden. Springs once, under anything that does not fly.
    Rune,
}

impl Effect {
    /// Whether it counts as an attack on whoever it touches.
    pub fn is_harm(&self) -> bool {
        self.is_injury()
            || matches!(self, Self::Leech(_) | Self::Steal | Self::Flee(_) | Self::Push { .. })
            || matches!(self, Self::Control { .. } | Self::Swap)
    }

    /// Harm that needs nobody to deal it, as from a monster that bursts.
    pub(super) fn is_injury(&self) -> bool {
        matches!(
            self,
            Self::Damage(_)
                | Self::Ignite
                | Self::Inflict { .. }
                | Self::Chill { .. }
                | Self::Sap(_)
                | Self::Corrode(_)
        )
    }

    pub fn is_aid(&self) -> bool {
        matches!(self, Self::Heal(_) | Self::Cure(_) | Self::Refresh(_) | Self::Quicken(_) | Self::Grant { .. })
            || matches!(self, Self::Raise(_) | Self::Teach(_) | Self::Enchant)
    }

    /// Whether it puts something on a square, which must therefore be free.
    pub(super) fn fills_square(&self) -> bool {
        matches!(
            self,
            Self::Summon { .. } | Self::Animate { .. } | Self::Decoy { .. } | Self::Teleport | Self::RaiseWall { .. }
        )
    }

    /// Its damage, healing, protection or hit points.
    pub fn power(&self) -> Option<Spread> {
        match *self {
            Self::Heal(amount) => Some(amount.spread()),
            Self::Damage(power)
            | Self::Chill { power, .. }
            | Self::Push { power, .. }
            | Self::Grant { power, .. }
            | Self::Lay { power, .. }
            | Self::Summon { power, .. }
            | Self::Animate { power, .. }
            | Self::Decoy { power, .. } => Some(power),
            _ => None,
        }
    }

    pub fn nights(&self) -> Option<i32> {
        match *self {
            Self::Inflict { nights, .. }
            | Self::Chill { nights, .. }
            | Self::Control { nights }
            | Self::Grant { nights, .. }
            | Self::FreezeWater { nights }
            | Self::SealDoor { nights }
            | Self::RaiseWall { nights }
            | Self::Lay { nights, .. }
            | Self::Summon { nights, .. }
            | Self::Animate { nights, .. }
            | Self::Decoy { nights, .. }
            | Self::Detect { nights, .. }
            | Self::Scry { nights, .. } => Some(nights),
            _ => None,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        require(self.nights().is_none_or(|nights| nights > 0), "`nights` must be 1 or more")?;
        match *self {
            Self::Inflict { condition, power, .. } => {
                require(condition.is_affliction(), "`inflict` takes an affliction; for a protection, use `grant`")?;
                require(condition != Condition::Burning || power > 0, "burning needs a `power`")?;
            }
            Self::Grant { condition, .. } => {
                let is_grantable = condition.is_protection() || condition == Condition::Hasted;
                require(is_grantable, "`grant` takes warded, stoneskin, reflecting, invisible or hasted")?;
            }
            _ => {}
        }
        self.power().map_or(Ok(()), Spread::check)
    }
}
