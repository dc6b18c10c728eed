//! Exits, going home and teleporting.

use rand::RngExt;

use super::money::RICH;
use super::{Done, Turn, require};
use crate::mud::matching::Scope;
use crate::mud::object::{Flag, Id, Kind, Link};
use crate::mud::text::{Ink, Phrase, phrase};

impl Turn<'_> {
    pub(super) fn go(&mut self, way: &str) -> Done {
        if way.eq_ignore_ascii_case("home") {
            self.announce(phrase![self.name(self.me), Ink::Faint.on(" sets off for home.")]);
            let carrying = self.world.contents(self.me).next().is_some();
            self.reply(if carrying {
                "You head home, and what you carried heads for its own."
            } else {
                "You head home."
            });
            self.send_home();
            self.explain_returns();
        } else {
            let exit = self.search(way, &Scope::GO).map_err(|_| "No exit here leads that way.")?;
            self.take_exit(exit)?;
        }
        Ok(())
    }

    pub(super) fn take_exit(&mut self, exit: Id) -> Done {
        let link = self.world[exit].link;
        if let Some(link) = link {
            self.require_ration_to_disturb(self.world.follow(link, self.me))?;
        }
        let refusal = if link.is_some() { "That way is locked to you." } else { "That exit leads nowhere yet." };
        if let (true, Some(link)) = (self.attempt(exit, Some(refusal)), link) {
            self.enter(self.world.follow(link, self.me));
        }
        Ok(())
    }

    pub(super) fn send_home(&mut self) {
        self.send_things(self.me, Link::Home);
        self.enter(self.world[self.me].home());
    }

    fn enter(&mut self, room: Id) {
        let left = self.here();
        if left != room {
            self.announce(phrase![self.name(self.me), Ink::Faint.on(" leaves.")]);
            self.world.put(self.me, room);
            self.run_delayed_dropto(left);
            self.announce(phrase![self.name(self.me), Ink::Faint.on(" arrives.")]);
        }
        self.reply(Phrase::default());
        self.show_room(room);
        let may_find = !self.controls(room) && self.world[self.me].pennies <= RICH;
        if may_find && self.context.rng.random_ratio(self.context.tuning.penny_percent, 100) {
            self.world.pay(self.me, 1);
            self.reply(Ink::Money.on("A penny glints on the ground, and you pocket it."));
        }
    }

    fn run_delayed_dropto(&mut self, room: Id) {
        if let Some(dropto) = self.world[room].link
            && self.world[room].is(Flag::Sticky)
            && dropto != Link::To(room)
            && self.world.contents(room).all(|id| self.world[id].kind != Kind::Player)
        {
            self.send_things(room, dropto);
        }
    }

    /// Sends every thing in a place along a link. Sticky ones go home instead.
    pub(super) fn send_things(&mut self, place: Id, link: Link) {
        let things: Vec<Id> = self.world.contents(place).filter(|&id| self.world[id].kind == Kind::Thing).collect();
        for thing in things {
            let link = if self.world[thing].is(Flag::Sticky) { Link::Home } else { link };
            let destination = self.world.follow(link, thing);
            if destination != place {
                self.deliver(thing, destination);
            }
        }
    }

    /// A room's dropto, unless stickiness delays it.
    pub(super) fn immediate_dropto(&self, place: Id) -> Option<Link> {
        let room = &self.world[place];
        room.link.filter(|_| room.kind == Kind::Room && !room.is(Flag::Sticky))
    }

    pub(super) fn teleport(&mut self, first: &str, second: &str) -> Done {
        let (victim, destination) = match second {
            "" => (self.me, first),
            _ => (self.find(first, &Scope::TELEPORTED)?, second),
        };
        let destination = self
            .search(destination, &Scope::DESTINATION)
            .map_err(|_| "The destination must be \"here\" or a room's number, such as #12.")?;
        let kinds = (self.world[victim].kind, self.world[destination].kind);
        if !self.is_wizard() {
            require(kinds == (Kind::Thing, Kind::Room), "You can only teleport things, and only to rooms.")?;
            let place = self.world.room_of(victim);
            require(self.world[place].kind == Kind::Room, "Nothing can be teleported out of a player's hands.")?;
            require(self.controls(victim) || self.controls(place), "You must own the thing, or the room it lies in.")?;
            require(self.world.may_settle_in(self.me, destination), "That room is not yours, link_ok or an abode.")?;
        }
        match kinds {
            (Kind::Player, Kind::Room) => self.as_player(victim, |turn| {
                turn.reply("The world folds up, and unfolds somewhere else.");
                turn.enter(destination);
            }),
            (Kind::Thing, Kind::Room | Kind::Player) => {
                let dropto = self.immediate_dropto(destination);
                let landing = dropto.map_or(destination, |link| self.world.follow(link, victim));
                self.require_space_for(victim, landing)?;
                self.world.put(victim, landing);
            }
            (kind, to) => return Err(format!("No {kind} can be teleported into any {to}.").into()),
        }
        if victim != self.me {
            self.reply(phrase!["You teleport ", self.name(victim), " to ", self.name(destination), "."]);
        }
        Ok(())
    }
}
