//! Rooms, things, exits and players: everything in the world is one of these records.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::lock::Lock;
use super::names;
use crate::door::PasswordHash;

/// The longest name, description or message.
pub const MAX_STRING: usize = 512;

/// An object's number. Numbers run from 0 without gaps, and nothing is ever destroyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub i64);

impl Id {
    /// Where new players start.
    pub const FIRST_ROOM: Id = Id(0);
    pub const FIRST_WIZARD: Id = Id(1);

    /// Reads bare digits.
    pub fn from_digits(digits: &str) -> Option<Id> {
        digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+')).map(|number| Id(number.into()))
    }
}

crate::store::row_id!(Id);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The values are the low three bits of a dump's flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumIter, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Room = 0,
    #[default]
    Thing = 1,
    Exit = 2,
    Player = 3,
}

/// The values are a dump's bits; the order is the one in which `@set` tries an abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Flag {
    LinkOk = 32,
    Dark = 64,
    Sticky = 256,
    Wizard = 16,
    Temple = 128,
    Haven = 1024,
    Abode = 2048,
    Unwanted = 32768,
    /// Goes home when its carrier's call ends, so that a puzzle's key cannot sleep in somebody's pocket.
    Loan = 1 << 24,
}

impl Flag {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn starting_with(prefix: &str) -> Option<Flag> {
        let prefix = prefix.to_ascii_lowercase();
        Flag::iter().find(|flag| !prefix.is_empty() && flag.name().starts_with(&prefix))
    }

    pub fn letter(self) -> char {
        match self {
            Flag::LinkOk => 'L',
            Flag::Dark => 'D',
            Flag::Sticky => 'S',
            Flag::Wizard => 'W',
            Flag::Temple => 'T',
            Flag::Haven => 'H',
            Flag::Abode => 'A',
            Flag::Unwanted => 'U',
            Flag::Loan => 'O',
        }
    }
}

/// Bits that mean nothing here are kept, so that an imported world exports as it came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags(pub u32);

impl Flags {
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag as u32 != 0
    }

    pub fn set(&mut self, flag: Flag, on: bool) {
        self.0 = if on { self.0 | flag as u32 } else { self.0 & !(flag as u32) };
    }

    pub fn iter(self) -> impl Iterator<Item = Flag> {
        Flag::iter().filter(move |&flag| self.has(flag))
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        Flags(flags.into_iter().fold(0, |bits, flag| bits | flag as u32))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Link {
    /// The home of whoever or whatever passes through.
    Home,
    To(Id),
}

/// The five strings besides the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::Display)]
pub enum Text {
    Description,
    #[strum(to_string = "Failure message")]
    Fail,
    #[strum(to_string = "Success message")]
    Success,
    #[strum(to_string = "Others' failure message")]
    OthersFail,
    #[strum(to_string = "Others' success message")]
    OthersSuccess,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Object {
    pub kind: Kind,
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub fail: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub success: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ofail: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub osuccess: String,
    /// The room or player that holds it. Rooms are nowhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Id>,
    /// Orders a place's contents, highest first. With no list stored, a move rewrites one row however full the room.
    pub arrival: i64,
    /// A room's dropto, an exit's destination, or the home of a thing or player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<Lock>,
    pub owner: Id,
    /// A player's money, or what a thing fetches at a temple.
    pub pennies: i32,
    pub flags: Flags,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<PasswordHash>,
}

impl Object {
    pub fn new(kind: Kind, name: &str, owner: Id) -> Self {
        Self { kind, name: name.to_owned(), owner, ..Self::default() }
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    pub fn is_unlinked_exit(&self) -> bool {
        self.kind == Kind::Exit && self.link.is_none()
    }

    /// Whether it only keeps the number of something that the sysop has erased.
    pub fn is_erased(&self) -> bool {
        self.kind == Kind::Room && self.name == names::ERASED && self.is(Flag::Dark)
    }

    pub fn home(&self) -> Id {
        match self.link {
            Some(Link::To(room)) => room,
            _ => Id::FIRST_ROOM,
        }
    }

    /// The words that take an exit.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.name.split(';').map(str::trim).filter(|alias| !alias.is_empty())
    }

    pub fn text(&self, which: Text) -> &str {
        match which {
            Text::Description => &self.description,
            Text::Fail => &self.fail,
            Text::Success => &self.success,
            Text::OthersFail => &self.ofail,
            Text::OthersSuccess => &self.osuccess,
        }
    }

    pub fn text_mut(&mut self, which: Text) -> &mut String {
        match which {
            Text::Description => &mut self.description,
            Text::Fail => &mut self.fail,
            Text::Success => &mut self.success,
            Text::OthersFail => &mut self.ofail,
            Text::OthersSuccess => &mut self.osuccess,
        }
    }
}
