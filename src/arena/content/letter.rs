//! letters.toml

use serde::Deserialize;
use strum::EnumIter;

use super::{Record, records, require};

/// Why a rival writes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    Introduction,
    Overtook,
    Overtaken,
    Hunting,
    KilledYou,
    KilledByYou,
    Beaten,
    Warming,
    WonOver,
    Accepts,
    Declines,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LetterData {
    key: Occasion,
    lines: Vec<String>,
}

impl Record for LetterData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        require(self.key as usize == earlier.len(), "letters must be in the order of the Occasion enum")?;
        require(
            self.lines.iter().all(|line| !line.replace("{what}", "").contains(['{', '}'])),
            "the only blank is {what}",
        )
    }
}

impl Occasion {
    pub fn lines(self) -> &'static [String] {
        &records!(LetterData, "letters.toml")[self as usize].lines
    }
}
