//! Water, oil and the bottle.

use crate::cave::data::Fixing;
use crate::cave::names::{Message, Motion, Object, State};
use crate::cave::rules::words::Word;
use crate::cave::rules::{Step, Turn};

impl Turn<'_> {
    pub(in crate::cave::rules) fn bottled_here(&self) -> Option<Object> {
        self.game.things.bottled().filter(|_| self.here(Object::BOTTLE))
    }

    pub(super) fn water_here(&self) -> bool {
        [self.bottled_here(), self.cave.liquid_in(self.game.room)].contains(&Some(Object::WATER))
    }

    pub(super) fn take_liquid(&mut self, liquid: Object) -> Step {
        if self.bottled_here() == Some(liquid) {
            self.take(Object::BOTTLE)
        } else if self.held(Object::BOTTLE) {
            self.fill(Object::BOTTLE)
        } else {
            self.reply(Message::NoContainer)
        }
    }

    pub(super) fn fill(&mut self, vessel: Object) -> Step {
        let message = match (vessel, self.cave.liquid_in(self.game.room)) {
            (Object::BOTTLE, _) if self.game.things.bottled().is_some() => Message::BottleAlreadyFull,
            (Object::BOTTLE, None) => Message::NothingToFillBottle,
            (Object::BOTTLE, Some(Object::OIL)) => {
                self.set_state(vessel, State::BOTTLE_OF_OIL);
                Message::FilledWithOil
            }
            (Object::BOTTLE, Some(_)) => {
                self.set_state(vessel, State::BOTTLE_OF_WATER);
                Message::FilledWithWater
            }
            (Object::VASE, None) => Message::NothingToFillVase,
            (Object::VASE, Some(_)) if !self.held(vessel) => Message::NotCarrying,
            (Object::VASE, Some(_)) => {
                self.say(Message::VaseCracksWhenFilled);
                self.game.things.set_fixing(vessel, Fixing::Immovable);
                return self.drop(vessel);
            }
            _ => return self.default_reply(),
        };
        self.reply(message)
    }

    pub(super) fn drink(&mut self, object: Object) -> Step {
        if object != Object::WATER {
            self.reply(Message::Ridiculous)
        } else if self.bottled_here() == Some(object) {
            self.set_state(Object::BOTTLE, State::BOTTLE_EMPTY);
            self.reply(Message::BottleDrunk)
        } else {
            self.default_reply()
        }
    }

    pub(super) fn pour(&mut self, named: Object, word: &Word) -> Step {
        let poured = if named == Object::BOTTLE { self.game.things.bottled() } else { Some(named) };
        let Some(poured) = poured else { return self.ask_for_object(word) };
        if !self.held(poured) {
            return self.default_reply();
        }
        if !poured.is_liquid() {
            return self.reply(Message::CannotPour);
        }
        self.set_state(Object::BOTTLE, State::BOTTLE_EMPTY);
        match poured {
            Object::OIL if self.lying(Object::DOOR) => {
                self.set_state(Object::DOOR, State::DOOR_OILED);
                self.reply(Message::HingesOiled)
            }
            Object::WATER if self.lying(Object::DOOR) => {
                self.set_state(Object::DOOR, State::DOOR_RUSTED);
                self.reply(Message::HingesRusted)
            }
            Object::OIL if self.lying(Object::PLANT) => self.reply(Message::PlantRefusesOil),
            Object::WATER if self.lying(Object::PLANT) => self.water_plant(),
            _ => self.reply(Message::GroundIsWet),
        }
    }

    fn water_plant(&mut self) -> Step {
        let (change, plant, top) = match self.state(Object::PLANT) {
            State::PLANT_TINY => (State::PLANT_SPURTING, State::PLANT_TALL, State::PLANT_TOP_POKING_OUT),
            State::PLANT_TALL => (State::PLANT_SOARING, State::PLANT_GIGANTIC, State::PLANT_TOP_TOWERING),
            _ => (State::PLANT_SHRIVELLING, State::PLANT_TINY, State::PLANT_TOP_HIDDEN),
        };
        self.show(Object::PLANT, change);
        self.set_state(Object::PLANT, plant);
        self.set_state(Object::PLANT_TOP, top);
        Step::Travel(Motion::STAY)
    }
}
