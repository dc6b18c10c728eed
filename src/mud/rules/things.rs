//! Picking up, putting down and sacrificing.

use super::money::{MAX_VALUE, RICH};
use super::{Done, Turn, require};
use crate::mud::matching::{Miss, Scope};
use crate::mud::object::{Flag, Id, Kind};
use crate::mud::text::{pennies, phrase};

impl Turn<'_> {
    pub(super) fn get(&mut self, name: &str) -> Done {
        self.recall_loans(self.here());
        let id = self.find(name, &Scope::GET)?;
        self.require_ration_to_disturb(self.here())?;
        let object = &self.world[id];
        require(object.place != Some(self.me), "You have it already.")?;
        match object.kind {
            Kind::Thing => {
                self.require_turn_with(id)?;
                if !self.attempt(id, Some("It will not come with you.")) {
                    return Ok(());
                }
                self.note_loan(id);
            }
            Kind::Exit => {
                require(object.is_unlinked_exit(), "An exit can only be picked up while it is unlinked.")?;
                require(object.place == Some(self.here()), "That exit is in another room.")?;
                self.require_not_vacant(id)?;
            }
            Kind::Room | Kind::Player => return Err(format!("You cannot carry a {}.", object.kind).into()),
        }
        self.world.put(id, self.me);
        self.reply(phrase!["You take ", self.name(id), "."]);
        Ok(())
    }

    pub(super) fn drop(&mut self, name: &str) -> Done {
        if !name.is_empty() && self.search(name, &Scope::DROP) == Err(Miss::Nothing) {
            return Err(format!("You are not carrying \"{name}\".").into());
        }
        let (id, room) = (self.find(name, &Scope::DROP)?, self.here());
        self.require_ration_to_disturb(room)?;
        if self.world[id].kind == Kind::Exit {
            require(self.controls(room), "An exit can only be put down in a room that you own.")?;
            self.world.put(id, room);
            self.reply(phrase!["You fit the exit ", self.name(id), " into this room."]);
        } else if self.world[room].is(Flag::Temple) {
            self.sacrifice(id);
        } else if self.world[id].is(Flag::Sticky) {
            self.require_space_for(id, self.world[id].home())?;
            self.world.put(id, self.world[id].home());
            self.reply(phrase!["You drop ", self.name(id), ", which goes back where it belongs."]);
        } else if let Some(dropto) = self.immediate_dropto(room) {
            self.require_space_for(id, self.world.follow(dropto, id))?;
            self.world.put(id, self.world.follow(dropto, id));
            self.reply(phrase!["You drop ", self.name(id), ", which slips out of sight."]);
        } else {
            let welcome = !self.world[id].is(Flag::Dark) || self.world.may_settle_in(self.me, room);
            require(welcome, "A dark thing can only be left in a room that is yours, link_ok or an abode.")?;
            self.require_space_for(id, room)?;
            self.world.put(id, room);
            self.reply(phrase!["You drop ", self.name(id), "."]);
            self.tell_others_of(" drops ", id);
        }
        Ok(())
    }

    fn sacrifice(&mut self, thing: Id) {
        self.deliver(thing, self.world[thing].home());
        self.tell_others_of(" offers up ", thing);
        let offered = phrase!["You offer up ", self.name(thing), ", and it is gone in a flash. "];
        if self.controls(thing) {
            return self.reply(offered.then("The temple pays nothing for what you control."));
        }
        let reward = if self.world[self.me].pennies > RICH { 1 } else { self.world[thing].pennies.clamp(1, MAX_VALUE) };
        self.world.pay(self.me, reward);
        self.reply(phrase![offered, "The temple pays you ", pennies(reward), "."]);
    }
}
