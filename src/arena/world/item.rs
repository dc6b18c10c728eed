//! Objects. Each is in exactly one place: a pack, a pile on the floor, or a fraternity's chest.

use serde::{Deserialize, Serialize};

use super::{ItemId, indefinite, is_default};
use crate::arena::content::{ItemKind, Species, Virtue};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub kind: ItemKind,
    /// Above zero it is enchanted; below, corroded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub virtue: Option<Virtue>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub times_used: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remains: Option<Remains>,
}

/// Whose corpse it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remains {
    pub of: String,
    pub bulk: i32,
    pub nights_left: i32,
}

impl Remains {
    pub fn is_a_wizards(&self) -> bool {
        Species::all().all(|species| indefinite(&species.name) != self.of)
    }
}

impl Item {
    pub fn new(id: ItemId, kind: ItemKind) -> Self {
        Self { id, kind, plus: 0, virtue: kind.virtue, times_used: 0, worn: false, remains: None }
    }

    /// Enchanted or unique. Everything else is generic.
    pub fn is_interesting(&self) -> bool {
        self.plus > 0 || self.virtue.is_some() || self.kind.is_unique()
    }

    pub fn is_staff(&self) -> bool {
        self.kind == ItemKind::staff()
    }

    /// An enchantment adds charges to a wand, and makes a potion, scroll or tome last for more uses.
    pub fn uses_left(&self) -> i32 {
        self.kind.charges.unwrap_or(1) + self.plus - self.times_used
    }

    pub fn name(&self) -> String {
        self.remains.as_ref().map_or_else(|| self.as_seen().name(), |remains| format!("corpse of {}", remains.of))
    }

    pub fn as_seen(&self) -> SeenItem {
        SeenItem::Object { kind: self.kind, plus: self.plus, virtue: self.virtue }
    }
}

/// An object as it was at the time of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeenItem {
    Object {
        kind: ItemKind,
        #[serde(default, skip_serializing_if = "is_default")]
        plus: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        virtue: Option<Virtue>,
    },
    /// All that format 1 kept of it.
    Named(String),
}

impl SeenItem {
    pub fn name(&self) -> String {
        match *self {
            Self::Object { kind, plus, virtue } => {
                let virtue = virtue.filter(|_| !kind.is_unique()).map(|virtue| format!(" of {virtue}"));
                let plus = (plus != 0).then(|| format!(" {plus:+}"));
                format!("{}{}{}", kind.name, virtue.unwrap_or_default(), plus.unwrap_or_default())
            }
            Self::Named(ref name) => name.clone(),
        }
    }

    /// Its name without any enchantment.
    pub fn plain_name(&self) -> &str {
        match self {
            Self::Object { kind, .. } => &kind.data().name,
            Self::Named(name) => name,
        }
    }

    pub fn is_staff(&self) -> bool {
        self.plain_name() == ItemKind::staff().name
    }
}
