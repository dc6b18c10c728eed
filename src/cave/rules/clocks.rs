//! What runs down as commands are given: a demo's turns, the lamp, and the time until the cave closes.

use serde::{Deserialize, Serialize};

use super::{Ending, Step, Turn};
use crate::cave::data::Fixing;
use crate::cave::names::{Message, Object, Room, State, WizardMessage};
use crate::cave::speech::Voice;

const COMMANDS_UNTIL_CLOSING: u32 = 30;
const COMMANDS_UNTIL_CLOSED: u32 = 50;
const COMMANDS_AFTER_PANIC: u32 = 15;

/// What the repository holds at each end, in the state that it takes when picked up.
const NORTHEAST_STOCK: [(Object, State); 7] = [
    (Object::BOTTLE, State::BOTTLE_EMPTY),
    (Object::PLANT, State::PLANT_TINY),
    (Object::OYSTER, State::INITIAL),
    (Object::LAMP, State::LAMP_OFF),
    (Object::ROD, State::INITIAL),
    (Object::DWARF, State::INITIAL),
    (Object::MIRROR, State::INITIAL),
];
const SOUTHWEST_STOCK: [(Object, State); 5] = [
    (Object::SNAKE, State::SNAKE_CHASED_AWAY),
    (Object::BIRD, State::BIRD_CAGED),
    (Object::CAGE, State::INITIAL),
    (Object::DYNAMITE, State::INITIAL),
    (Object::PILLOW, State::INITIAL),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// Counts down only once every treasure has been seen.
    Open {
        commands_left: u32,
    },
    Closing {
        commands_left: u32,
        panicked: bool,
    },
    Closed,
}

impl Default for Phase {
    fn default() -> Self {
        Self::Open { commands_left: COMMANDS_UNTIL_CLOSING }
    }
}

impl Phase {
    /// Stays true after the cave has closed.
    pub fn is_closing(self) -> bool {
        !matches!(self, Self::Open { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lamp {
    /// Commands of light left; negative once it has gone out.
    life: i32,
    warned: bool,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { life: 330, warned: false }
    }
}

impl Lamp {
    pub const FOR_BEGINNERS: Self = Self { life: 1000, warned: false };
    const DIM: i32 = 30;
    const FRESH_BATTERIES: i32 = 2500;

    pub fn is_dead(self) -> bool {
        self.life < 0
    }

    /// Hurries a game in which nothing is left to find.
    pub fn cut_short(&mut self) {
        self.life = self.life.min(35);
    }

    /// Makes up for the light spent while stuck.
    pub fn credit_hint(&mut self, cost: i32) {
        if self.life > Self::DIM {
            self.life = self.life.saturating_add(30 * cost);
        }
    }
}

impl Turn<'_> {
    pub(super) fn is_closed(&self) -> bool {
        self.game.phase == Phase::Closed
    }

    pub(super) fn end_overlong_demo(&mut self) -> Option<Step> {
        (self.game.demo && self.game.turns >= self.settings.demo_turns).then(|| {
            self.speak(Voice::Wizard, self.cave.wizard_message(WizardMessage::DemoOver));
            Step::End(Ending::Overtaken)
        })
    }

    /// Returns a step if something happens in place of the command.
    pub(super) fn pass_time(&mut self) -> Option<Step> {
        let room = self.game.room;
        let counting = self.game.things.unseen_treasures() == 0 && room.is_deep() && room != Room::Y2;
        match &mut self.game.phase {
            Phase::Open { commands_left: ..=1 } if counting => {
                self.start_closing();
                return None;
            }
            Phase::Open { commands_left } if counting => *commands_left -= 1,
            Phase::Closing { commands_left: ..=1, .. } => return Some(self.close_cave()),
            Phase::Closing { commands_left, .. } => *commands_left -= 1,
            Phase::Open { .. } | Phase::Closed => {}
        }
        self.burn_lamp()
    }

    fn burn_lamp(&mut self) -> Option<Step> {
        if self.state(Object::LAMP) == State::LAMP_ON {
            self.game.lamp.life -= 1;
        }
        let Lamp { life, warned } = self.game.lamp;
        let dim_here = life <= Lamp::DIM && self.here(Object::LAMP);
        if dim_here && self.here_in_state(Object::BATTERIES, State::BATTERIES_FRESH) {
            self.say(Message::BatteriesReplaced);
            self.set_state(Object::BATTERIES, State::BATTERIES_SPENT);
            self.put_down_if_held(Object::BATTERIES);
            self.game.lamp = Lamp { life: life + Lamp::FRESH_BATTERIES, warned: false };
        } else if life == 0 {
            self.game.lamp.life = -1;
            self.set_state(Object::LAMP, State::LAMP_OFF);
            if dim_here {
                self.warn(Message::LampDead);
            }
        } else if life < 0 && self.game.room.is_above_ground() {
            self.say(Message::NoLampNoPoint);
            return Some(Step::End(Ending::Quit));
        } else if dim_here && !warned {
            let warning = match self.state(Object::BATTERIES) {
                State::BATTERIES_SPENT => Message::LampDimNoSpares,
                _ if self.game.things.is_nowhere(Object::BATTERIES) => Message::LampDimBuyBatteries,
                _ => Message::LampDimFetchBatteries,
            };
            self.warn(warning);
            self.game.lamp.warned = true;
            self.game.sentence.default_reply = warning.into();
        }
        None
    }

    fn start_closing(&mut self) {
        self.game.phase = Phase::Closing { commands_left: COMMANDS_UNTIL_CLOSED, panicked: false };
        self.game.dwarves.leave_for_good();
        let things = &mut self.game.things;
        things.set_state(Object::GRATE, State::GRATE_LOCKED);
        things.set_state(Object::FISSURE, State::FISSURE_OPEN);
        things.troll_leaves();
        if things.state(Object::BEAR) != State::BEAR_DEAD {
            things.remove(Object::BEAR);
        }
        self.set_loose(Object::CHAIN);
        self.set_loose(Object::AXE);
        self.warn(Message::ClosingSoon);
    }

    pub(super) fn find_exit_closed(&mut self) {
        self.warn(Message::ExitClosed);
        if let Phase::Closing { panicked: false, .. } = self.game.phase {
            self.game.phase = Phase::Closing { commands_left: COMMANDS_AFTER_PANIC, panicked: true };
        }
    }

    fn close_cave(&mut self) -> Step {
        let (northeast, southwest) = (Room::REPOSITORY_NORTHEAST, Room::REPOSITORY_SOUTHWEST);
        let things = &mut self.game.things;
        things.load().into_iter().for_each(|object| things.remove(object));
        things.put(Object::GRATE, southwest);
        for (room, stock) in [(northeast, &NORTHEAST_STOCK[..]), (southwest, &SOUTHWEST_STOCK[..])] {
            for &(object, state) in stock {
                things.put(object, room);
                things.set_state(object, state.toggle_stowed());
            }
        }
        things.set_fixing(Object::MIRROR, Fixing::AlsoIn(southwest));
        self.game.phase = Phase::Closed;
        (self.game.room, self.game.previous_room) = (northeast, northeast);
        self.warn(Message::CaveClosed);
        Step::Arrive(northeast)
    }

    pub(super) fn unstow_held_objects(&mut self) {
        if !self.is_closed() {
            return;
        }
        for object in self.game.things.load() {
            if self.state(object).is_hidden() {
                if object == Object::OYSTER {
                    self.show(object, State::OYSTER_TURNED_OVER);
                }
                self.set_state(object, self.state(object).toggle_stowed());
            }
        }
    }
}
