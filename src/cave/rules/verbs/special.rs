//! The verbs that each have one or two special uses: wave, the giant's chant, read, break and blast.

use crate::cave::data::Meaning;
use crate::cave::names::{Hint, Message, Object, Room, State};
use crate::cave::rules::words::Word;
use crate::cave::rules::{Ending, Question, Step, Turn};

const WORDS_IN_CHANT: u16 = 4;

impl Turn<'_> {
    pub(super) fn wave(&mut self, object: Object) -> Step {
        if self.in_hand(object).is_none() {
            return self.reply(Message::NotCarrying);
        }
        if object != Object::ROD || !self.lying(Object::FISSURE) || self.game.phase.is_closing() {
            return self.default_reply();
        }
        let (state, sight) = match self.state(Object::FISSURE) {
            State::FISSURE_OPEN => (State::FISSURE_BRIDGED, State::FISSURE_BRIDGED),
            _ => (State::FISSURE_OPEN, State::FISSURE_BRIDGE_VANISHING),
        };
        self.set_state(Object::FISSURE, state);
        self.show(Object::FISSURE, sight);
        Step::Done
    }

    /// The vocabulary lists each word of the chant a second time, as a reply whose number is its place.
    pub(super) fn chant(&mut self, word: &Word) -> Step {
        let place = self.cave.meanings(&word.key).find_map(|meaning| match meaning {
            Meaning::Reply(place) => Some(place.0),
            _ => None,
        });
        let turn = self.game.turns;
        let so_far = self.game.chant.take().filter(|&(_, when)| when == turn - 1).map_or(0, |(place, _)| place);
        match place.filter(|&place| place == so_far + 1) {
            None if so_far > 0 => self.reply(Message::ChantSpoiled),
            None => self.reply(Message::NothingHappens),
            Some(WORDS_IN_CHANT) => self.summon_eggs_home(),
            Some(place) => {
                self.game.chant = Some((place, turn));
                self.reply(Message::Ok)
            }
        }
    }

    fn summon_eggs_home(&mut self) -> Step {
        let things = &self.game.things;
        let at_nest = self.game.room == Room::GIANT_ROOM;
        if things.is_in(Object::EGGS, Room::GIANT_ROOM) || (at_nest && self.held(Object::EGGS)) {
            return self.reply(Message::NothingHappens);
        }
        let were_the_toll = things.is_nowhere(Object::EGGS) && things.is_nowhere(Object::TROLL);
        if were_the_toll && self.state(Object::TROLL) == State::TROLL_UNPAID {
            self.set_state(Object::TROLL, State::TROLL_OWED_AGAIN);
        }
        let sight = match (at_nest, self.here(Object::EGGS)) {
            (true, _) => State::EGGS_IN_NEST,
            (false, true) => State::EGGS_VANISHING,
            (false, false) => State::EGGS_MOVED_UNSEEN,
        };
        self.game.things.put(Object::EGGS, Room::GIANT_ROOM);
        self.show(Object::EGGS, sight);
        Step::Done
    }

    fn holding_clue(&self) -> bool {
        self.is_closed() && self.held(Object::OYSTER)
    }

    pub(super) fn only_thing_to_read(&self) -> Option<Object> {
        let mut writings =
            [Object::MAGAZINE, Object::TABLET, Object::PIRATES_NOTE].into_iter().filter(|&it| self.here(it));
        match (writings.next(), writings.next()) {
            _ if self.is_dark() => None,
            _ if self.holding_clue() => Some(Object::OYSTER),
            (only, None) => only,
            _ => None,
        }
    }

    pub(super) fn read(&mut self, object: Object, word: &Word) -> Step {
        match object {
            _ if self.is_dark() => self.not_here(word),
            Object::MAGAZINE => self.reply(Message::MagazineText),
            Object::TABLET => self.reply(Message::TabletText),
            Object::PIRATES_NOTE => self.reply(Message::PiratesNoteText),
            Object::OYSTER if self.holding_clue() && self.game.hints_taken.contains(&Hint::OysterClue) => {
                self.reply(Message::SameClueAsBefore)
            }
            Object::OYSTER if self.holding_clue() => Step::Ask(Question::ReadClue),
            _ => self.default_reply(),
        }
    }

    pub(super) fn smash(&mut self, object: Object) -> Step {
        match object {
            Object::MIRROR if self.is_closed() => {
                self.say(Message::MirrorShatters);
                self.wake_dwarves()
            }
            Object::MIRROR => self.reply(Message::OutOfReach),
            Object::VASE if self.state(object) == State::VASE_WHOLE => {
                self.strand(object, State::VASE_IN_SHARDS);
                self.reply(Message::VaseHurled)
            }
            _ => self.default_reply(),
        }
    }

    pub(super) fn blast(&mut self) -> Step {
        if !self.is_closed() || self.state(Object::DYNAMITE).is_hidden() {
            return self.default_reply();
        }
        let (message, ending) = match self.game.room {
            _ if self.here(Object::DYNAMITE) => (Message::BlastSelf, Ending::BlownUp),
            Room::REPOSITORY_NORTHEAST => (Message::BlastLava, Ending::Lava),
            _ => (Message::BlastVictory, Ending::Victory),
        };
        self.say(message);
        Step::End(ending)
    }
}
