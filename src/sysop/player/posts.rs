//! `wa-util player posts` and `erase`: what one player has left for others to read, in every door.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, bail};
use clap::ArgGroup;

use crate::door::{Act, Board, Done, Door, Post, PostKind, Step, Usage};
use crate::dropfile::Identity;
use crate::sysop::people::{self, Bearer, Whose};
use crate::term::safe_text;

pub const NONE: &str = "They have left nothing for others to read.";

#[derive(clap::Args)]
#[command(group(ArgGroup::new("which").required(true)))]
pub struct Erase {
    name: String,
    /// As `wa-util player posts` shows them
    #[arg(group = "which", value_name = "TAG")]
    tags: Vec<String>,
    /// All of one kind
    #[arg(long, group = "which")]
    kind: Option<PostKind>,
    /// Everything
    #[arg(long, group = "which")]
    all: bool,
    #[command(flatten)]
    whose: Whose,
}

#[derive(Clone)]
pub struct Found {
    pub door: &'static dyn Door,
    pub author: String,
    caller: Option<Identity>,
    pub post: Post,
}

/// Those of every character that the player has; or with a door named, of those in that door.
pub fn of_player(board: &Board, name: &str, whose: &Whose) -> Result<Vec<Found>> {
    let known = people::everyone(board)?;
    let named = people::only_one_named(name, &known, whose)?;
    let mut found = Vec::new();
    let is_theirs = |other: &&Bearer| other.is_same_person(&named) && (whose.door.is_none() || whose.covers(other));
    for Bearer { name, caller, door, .. } in known.iter().filter(is_theirs) {
        let Some(door) = *door else { continue };
        let posts = door.posts(board, name)?.into_iter();
        found.extend(posts.map(|post| Found { door, author: name.clone(), caller: caller.clone(), post }));
    }
    Ok(found)
}

pub fn heading() -> String {
    "Tag     Door   Kind        Where".into()
}

impl Found {
    /// Unlike a number, it still means this post after the player has written more.
    pub fn tag(&self) -> String {
        let mut hasher = DefaultHasher::new();
        (self.door.name(), self.post.kind as u8, &self.post.place, &self.post.text).hash(&mut hasher);
        format!("{:06x}", hasher.finish() >> 40)
    }

    pub fn row(&self) -> String {
        format!(
            "{}  {:<7}{:<12}{}",
            self.tag(),
            self.door.name(),
            self.post.kind.to_string(),
            safe_text(&self.post.place)
        )
    }

    pub fn entry(&self) -> String {
        format!("{}\n        {:?}", self.row(), safe_text(&self.post.text))
    }
}

impl Erase {
    pub fn run(self, board: &Board) -> Result<String> {
        let mut posts = of_player(board, &self.name, &self.whose)?;
        let has = |post: &Found, tag: &String| post.tag().eq_ignore_ascii_case(tag);
        if let Some(tag) = self.tags.iter().find(|tag| !posts.iter().any(|post| has(post, tag))) {
            bail!(Usage(format!("nothing of theirs has the tag {tag:?}; see `wa-util player posts`")));
        }
        posts.retain(|one| self.all || self.kind == Some(one.post.kind) || self.tags.iter().any(|tag| has(one, tag)));
        erase(board, &posts)
    }
}

/// They are one player's, in the order that [`of_player`] gave them.
pub fn erase(board: &Board, posts: &[Found]) -> Result<String> {
    let Some(first) = posts.first() else { return Ok("There is nothing of the kind to erase.".into()) };
    let (mut told, mut steps) = (Vec::new(), Vec::new());
    let mut failure = None;
    for group in posts.chunk_by(|one, other| one.door.name() == other.door.name() && one.author == other.author) {
        let Found { door, author, .. } = &group[0];
        match door.erase(board, author, &|post| group.iter().any(|chosen| chosen.post == *post)) {
            Ok(Done { what, undo }) => {
                told.push(what);
                steps.push(Step::InDoor { door: door.name().into(), undo });
            }
            Err(error) => failure = Some(error),
        }
    }
    let record = || board.record(Act::new(told.join("\n"), steps).about(&first.author, first.caller.as_ref()));
    match failure {
        None => record(),
        Some(error) if told.is_empty() => Err(error),
        Some(error) => Err(error.context(format!("{}\nBut the rest was not erased", record()?))),
    }
}
