//! Gives each section's records their meaning, and checks that everything they refer to exists.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::records::{self, DataError, Record, Section};
use super::{Cave, Condition, Exit, Feature, Fixing, HintTerms, Meaning, Rank, Target, WORD_LENGTH};
use crate::cave::names::{Hint, Message, MessageNumber, Motion, Object, Room, State, Verb, WizardMessage};

type Result<T> = std::result::Result<T, DataError>;

const LAST_ROOM: u16 = 300;
const LAST_CODE: u16 = 999;

impl Cave {
    pub fn parse(file: &str) -> Result<Self> {
        let [long, short, travel, words, objects, messages, starts, defaults, features, ranks, hints, wizardry] =
            records::split(file)?;
        let mut cave = Self {
            long_descriptions: texts(&long, |record| Ok(Room(record.within("room", record.number, 1, LAST_ROOM)?)))?,
            messages: texts(&messages, |record| message_key(record).map(MessageNumber))?,
            wizard_messages: texts(&wizardry, message_key)?,
            ..Self::default()
        };
        let needed_rooms = [Room::END_OF_ROAD, Room::BUILDING];
        if let Some(room) = needed_rooms.iter().find(|room| !cave.long_descriptions.contains_key(room)) {
            return Err(long.lacks(format!("room {}", room.0)));
        }
        if let Some(message) = Message::iter().find(|&message| !cave.messages.contains_key(&message.into())) {
            return Err(messages.lacks(format!("message {}", message as u16)));
        }
        if let Some(message) = WizardMessage::iter().find(|&m| !cave.wizard_messages.contains_key(&(m as u16))) {
            return Err(wizardry.lacks(format!("message {}", message as u16)));
        }

        cave.short_descriptions = texts(&short, |record| cave.known_room(record, record.number))?;
        cave.read_travel(&travel)?;
        words.records.iter().try_for_each(|record| cave.read_word(record))?;
        cave.read_objects(&objects)?;
        starts.records.iter().try_for_each(|record| cave.read_start(record))?;
        if let Some(object) = cave.object_names.keys().find(|object| !cave.starts.contains_key(object)) {
            return Err(starts.lacks(format!("a place for object {}", object.0)));
        }
        defaults.records.iter().try_for_each(|record| cave.read_default(record))?;
        features.records.iter().try_for_each(|record| cave.read_feature(record))?;
        cave.read_ranks(&ranks)?;
        hints.records.iter().try_for_each(|record| cave.read_hint(record))?;
        if cave.words.is_empty() {
            return Err(words.lacks("any word"));
        }
        Ok(cave)
    }

    fn known_room(&self, record: &Record, number: i32) -> Result<Room> {
        let room = u16::try_from(number).ok().map(Room).filter(|room| self.long_descriptions.contains_key(room));
        room.ok_or_else(|| record.error(format!("room {number} is not described in section 1")))
    }

    fn room_or_nowhere(&self, record: &Record, number: i32) -> Result<Room> {
        if number == 0 { Ok(Room::NOWHERE) } else { self.known_room(record, number) }
    }

    fn known_message(&self, record: &Record, number: i32) -> Result<MessageNumber> {
        let known = |message: &MessageNumber| *message == MessageNumber::SILENCE || self.messages.contains_key(message);
        let message = u16::try_from(number).ok().map(MessageNumber).filter(known);
        message.ok_or_else(|| record.error(format!("message {number} is not in section 6")))
    }

    fn read_travel(&mut self, section: &Section) -> Result<()> {
        for record in &section.records {
            let from = self.known_room(record, record.number)?;
            let fields = record.fields()?;
            let Some((outcome, motions @ [_, ..])) = fields.split_first() else {
                return Err(record.error("expected a room, a destination and at least one motion"));
            };
            let motion = |&code| record.within("motion", code, 1, LAST_CODE).map(Motion);
            let exit = Exit {
                motions: motions.iter().map(motion).collect::<Result<_>>()?,
                condition: condition(record, outcome / 1000)?,
                target: match outcome % 1000 {
                    301 => Target::TightTunnel,
                    302 => Target::DropEmerald,
                    303 => Target::TrollBridge,
                    message @ 501.. => Target::Refusal(self.known_message(record, message - 500)?),
                    room => Target::Room(self.room_or_nowhere(record, room)?),
                },
            };
            self.exits.entry(from).or_default().push(exit);
        }
        match self.long_descriptions.keys().find(|room| !self.exits.contains_key(room)) {
            Some(room) => Err(section.lacks(format!("a way out of room {}", room.0))),
            None => Ok(()),
        }
    }

    fn read_word(&mut self, record: &Record) -> Result<()> {
        let code = i32::from(record.within("word's code", record.number, 1, 3999)?);
        let meaning = match (code / 1000, code % 1000) {
            (0, motion) => Meaning::Motion(Motion(motion as u16)),
            (1, number) => Meaning::Object(object(record, number)?),
            (2, number) => Meaning::Verb(verb(record, number)?),
            (_, number) => Meaning::Reply(self.known_message(record, number)?),
        };
        let word: String = record.text.trim_start().chars().take(WORD_LENGTH).take_while(|&c| c != ' ').collect();
        self.words.push((word.to_uppercase(), meaning));
        Ok(())
    }

    /// An object's name is followed by its texts, numbered 000, 100, 200 and so on.
    fn read_objects(&mut self, section: &Section) -> Result<()> {
        let mut current = None;
        for record in &section.records {
            if record.number % 100 == 0 {
                let owner = current.ok_or_else(|| record.error("this text comes before any object's name"))?;
                let state = State(record.within("state", record.number / 100, 0, 9)? as i8);
                append(self.object_texts.entry((owner, state)).or_default(), &record.text);
            } else {
                let named = object(record, record.number)?;
                if current.replace(named) != Some(named) && self.object_names.contains_key(&named) {
                    return Err(record.error(format!("object {} already has a name, further up", named.0)));
                }
                append(self.object_names.entry(named).or_default(), &record.text);
            }
        }
        Ok(())
    }

    fn read_start(&mut self, record: &Record) -> Result<()> {
        let (room, fixing) = match record.fields()?[..] {
            [room] | [room, 0] => (room, Fixing::Movable),
            [room, -1] => (room, Fixing::Immovable),
            [room, second] => (room, Fixing::AlsoIn(self.known_room(record, second)?)),
            _ => return Err(record.error("expected an object, its room, and perhaps -1 or a second room")),
        };
        let room = self.room_or_nowhere(record, room)?;
        self.starts.insert(object(record, record.number)?, (room, fixing));
        Ok(())
    }

    fn read_default(&mut self, record: &Record) -> Result<()> {
        let [message] = record.fields()?[..] else { return Err(record.error("expected a verb and one message")) };
        let message = self.known_message(record, message)?;
        self.verb_defaults.insert(verb(record, record.number)?, message);
        Ok(())
    }

    fn read_feature(&mut self, record: &Record) -> Result<()> {
        let feature = match record.within("flag", record.number, 0, Hint::WittsEnd as u16)? {
            0 => Feature::Lit,
            1 => Feature::LiquidIsOil,
            2 => Feature::Liquid,
            3 => Feature::NoPirate,
            _ => Feature::HintArea(hint(record)?),
        };
        for number in record.fields()? {
            let room = self.known_room(record, number)?;
            self.features.insert((room, feature));
        }
        Ok(())
    }

    fn read_ranks(&mut self, section: &Section) -> Result<()> {
        for record in &section.records {
            match self.ranks.last_mut() {
                Some(last) if last.highest_score == record.number => append(&mut last.text, &record.text),
                Some(last) if last.highest_score > record.number => {
                    return Err(record.error("the ranks must be in order, lowest score first"));
                }
                _ => self.ranks.push(Rank { highest_score: record.number, text: record.text.clone() }),
            }
        }
        if self.ranks.is_empty() { Err(section.lacks("any rank")) } else { Ok(()) }
    }

    fn read_hint(&mut self, record: &Record) -> Result<()> {
        let [delay, cost, question, answer] = record.fields()?[..] else {
            return Err(record.error("expected a hint, its delay, its cost, a question and an answer"));
        };
        let terms = HintTerms {
            delay: record.within("delay", delay, 1, u16::MAX)?.into(),
            cost: record.within("cost", cost, 0, 99)?.into(),
            question: self.known_message(record, question)?,
            answer: self.known_message(record, answer)?,
        };
        self.hints.insert(hint(record)?, terms);
        Ok(())
    }
}

/// Adjacent records with one number are the lines of one text.
fn texts<K: Ord>(section: &Section, key: impl Fn(&Record) -> Result<K>) -> Result<BTreeMap<K, String>> {
    let mut texts = BTreeMap::new();
    for lines in section.records.chunk_by(|a, b| a.number == b.number) {
        let text = lines.iter().map(|record| record.text.as_str()).collect::<Vec<_>>().join("\n");
        if texts.insert(key(&lines[0])?, text).is_some() {
            return Err(lines[0].error(format!("number {} already has a text, further up", lines[0].number)));
        }
    }
    Ok(texts)
}

fn append(text: &mut String, line: &str) {
    if !text.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

fn message_key(record: &Record) -> Result<u16> {
    record.within("message", record.number, 1, LAST_CODE)
}

fn object(record: &Record, number: i32) -> Result<Object> {
    let (first, last) = Object::NUMBERS.into_inner();
    Ok(Object(record.within("object", number, first.into(), last.into())? as u8))
}

fn verb(record: &Record, number: i32) -> Result<Verb> {
    let verb = u16::try_from(number).ok().and_then(Verb::from_repr);
    verb.ok_or_else(|| record.error(format!("the 350-point game has no verb {number}")))
}

fn hint(record: &Record) -> Result<Hint> {
    let hint = u16::try_from(record.number).ok().and_then(Hint::from_repr);
    hint.ok_or_else(|| record.error(format!("the 350-point game has no hint {}", record.number)))
}

fn condition(record: &Record, code: i32) -> Result<Condition> {
    let code = i32::from(record.within("travel condition", code, 0, LAST_CODE)?);
    Ok(match code {
        0 => Condition::Always,
        1..100 => Condition::Chance(code.unsigned_abs()),
        100 => Condition::ClosedToDwarves,
        101..=200 => Condition::Holding(object(record, code - 100)?),
        201..=300 => Condition::Beside(object(record, code - 200)?),
        _ => Condition::NotInState(object(record, code % 100)?, State((code / 100 - 3) as i8)),
    })
}
