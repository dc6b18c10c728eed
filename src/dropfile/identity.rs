//! Telling callers apart, when boards reuse record numbers and names are not unique.

use serde::{Deserialize, Serialize};

/// What a game stores to know a returning caller. It may hold a real name: never show or log it.
/// The default matches nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    console: bool,
    record: Option<u32>,
    names: Vec<String>,
}

impl Identity {
    /// A player at the console, whom no drop file can describe.
    pub fn local(name: &str) -> Self {
        Self { console: true, ..Self::on_board(None, [name]) }
    }

    pub fn on_board<'a>(record: Option<u32>, names: impl IntoIterator<Item = &'a str>) -> Self {
        let fold = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Self { console: false, record, names: names.into_iter().map(fold).filter(|name| !name.is_empty()).collect() }
    }

    /// The record numbers are equal, if both are known, and there is a name in common.
    pub fn same_caller(&self, other: &Self) -> bool {
        self.console == other.console
            && self.record.zip(other.record).is_none_or(|(ours, theirs)| ours == theirs)
            && self.names.iter().any(|name| other.names.contains(name))
    }
}
