//! Listing and erasing what a player has written.
//!
//! Numbers must run without gaps, so an erased object becomes a dark, empty room that nothing leads to. A room needs no
//! place, and a lock that names it names a key that nobody holds.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::references::{self, Shift};
use super::{Act, Acted, name_of};
use crate::door::{Post, PostKind, Usage};
use crate::mud::object::{Flag, Id, Kind, Object, Text};
use crate::mud::world::{Notice, World};
use crate::mud::{accounts, names};
use crate::term::counted;

/// New players must start somewhere, so that room loses only its words.
const BARE_FIRST_ROOM: &str = "The First Room";

enum Source {
    Object(Id),
    /// By its number in the ring.
    Speech(i64),
}

fn sources(world: &World, player: Id) -> Vec<(Source, Post)> {
    let object_post = |id: Id| {
        let object = &world[id];
        let texts = Text::iter().map(|which| object.text(which)).filter(|text| !text.is_empty());
        let parts: Vec<&str> = (id != player).then_some(object.name.as_str()).into_iter().chain(texts).collect();
        let what = match object.kind {
            _ if id == player => "the player",
            Kind::Room => "a room",
            Kind::Exit => "an exit",
            Kind::Thing | Kind::Player => "a thing",
        };
        let post = Post { kind: PostKind::Object, place: format!("{id}, {what}"), text: parts.join(" / ") };
        (!parts.is_empty()).then_some((Source::Object(id), post))
    };
    let speech_post = |(number, notices): (i64, &Vec<Notice>)| {
        let said = notices.iter().find(|notice| is_said_by(player, notice))?;
        let post = Post { kind: PostKind::LastWords, place: format!("line {number}"), text: said.text.bare() };
        Some((Source::Speech(number), post))
    };
    let is_property = |&id: &Id| id != player && world[id].kind != Kind::Player && !world[id].is_erased();
    let objects = [player].into_iter().chain(world.owned_by(player).filter(is_property));
    objects.filter_map(object_post).chain(world.notices.numbered().filter_map(speech_post)).collect()
}

fn is_said_by(player: Id, notice: &Notice) -> bool {
    notice.author == Some(player) && notice.is_speech()
}

pub fn posts(world: &World, player: Id) -> Vec<Post> {
    sources(world, player).into_iter().map(|(_, post)| post).collect()
}

#[derive(Default, Serialize, Deserialize)]
pub struct Erasure {
    player: Id,
    name: String,
    erased: Vec<(Id, Object)>,
    /// Those that stay, without their words.
    blanked: Vec<(Id, Object)>,
    speech: Vec<(i64, Notice)>,
    shifted: Vec<Shift>,
}

pub fn erase(world: &mut World, player: Id, chosen: &dyn Fn(&Post) -> bool) -> Acted {
    let name = name_of(world, player).to_owned();
    let doomed: Vec<_> = sources(world, player).into_iter().filter(|(_, post)| chosen(post)).collect();
    if doomed.is_empty() {
        return Err(Usage(format!("{name} has no such post in the MUD")));
    }
    let wizard = accounts::appoint_sysop(world);
    let mut erasure = Erasure { player, name, ..Erasure::default() };
    for (source, _) in doomed {
        match source {
            Source::Object(id) if id == player || id == Id::FIRST_ROOM => {
                erasure.blanked.push((id, world[id].clone()));
                world.edit(id, |object| Text::iter().for_each(|which| object.text_mut(which).clear()));
                if id == Id::FIRST_ROOM {
                    world.edit(id, |room| room.name = BARE_FIRST_ROOM.into());
                }
            }
            Source::Object(id) => {
                erasure.erased.push((id, world[id].clone()));
                let flags = [Flag::Dark].into_iter().collect();
                world.edit(id, |object| *object = Object { flags, ..Object::new(Kind::Room, names::ERASED, wizard) });
            }
            Source::Speech(number) => {
                let notices = world.notices.get_mut(number).into_iter();
                let said = notices.flat_map(|notices| notices.extract_if(.., |notice| is_said_by(player, notice)));
                erasure.speech.extend(said.map(|notice| (number, notice)));
            }
        }
    }
    erasure.shifted = references::repair(world);
    let what = tally(erasure.erased.len() + erasure.blanked.len(), erasure.speech.len());
    Ok((format!("Erased {what} of {}'s.", erasure.name), Act::Erase(erasure)))
}

fn tally(objects: usize, lines: usize) -> String {
    match (counted(objects as i64, "object"), counted(lines as i64, "spoken line")) {
        (objects, _) if lines == 0 => objects,
        (_, lines) if objects == 0 => lines,
        (objects, lines) => format!("{objects} and {lines}"),
    }
}

impl Erasure {
    pub fn undo(&self, world: &mut World) -> Result<String, Usage> {
        if !world.has(self.player) || !self.erased.iter().all(|&(id, _)| world[id].is_erased()) {
            return Err(Usage(format!("the MUD's world has been replaced since {}'s posts were erased", self.name)));
        }
        for (id, was) in &self.erased {
            world.edit(*id, |object| *object = was.clone());
        }
        for (id, was) in &self.blanked {
            world.edit(*id, |object| {
                for which in Text::iter() {
                    if object.text(which).is_empty() {
                        *object.text_mut(which) = was.text(which).into();
                    }
                }
                if *id == Id::FIRST_ROOM && object.name == BARE_FIRST_ROOM {
                    object.name = was.name.clone();
                }
            });
        }
        let mut lines = 0;
        for (number, notice) in &self.speech {
            if let Some(notices) = world.notices.get_mut(*number) {
                notices.push(notice.clone());
                lines += 1;
            }
        }
        self.shifted.iter().for_each(|shift| shift.undo(world));
        references::repair(world);
        Ok(format!("Put back {} of {}'s.", tally(self.erased.len() + self.blanked.len(), lines), self.name))
    }
}
