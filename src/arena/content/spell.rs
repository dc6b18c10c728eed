//! spells.toml

use serde::Deserialize;
use strum::{Display, EnumIter};

use super::{Effect, Element, Entry, HazardKind, Keyed, Link, Record, Spread, records, require};
use crate::config::Colour;

pub type Spell = Entry<SpellData>;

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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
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

    /// The one aim that an effect makes sense with, if it does not with all.
    fn required_by(effect: &Effect) -> Option<Self> {
        match effect {
            _ if effect.fills_square() => Some(Self::Ground),
            Effect::Control { .. } | Effect::Swap => Some(Self::Creature),
            Effect::OpenDoor | Effect::SealDoor { .. } => Some(Self::Door),
            Effect::Dig => Some(Self::Rock),
            Effect::Lay { hazard: HazardKind::Ember, .. } => Some(Self::Burst),
            Effect::Scry { .. } => Some(Self::Far),
            Effect::Detect { .. } | Effect::Recall | Effect::Enchant | Effect::Raise(_) | Effect::Teach(_) => {
                Some(Self::Caster)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellData {
    pub key: String,
    pub name: String,
    pub school: School,
    after: Option<Link<SpellData>>,
    pub ap: i32,
    pub fp: i32,
    pub aim: Aim,
    #[serde(default)]
    pub range: i32,
    #[serde(default)]
    pub radius: i32,
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub starts: i32,
    pub colour: Colour,
    pub about: String,
    pub result: Option<String>,
}

impl SpellData {
    /// The spell that must be learnt first.
    pub fn after(&self) -> Option<Spell> {
        self.after.as_ref().map(Link::entry)
    }

    pub fn has(&self, is_wanted: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(is_wanted)
    }

    /// The figure in the spell book: that of its first effect to have one.
    pub fn power(&self) -> Spread {
        self.effects.iter().find_map(Effect::power).unwrap_or_default()
    }

    /// How long the last of its effects to have a duration lasts.
    #[cfg(test)]
    pub fn nights(&self) -> i32 {
        self.effects.iter().rev().find_map(Effect::nights).unwrap_or(0)
    }

    /// What a monster must resist, or be weak to, for that to change its damage.
    pub fn element(&self) -> Option<Element> {
        match self.school {
            School::Fire => Some(Element::Fire),
            School::Storm => Some(Element::Storm),
            School::Stone => Some(Element::Stone),
            School::Life => Some(Element::Life),
            School::Mind | School::Space | School::Ward => None,
        }
    }

    pub fn scorches(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Scorch))
    }

    pub fn pushes(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Push { .. }))
    }

    pub fn moves_another(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Push { .. } | Effect::Swap | Effect::Flee(_)))
    }

    pub fn moves_its_caster(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Teleport | Effect::Swap | Effect::Recall))
    }

    pub fn is_hostile(&self) -> bool {
        self.has(Effect::is_harm)
    }

    /// Whether it is cast for the damage that it does on the spot.
    pub fn wounds(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Damage(_))) && self.hazard().is_none()
    }

    pub fn heals(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Heal(_)))
    }

    pub fn dispels(&self) -> bool {
        self.has(|effect| matches!(effect, Effect::Dispel))
    }

    /// What it leaves on a square.
    pub fn hazard(&self) -> Option<HazardKind> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::Lay { hazard, .. } = effect { Some(*hazard) } else { None })
    }

    /// Whether watching it being cast would give it away.
    pub fn is_secret(&self) -> bool {
        self.has(|effect| {
            matches!(effect, Effect::Lay { hazard: HazardKind::Rune, .. } | Effect::Decoy { .. } | Effect::Scry { .. })
        })
    }

    fn check_effects(&self) -> Result<(), String> {
        let count = |is_counted: fn(&Effect) -> bool| self.effects.iter().filter(|effect| is_counted(effect)).count();
        require(!self.effects.is_empty(), "a spell needs at least one effect")?;
        require(count(Effect::fills_square) <= 1, "only one effect can fill the square")?;
        require(count(|effect| matches!(effect, Effect::Lay { .. })) <= 1, "a square holds only one hazard")?;
        let mut before_damage = self.effects.iter().take_while(|effect| !matches!(effect, Effect::Damage(_)));
        let is_too_soon = before_damage.any(|effect| matches!(effect, Effect::Ignite | Effect::Leech(_)));
        require(!is_too_soon, "`ignite` and `leech` must come after `damage`")?;
        if let Some(aim) = self.effects.iter().filter_map(Aim::required_by).find(|&aim| aim != self.aim) {
            return Err(format!("one of its effects needs the aim {aim}"));
        }
        self.effects.iter().try_for_each(Effect::check)
    }
}

impl Record for SpellData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        require((2..=6).contains(&self.ap), "ap must be from 2 to 6")?;
        require(self.aim.needs_target() == (self.range > 0), "a spell has a range if, and only if, it is aimed")?;
        let precedes =
            |after: &Link<Self>| earlier.iter().any(|other| other.key == after.key && other.school == self.school);
        require(self.after.as_ref().is_none_or(precedes), "`after` must be an earlier spell of the same school")?;
        self.check_effects()
    }
}

impl Keyed for SpellData {
    fn all() -> &'static [Self] {
        records!(SpellData, "spells.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}
