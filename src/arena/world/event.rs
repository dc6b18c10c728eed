//! What happened, in a form that can be told later from anyone's point of view.

use serde::{Deserialize, Serialize};

use super::{Area, Award, Condition, CreatureId, Ending, Form, Lesson, Pos, SeenItem, Term, Terrain};
use crate::arena::content::{EncounterKind, Rank, Spell};

/// A creature as it was at the time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: CreatureId,
    pub form: Form,
    pub pos: Pos,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub rank: Option<Rank>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub who: Figure,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Means {
    Blow,
    Missile,
    Spell(Spell),
    Burning,
    Thorns,
    Burst,
    Fall,
    /// Oil, a cask or hot coals.
    Blaze,
    /// A falling shelf.
    Crush,
    WoundUp,
    Rebuke,
}

/// Why a wound was more or less than its roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Toll {
    Weakness,
    Resistance,
    Shielded,
    Damped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Moved(Pos),
    Opened(Terrain),
    Smashed(Terrain),
    ClosedDoor,
    FoundDoor,
    Hurt {
        by: Option<Figure>,
        damage: i32,
        means: Means,
        #[serde(default, skip_serializing_if = "super::is_default")]
        toll: Option<Toll>,
    },
    Evaded {
        by: Figure,
        means: Means,
    },
    Died {
        by: Option<Figure>,
    },
    Cast {
        spell: Spell,
        squares: Vec<Pos>,
    },
    Fizzled(Spell),
    /// A lingering spell went off.
    Triggered {
        spell: Spell,
        squares: Vec<Pos>,
    },
    Resisted {
        by: Figure,
    },
    Reflected {
        by: Figure,
    },
    Became(Condition),
    Healed(i32),
    Refreshed(i32),
    Quickened(i32),
    Appeared,
    Vanished,
    Sprang,
    Split,
    Shrieked,
    Fed,
    Fled,
    ShookFree,
    Robbed {
        by: Figure,
        item: SeenItem,
    },
    Sapped(i32),
    Corroded(SeenItem),
    Enchanted(SeenItem),
    Marked,
    Took(SeenItem),
    Dropped(SeenItem),
    Equipped(SeenItem),
    Unequipped(SeenItem),
    Used(SeenItem),
    Earned(i32),
    Improved {
        lesson: Lesson,
        to: i32,
    },
    Said(String),
    /// The sysop has erased what they said, so screens are to drop it.
    Unsaid,
    Evicted,
    Arrived,
    Left,
    WoundUp,
    /// A wound-up move landed on these squares.
    Unleashed(Vec<Pos>),
    Blazed(Vec<Pos>),
    Toppled(Terrain),
    /// It began this phase.
    Rallied(i32),
    Tended(Figure),
    Rode,
    Ended(EncounterKind, Ending),
    Completed(Term),
    Paid {
        marks: i32,
        renown: i32,
    },
    Received(SeenItem),
    Honoured(Award),
    Taught(Spell),
    Admitted,
}

impl Event {
    /// Whoever did it to `who`.
    pub fn other(&self) -> Option<Figure> {
        match self.deed {
            Deed::Hurt { by, .. } | Deed::Died { by } => by,
            Deed::Evaded { by, .. } | Deed::Resisted { by } | Deed::Reflected { by } | Deed::Robbed { by, .. } => {
                Some(by)
            }
            _ => None,
        }
    }

    /// It may cost no AP, and does nothing to anyone. So it is rationed, and can be ignored.
    pub fn is_chatter(&self) -> bool {
        use Deed::{Arrived, ClosedDoor, Dropped, Left, Opened, Said};
        matches!(self.deed, Said(_) | Arrived | Left | Opened(_) | ClosedDoor | Dropped(_))
    }

    pub fn is_death_of(&self, id: CreatureId) -> bool {
        self.who.id == id && matches!(self.deed, Deed::Died { .. })
    }

    /// Negative for healing.
    pub fn hp_lost_by(&self, id: CreatureId) -> i32 {
        match self.deed {
            Deed::Hurt { damage, .. } if self.who.id == id => damage,
            Deed::Healed(points) if self.who.id == id => -points,
            _ => 0,
        }
    }

    pub fn involves(&self, id: CreatureId) -> bool {
        self.who.id == id || self.other().is_some_and(|other| other.id == id)
    }

    /// Whether a wizard with this sight learns of it. Speech, comings and goings carry to everyone.
    pub fn reaches(&self, viewer: CreatureId, sight: &Area) -> bool {
        let in_sight = |pos| !self.who.hidden && sight.contains(pos);
        match self.deed {
            Deed::Said(_) | Deed::Unsaid | Deed::Arrived | Deed::Left => true,
            Deed::Earned(_)
            | Deed::Improved { .. }
            | Deed::Marked
            | Deed::FoundDoor
            | Deed::Refreshed(_)
            | Deed::Ended(..)
            | Deed::Completed(_)
            | Deed::Paid { .. }
            | Deed::Received(_)
            | Deed::Honoured(_)
            | Deed::Taught(_)
            | Deed::Quickened(_) => self.who.id == viewer,
            Deed::Cast { spell, .. } if spell.is_secret() => self.who.id == viewer,
            Deed::Moved(to) if in_sight(to) => true,
            _ => self.involves(viewer) || in_sight(self.who.pos),
        }
    }
}

/// What a wizard saw while the player was away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// Where they were left.
    pub bed: Pos,
    /// With how many hit points.
    pub hp: i32,
    pub events: Vec<Event>,
    /// It happened on the last season's map.
    #[serde(skip_serializing_if = "super::is_default")]
    pub last_season: bool,
}

impl Report {
    const LONGEST: usize = 160;

    /// Past its limit it drops the oldest footsteps, and then the oldest of the rest.
    pub fn record(&mut self, events: impl Iterator<Item = Event>) {
        self.events.extend(events);
        let mut excess = self.events.len().saturating_sub(Self::LONGEST);
        self.events.retain(|event| {
            let dropped = excess > 0 && matches!(event.deed, Deed::Moved(_));
            excess -= usize::from(dropped);
            !dropped
        });
        self.events.drain(..excess);
    }
}
