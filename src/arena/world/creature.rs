//! Anything that stands on a square: a wizard's body, a monster or a decoy.

use serde::{Deserialize, Serialize};

use super::{Band, CreatureId, Item, ItemId, Pos, Terrain, is_default};
use crate::arena::content::{Characteristic, Class, Condition, Habit, Move, Rank, Species, Virtue};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    #[default]
    Wizard,
    Monster(Species),
    Decoy(CreatureId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Creature {
    pub form: Form,
    /// Changed only by `World::relocate`, which keeps the index of who stands where.
    pub pos: Pos,
    pub physique: i32,
    pub agility: i32,
    pub intellect: i32,
    /// A wizard with none is off the map.
    pub hp: i32,
    pub fp: i32,
    /// A monster's are in fifths, and only during the night: see `formulas::monster_budget`.
    #[serde(skip_serializing_if = "is_default")]
    pub ap: i32,
    /// Reactions used since the last nightfall or dawn.
    #[serde(skip_serializing_if = "is_default")]
    pub reacted: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pack: Vec<Item>,
    #[serde(rename = "effects", skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<Status>,
    /// Whom it has a score to settle with.
    #[serde(skip_serializing_if = "is_default")]
    pub grudge: Option<CreatureId>,
    /// Where a guardian stands guard.
    #[serde(skip_serializing_if = "is_default")]
    pub post: Option<Pos>,
    /// An ambusher that has not sprung yet.
    #[serde(skip_serializing_if = "is_default")]
    pub lurking: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Option<Rank>,
    #[serde(skip_serializing_if = "is_default")]
    pub windup: Option<Windup>,
    #[serde(skip_serializing_if = "is_default")]
    pub band: Option<Band>,
}

/// A move that has been marked out, and will land at nightfall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Windup {
    /// From the monster, so that whatever moves it moves the marks.
    pub aim: Pos,
    /// The wizard who drew it, and is credited with whatever else it kills.
    pub meant_for: CreatureId,
}

pub fn monster_name(species: Species, rank: Option<Rank>) -> String {
    rank.map_or_else(|| species.name.clone(), |rank| format!("{} {rank}", species.name))
}

/// A condition that a creature is in, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub condition: Condition,
    pub power: i32,
    pub nights: i32,
    pub source: Option<CreatureId>,
}

impl Creature {
    pub fn monster(species: Species, pos: Pos) -> Self {
        Self {
            form: Form::Monster(species),
            pos,
            physique: species.hp,
            agility: species.agility,
            intellect: species.intellect,
            hp: species.hp,
            fp: species.intellect,
            post: species.has(Habit::Guardian).then_some(pos),
            lurking: species.has(Habit::Ambusher),
            ..Self::default()
        }
    }

    pub fn species(&self) -> Option<Species> {
        match self.form {
            Form::Monster(species) => Some(species),
            Form::Wizard | Form::Decoy(_) => None,
        }
    }

    pub fn is_wizard(&self) -> bool {
        self.form == Form::Wizard
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.species().is_some_and(|species| species.has(habit))
    }

    pub fn characteristic(&self, which: Characteristic) -> i32 {
        match which {
            Characteristic::Physique => self.physique,
            Characteristic::Agility => self.agility,
            Characteristic::Intellect => self.intellect,
        }
    }

    pub fn characteristic_mut(&mut self, which: Characteristic) -> &mut i32 {
        match which {
            Characteristic::Physique => &mut self.physique,
            Characteristic::Agility => &mut self.agility,
            Characteristic::Intellect => &mut self.intellect,
        }
    }

    pub fn max_hp(&self) -> i32 {
        if self.is_wizard() { self.physique + 10 } else { self.physique }
    }

    pub fn max_fp(&self) -> i32 {
        if !self.is_wizard() {
            return self.intellect;
        }
        (self.physique + self.intellect) / 2 + if self.wears(Virtue::Vigour) { 8 } else { 0 }
    }

    pub fn health_percent(&self) -> i32 {
        100 * self.hp / self.max_hp().max(1)
    }

    /// Returns how much was mended.
    pub fn heal(&mut self, points: i32) -> i32 {
        // A phase, once over, stays over.
        let mended = points.min(self.hp_after(self.phase() - 1) - self.hp).max(0);
        self.hp += mended;
        mended
    }

    /// Adds a quarter to a monster's natural bulk, up to double.
    pub fn grow(&mut self) {
        let natural = self.species().map_or(self.physique, |species| species.hp);
        self.physique = (self.physique + natural / 4).min(2 * natural);
        self.hp = self.physique;
    }

    /// Returns how much fatigue was restored.
    pub fn refresh(&mut self, points: i32) -> i32 {
        let restored = points.min(self.max_fp() - self.fp).max(0);
        self.fp += restored;
        restored
    }

    pub fn status(&self, condition: Condition) -> Option<&Status> {
        self.statuses.iter().find(|status| status.condition == condition)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.status(condition).is_some()
    }

    pub fn power_of(&self, condition: Condition) -> i32 {
        self.status(condition).map_or(0, |status| status.power)
    }

    pub fn gain(&mut self, status: Status) {
        self.lose(status.condition);
        self.statuses.push(status);
    }

    pub fn lose(&mut self, condition: Condition) {
        self.statuses.retain(|status| status.condition != condition);
    }

    /// Uses up to `wanted` of a status's power, ending it when none is left. Returns how much there was to use.
    pub fn draw_on(&mut self, condition: Condition, wanted: i32) -> i32 {
        let Some(status) = self.statuses.iter_mut().find(|status| status.condition == condition) else { return 0 };
        let drawn = wanted.min(status.power);
        status.power -= drawn;
        if status.power <= 0 {
            self.lose(condition);
        }
        drawn
    }

    pub fn is_helpless(&self) -> bool {
        self.is(Condition::Asleep) || self.is(Condition::Frozen)
    }

    pub fn is_hidden(&self) -> bool {
        self.lurking || self.is(Condition::Invisible)
    }

    pub fn fears(&self, other: CreatureId) -> bool {
        self.status(Condition::Afraid).is_some_and(|fear| fear.source == Some(other))
    }

    pub fn detects(&self, pos: Pos) -> bool {
        self.status(Condition::Detecting).is_some_and(|status| self.pos.distance(pos) <= status.power)
    }

    /// The wizard whom it serves or imitates.
    pub fn master(&self) -> Option<CreatureId> {
        self.status(Condition::Controlled).or(self.status(Condition::Conjured))?.source
    }

    /// A monster that serves no wizard.
    pub fn is_wild(&self) -> bool {
        self.species().is_some_and(|species| !species.has(Habit::Bystander)) && self.master().is_none()
    }

    /// 0, 1 or 2, by the third of its hit points that it is in. Always 0 for most monsters.
    pub fn phase(&self) -> i32 {
        if self.has(Habit::Phased) { (0..2).filter(|&phase| self.hp <= self.hp_after(phase)).count() as i32 } else { 0 }
    }

    /// The hit points at which a phase ends.
    pub fn hp_after(&self, phase: i32) -> i32 {
        self.max_hp() * (2 - phase) / 3
    }

    pub fn wound_up_move(&self) -> Option<&'static Move> {
        self.species()?.data().winds_up.get(self.phase() as usize)
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.pack.iter().find(|item| item.id == id)
    }

    pub fn gear(&self) -> impl Iterator<Item = &Item> {
        self.pack.iter().filter(|item| item.worn)
    }

    pub fn worn(&self, class: Class) -> Option<&Item> {
        self.gear().find(|item| item.kind.class == class)
    }

    pub fn wears(&self, virtue: Virtue) -> bool {
        self.gear().any(|item| item.virtue == Some(virtue))
    }

    pub fn key(&self) -> Option<ItemId> {
        self.pack.iter().find(|item| item.kind.class == Class::Key).map(|key| key.id)
    }

    pub fn bears_staff(&self) -> bool {
        self.is_wizard() && self.pack.iter().any(Item::is_staff)
    }

    /// The AP that it costs this creature to step onto such ground, if it can stand there at all.
    pub fn footing(&self, terrain: Terrain) -> Option<i32> {
        match terrain {
            Terrain::Water if self.has(Habit::Flies) || self.has(Habit::Swims) || self.has(Habit::Aquatic) => Some(1),
            Terrain::Ice if self.has(Habit::Aquatic) => Some(2),
            _ if self.has(Habit::Aquatic) => None,
            Terrain::Sanctuary if !self.is_wizard() || self.bears_staff() => None,
            Terrain::Chasm | Terrain::Rubble if self.has(Habit::Flies) => Some(1),
            Terrain::Door | Terrain::LockedDoor if self.has(Habit::Seeps) => Some(2),
            _ => terrain.walking_cost(),
        }
    }
}
