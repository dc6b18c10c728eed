//! Entering a room, seeing what is in it, and dying there.

use super::{Ending, Question, Step, Turn};
use crate::cave::names::{Message, Motion, Object, Room, State};
use crate::cave::speech::Voice;

const PIT_CHANCE: u32 = 35;
const HOLLOW_VOICE_CHANCE: u32 = 25;
pub const LIVES: u8 = 3;

impl Turn<'_> {
    pub(super) fn arrive(&mut self, destination: Room) -> Step {
        if destination.is_above_ground() && self.game.phase.is_closing() {
            self.find_exit_closed();
        } else if self.dwarf_blocks(destination) {
            self.warn(Message::DwarfBlocksWay);
        } else {
            self.game.room = destination;
        }
        self.dwarves_act()
    }

    pub(super) fn describe(&mut self) -> Step {
        let room = self.game.room;
        if room == Room::NOWHERE {
            return Step::Die;
        }
        let dark = self.is_dark();
        if dark && self.game.was_dark && self.chance(PIT_CHANCE) {
            self.warn(Message::FellIntoPit);
            return self.die_in(room);
        }
        let visits = self.game.visits.get(&room).copied().unwrap_or(0);
        self.show_room(visits.is_multiple_of(if self.game.brief { 10_000 } else { 5 }));
        if self.cave.is_forced(room) {
            return Step::Travel(Motion::ANY);
        }
        if room == Room::Y2 && !self.game.phase.is_closing() && self.chance(HOLLOW_VOICE_CHANCE) {
            self.say(Message::HollowVoice);
        }
        if !dark {
            self.game.visits.insert(room, visits.saturating_add(1));
            self.discover_treasures();
            self.show_objects();
        }
        Step::Done
    }

    pub(super) fn recall_surroundings(&mut self) {
        self.report_dwarves(self.game.dwarves.count_in(self.game.room));
        self.show_room(true);
        if !self.is_dark() {
            self.show_objects();
        }
    }

    fn show_room(&mut self, in_full: bool) {
        if self.held(Object::BEAR) {
            self.say(Message::BearFollows);
        }
        if self.is_dark() {
            self.warn(Message::PitchDark);
        } else if in_full {
            self.speak(Voice::Room, self.cave.long_description(self.game.room));
        } else {
            self.speak(Voice::Room, self.cave.short_description(self.game.room));
        }
    }

    fn discover_treasures(&mut self) {
        for object in self.game.things.in_room(self.game.room) {
            if !object.is_treasure() || self.state(object) != State::UNSEEN {
                continue;
            }
            let state = match object {
                Object::RUG => State::RUG_UNDER_DRAGON,
                Object::CHAIN => State::CHAIN_ON_BEAR,
                _ => State::INITIAL,
            };
            self.set_state(object, state);
            if self.game.written_off > 0 && self.game.things.unseen_treasures() == self.game.written_off {
                self.game.lamp.cut_short();
            }
        }
    }

    fn show_objects(&mut self) {
        for object in self.game.things.in_room(self.game.room) {
            match object {
                // The gold is too heavy to carry up them.
                Object::STEPS if self.held(Object::GOLD) => {}
                Object::STEPS if self.game.room == Room::HALL_OF_MISTS => self.show(object, State::STEPS_FROM_BELOW),
                _ if self.state(object).is_hidden() => {}
                _ => self.show(object, self.state(object)),
            }
        }
    }

    pub(super) fn die_in(&mut self, room: Room) -> Step {
        self.game.earlier_room = room;
        Step::Die
    }

    pub(super) fn die(&mut self) -> Step {
        self.game.deaths = self.game.deaths.saturating_add(1);
        if self.game.phase.is_closing() {
            self.say(Message::DeadAtClosingTime);
            return Step::End(Ending::Overtaken);
        }
        Step::Ask(Question::Revive)
    }

    /// The offer of another life, and what is said if it is accepted.
    pub(super) fn obituary(&self) -> (Message, Message) {
        match self.game.deaths {
            0 | 1 => (Message::FirstDeath, Message::FirstRevival),
            2 => (Message::SecondDeath, Message::SecondRevival),
            _ => (Message::ThirdDeath, Message::NoThirdRevival),
        }
    }

    pub(super) fn revive(&mut self) -> Step {
        self.say(self.obituary().1);
        if self.game.deaths >= LIVES {
            return Step::End(Ending::Overtaken);
        }
        for object in self.game.things.load().into_iter().rev() {
            if object == Object::LAMP {
                self.set_state(object, State::LAMP_OFF);
                self.game.things.put(object, Room::END_OF_ROAD);
            } else {
                self.game.things.put(object, self.game.earlier_room);
            }
        }
        (self.game.room, self.game.previous_room) = (Room::BUILDING, Room::BUILDING);
        Step::Describe
    }
}
