//! Telling callers apart, when boards reuse record numbers and names are not unique.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

const LONGEST_REALM: usize = 64;
const SERVER: &str = "server";

/// Who vouches for a caller. Names and record numbers mean something only within one realm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

impl Realm {
    /// What other players call this realm. `home` is the name of the board whose game this is.
    pub fn board_name(&self, home: &str) -> String {
        match self {
            Self::Home | Self::Console => home.into(),
            Self::Server => "Internet".into(),
            Self::Linked(tag) => tag.to_uppercase(),
        }
    }
}

/// Reads `--realm`, which can name neither the home board nor the console.
impl FromStr for Realm {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let has_code = name.contains(|c: char| c.is_control() && !c.is_whitespace());
        let name = fold(name);
        if !(1..=LONGEST_REALM).contains(&name.chars().count()) || has_code {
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

/// How well a stored identity fits a caller, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// Both names are those that the stored identity had until it last changed.
    Formerly,
    /// One name agrees, and the record numbers do not disagree.
    OneName,
    /// Both names agree, but the user file has been packed.
    Renumbered,
    Exact,
}

/// What a game stores to know a returning caller. It may hold a real name: never show or log it.
/// The default matches nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    realm: Realm,
    record: Option<u32>,
    /// The real name and then the alias, or whichever the board gives.
    names: Vec<String>,
    /// An alias that callers may be free to choose, so that it counts only together with their name.
    #[serde(skip_serializing_if = "Option::is_none")]
    handle: Option<String>,
    /// What the board promises never to change or use again.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    /// Both names before the last change, which after a pack may really have been another account's first call.
    #[serde(skip_serializing_if = "Option::is_none")]
    former_names: Option<(String, String)>,
    /// This caller as the same bytes read in other character sets, which a game may have stored under a wrong setting.
    #[serde(skip)]
    misreadings: Vec<Identity>,
}

/// A caller as a game knows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// As other players see it.
    pub name: String,
    pub caller: Identity,
}

impl Identity {
    /// A player at the console, whom no drop file can describe.
    pub fn local(name: &str) -> Self {
        Self::on_board(None, [name]).in_realm(Realm::Console)
    }

    /// A caller of the home board.
    pub fn on_board<'a>(record: Option<u32>, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { record, names: names.into_iter().map(fold).filter(|name| !name.is_empty()).collect(), ..Self::default() }
    }

    /// A caller who is known by a user key, as in BBSDEV.DRP.
    pub fn keyed(alias: &str, key: &str) -> Self {
        Self { key: Some(key.into()), ..Self::on_board(None, [alias]) }
    }

    pub(super) fn with_handle(self, handle: Option<&str>) -> Self {
        Self { handle: handle.map(fold).filter(|handle| !handle.is_empty()), ..self }
    }

    pub(super) fn with_misreadings(self, misreadings: Vec<Self>) -> Self {
        Self { misreadings, ..self }
    }

    pub fn with_record(self, record: u32) -> Self {
        Self { record: Some(record), ..self }
    }

    pub fn in_realm(self, realm: Realm) -> Self {
        let misreadings = self.misreadings.into_iter().map(|other| other.in_realm(realm.clone())).collect();
        Self { realm, misreadings, ..self }
    }

    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    pub fn record(&self) -> Option<u32> {
        self.record
    }

    /// In lower case. None where the board gave one name, which may be the real one.
    pub fn alias(&self) -> Option<&str> {
        self.both_names()
            .map(|(_, alias)| alias)
            .or(self.names.first().filter(|_| self.key.is_some()))
            .map(String::as_str)
    }

    /// Two stored identities of one caller have at least one of these in common.
    pub fn marks(&self) -> impl Iterator<Item = &String> {
        self.names.iter().chain(&self.key).chain(self.former_names.iter().map(|(name, _)| name))
    }

    pub fn same_caller(&self, other: &Self) -> bool {
        self.likeness(other).is_some() || other.likeness(self).is_some()
    }

    /// Those of the stored things that are this caller's. A packed user file can give a caller the record number of
    /// another account with the same real name, so only the closest count.
    pub fn own<'a, T>(&self, stored: impl IntoIterator<Item = (T, &'a Self)>) -> Vec<T> {
        let alike: Vec<_> =
            stored.into_iter().filter_map(|(thing, owner)| Some((thing, self.likeness(owner)?))).collect();
        let closest = alike.iter().map(|(_, likeness)| *likeness).max();
        alike.into_iter().filter(|(_, likeness)| Some(*likeness) == closest).map(|(thing, _)| thing).collect()
    }

    /// Whether the other may be this caller under an earlier record number, with too few names to be sure.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        let has_one_name = self.both_names().is_none() || other.both_names().is_none();
        let is_renumbered = self.record.zip(other.record).is_some_and(|(ours, theirs)| ours != theirs);
        self.realm == other.realm && has_one_name && is_renumbered && self.shares_a_name(other)
    }

    /// What to store when this caller has come back as `now`, which may be from a format that says less.
    pub fn updated(&self, now: &Self) -> Self {
        let says_less = now.names.len() < self.names.len() && now.names.iter().all(|name| self.names.contains(name));
        let mut updated = Self {
            realm: now.realm.clone(),
            record: now.record.or(self.record),
            names: if says_less { &self.names } else { &now.names }.clone(),
            handle: now.handle.clone().or_else(|| self.handle.clone()),
            key: now.key.clone().or_else(|| self.key.clone()),
            former_names: self.former_names.clone(),
            misreadings: Vec::new(),
        };
        if updated.both_names() != self.both_names() {
            // Names that take a character back must not lose it again to those that had it meanwhile.
            let former_names = self.both_names().filter(|_| !updated.has_former_names_of(self));
            updated.former_names = former_names.map(|(name, alias)| (name.clone(), alias.clone()));
        }
        updated
    }

    fn likeness(&self, stored: &Self) -> Option<Likeness> {
        // A misreading can lose letters, so it never outweighs a record number.
        let fits = |misread: &Self| misread.likeness_today(stored).is_some_and(|fit| fit != Likeness::Renumbered);
        self.likeness_today(stored)
            .or_else(|| self.misreadings.iter().any(fits).then_some(Likeness::OneName))
            .or_else(|| self.has_former_names_of(stored).then_some(Likeness::Formerly))
    }

    fn has_former_names_of(&self, stored: &Self) -> bool {
        let former_names = stored.former_names.as_ref().map(|(name, alias)| (name, alias));
        self.realm == stored.realm && former_names.is_some() && self.both_names() == former_names
    }

    fn likeness_today(&self, other: &Self) -> Option<Likeness> {
        if self.realm != other.realm {
            return None;
        }
        if let Some((ours, theirs)) = self.key.as_ref().zip(other.key.as_ref()) {
            return (ours == theirs).then_some(Likeness::Exact);
        }
        let records_agree = self.record.zip(other.record).is_none_or(|(ours, theirs)| ours == theirs);
        if self.both_names().is_some() && self.both_names() == other.both_names() {
            return Some(if records_agree { Likeness::Exact } else { Likeness::Renumbered });
        }
        (records_agree && self.shares_a_name(other)).then_some(Likeness::OneName)
    }

    fn both_names(&self) -> Option<(&String, &String)> {
        self.names.first().zip(self.names.get(1).or(self.handle.as_ref()))
    }

    fn shares_a_name(&self, other: &Self) -> bool {
        // With a key comes only an alias, which must not be taken for somebody's real name.
        if [self, other].iter().any(|one| one.key.is_some() && one.record.is_none()) {
            return self.names.last() == other.names.last();
        }
        self.names.iter().any(|name| other.names.contains(name))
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
    let words = name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller(record: u32, names: &str) -> Identity {
        Identity::on_board(Some(record), names.split('/'))
    }

    #[test]
    fn callers_match_by_record_and_one_name_or_by_both_names() {
        let ada = caller(12, "Ada Byron/Countess");
        assert!(ada.same_caller(&caller(12, "Ada King/COUNTESS")));
        assert!(ada.same_caller(&caller(3, "ada byron/countess")));
        assert!(ada.same_caller(&caller(3, "Ada Byron").with_handle(Some("Countess"))));
        assert!(ada.same_caller(&Identity::on_board(None, ["ADA  BYRON"])));
        for stranger in ["Ada Byron", "Ada Byron/Lovelace", "Ada King/Countess", "Countess/Ada Byron"] {
            assert!(!ada.same_caller(&caller(13, stranger)), "{stranger}");
        }
        assert!(!ada.same_caller(&caller(12, "Newcomer/")));
        assert!(!ada.same_caller(&caller(12, "Newcomer").with_handle(Some("Countess"))));
        assert!(!ada.same_caller(&ada.clone().in_realm(Realm::Server)));
        assert!(!Identity::local("Ada Byron").same_caller(&Identity::on_board(None, ["Ada Byron"])));
        assert!(!Identity::default().same_caller(&Identity::default()));
    }

    #[test]
    fn after_a_pack_each_of_one_persons_accounts_finds_its_own() {
        let stored = [caller(7, "Ada Byron/Countess"), caller(8, "Ada Byron/Lovelace")];
        let own = |now: Identity| now.own((0..).zip(&stored));
        assert_eq!([own(caller(6, "Ada Byron/Countess")), own(caller(7, "Ada Byron/Lovelace"))], [[0], [1]]);
    }

    #[test]
    fn a_key_outlasts_names_and_an_alias_beside_one_is_never_a_real_name() {
        let keyed = |key, alias| Identity::keyed(alias, key);
        assert!(keyed("a1", "Countess").same_caller(&keyed("a1", "Lovelace")));
        assert!(!keyed("a1", "Countess").same_caller(&keyed("A1", "Countess")));
        let ada = caller(12, "Ada Byron/Countess");
        assert!(ada.same_caller(&keyed("a1", "Countess")) && !ada.same_caller(&keyed("b2", "Ada Byron")));
        assert!(!ada.updated(&keyed("a1", "Countess")).same_caller(&keyed("b2", "Countess")));
    }

    #[test]
    fn only_a_caller_who_cannot_be_told_apart_is_a_namesake() {
        let ada = caller(12, "Ada Byron/Countess");
        assert!(caller(3, "Ada Byron").is_namesake_of(&ada));
        assert!(!caller(3, "Ada Byron/Lovelace").is_namesake_of(&ada) && !caller(3, "Mary").is_namesake_of(&ada));
    }

    #[test]
    fn a_poorer_format_does_not_wipe_what_is_known() {
        let ada = caller(12, "Ada Byron/Countess");
        assert_eq!(ada.updated(&Identity::on_board(None, ["Countess"])), ada);
        assert_eq!(ada.updated(&caller(12, "Ada King/Countess")).names, ["ada king", "countess"]);
    }

    #[test]
    fn an_account_that_was_taken_for_a_rename_gives_way_to_the_owner_for_good() {
        let (owner, other) = (caller(6, "Ada Byron/Countess"), caller(7, "Ada Byron/Lovelace"));
        let taken = caller(7, "Ada Byron/Countess").updated(&other).updated(&other);
        assert!(owner.same_caller(&taken));
        assert_eq!(taken.updated(&owner), owner);
        assert!(!other.same_caller(&owner));
    }
}
