//! spells.toml

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Record, Spread, records, require};
use crate::config::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Spell {
    Spark,
    Firebolt,
    Fireball,
    WallOfFlame,
    DelayedBlast,
    Gust,
    Chill,
    Lightning,
    Freeze,
    Stoneskin,
    Knock,
    SealDoor,
    Dig,
    RaiseWall,
    Quake,
    Sleep,
    Fear,
    Decoy,
    Control,
    Heal,
    Drain,
    Haste,
    Summon,
    AnimateCorpse,
    Detect,
    Scry,
    Blink,
    Swap,
    Invisibility,
    Recall,
    Ward,
    Rune,
    Reflect,
    Dispel,
    Enchant,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum School {
    Fire,
    Storm,
    Stone,
    Mind,
    Life,
    Space,
    Ward,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    Caster,
    Creature,
    Bolt,
    Beam,
    Burst,
    Around,
    Across,
    Ground,
    Door,
    Rock,
    Far,
}

impl Aim {
    pub fn needs_target(self) -> bool {
        !matches!(self, Self::Caster | Self::Around)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellData {
    pub key: Spell,
    pub name: String,
    pub school: School,
    pub after: Option<Spell>,
    pub ap: i32,
    pub fp: i32,
    pub aim: Aim,
    #[serde(default)]
    pub range: i32,
    #[serde(default)]
    pub radius: i32,
    #[serde(default)]
    pub power: Spread,
    #[serde(default)]
    pub nights: i32,
    #[serde(default)]
    pub hostile: bool,
    #[serde(default)]
    pub starts: i32,
    pub colour: Colour,
    pub about: String,
    pub result: Option<String>,
}

impl Record for SpellData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        require(self.key as usize == earlier.len(), "spells must be in the order of the Spell enum")?;
        require((2..=6).contains(&self.ap), "ap must be from 2 to 6")?;
        require(self.aim.needs_target() == (self.range > 0), "a spell has a range if, and only if, it is aimed")?;
        let precedes = |after| earlier.iter().any(|other| other.key == after && other.school == self.school);
        require(self.after.is_none_or(precedes), "`after` must be an earlier spell of the same school")?;
        self.power.check()
    }
}

impl Spell {
    pub fn data(self) -> &'static SpellData {
        &records!(SpellData, "spells.toml")[self as usize]
    }

    /// Whether its power is damage done on the spot.
    pub fn wounds(self) -> bool {
        matches!(self, Self::Spark | Self::Firebolt | Self::Fireball | Self::Lightning | Self::Quake | Self::Drain)
    }
}

impl Deref for Spell {
    type Target = SpellData;

    fn deref(&self) -> &SpellData {
        self.data()
    }
}
