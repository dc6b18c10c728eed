//! rivals.toml

use serde::Deserialize;

use super::{Entry, Keyed, Record, Spell, records, require};

pub type Temperament = Entry<TemperamentData>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bedtime {
    #[default]
    Careful,
    Careless,
    Sanctuary,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TemperamentData {
    pub key: String,
    #[serde(default)]
    pub trial: bool,
    pub training: [u32; 4],
    pub studies: i32,
    pub syllabus: Vec<Spell>,
    pub nerve: i32,
    pub ambition: i32,
    pub spite: i32,
    pub greed: i32,
    #[serde(default)]
    pub bedtime: Bedtime,
    #[serde(default)]
    pub truant: bool,
    pub house: Option<String>,
    #[serde(default)]
    pub names: Vec<(String, String)>,
    #[serde(default)]
    pub taunts: Vec<String>,
    #[serde(default)]
    pub threats: Vec<String>,
    #[serde(default)]
    pub replies: Vec<String>,
}

impl TemperamentData {
    /// It trains Intellect more than Agility, and means to fight with spells.
    pub fn is_caster(&self) -> bool {
        self.training[2] > self.training[1]
    }
}

impl Record for TemperamentData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        require(self.training.iter().any(|&share| share > 0), "it must train something")?;
        require(self.trial || self.names.len() >= 8, "RIVALS can be 32, so each temperament needs eight names")?;
        require(self.names.iter().all(|(_, symbol)| symbol.chars().count() == 2), "a symbol is two characters")
    }
}

impl Keyed for TemperamentData {
    fn all() -> &'static [Self] {
        records!(TemperamentData, "rivals.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}

impl Temperament {
    /// Those that play on boards and in solo.
    pub fn rivals() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|temperament| !temperament.trial)
    }
}
