//! What the sysop can do about one player, in any door.

use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Board;

/// Each `name` is spelled as [`Door::callers`](super::Door::callers) or [`Moderated::other_names`] gave it. Each act is
/// one transaction, is safe with callers online, and is refused with a [`Usage`](super::Usage) that changes nothing.
pub trait Moderated {
    /// Names that it shows, but that are no caller's: those of rivals, and of players who have gone.
    fn other_names(&self, _board: &Board) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Changes the name wherever the door shows it. The sysop may give a name that callers would be refused.
    fn rename(&self, _board: &Board, _name: &str, _new: &str) -> Result<Done> {
        bail!("it has no names")
    }

    /// Takes a character out of the world.
    fn remove(&self, _board: &Board, _name: &str) -> Result<Done> {
        bail!("it has no characters")
    }

    /// All that a player has left for others to read.
    fn posts(&self, _board: &Board, _name: &str) -> Result<Vec<Post>> {
        Ok(Vec::new())
    }

    /// Deletes those of the player's posts that are `chosen`.
    fn erase(&self, _board: &Board, _name: &str, _chosen: &dyn Fn(&Post) -> bool) -> Result<Done> {
        bail!("it has no posts")
    }

    fn end_season(&self, _board: &Board) -> Result<Done> {
        bail!("it has no seasons")
    }

    /// Takes back one of its own acts, and leaves the play since then alone. Says what it did.
    fn undo(&self, _board: &Board, _undo: &Undo) -> Result<String> {
        bail!("it has nothing to undo")
    }
}

/// An act of the sysop's, in one door.
pub struct Done {
    /// Whole sentences, which the sysop is shown and the journal keeps.
    pub what: String,
    pub undo: Undo,
}

/// Whatever a door needs to take an act back. It is stored, so its form is part of the file format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undo(serde_json::Value);

impl Undo {
    pub fn of(value: &impl Serialize) -> Result<Self> {
        Ok(Self(serde_json::to_value(value)?))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(T::deserialize(&self.0)?)
    }
}

/// It is known by all three fields, so none of them may change as the game goes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub kind: PostKind,
    /// Such as "to Ann, day 3" or "#12, a room".
    pub place: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum PostKind {
    Mail,
    Note,
    Fraternity,
    LastWords,
    Object,
}
