//! items.toml

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{District, Effect, Entry, Keyed, Record, Spell, Spread, records, require};

pub type ItemKind = Entry<ItemData>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    Weapon,
    Shield,
    Armour,
    Potion,
    Scroll,
    Wand,
    Tome,
    Key,
    Corpse,
}

impl Class {
    pub fn is_gear(self) -> bool {
        matches!(self, Self::Weapon | Self::Shield | Self::Armour)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Characteristic {
    Physique,
    Agility,
    Intellect,
}

/// An enchantment beyond a plus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Virtue {
    /// A weapon that sets its victim burning.
    Flame,
    /// A weapon that heals its wielder.
    Leeching,
    /// Hurts whoever lands a blow on the wearer.
    Thorns,
    /// More fatigue points.
    Vigour,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemData {
    pub key: String,
    pub name: String,
    pub class: Class,
    pub district: District,
    #[serde(default)]
    pub frequency: u32,
    #[serde(default)]
    pub damage: Spread,
    #[serde(default)]
    pub accuracy: i32,
    #[serde(default)]
    pub block: i32,
    #[serde(default)]
    pub armour: i32,
    #[serde(default)]
    pub hinders: i32,
    #[serde(default)]
    pub focus: i32,
    pub virtue: Option<Virtue>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    pub casts: Option<Spell>,
    ap: Option<i32>,
    pub charges: Option<i32>,
    pub about: Option<String>,
    /// Only for what the Bursar alone sells.
    pub price: Option<i32>,
}

impl ItemData {
    pub fn is_unique(&self) -> bool {
        self.frequency == 0 && self.class != Class::Corpse
    }

    pub fn is_usable(&self) -> bool {
        self.casts.is_some() || !self.effects.is_empty()
    }

    /// What using it costs.
    pub fn ap(&self) -> i32 {
        self.ap.unwrap_or(if self.class == Class::Potion { 1 } else { 2 })
    }
}

impl Record for ItemData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        let usable = matches!(self.class, Class::Potion | Class::Scroll | Class::Wand | Class::Tome);
        require(usable == self.is_usable(), "potions, scrolls, wands and tomes, and nothing else, can be used")?;
        require(self.effects.iter().all(Effect::is_aid), "`effects` must aid the user; for others, use `casts`")?;
        self.effects.iter().try_for_each(Effect::check)?;
        require((self.class == Class::Weapon) == (self.damage.1 > 0), "weapons have `damage`; nothing else does")?;
        self.damage.check()
    }
}

impl Keyed for ItemData {
    fn all() -> &'static [Self] {
        records!(ItemData, "items.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}

impl ItemKind {
    pub fn staff() -> Self {
        static STAFF: std::sync::LazyLock<ItemKind> = std::sync::LazyLock::new(|| ItemKind::named("founders-staff"));
        *STAFF
    }

    /// What an Examination has to be fetched.
    pub fn set_text() -> Self {
        Self::named("tome-of-space")
    }

    pub fn corpse() -> Self {
        Self::named("corpse")
    }
}
