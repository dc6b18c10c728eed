//! districts.toml and landmarks.toml

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::monster::MonsterData;
use super::{Entry, ItemKind, Keyed, Link, Record, Role, Species, records, require};
use crate::config::Colour;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, strum::FromRepr,
)]
#[serde(rename_all = "kebab-case")]
pub enum District {
    #[default]
    Cellars,
    Storerooms,
    Stacks,
    Vaults,
    Ossuary,
    Crypt,
}

/// What fills a generated room, inside a clear walk around its walls.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Furnishing {
    Bare,
    Casks,
    Crates,
    Pillars,
    Rubble,
    Shelves,
    Pool,
    Flood,
    Chasm,
    Bones,
    Tombs,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistrictData {
    pub key: District,
    pub name: String,
    pub wall: Colour,
    pub bright: Colour,
    pub ground: Colour,
    pub sight: i32,
    pub smallest_room: i32,
    pub doors: i32,
    pub locks: i32,
    pub secrets: i32,
    pub furnishings: Vec<Furnishing>,
    pub inhabitants: usize,
    pub objects: usize,
    pub measure: i32,
    pub(super) roles: BTreeMap<Role, Link<MonsterData>>,
    pub about: String,
}

impl Record for DistrictData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        require(self.key as usize == earlier.len(), "districts must be in the order of the District enum")?;
        require((4..=8).contains(&self.smallest_room), "smallest_room must be from 4 to 8")?;
        require(Role::iter().all(|role| self.roles.contains_key(&role)), "every role needs a monster")?;
        require(!self.furnishings.is_empty(), "there must be a furnishing, if only \"bare\"")
    }
}

impl District {
    pub fn data(self) -> &'static DistrictData {
        &records!(DistrictData, "districts.toml")[self as usize]
    }

    /// 0 for the Cellars, up to 5 for the Crypt.
    pub fn depth(self) -> i32 {
        self as i32
    }

    /// "the Cellars", for the middle of a sentence.
    pub fn in_words(self) -> String {
        self.name.replacen("The ", "the ", 1)
    }

    pub fn outer(self) -> Self {
        Self::iter().rfind(|&other| other < self).unwrap_or(self)
    }
}

impl Deref for District {
    type Target = DistrictData;

    fn deref(&self) -> &DistrictData {
        self.data()
    }
}

pub type Landmark = Entry<LandmarkData>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandmarkData {
    pub key: String,
    pub name: String,
    pub district: District,
    pub guardian: Option<Species>,
    pub prize: Option<ItemKind>,
    pub plan: String,
}

impl Record for LandmarkData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        let rows: Vec<&str> = self.plan.lines().collect();
        require(rows.len() == 8 && rows.iter().all(|row| row.len() == 8), "a plan is eight rows of eight squares")?;
        require(rows.concat().chars().all(|mark| ".#+LS~:,;_\"?{*IoxTG$".contains(mark)), "unknown mark in the plan")?;
        let open_column = |x: usize| rows[1..7].iter().any(|row| row.as_bytes()[x] == b'.');
        let open_sides = rows[0][1..7].contains('.') && rows[7][1..7].contains('.') && open_column(0) && open_column(7);
        require(open_sides, "each side of a plan needs some floor, corners aside, for corridors to join")?;
        let posts = self.plan.matches('G').count();
        require(posts == usize::from(self.guardian.is_some()), "a guardian needs exactly one G, and a G a guardian")?;
        require(self.guardian.is_some() == self.prize.is_some(), "a guardian and a prize go together")
    }
}

impl Keyed for LandmarkData {
    fn all() -> &'static [Self] {
        records!(LandmarkData, "landmarks.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}
