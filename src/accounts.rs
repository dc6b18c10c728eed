//! server.db: wa-server's accounts, the boards that may call it, and its own keys.

use std::fmt;
use std::str::FromStr;

use chrono::NaiveDate;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::door::{Board, PasswordHash, Records, Stored};
use crate::dropfile::{Identity, Realm};
use crate::store::{self, Migration, Rows, Single, State, Store, Table, row_id};
use crate::term::{Looks, is_printable, safe_name};

pub static SERVER: Records<Register> = Records::named("server").inheriting(keep_host);

pub const LONGEST_NAME: usize = 20;
const LONGEST_TAG: usize = 16;

#[derive(Default)]
pub struct Register {
    pub accounts: Table<AccountId, Account>,
    pub boards: Table<i64, LinkedBoard>,
    pub host: Single<HostIdentity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AccountId(i64);
row_id!(AccountId);

#[derive(Clone, Serialize, Deserialize)]
pub struct Account {
    pub name: String,
    /// The name that they chose, if the sysop has given them another. It is never shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signs_in_as: Option<String>,
    /// What the doors know it by. It is random, so that no later account inherits a wizard after a restore.
    pub user_key: String,
    pub password: Option<PasswordHash>,
    /// Digests of browsers' cookies. Like the SSH keys' fingerprints, the newest is last.
    pub cookies: Vec<String>,
    pub ssh_keys: Vec<String>,
    pub created: NaiveDate,
    pub last_call: NaiveDate,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LinkedBoard {
    pub tag: Tag,
    pub secret: PasswordHash,
    pub added: NaiveDate,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HostIdentity {
    /// Browsers share cookies between ports, so each world names its own.
    pub cookie_name: String,
    /// Private, in OpenSSH's format.
    pub ssh_keys: Vec<String>,
}

/// A backup from before the server made these must not change who it is to its callers.
fn keep_host(restored: &mut Register, before: Register) {
    if restored.host.ssh_keys.is_empty() {
        restored.host.ssh_keys.clone_from(&before.host.ssh_keys);
    }
    if restored.host.cookie_name.is_empty() {
        restored.host.cookie_name.clone_from(&before.host.cookie_name);
    }
}

/// A linked board's name, in upper case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag(String);

impl State for Register {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("account", &mut self.accounts), ("board", &mut self.boards), ("host", &mut self.host)]
    }
}

impl Register {
    /// The file is for its owner alone, because it holds private keys.
    pub fn open(board: &Board) -> anyhow::Result<Store<Self>> {
        let store = SERVER.open(board)?;
        store::make_private(&SERVER.path(&board.dir))?;
        Ok(store)
    }

    pub fn find(&self, wanted: impl Fn(&Account) -> bool) -> Option<(AccountId, &Account)> {
        self.accounts.iter().find(|(_, account)| wanted(account)).map(|(&id, account)| (id, account))
    }

    pub fn named(&self, name: &str) -> Option<(AccountId, &Account)> {
        let name = name.trim().to_lowercase();
        self.find(|account| account.names().any(|own| own.to_lowercase() == name))
    }

    /// An account, other than `except`, that the name would pass for.
    pub fn namesake(&self, name: &str, except: Option<AccountId>) -> Option<&Account> {
        let looks = Looks::of(name);
        let mut others = self.accounts.iter().filter(|&(&id, _)| Some(id) != except).map(|(_, account)| account);
        others.find(|account| account.names().any(|own| Looks::of(own).passes_for(&looks)))
    }

    pub fn board(&self, tag: &Tag) -> Option<(i64, &LinkedBoard)> {
        self.boards.iter().find(|(_, board)| board.tag == *tag).map(|(&id, board)| (id, board))
    }
}

impl Account {
    fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.signs_in_as)
    }

    pub fn identity(&self) -> Identity {
        Identity::keyed(&self.name, &self.user_key).in_realm(Realm::Server)
    }
}

impl FromStr for Tag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        if !is_plain || text.len() > LONGEST_TAG || !text.starts_with(char::is_alphanumeric) {
            return Err(format!("it must be 1 to {LONGEST_TAG} letters and digits, with - _ or . among them"));
        }
        if text.parse() == Ok(Realm::Server) || text.eq_ignore_ascii_case(&Realm::Server.board_name("")) {
            return Err("that is what the server's own callers go by".into());
        }
        Ok(Self(text.to_uppercase()))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As it would be stored, if an account can have it.
pub fn usable_name(typed: &str) -> Option<String> {
    let name = safe_name(typed)?.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_usable =
        name.chars().count() <= LONGEST_NAME && name.chars().all(is_printable) && name.contains(char::is_alphanumeric);
    is_usable.then_some(name)
}

/// Five bits a character, with none that is easily mistaken for another.
pub fn random_word(length: usize) -> String {
    const MARKS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    (0..length).map(|_| char::from(MARKS[rand::rng().random_range(0..MARKS.len())])).collect()
}
