//! Taking, dropping and throwing.

use crate::cave::data::Fixing;
use crate::cave::names::{Message, Object, Room, State};
use crate::cave::rules::words::Word;
use crate::cave::rules::{Step, Turn};
use crate::cave::speech::Voice;

const MOST_HELD: usize = 7;

impl Turn<'_> {
    pub(super) fn only_thing_to_take(&self) -> Option<Object> {
        match self.game.things.in_room(self.game.room)[..] {
            [object] if !self.dwarf_here() => Some(object),
            _ => None,
        }
    }

    pub(super) fn take(&mut self, object: Object) -> Step {
        if self.held(object) {
            return self.default_reply();
        }
        if !self.game.things.is_movable(object) {
            return self.reply(self.why_immovable(object));
        }
        if object.is_liquid() {
            return self.take_liquid(object);
        }
        if self.game.things.load().len() >= MOST_HELD {
            return self.reply(Message::HandsFull);
        }
        if object == Object::BIRD && self.state(object) == State::BIRD_FREE {
            if self.held(Object::ROD) {
                return self.reply(Message::BirdFrightened);
            }
            if !self.held(Object::CAGE) {
                return self.reply(Message::BirdNeedsCage);
            }
            self.set_state(object, State::BIRD_CAGED);
        }
        if matches!(object, Object::BIRD | Object::CAGE) && self.state(Object::BIRD) != State::BIRD_FREE {
            self.game.things.hold(Object::BIRD);
            self.game.things.hold(Object::CAGE);
        }
        self.game.things.hold(object);
        self.reply(Message::Ok)
    }

    fn why_immovable(&self, object: Object) -> Message {
        match object {
            Object::PLANT if self.state(object) <= State::PLANT_TINY => Message::PlantDeeplyRooted,
            Object::BEAR if self.state(object) == State::BEAR_FED => Message::BearStillChained,
            Object::CHAIN if self.state(Object::BEAR) != State::BEAR_FIERCE => Message::ChainStillLocked,
            _ => Message::CannotBeSerious,
        }
    }

    /// What letting go of an object would part with, if anything. Both rods answer to one word.
    pub(super) fn in_hand(&self, named: Object) -> Option<Object> {
        let other_rod = named == Object::ROD && !self.held(named);
        Some(if other_rod { Object::DYNAMITE } else { named }).filter(|&object| self.held(object))
    }

    pub(super) fn drop(&mut self, named: Object) -> Step {
        let Some(object) = self.in_hand(named) else { return self.default_reply() };
        match object {
            Object::BIRD if self.here(Object::SNAKE) => {
                self.say(Message::BirdRoutsSnake);
                if self.is_closed() {
                    return self.wake_dwarves();
                }
                self.game.things.remove(Object::SNAKE);
                self.set_state(Object::SNAKE, State::SNAKE_CHASED_AWAY);
            }
            Object::BIRD if self.here_in_state(Object::DRAGON, State::DRAGON_ALIVE) => {
                return self.lose_bird(Message::DragonBurnsBird);
            }
            Object::COINS if self.here(Object::VENDING_MACHINE) => {
                self.game.things.remove(object);
                self.put_here(Object::BATTERIES);
                self.show(Object::BATTERIES, State::BATTERIES_FRESH);
                return Step::Done;
            }
            Object::BEAR if self.lying(Object::TROLL) => {
                self.say(Message::BearRoutsTroll);
                self.game.things.troll_leaves();
                self.set_state(Object::TROLL, State::TROLL_GONE_FOR_GOOD);
            }
            Object::VASE if self.game.room != Room::SOFT_ROOM => self.let_vase_fall(),
            _ => self.say(Message::Ok),
        }
        match object {
            Object::CAGE if self.state(Object::BIRD) != State::BIRD_FREE => self.put_here(Object::BIRD),
            Object::BIRD => self.set_state(object, State::BIRD_FREE),
            _ => {}
        }
        self.put_here(if object.is_liquid() { Object::BOTTLE } else { object });
        Step::Done
    }

    fn let_vase_fall(&mut self) {
        if self.lying(Object::PILLOW) {
            self.set_state(Object::VASE, State::VASE_WHOLE);
            self.show(Object::VASE, State::VASE_LANDING_SOFTLY);
        } else {
            self.set_state(Object::VASE, State::VASE_IN_SHARDS);
            self.game.things.set_fixing(Object::VASE, Fixing::Immovable);
            self.show(Object::VASE, State::VASE_CRASHING);
        }
    }

    pub(super) fn throw(&mut self, named: Object, word: &Word) -> Step {
        match self.in_hand(named) {
            None => self.default_reply(),
            Some(toll) if toll.is_treasure() && self.lying(Object::TROLL) => {
                self.game.things.remove(toll);
                self.game.things.troll_leaves();
                self.reply(Message::TrollTakesToll)
            }
            Some(Object::FOOD) if self.here(Object::BEAR) => self.feed(Object::BEAR),
            Some(Object::AXE) => self.throw_axe(word),
            Some(object) => self.drop(object),
        }
    }

    pub(super) fn inventory(&mut self) -> Step {
        let things = &self.game.things;
        let mut listed = things.load();
        if listed.is_empty() {
            return self.reply(Message::CarryingNothing);
        }
        listed.extend(things.bottled().filter(|&liquid| things.is_held(liquid)));
        listed.retain(|&object| object != Object::BEAR);
        listed.sort();
        if !listed.is_empty() {
            self.say(Message::Holding);
        }
        for object in listed {
            self.speak(Voice::Belonging, self.cave.object_name(object));
        }
        if self.held(Object::BEAR) {
            self.say(Message::BearFollows);
        }
        Step::Done
    }
}
