//! Motion words, and the travel table that decides where they lead.

use super::{Step, Turn};
use crate::cave::data::{Condition, Exit, Fixing, Target};
use crate::cave::names::{Message, Motion, Object, Room, State, Verb};

const APOLOGIES_FOR_LOOK: u32 = 3;

impl Turn<'_> {
    pub(super) fn travel(&mut self, motion: Motion) -> Step {
        let room = self.game.room;
        match motion {
            Motion::STAY => Step::Arrive(room),
            Motion::LOOK => self.look(),
            Motion::BACK => self.go_back(),
            Motion::CAVE if room < Room::OUTSIDE_GRATE => self.stay(Message::FollowTheStream),
            Motion::CAVE => self.stay(Message::NeedMoreDetail),
            _ => {
                self.note_departure();
                self.take_exit(motion)
            }
        }
    }

    fn stay(&mut self, why: Message) -> Step {
        self.say(why);
        Step::Arrive(self.game.room)
    }

    fn note_departure(&mut self) {
        (self.game.earlier_room, self.game.previous_room) = (self.game.previous_room, self.game.room);
    }

    fn look(&mut self) -> Step {
        if !self.game.brief && self.game.looks < APOLOGIES_FOR_LOOK {
            self.game.looks += 1;
            self.say(Message::NoMoreDetail);
        }
        self.game.was_dark = false;
        self.game.visits.remove(&self.game.room);
        Step::Arrive(self.game.room)
    }

    fn go_back(&mut self) -> Step {
        let cave = self.cave;
        let goal =
            if cave.is_forced(self.game.previous_room) { self.game.earlier_room } else { self.game.previous_room };
        self.note_departure();
        if goal == self.game.room {
            return self.stay(Message::ForgotTheWay);
        }
        let leads_there = |exit: &Exit| goal != Room::NOWHERE && exit.target == Target::Room(goal);
        let leads_on =
            |exit: &Exit| matches!(exit.target, Target::Room(via) if cave.forced_exit(via).is_some_and(leads_there));
        let exits = cave.exits(self.game.room);
        let way = exits.iter().find(|exit| leads_there(exit)).or_else(|| exits.iter().rfind(|exit| leads_on(exit)));
        match way.and_then(|exit| exit.motions.first()) {
            Some(&motion) => self.take_exit(motion),
            None => self.stay(Message::NoWayBack),
        }
    }

    /// Tries the first row that lists the motion, then each later row with another outcome.
    fn take_exit(&mut self, motion: Motion) -> Step {
        let unrelated = |exit: &&Exit| !exit.motions.iter().any(|&listed| listed == motion || listed == Motion::ANY);
        let mut failed = None;
        for exit in self.cave.exits(self.game.room).iter().skip_while(unrelated) {
            let outcome = Some((exit.condition, exit.target));
            if std::mem::replace(&mut failed, outcome) == outcome || !self.meets(exit.condition) {
                continue;
            }
            match exit.target {
                Target::Room(room) => return Step::Arrive(room),
                Target::TightTunnel => return self.squeeze_through_tunnel(),
                Target::TrollBridge => return self.cross_troll_bridge(),
                Target::DropEmerald => self.put_here(Object::EMERALD),
                Target::Refusal(message) => {
                    self.say(message);
                    return Step::Arrive(self.game.room);
                }
            }
        }
        self.stay(self.why_not(motion))
    }

    fn meets(&mut self, condition: Condition) -> bool {
        match condition {
            Condition::Always | Condition::ClosedToDwarves => true,
            Condition::Chance(percent) => self.chance(percent),
            Condition::Holding(object) => self.held(object),
            Condition::Beside(object) => self.here(object),
            Condition::NotInState(object, state) => self.state(object) != state,
        }
    }

    fn why_not(&self, motion: Motion) -> Message {
        match motion {
            Motion::CRAWL => Message::WhichWay,
            Motion::XYZZY | Motion::PLUGH => Message::NothingHappens,
            _ if matches!(self.game.sentence.verb, Some(Verb::Find | Verb::Inventory)) => Message::CannotLocate,
            Motion::IN | Motion::OUT => Message::UnsureOfInAndOut,
            Motion::FORWARD | Motion::LEFT | Motion::RIGHT => Message::UnsureOfFacing,
            Motion::UP | Motion::DOWN => Message::NoWayThere,
            _ if motion.is_compass_point() => Message::NoWayThere,
            _ => Message::WordDoesNotApply,
        }
    }

    fn other_end(&self, one: Room, other: Room) -> Room {
        if self.game.room == one { other } else { one }
    }

    fn squeeze_through_tunnel(&mut self) -> Step {
        match self.game.things.load()[..] {
            [] | [Object::EMERALD] => Step::Arrive(self.other_end(Room::ALCOVE, Room::PLOVER_ROOM)),
            _ => self.stay(Message::TunnelTooTight),
        }
    }

    fn cross_troll_bridge(&mut self) -> Step {
        match self.state(Object::TROLL) {
            State::TROLL_OWED_AGAIN => {
                self.show(Object::TROLL, State::TROLL_OWED_AGAIN);
                self.set_state(Object::TROLL, State::TROLL_UNPAID);
                self.game.things.troll_returns();
                return Step::Arrive(self.game.room);
            }
            State::TROLL_UNPAID => self.set_state(Object::TROLL, State::TROLL_OWED_AGAIN),
            _ => {}
        }
        let across = self.other_end(Room::NEAR_SIDE_OF_CHASM, Room::FAR_SIDE_OF_CHASM);
        if !self.held(Object::BEAR) {
            return Step::Arrive(across);
        }
        self.warn(Message::BridgeCollapses);
        self.set_state(Object::CHASM, State::CHASM_BRIDGE_FALLEN);
        self.set_state(Object::TROLL, State::TROLL_GONE_FOR_GOOD);
        self.set_state(Object::BEAR, State::BEAR_DEAD);
        self.game.things.put(Object::BEAR, across);
        self.game.things.set_fixing(Object::BEAR, Fixing::Immovable);
        if self.state(Object::SPICES) == State::UNSEEN {
            self.game.written_off += 1;
        }
        self.die_in(across)
    }
}
