//! A command goes in, and events come out. People, rivals and monsters all act through `Play::perform`.

mod absence;
mod aim;
mod combat;
mod death;
mod effects;
pub mod encounters;
mod enrolment;
pub mod formulas;
mod fraternity;
mod items;
pub mod learning;
pub mod magic;
mod mail;
pub mod movement;
pub mod names;
mod news;
pub mod odds;
pub mod phases;
mod places;
mod ranks;
mod rationing;
mod reactions;
mod refusal;
mod reports;
pub mod routes;
mod society;
pub mod threat;
pub mod university;
pub mod waiter;
pub mod warnings;
mod watching;
pub mod weakness;
pub mod windups;

pub use effects::{blaze, is_immune, is_prop_for, set_off, toppled_onto};
pub use enrolment::NEWCOMER_NIGHTS;
pub use items::PACK_SIZE;
pub use names::{LONGEST_NAME, suggest_symbol};
pub use places::{has_place, lowest_rival};
pub use refusal::Refusal;
pub use reports::report;
pub use society::{LONGEST_LETTER, Social};
pub use university::Business;

use super::content::{Landmark, Spell};
use super::dice::Dice;
use super::world::{
    Condition, Creature, CreatureId, Deed, Dir, Duty, Event, ItemId, Lesson, Moment, Orders, Pos, World,
};
use crate::config::Config;
use warnings::Warnings;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Walks, or attacks the monster, opens the door or drinks at the fountain that is in the way.
    Step(Dir),
    /// Squeezes past a wizard.
    Slip(Dir),
    Attack(Pos),
    Close(Dir),
    Take(ItemId),
    Drop(ItemId),
    /// Puts gear on, or takes it off.
    Equip(ItemId),
    Use(ItemId, Pos),
    Cast(Spell, Pos),
    Study(Spell),
    Train(Lesson),
    Order(Orders),
    Assign(Duty),
    /// Takes the dumb waiter to another sanctuary.
    Ride(Landmark),
    /// Picks one of an encounter's choices, by its place in the list.
    Choose(usize),
    Social(Social),
    University(Business),
}

type Outcome = Result<(), Refusal>;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Day,
    /// The monsters move.
    Night,
    /// The rivals play their day, as part of the night's run.
    Dawn,
}

const SHAKING_FREE_AP: i32 = 4;

/// The world with all that the rules need beside it.
pub struct Play<'a> {
    pub world: &'a mut World,
    pub config: &'a Config,
    pub dice: &'a mut Dice,
    pub is_online: &'a dyn Fn(CreatureId) -> bool,
    /// Given for a caller's actions, which are then rationed.
    pub now: Option<Moment>,
    pub phase: Phase,
    pub events: Vec<Event>,
    /// From nightfall until the rivals have played, who may touch which sleeper.
    pub warnings: Option<Warnings>,
    /// Whose command is being carried out.
    actor: Option<CreatureId>,
    /// Who has been attacked by whom during it.
    provoked: Vec<(CreatureId, CreatureId)>,
}

impl<'a> Play<'a> {
    pub fn new(
        world: &'a mut World,
        config: &'a Config,
        dice: &'a mut Dice,
        is_online: &'a dyn Fn(CreatureId) -> bool,
    ) -> Self {
        Self {
            world,
            config,
            dice,
            is_online,
            now: None,
            phase: Phase::Day,
            events: Vec::new(),
            warnings: None,
            actor: None,
            provoked: Vec::new(),
        }
    }

    pub fn perform(&mut self, actor: CreatureId, command: Command) -> Outcome {
        self.actor = Some(actor);
        self.provoked.clear();
        let outcome = self.carry_out(actor, command);
        for (victim, attacker) in std::mem::take(&mut self.provoked) {
            if victim != actor {
                self.react(victim, attacker);
                self.heal_by_healer(victim);
            }
        }
        if outcome.is_ok() {
            self.review_encounter(actor);
        }
        self.actor = None;
        outcome
    }

    fn carry_out(&mut self, actor: CreatureId, command: Command) -> Outcome {
        match command {
            Command::Social(social) => self.socialise(actor, social),
            Command::University(business) => self.do_business(actor, business),
            Command::Order(orders) => self.give_orders(actor, orders),
            Command::Assign(duty) => {
                self.world.alter_wizard(actor, |wizard| wizard.duty = duty).ok_or(Refusal::NoSuchWizard)
            }
            Command::Train(lesson) => self.train(actor, lesson),
            Command::Drop(item) => self.drop_item(actor, item),
            _ if self.body(actor)?.is_helpless() => self.shake_free(actor),
            Command::Step(dir) => self.step(actor, dir),
            Command::Slip(dir) => self.slip(actor, dir),
            Command::Attack(target) => self.attack(actor, target),
            Command::Close(dir) => self.close(actor, dir),
            Command::Take(item) => self.take(actor, item),
            Command::Equip(item) => self.equip(actor, item),
            Command::Use(item, target) => self.use_item(actor, item, target),
            Command::Cast(spell, target) => self.cast(actor, spell, target),
            Command::Study(spell) => self.study(actor, spell),
            Command::Ride(to) => self.ride(actor, to),
            Command::Choose(choice) => self.choose(actor, choice),
        }
    }

    /// Sleep and ice cost a wizard a few AP rather than the whole day.
    fn shake_free(&mut self, actor: CreatureId) -> Outcome {
        let ap = self.body(actor)?.ap;
        self.pay(actor, ap.clamp(1, SHAKING_FREE_AP), 0)?;
        self.world.alter(actor, |body| [Condition::Asleep, Condition::Frozen].map(|condition| body.lose(condition)));
        self.tell(actor, Deed::ShookFree);
        Ok(())
    }

    fn body(&self, id: CreatureId) -> Result<&Creature, Refusal> {
        self.world.living(id).ok_or(Refusal::Dead)
    }

    /// Each command checks all else first and pays last, so that a refusal costs nothing.
    fn pay(&mut self, actor: CreatureId, ap: i32, fp: i32) -> Outcome {
        let body = self.body(actor)?;
        let price = can_afford(body, ap, fp)?;
        self.world.alter(actor, |body| (body.ap, body.fp) = (body.ap - price, body.fp - fp));
        Ok(())
    }

    pub fn tell(&mut self, who: CreatureId, deed: Deed) {
        self.events.extend(self.world.figure(who).map(|who| Event { who, deed }));
    }
}

/// Returns the price in the creature's own AP.
pub fn can_afford(body: &Creature, ap: i32, fp: i32) -> Result<i32, Refusal> {
    let price = if body.is_wizard() { ap } else { ap * formulas::MONSTER_PRICE };
    if body.is_wizard() && body.fp == 0 {
        Err(Refusal::Exhausted)
    } else if body.ap < price {
        Err(Refusal::NeedsAp(ap))
    } else if body.fp < fp {
        Err(Refusal::NeedsFp(fp))
    } else {
        Ok(price)
    }
}
