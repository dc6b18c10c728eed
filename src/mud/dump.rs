//! The classic dump format: sixteen lines an object, with lists threaded through the objects by number.

use std::collections::HashMap;
use std::fmt::Write;

use strum::IntoEnumIterator;

use super::lock::Lock;
use super::object::{Flags, Id, Kind, Link, MAX_STRING, Object};
use super::world::{MAX_OBJECTS, World};

const END: &str = "***END OF DUMP***";
const LINES_PER_OBJECT: usize = 16;
const NONE: i64 = -1;
const HOME: i64 = -3;
const KIND_BITS: u32 = 7;
/// In old dumps a lock is one key, and this bit negates it.
const OLD_NEGATED_LOCK: u32 = 8;

/// An object's lines, in order.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Field {
    Number,
    Name,
    Description,
    Location,
    Contents,
    #[strum(to_string = "first exit or home")]
    Exits,
    Next,
    Lock,
    Fail,
    Success,
    Ofail,
    Osuccess,
    Owner,
    Pennies,
    Flags,
    Password,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Damage {
    pub line: usize,
    pub cause: String,
}

fn damage(id: Id, field: Field, cause: impl std::fmt::Display) -> Damage {
    let line = id.0 as usize * LINES_PER_OBJECT + field as usize + 1;
    Damage { line, cause: format!("the {field} of {id} {cause}") }
}

pub struct Dump {
    pub objects: Vec<Object>,
    /// In clear text, for each player who has one.
    pub passwords: Vec<(Id, String)>,
}

/// An object as read, before the numbers in it are known to make sense.
struct Record<'a> {
    object: Object,
    location: i64,
    contents: i64,
    exits: i64,
    next: i64,
    password: &'a str,
}

pub fn read(text: &str) -> Result<Dump, Damage> {
    let mut records = split(text)?;
    check_references(&records)?;
    thread_lists(&mut records)?;
    let players = numbered(&records).filter(|(_, record)| record.object.kind == Kind::Player);
    let passwords = players.map(|(id, record)| (id, record.password.to_owned())).filter(|(_, word)| !word.is_empty());
    Ok(Dump { passwords: passwords.collect(), objects: records.into_iter().map(|record| record.object).collect() })
}

fn numbered<'r, 'a>(records: &'r [Record<'a>]) -> impl Iterator<Item = (Id, &'r Record<'a>)> {
    (0..).map(Id).zip(records)
}

fn split(text: &str) -> Result<Vec<Record<'_>>, Damage> {
    // Editors add blank lines at the end.
    let text = Some(text.trim_end()).filter(|text| text.ends_with(END)).unwrap_or(text);
    let (mut lines, mut records) = (text.lines(), Vec::new());
    loop {
        let (id, line) = (Id(records.len() as i64), records.len() * LINES_PER_OBJECT + 1);
        let own: Vec<&str> = lines.by_ref().take(LINES_PER_OBJECT).collect();
        let (line, cause) = match own.first().map(|first| first.trim()) {
            Some(END) if own.len() > 1 => (line + 1, format!("there is text after {END}")),
            Some(END) if records.is_empty() => (line, "the dump has no objects".into()),
            Some(END) => return Ok(records),
            None => (line, format!("the dump stops without {END}")),
            Some(first) if first != id.to_string() => {
                (line, format!("expected {id} or {END}, but found {:?}", excerpt(first)))
            }
            Some(_) if records.len() == MAX_OBJECTS => (line, format!("a world holds at most {MAX_OBJECTS} objects")),
            Some(_) if own.len() < LINES_PER_OBJECT => {
                (line + own.len() - 1, format!("the dump stops in the middle of {id}"))
            }
            Some(_) => {
                records.push(record(id, &own)?);
                continue;
            }
        };
        return Err(Damage { line, cause });
    }
}

fn excerpt(line: &str) -> String {
    line.chars().take(30).collect()
}

fn record<'a>(id: Id, lines: &[&'a str]) -> Result<Record<'a>, Damage> {
    let text = |field: Field| match lines[field as usize] {
        line if line.chars().count() > MAX_STRING => {
            Err(damage(id, field, format!("is over {MAX_STRING} characters long")))
        }
        line if line.contains(|c: char| c.is_control() && c != '\t') => {
            Err(damage(id, field, "has a control character"))
        }
        line => Ok(line),
    };
    let number = |field: Field| {
        let line = lines[field as usize].trim();
        line.parse::<i32>().map_err(|_| damage(id, field, format!("must be a number, not {:?}", excerpt(line))))
    };
    let (name, description) = (text(Field::Name)?.to_owned(), text(Field::Description)?.to_owned());
    let (location, contents) = (number(Field::Location)?.into(), number(Field::Contents)?.into());
    let (exits, next) = (number(Field::Exits)?.into(), number(Field::Next)?.into());
    let bad_lock = |cause| damage(id, Field::Lock, format!("cannot be read: {cause}"));
    let lock = match text(Field::Lock)?.trim() {
        "" | "-1" => None,
        stored => Some(Lock::from_stored(stored).map_err(bad_lock)?),
    };
    let (owner, pennies) = (Id(number(Field::Owner)?.into()), number(Field::Pennies)?);
    let bits = number(Field::Flags)?.cast_unsigned();
    let kind = Kind::iter().find(|&kind| kind as u32 == bits & KIND_BITS);
    let lock = match bits & OLD_NEGATED_LOCK {
        0 => lock,
        _ => lock.map(|lock| lock.negated().within_depth()).transpose().map_err(bad_lock)?,
    };
    let object = Object {
        kind: kind.ok_or_else(|| damage(id, Field::Flags, "name no room, thing, exit or player"))?,
        name,
        description,
        fail: text(Field::Fail)?.to_owned(),
        success: text(Field::Success)?.to_owned(),
        ofail: text(Field::Ofail)?.to_owned(),
        osuccess: text(Field::Osuccess)?.to_owned(),
        lock,
        owner,
        pennies,
        flags: Flags(bits & !(KIND_BITS | OLD_NEGATED_LOCK)),
        ..Object::default()
    };
    Ok(Record { object, location, contents, exits, next, password: text(Field::Password)?.trim() })
}

fn kind_of(records: &[Record], number: i64) -> Option<Kind> {
    records.get(usize::try_from(number).ok()?).map(|record| record.object.kind)
}

fn check_references(records: &[Record]) -> Result<(), Damage> {
    let mut players = HashMap::new();
    for (id, record) in numbered(records) {
        let Record { object, location, contents, exits, next, .. } = record;
        let expect = |field, number: i64, kinds: &[Kind], or: &[i64], wanted: &str| match kind_of(records, number) {
            Some(kind) if kinds.contains(&kind) => Ok(()),
            None if or.contains(&number) => Ok(()),
            Some(kind) => Err(damage(id, field, format!("is the {kind} #{number}, but must be {wanted}"))),
            None => Err(damage(id, field, format!("is {number}, but there is no such object"))),
        };
        let holders = [Kind::Room, Kind::Player, Kind::Thing];
        match object.kind {
            Kind::Room => {
                expect(Field::Location, *location, &[Kind::Room], &[NONE, HOME], "a room")?;
                expect(Field::Next, *next, &[], &[NONE], "-1")?;
            }
            Kind::Exit => {
                expect(Field::Location, *location, &holders, &[NONE, HOME], "a room or a player")?;
                expect(Field::Contents, *contents, &[], &[NONE], "-1")?;
                expect(Field::Exits, *exits, &[], &[NONE], "-1")?;
            }
            Kind::Thing => expect(Field::Location, *location, &holders, &[], "a room or a player")?,
            Kind::Player => expect(Field::Location, *location, &[Kind::Room], &[], "a room")?,
        }
        if matches!(object.kind, Kind::Thing | Kind::Player) {
            expect(Field::Exits, *exits, &[Kind::Room], &[], "a room")?;
        }
        // Old servers let a toad keep its property and what it carried.
        expect(Field::Owner, object.owner.0, &[Kind::Player, Kind::Thing], &[], "a player")?;
        if let Some(key) = object.lock.as_ref().map(Lock::highest_key).filter(|key| kind_of(records, key.0).is_none()) {
            return Err(damage(id, Field::Lock, format!("needs {key}, but there is no such object")));
        }
        if id == Id::FIRST_ROOM && object.kind != Kind::Room {
            return Err(damage(id, Field::Flags, "must make it a room, since new players start there"));
        }
        if object.kind == Kind::Player
            && let Some(other) = players.insert(object.name.to_lowercase(), id)
        {
            return Err(damage(id, Field::Name, format!("is also that of the player {other}")));
        }
    }
    Ok(())
}

/// Walks every list, giving each member its place and its order there.
fn thread_lists(records: &mut [Record]) -> Result<(), Damage> {
    for place in (0..records.len() as i64).map(Id) {
        let holder = &records[place.0 as usize];
        let (in_room, contents, exits) = (holder.object.kind == Kind::Room, holder.contents, holder.exits);
        for (head, first) in [(Field::Contents, contents), (Field::Exits, if in_room { exits } else { NONE })] {
            let (mut pointer, mut number, mut arrival) = ((place, head), first, 0);
            while number != NONE {
                let refuse = |cause: String| damage(pointer.0, pointer.1, format!("is {number}, {cause}"));
                let kind = kind_of(records, number).ok_or_else(|| refuse("but there is no such object".into()))?;
                let member = &mut records[number as usize];
                let belongs = match (head, kind) {
                    (Field::Exits, _) => kind == Kind::Exit,
                    (_, Kind::Room) => false,
                    (_, Kind::Exit) if in_room => false,
                    _ => member.location == place.0,
                };
                if let Some(other) = member.object.place {
                    return Err(refuse(format!("which is already in a list of {other}")));
                } else if !belongs {
                    return Err(refuse(format!("but that {kind} does not belong in this list of {place}")));
                }
                (member.object.place, member.object.arrival) = (Some(place), arrival);
                (pointer, number, arrival) = ((Id(number), Field::Next), member.next, arrival - 1);
            }
        }
    }
    (0..records.len() as i64).map(Id).try_for_each(|id| settle_link(records, id))
}

fn settle_link(records: &mut [Record], id: Id) -> Result<(), Damage> {
    let record = &records[id.0 as usize];
    let in_room = |number| kind_of(records, number) == Some(Kind::Room);
    let number = match (record.object.kind, record.object.place) {
        (Kind::Room, _) => record.location,
        (kind, None) => return Err(damage(id, Field::Number, format!("is in no list: nothing holds this {kind}"))),
        (Kind::Exit, Some(carrier)) if !in_room(carrier.0) => NONE,
        (Kind::Exit, _) if record.location >= 0 && !in_room(record.location) => {
            return Err(damage(id, Field::Location, "must be a room, since nobody carries this exit"));
        }
        (Kind::Exit, _) => record.location,
        (Kind::Thing | Kind::Player, _) => record.exits,
    };
    records[id.0 as usize].object.link = match number {
        NONE => None,
        HOME => Some(Link::Home),
        room => Some(Link::To(Id(room))),
    };
    Ok(())
}

/// `password` gives the line to write for each player.
pub fn write(world: &World, mut password: impl FnMut() -> String) -> String {
    let contents_of = |place: Id| match world[place].kind {
        Kind::Room => world.contents(place).collect(),
        _ => world.carried(place),
    };
    let mut next = HashMap::new();
    for place in world.ids() {
        let room_exits = world.exits(place).filter(|_| world[place].kind == Kind::Room).collect();
        for list in [contents_of(place), room_exits] {
            next.extend(list.windows(2).map(|pair| (pair[0], pair[1])));
        }
    }
    let number = |id: Option<Id>| id.map_or(NONE, |id| id.0);
    let mut text = String::new();
    for id in world.ids() {
        let object = &world[id];
        let link = match object.link {
            None => NONE,
            Some(Link::Home) => HOME,
            Some(Link::To(room)) => room.0,
        };
        let (location, exits) = match object.kind {
            Kind::Room => (link, number(world.exits(id).next())),
            Kind::Exit if world[world.room_of(id)].kind == Kind::Room => (link, NONE),
            Kind::Exit => (number(object.place), NONE),
            Kind::Thing | Kind::Player => (number(object.place), link),
        };
        let lines: [&dyn std::fmt::Display; LINES_PER_OBJECT] = [
            &id,
            &object.name,
            &object.description,
            &location,
            &number(contents_of(id).first().copied()),
            &exits,
            &number(next.get(&id).copied()),
            &object.lock.as_ref().map(Lock::to_string).unwrap_or_default(),
            &object.fail,
            &object.success,
            &object.ofail,
            &object.osuccess,
            &object.owner.0,
            &object.pennies,
            &(object.flags.0 | object.kind as u32).cast_signed(),
            &if object.kind == Kind::Player { password() } else { String::new() },
        ];
        for line in lines {
            let _ = writeln!(text, "{line}");
        }
    }
    text + END + "\n"
}
