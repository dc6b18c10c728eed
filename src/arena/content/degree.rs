//! degrees.toml

use serde::Deserialize;

use super::{Entry, Keyed, Record, records, require};

pub type Degree = Entry<DegreeData>;

/// What is counted towards a degree.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thesis {
    Encounters,
    KindsSlain,
    SpellsCast,
    /// Kills by the room, or by another monster.
    CunningKills,
    Guardians,
    Assignments,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DegreeData {
    pub key: String,
    pub title: String,
    pub thesis: Thesis,
    pub count: u32,
}

impl Record for DegreeData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        require(self.count > 0, "`count` must be 1 or more")
    }
}

impl Keyed for DegreeData {
    fn all() -> &'static [Self] {
        records!(DegreeData, "degrees.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}
