//! news.toml

use serde::{Deserialize, Serialize};
use strum::EnumIter;

use super::{Record, records, require};

/// The kinds of story, most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Headline {
    SeasonWon,
    FounderSlain,
    StaffTaken,
    StaffHeld,
    CryptOpen,
    Duel,
    GuardianSlain,
    Death,
    HeartAttack,
    NewLeader,
    Degree,
    Bounty,
    HouseFounded,
    HouseJoined,
    Arrival,
    Theft,
    Mastery,
    Filler,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeadlineData {
    key: Headline,
    lines: Vec<String>,
}

impl Record for HeadlineData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        require(self.key as usize == earlier.len(), "stories must be in the order of the Headline enum")?;
        let sound = |line: &String| !line.replace("{who}", "").replace("{what}", "").contains(['{', '}']);
        require(self.lines.iter().all(sound), "the only blanks are {who} and {what}")
    }
}

impl Headline {
    /// Some stories can be had for no AP, by signing up again and again, and must leave room for the rest.
    pub fn most_in_an_edition(self) -> usize {
        match self {
            Self::Arrival => 5,
            Self::Death | Self::HeartAttack | Self::Bounty | Self::HouseFounded | Self::HouseJoined => 3,
            _ => usize::MAX,
        }
    }

    pub fn lines(self) -> &'static [String] {
        &records!(HeadlineData, "news.toml")[self as usize].lines
    }
}
