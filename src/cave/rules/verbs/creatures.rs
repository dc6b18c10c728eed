//! Attacking, feeding and eating.

use crate::cave::names::{Message, Motion, Object, Room, State, Verb};
use crate::cave::rules::words::Word;
use crate::cave::rules::{Awaiting, Ending, Sentence, Step, Turn};

const CREATURES: [Object; 8] = [
    Object::BIRD,
    Object::SNAKE,
    Object::CLAM,
    Object::OYSTER,
    Object::DWARF,
    Object::DRAGON,
    Object::TROLL,
    Object::BEAR,
];

impl Turn<'_> {
    pub(super) fn attack_anything(&mut self, word: &Word) -> Step {
        let foes = [
            (Object::DWARF, self.dwarf_here()),
            (Object::SNAKE, self.here(Object::SNAKE)),
            (Object::DRAGON, self.here_in_state(Object::DRAGON, State::DRAGON_ALIVE)),
            (Object::TROLL, self.here(Object::TROLL)),
            (Object::BEAR, self.here_in_state(Object::BEAR, State::BEAR_FIERCE)),
        ];
        let bystanders = [
            (Object::BIRD, self.here(Object::BIRD) && self.game.sentence.verb != Some(Verb::Throw)),
            (Object::CLAM, self.here(Object::CLAM) || self.here(Object::OYSTER)),
        ];
        let candidates = if foes.iter().any(|&(_, here)| here) { &foes[..] } else { &bystanders[..] };
        let mut targets = candidates.iter().filter(|(_, here)| *here).map(|&(object, _)| object);
        match (targets.next(), targets.next()) {
            (None, _) => self.reply(Message::NothingToAttack),
            (Some(target), None) => self.attack(target),
            (Some(_), Some(_)) => self.ask_for_object(word),
        }
    }

    pub(super) fn attack(&mut self, target: Object) -> Step {
        let message = match (target, self.state(target)) {
            (Object::BIRD, _) if self.is_closed() => Message::LeaveBirdAlone,
            (Object::BIRD, _) => return self.lose_bird(Message::BirdKilled),
            (Object::CLAM | Object::OYSTER, _) => Message::ShellImpervious,
            (Object::SNAKE, _) => Message::SnakeTooDangerous,
            (Object::DWARF, _) if self.is_closed() => return self.wake_dwarves(),
            (Object::DWARF, _) => Message::BareHands,
            (Object::TROLL, _) => Message::TrollFendsOff,
            (Object::DRAGON, State::DRAGON_ALIVE) => return self.dare_bare_hands(),
            (Object::DRAGON, _) | (Object::BEAR, State::BEAR_DEAD) => Message::AlreadyDead,
            (Object::BEAR, State::BEAR_FIERCE) => Message::BearHands,
            (Object::BEAR, _) => Message::BearConfused,
            _ => return self.default_reply(),
        };
        self.reply(message)
    }

    pub(in crate::cave::rules) fn dare_bare_hands(&mut self) -> Step {
        self.say(Message::BareHands);
        self.game.sentence = Sentence::default();
        Step::Await(Awaiting::BareHands)
    }

    /// The canyon's two halves become one room.
    pub(in crate::cave::rules) fn slay_dragon(&mut self) -> Step {
        self.show(Object::DRAGON, State::DRAGON_DYING);
        self.game.room = Room::DRAGONS_CANYON;
        self.put_here(Object::DRAGON);
        self.strand(Object::DRAGON, State::DRAGON_DEAD);
        self.put_here(Object::RUG);
        self.set_loose(Object::RUG);
        let mut strewn =
            [Room::NORTH_OF_DRAGON, Room::EAST_OF_DRAGON].map(|room| self.game.things.in_room(room)).concat();
        strewn.sort();
        strewn.into_iter().for_each(|object| self.put_here(object));
        Step::Travel(Motion::STAY)
    }

    pub(super) fn throw_axe(&mut self, word: &Word) -> Step {
        let message = if self.dwarf_here() {
            if self.dice.roll(3) == 0 {
                Message::DwarfDodges
            } else if self.game.dwarves.kill_one_in(self.game.room) {
                Message::FirstDwarfKilled
            } else {
                Message::DwarfKilled
            }
        } else if self.here_in_state(Object::DRAGON, State::DRAGON_ALIVE) {
            Message::AxeBouncesOffDragon
        } else if self.here(Object::TROLL) {
            Message::TrollReturnsAxe
        } else if self.here_in_state(Object::BEAR, State::BEAR_FIERCE) {
            self.strand(Object::AXE, State::AXE_BESIDE_BEAR);
            self.game.things.list_first(Object::BEAR);
            return self.reply(Message::AxeLandsByBear);
        } else {
            return self.attack_anything(word);
        };
        self.say(message);
        self.put_here(Object::AXE);
        Step::Travel(Motion::STAY)
    }

    /// Without the bird, the treasure behind the snake is out of reach.
    pub(super) fn lose_bird(&mut self, how: Message) -> Step {
        self.game.things.remove(Object::BIRD);
        self.set_state(Object::BIRD, State::BIRD_FREE);
        if self.game.things.is_in(Object::SNAKE, Room::HALL_OF_MOUNTAIN_KING) {
            self.game.written_off += 1;
        }
        self.reply(how)
    }

    pub(super) fn wake_dwarves(&mut self) -> Step {
        self.warn(Message::DwarvesWake);
        Step::End(Ending::Overtaken)
    }

    pub(super) fn feed(&mut self, creature: Object) -> Step {
        let food_here = self.here(Object::FOOD);
        let message = match (creature, self.state(creature)) {
            (Object::BIRD, _) => Message::BirdNotHungry,
            (Object::TROLL, _) => Message::TrollNotHungry,
            (Object::SNAKE, _) if self.here(Object::BIRD) && !self.is_closed() => {
                return self.lose_bird(Message::SnakeEatsBird);
            }
            (Object::DWARF, _) if food_here => {
                self.game.dwarves.enrage();
                Message::DwarvesEatCoal
            }
            (Object::BEAR, _) if food_here => {
                self.game.things.remove(Object::FOOD);
                self.set_state(Object::BEAR, State::BEAR_FED);
                self.set_loose(Object::AXE);
                Message::BearTamed
            }
            (Object::SNAKE, _) | (Object::DRAGON, State::DRAGON_ALIVE) | (Object::BEAR, State::BEAR_FIERCE) => {
                Message::WouldRatherEatYou
            }
            (Object::DRAGON, _) | (Object::BEAR, State::BEAR_DEAD) => Message::Ridiculous,
            (Object::DWARF | Object::BEAR, _) => return self.default_reply(),
            _ => Message::ExplainHow,
        };
        self.reply(message)
    }

    pub(super) fn eat(&mut self, object: Object) -> Step {
        if object == Object::FOOD {
            self.game.things.remove(object);
            self.reply(Message::Delicious)
        } else if CREATURES.contains(&object) {
            self.reply(Message::LostAppetite)
        } else {
            self.default_reply()
        }
    }
}
