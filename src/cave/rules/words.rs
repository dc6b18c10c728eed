//! From a typed line to a verb and its object.

use super::{Game, Step, Turn};
use crate::cave::data::{Meaning, WORD_LENGTH};
use crate::cave::names::{Message, Motion, Object, Room, State, Verb};
use crate::cave::speech::Remark;

const LINE_LENGTH: usize = 20;
const ECHO_LENGTH: usize = 10;
const WESTS_BEFORE_ADVICE: u32 = 10;

#[derive(Clone, Debug)]
pub struct Word {
    /// What is looked up in the vocabulary.
    pub key: String,
    pub echo: String,
}

impl Word {
    fn starting(text: &str) -> Self {
        let key: String = text.chars().take(WORD_LENGTH).collect();
        Self {
            key: key.trim_end().to_owned(),
            echo: text.chars().take_while(|&c| c != ' ').take(ECHO_LENGTH).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Words {
    first: Word,
    second: Option<Word>,
}

impl Words {
    /// `None` for a blank line. The second word is five columns wide, so a short one takes in the start of a third.
    pub fn read(line: &str) -> Option<Self> {
        let line = line.chars().take(LINE_LENGTH).collect::<String>().to_uppercase();
        let (first, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let second = Some(rest.trim_start()).filter(|rest| !rest.is_empty()).map(Word::starting);
        (!line.trim().is_empty()).then(|| Self { first: Word::starting(first), second })
    }

    pub fn yes_or_no(&self) -> Option<bool> {
        match self.first.key.as_str() {
            "Y" | "YES" => Some(true),
            "N" | "NO" => Some(false),
            _ => None,
        }
    }

    fn keys(&self) -> (&str, Option<&str>) {
        (&self.first.key, self.second.as_ref().map(|word| word.key.as_str()))
    }
}

impl Game {
    pub fn is_call_for_magic_mode(&self, line: &str) -> bool {
        self.turns == 0
            && self.awaits_command()
            && Words::read(line).is_some_and(|w| w.keys() == ("MAGIC", Some("MODE")))
    }
}

impl Turn<'_> {
    pub(super) fn command(&mut self, words: Words) -> Step {
        self.game.turns = self.game.turns.saturating_add(1);
        if let Some(step) = self.end_overlong_demo() {
            return step;
        }
        if self.game.sentence.verb == Some(Verb::Say) {
            if words.second.is_none() {
                return self.say_aloud(words.first);
            }
            self.game.sentence.verb = None;
        }
        self.pass_time().unwrap_or_else(|| self.interpret(words))
    }

    fn interpret(&mut self, words: Words) -> Step {
        match words.keys() {
            ("ENTER", Some("STREA" | "WATER")) => {
                let at_water = self.cave.liquid_in(self.game.room) == Some(Object::WATER);
                self.reply(if at_water { Message::WetFeet } else { Message::Where })
            }
            ("ENTER", Some(_)) => self.handle(words.second.unwrap_or(words.first), None),
            ("WATER" | "OIL", Some(target @ ("PLANT" | "DOOR")))
                if self.lying(if target == "DOOR" { Object::DOOR } else { Object::PLANT }) =>
            {
                self.handle(words.first, Some(Word::starting("POUR")))
            }
            _ => self.handle(words.first, words.second),
        }
    }

    fn handle(&mut self, word: Word, next: Option<Word>) -> Step {
        if word.key == "WEST" {
            self.game.wests = self.game.wests.saturating_add(1);
            if self.game.wests == WESTS_BEFORE_ADVICE {
                self.say(Message::AbbreviateWest);
            }
        }
        let meaning = self.cave.meanings(&word.key).next();
        match meaning {
            None => self.unknown_word(),
            Some(Meaning::Motion(motion)) => Step::Travel(motion),
            Some(Meaning::Reply(message)) => self.reply(message),
            Some(Meaning::Verb(verb)) => self.handle_verb(verb, &word, next),
            Some(Meaning::Object(object)) => self.handle_object(object, word, next),
        }
    }

    fn unknown_word(&mut self) -> Step {
        let message = match (self.chance(20), self.chance(20)) {
            (_, true) => Message::NotUnderstood,
            (true, _) => Message::What,
            _ => Message::UnknownWord,
        };
        self.say(message);
        self.game.sentence.default_reply = message.into();
        Step::Prompt
    }

    fn handle_verb(&mut self, verb: Verb, word: &Word, next: Option<Word>) -> Step {
        self.game.sentence.verb = Some(verb);
        self.game.sentence.default_reply = self.cave.default_reply(verb);
        match (verb, next, self.game.sentence.object) {
            (Verb::Say, Some(text), _) => self.say_aloud(text),
            (_, Some(next), _) => self.handle(next, None),
            (Verb::Say, None, _) | (_, None, None) => self.act_alone(verb, word),
            (_, None, Some(object)) => self.act_on(verb, object, word),
        }
    }

    fn handle_object(&mut self, named: Object, word: Word, next: Option<Word>) -> Step {
        let room = self.game.room;
        let verb = self.game.sentence.verb;
        let object = match named {
            _ if self.is_present(named) => named,
            Object::GRATE if matches!(room, Room::END_OF_ROAD | Room::VALLEY | Room::SLIT) => {
                return Step::Travel(Motion::DEPRESSION);
            }
            Object::GRATE if (Room::COBBLE_CRAWL..=Room::TOP_OF_SMALL_PIT).contains(&room) => {
                return Step::Travel(Motion::ENTRANCE);
            }
            Object::PLANT
                if self.lying(Object::PLANT_TOP) && self.state(Object::PLANT_TOP) != State::PLANT_TOP_HIDDEN =>
            {
                Object::PLANT_TOP
            }
            Object::KNIFE if self.game.dwarves.explain_knife(room) => return self.reply(Message::KnivesVanish),
            Object::ROD if self.here(Object::DYNAMITE) => Object::DYNAMITE,
            _ if matches!(verb, Some(Verb::Find | Verb::Inventory)) && next.is_none() => named,
            _ => return self.not_here(&word),
        };
        self.game.sentence.object = Some(object);
        match (next, verb) {
            (Some(next), _) => self.handle(next, None),
            (None, Some(verb)) => self.act_on(verb, object, &word),
            (None, None) => {
                self.remark(Remark::WhichVerb { object: word.echo });
                Step::Prompt
            }
        }
    }

    fn is_present(&self, object: Object) -> bool {
        self.here(object)
            || (object == Object::DWARF && self.dwarf_here())
            || self.bottled_here() == Some(object)
            || self.cave.liquid_in(self.game.room) == Some(object)
    }

    pub(super) fn not_here(&mut self, word: &Word) -> Step {
        self.remark(Remark::NotHere { object: word.echo.clone() });
        Step::Done
    }

    pub(super) fn ask_for_object(&mut self, word: &Word) -> Step {
        self.remark(Remark::WhichObject { verb: word.echo.clone() });
        self.game.sentence.object = None;
        Step::Prompt
    }

    /// Magic words work as well when said as when typed.
    fn say_aloud(&mut self, word: Word) -> Step {
        let meaning = self.cave.meanings(&word.key).next();
        if let Some(Meaning::Motion(Motion::XYZZY | Motion::PLUGH | Motion::PLOVER) | Meaning::Verb(Verb::Chant)) =
            meaning
        {
            self.game.sentence.object = None;
            return self.handle(word, None);
        }
        self.remark(Remark::Said { word: word.echo });
        Step::Done
    }
}
