//! Mail, fraternities, the newspaper and the Hall of Fame.

use serde::{Deserialize, Serialize};

use super::{CreatureId, Item};
use crate::arena::content::Headline;

/// The game's words about a fraternity, whose name goes in the blank. Stored letters are known again by them.
pub const INVITATION: &str = "You are invited to join {what}. Press F on the map to answer.";
pub const EXPULSION: &str = "You are expelled from {what}.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LetterKind {
    /// In the sender's own words.
    #[default]
    Written,
    Invitation,
    Expulsion,
    /// A rival's, to an invitation.
    Answer,
}

/// Also a notice on a fraternity's board, or something that was said.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Letter {
    pub from: String,
    pub sender: Option<CreatureId>,
    #[serde(skip_serializing_if = "super::is_default")]
    pub kind: LetterKind,
    pub day: u32,
    pub text: String,
    pub read: bool,
}

/// A fraternity.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct House {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub founder: Option<CreatureId>,
    /// In order of joining: the first is its head.
    pub members: Vec<CreatureId>,
    pub invited: Vec<CreatureId>,
    pub board: Vec<Letter>,
    pub chest: Vec<Item>,
}

/// The Arcane Times.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gazette {
    /// Stories for the next edition.
    pub desk: Vec<(Headline, String)>,
    /// Newest first.
    pub editions: Vec<Edition>,
    pub leader: Option<CreatureId>,
    /// How the last season ended, best first.
    pub final_standings: Vec<Standing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub wizard: CreatureId,
    pub name: String,
    pub renown: i32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edition {
    pub season: u32,
    pub day: u32,
    pub stories: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Champion {
    pub season: u32,
    pub name: String,
    pub rival: bool,
    pub by_staff: bool,
    pub day: u32,
    pub renown: i32,
}
