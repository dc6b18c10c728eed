//! Telling callers apart, when boards reuse record numbers and names are not unique.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

const LONGEST_REALM: usize = 64;
const SERVER: &str = "server";

/// Who vouches for a caller. Names and record numbers mean something only within one realm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Realm {
    /// The board whose game this is.
    #[default]
    Home,
    Console,
    /// Accounts that the game keeps itself, for callers who come by no board.
    Server,
    /// Another board, by its folded name.
    Linked(String),
}

/// Reads `--realm`, which can name neither the home board nor the console.
impl FromStr for Realm {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = fold(name);
        if !(1..=LONGEST_REALM).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(format!("it must be a board's name, of 1 to {LONGEST_REALM} characters and no control codes"));
        }
        Ok(if name == SERVER { Self::Server } else { Self::Linked(name) })
    }
}

impl fmt::Display for Realm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home => f.write_str("this board"),
            Self::Console => f.write_str("the console"),
            Self::Server => f.write_str("the server"),
            Self::Linked(name) => write!(f, "board {name}"),
        }
    }
}

/// What a game stores to know a returning caller. It may hold a real name: never show or log it.
/// The default matches nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    realm: Realm,
    record: Option<u32>,
    names: Vec<String>,
}

impl Identity {
    /// A player at the console, whom no drop file can describe.
    pub fn local(name: &str) -> Self {
        Self::on_board(None, [name]).in_realm(Realm::Console)
    }

    /// A caller of the home board.
    pub fn on_board<'a>(record: Option<u32>, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            realm: Realm::Home,
            record,
            names: names.into_iter().map(fold).filter(|name| !name.is_empty()).collect(),
        }
    }

    pub fn in_realm(self, realm: Realm) -> Self {
        Self { realm, ..self }
    }

    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    /// In one realm, the record numbers are equal, if both are known, and there is a name in common.
    pub fn same_caller(&self, other: &Self) -> bool {
        self.realm == other.realm
            && self.record.zip(other.record).is_none_or(|(ours, theirs)| ours == theirs)
            && self.names.iter().any(|name| other.names.contains(name))
    }

    /// Migrates the identity at `pointer` in a row of format 1, where a flag said whether it was the console's.
    pub fn give_realm(row: &mut Value, pointer: &str) {
        if let Some(identity) = row.pointer_mut(pointer).and_then(Value::as_object_mut)
            && let Some(at_console) = identity.remove("console")
        {
            identity.insert("realm".into(), if at_console == true { "console" } else { "home" }.into());
        }
    }
}

fn fold(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
