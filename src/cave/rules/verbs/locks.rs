//! Opening and closing: the grate, the chain, the door and the shells.

use crate::cave::data::Fixing;
use crate::cave::names::{Message, Object, Room, State, Verb};
use crate::cave::rules::words::Word;
use crate::cave::rules::{Step, Turn};

impl Turn<'_> {
    pub(super) fn turn_any_lock(&mut self, verb: Verb, word: &Word) -> Step {
        let candidate =
            [Object::GRATE, Object::DOOR, Object::OYSTER, Object::CLAM].into_iter().find(|&it| self.here(it));
        match (candidate, self.here(Object::CHAIN)) {
            (Some(_), true) => self.ask_for_object(word),
            (Some(object), false) => self.turn_lock(verb, object),
            (None, true) => self.turn_lock(verb, Object::CHAIN),
            (None, false) => self.reply(Message::NoLockHere),
        }
    }

    pub(super) fn turn_lock(&mut self, verb: Verb, object: Object) -> Step {
        let locking = verb == Verb::Lock;
        let message = match object {
            Object::CLAM | Object::OYSTER if locking => Message::What,
            Object::CLAM => self.open_clam(),
            Object::OYSTER if !self.held(Object::TRIDENT) => Message::OysterTooStrong,
            Object::OYSTER if self.held(object) => Message::PutDownOyster,
            Object::OYSTER => Message::OysterEmpty,
            Object::DOOR if self.state(object) == State::DOOR_OILED => Message::Ok,
            Object::DOOR => Message::DoorRustedShut,
            Object::CAGE => Message::HasNoLock,
            Object::KEYS => Message::CannotUnlockKeys,
            Object::GRATE | Object::CHAIN if !self.here(Object::KEYS) => Message::NoKeys,
            Object::GRATE if self.game.phase.is_closing() => {
                self.find_exit_closed();
                return Step::Done;
            }
            Object::GRATE => self.turn_grate_lock(locking),
            Object::CHAIN if locking => self.lock_chain(),
            Object::CHAIN => self.unlock_chain(),
            _ => return self.default_reply(),
        };
        self.reply(message)
    }

    fn open_clam(&mut self) -> Message {
        if !self.held(Object::TRIDENT) {
            return Message::ClamTooStrong;
        }
        if self.held(Object::CLAM) {
            return Message::PutDownClam;
        }
        self.game.things.remove(Object::CLAM);
        self.put_here(Object::OYSTER);
        self.game.things.put(Object::PEARL, Room::CUL_DE_SAC);
        Message::PearlRollsAway
    }

    fn turn_grate_lock(&mut self, locking: bool) -> Message {
        let was_locked = self.state(Object::GRATE) == State::GRATE_LOCKED;
        self.set_state(Object::GRATE, if locking { State::GRATE_LOCKED } else { State::GRATE_OPEN });
        match (was_locked, locking) {
            (true, true) => Message::AlreadyLocked,
            (false, true) => Message::GrateLocked,
            (true, false) => Message::GrateUnlocked,
            (false, false) => Message::AlreadyUnlocked,
        }
    }

    fn lock_chain(&mut self) -> Message {
        if self.game.room != Room::BARREN_ROOM {
            return Message::NothingToChainTo;
        }
        if self.state(Object::CHAIN) != State::CHAIN_LOOSE {
            return Message::AlreadyLocked;
        }
        self.strand(Object::CHAIN, State::CHAIN_ON_WALL);
        Message::ChainLocked
    }

    fn unlock_chain(&mut self) -> Message {
        if self.state(Object::CHAIN) == State::CHAIN_LOOSE {
            return Message::AlreadyUnlocked;
        }
        match self.state(Object::BEAR) {
            State::BEAR_FIERCE => return Message::BearGuardsChain,
            State::BEAR_DEAD => {}
            _ => {
                self.set_state(Object::BEAR, State::BEAR_FREED);
                self.game.things.set_fixing(Object::BEAR, Fixing::Movable);
            }
        }
        self.set_loose(Object::CHAIN);
        Message::ChainUnlocked
    }
}
