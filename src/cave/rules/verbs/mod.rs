//! What each verb does, alone or with an object.

mod carrying;
mod creatures;
mod liquids;
mod locks;
mod special;

use super::words::Word;
use super::{Question, Step, Turn};
use crate::cave::data::{Fixing, Meaning};
use crate::cave::names::{Message, Object, State, Verb, WizardMessage};
use crate::cave::speech::{Passage, Remark, Voice};

impl Turn<'_> {
    /// `word` is the last word that was read, which any question repeats.
    pub(super) fn act_alone(&mut self, verb: Verb, word: &Word) -> Step {
        let implied = match verb {
            Verb::Take => self.only_thing_to_take(),
            Verb::Eat => self.here(Object::FOOD).then_some(Object::FOOD),
            Verb::Fill => self.here(Object::BOTTLE).then_some(Object::BOTTLE),
            Verb::Drink => self.water_here().then_some(Object::WATER),
            Verb::Read => self.only_thing_to_read(),
            Verb::Pour => Some(Object::BOTTLE),
            Verb::Light | Verb::Extinguish => Some(Object::LAMP),
            Verb::Drop | Verb::Say | Verb::Wave | Verb::Calm | Verb::Rub | Verb::Throw => None,
            Verb::Find | Verb::Feed | Verb::Break | Verb::Wake => None,

            Verb::Unlock | Verb::Lock => return self.turn_any_lock(verb, word),
            Verb::Attack => return self.attack_anything(word),
            Verb::Nothing => return self.reply(Message::Ok),
            Verb::Walk => return self.default_reply(),
            Verb::Blast => return self.blast(),
            Verb::Chant => return self.chant(word),
            Verb::Inventory => return self.inventory(),
            Verb::Hours => return self.hours(),
            Verb::Quit => return Step::Ask(Question::Quit),
            Verb::Score => return Step::Ask(Question::QuitAfterScore),
            Verb::Suspend if self.game.demo => return self.reply(Message::DemoCannotBeSuspended),
            Verb::Suspend => return Step::Ask(Question::Suspend),
            Verb::Resume => return self.nothing_to_resume(),
            Verb::Brief => {
                self.game.brief = true;
                return self.reply(Message::BriefFromNowOn);
            }
        };
        match implied {
            Some(object) => self.act_on(verb, object, word),
            None => self.ask_for_object(word),
        }
    }

    pub(super) fn act_on(&mut self, verb: Verb, object: Object, word: &Word) -> Step {
        match verb {
            Verb::Take => self.take(object),
            Verb::Drop => self.drop(object),
            Verb::Throw => self.throw(object, word),
            Verb::Unlock | Verb::Lock => self.turn_lock(verb, object),
            Verb::Light => self.light_lamp(),
            Verb::Extinguish => self.extinguish_lamp(),
            Verb::Wave => self.wave(object),
            Verb::Attack => self.attack(object),
            Verb::Feed => self.feed(object),
            Verb::Eat => self.eat(object),
            Verb::Pour => self.pour(object, word),
            Verb::Drink => self.drink(object),
            Verb::Fill => self.fill(object),
            Verb::Find | Verb::Inventory => self.find(object, word),
            Verb::Blast => self.blast(),
            Verb::Read => self.read(object, word),
            Verb::Break => self.smash(object),
            Verb::Nothing => self.reply(Message::Ok),
            Verb::Resume => self.nothing_to_resume(),
            Verb::Rub if object != Object::LAMP => self.reply(Message::RubbingDoesNothing),
            Verb::Wake if object == Object::DWARF && self.is_closed() => {
                self.say(Message::DwarfProdded);
                self.wake_dwarves()
            }
            Verb::Say | Verb::Rub | Verb::Wake | Verb::Calm | Verb::Walk | Verb::Chant => self.default_reply(),
            Verb::Quit | Verb::Score | Verb::Brief | Verb::Suspend | Verb::Hours => self.default_reply(),
        }
    }

    fn default_reply(&mut self) -> Step {
        self.reply(self.game.sentence.default_reply)
    }

    pub(super) fn put_down_if_held(&mut self, object: Object) {
        if self.held(object) {
            self.put_here(object);
        }
    }

    pub(super) fn set_loose(&mut self, object: Object) {
        self.set_state(object, State::INITIAL);
        self.game.things.set_fixing(object, Fixing::Movable);
    }

    /// Leaves an object in this room for good, or until something sets it loose.
    fn strand(&mut self, object: Object, state: State) {
        self.put_down_if_held(object);
        self.set_state(object, state);
        self.game.things.set_fixing(object, Fixing::Immovable);
    }

    fn light_lamp(&mut self) -> Step {
        if !self.here(Object::LAMP) {
            return self.default_reply();
        }
        if self.game.lamp.is_dead() {
            return self.reply(Message::LampDead);
        }
        self.set_state(Object::LAMP, State::LAMP_ON);
        self.say(Message::LampOn);
        if self.game.was_dark { Step::Describe } else { Step::Done }
    }

    fn extinguish_lamp(&mut self) -> Step {
        if !self.here(Object::LAMP) {
            return self.default_reply();
        }
        self.set_state(Object::LAMP, State::LAMP_OFF);
        self.say(Message::LampOff);
        if self.is_dark() {
            self.warn(Message::PitchDark);
        }
        Step::Done
    }

    fn find(&mut self, object: Object, word: &Word) -> Step {
        let named_last = matches!(self.cave.meanings(&word.key).next(), Some(Meaning::Object(_)));
        let in_plain_sight = self.lying(object)
            || self.bottled_here() == Some(object)
            || (object == Object::DWARF && self.dwarf_here())
            || (named_last && self.cave.liquid_in(self.game.room) == Some(object));
        if self.held(object) {
            self.reply(Message::AlreadyCarrying)
        } else if self.is_closed() {
            self.reply(Message::AroundSomewhere)
        } else if in_plain_sight {
            self.reply(Message::RightHere)
        } else {
            self.default_reply()
        }
    }

    fn hours(&mut self) -> Step {
        self.speak(Voice::Wizard, self.cave.wizard_message(WizardMessage::HoursHeading));
        self.passages.extend(self.settings.hours.notice(self.today).into_iter().map(Passage::from));
        Step::Done
    }

    fn nothing_to_resume(&mut self) -> Step {
        self.remark(Remark::NothingToResume);
        Step::Done
    }
}
