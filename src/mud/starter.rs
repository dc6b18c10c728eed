//! Builds Arcane University from `doors/mud/university.toml`, which explains its own fields.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::accounts;
use super::lock::Lock;
use super::object::{Flag, Id, Kind, Link, Object};
use super::world::World;

/// Its rooms, as `build.rs` writes them.
const UNIVERSITY: &str = include_str!(concat!(env!("OUT_DIR"), "/university.toml.jsonl"));

/// A room, exit or thing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    key: String,
    name: String,
    description: String,
    flags: Vec<Flag>,
    lock: Option<String>,
    fail: String,
    success: String,
    ofail: String,
    osuccess: String,
    to: Option<String>,
    value: Option<i32>,
    ways: Vec<(String, String)>,
    vacant: Vec<String>,
    exit: Vec<Entry>,
    thing: Vec<Entry>,
}

/// Fills a world that has no objects yet, and leaves any other alone.
pub fn build_if_empty(world: &mut World) -> Result<()> {
    if world.size() > 0 {
        return Ok(());
    }
    let rooms: Vec<Entry> = serde_json::Deserializer::from_str(UNIVERSITY).into_iter().collect::<Result<_, _>>()?;
    let mut site = Site { world, rooms: HashMap::new(), things: HashMap::new() };
    for room in &rooms {
        let id = site.world.add(Object::new(Kind::Room, &room.name, Id::FIRST_WIZARD));
        site.rooms.insert(&room.key, id);
        if id == Id::FIRST_ROOM {
            accounts::appoint_sysop(site.world);
        }
    }
    for room in &rooms {
        for thing in room.thing.iter().rev() {
            let id = site.install(Kind::Thing, &thing.name, &room.key, Some(&room.key))?;
            site.things.insert(&thing.name, id);
        }
    }
    rooms.iter().try_for_each(|room| site.furnish(room))
}

struct Site<'a> {
    world: &'a mut World,
    rooms: HashMap<&'a str, Id>,
    things: HashMap<&'a str, Id>,
}

impl Site<'_> {
    fn room(&self, key: &str) -> Result<Id> {
        self.rooms.get(key).copied().with_context(|| format!("the starter world has no room {key:?}"))
    }

    fn install(&mut self, kind: Kind, name: &str, room: &str, link: Option<&str>) -> Result<Id> {
        let (room, link) = (self.room(room)?, link.map(|key| self.room(key)).transpose()?);
        let id = self.world.add(Object { link: link.map(Link::To), ..Object::new(kind, name, Id::FIRST_WIZARD) });
        self.world.put(id, room);
        Ok(id)
    }

    fn furnish(&mut self, room: &Entry) -> Result<()> {
        self.describe(self.room(&room.key)?, room, false)?;
        for (name, to) in &room.ways {
            self.install(Kind::Exit, name, &room.key, Some(to))?;
        }
        for exit in &room.exit {
            let id = self.install(Kind::Exit, &exit.name, &room.key, exit.to.as_deref().or(Some(&room.key)))?;
            self.describe(id, exit, exit.to.is_none())?;
        }
        for name in &room.vacant {
            self.install(Kind::Exit, name, &room.key, None)?;
        }
        for thing in &room.thing {
            self.describe(self.things[thing.name.as_str()], thing, thing.value.is_none())?;
        }
        Ok(())
    }

    fn describe(&mut self, id: Id, entry: &Entry, always_fails: bool) -> Result<()> {
        let key =
            &mut |name: &str| self.things.get(name).map(|&id| Lock::Key(id)).ok_or(format!("no thing is {name:?}"));
        let lock = entry.lock.as_ref().map(|lock| Lock::parse(lock, key)).transpose()?;
        let numbered = |text: &str| {
            let number = |text: String, (key, id): (&&str, &Id)| text.replace(&format!("{{{key}}}"), &id.to_string());
            self.rooms.iter().fold(text.trim().to_owned(), number)
        };
        let portable = entry.value.map(|_| [Flag::Sticky, Flag::Loan]).into_iter().flatten();
        self.world.edit(id, |object| {
            object.description = numbered(&entry.description);
            (object.fail, object.ofail) = (numbered(&entry.fail), numbered(&entry.ofail));
            (object.success, object.osuccess) = (numbered(&entry.success), numbered(&entry.osuccess));
            object.lock = if always_fails { Some(Lock::never(Id::FIRST_WIZARD)) } else { lock };
            object.flags = entry.flags.iter().copied().chain(portable).collect();
            object.pennies = entry.value.unwrap_or(0);
        });
        Ok(())
    }
}
