//! What a player sees: rooms, objects, their own pockets, and who is awake.

use super::listing::Space;
use super::{Done, Turn};
use crate::mud::matching::Scope;
use crate::mud::object::{Flag, Id, Kind, Link};
use crate::mud::text::{Ink, Phrase, phrase};
use crate::mud::vacancies;

impl Turn<'_> {
    pub(super) fn look(&mut self, name: &str) -> Done {
        let id = match name {
            "" => self.here(),
            _ => self.find(name, &Scope::AT_HAND).map_err(|miss| match name.strip_prefix("at ") {
                Some(rest) => format!("Leave out the \"at\": look {rest}"),
                None => miss,
            })?,
        };
        if self.world[id].kind == Kind::Room {
            self.show_room(id);
            return Ok(());
        }
        if !self.show_description(id) {
            self.reply(phrase!["Nobody has described ", self.name(id), " yet."]);
        }
        if self.world[id].kind == Kind::Player {
            self.reply_list("Carrying: ", self.listing(id, self.visible_in(id).collect(), Space::ROOM));
        }
        Ok(())
    }

    pub(super) fn show_room(&mut self, room: Id) {
        // A stored or imported world may have too few.
        vacancies::replenish(self.world, room);
        self.recall_loans(room);
        self.reply(self.label(room));
        self.show_description(room);
        self.attempt(room, None);
        let (players, things): (Vec<Id>, Vec<Id>) =
            self.visible_in(room).partition(|&id| self.world[id].kind == Kind::Player);
        let (awake, asleep): (Vec<Id>, Vec<Id>) = players.into_iter().partition(|&id| self.world.is_awake(id));
        self.reply_list("Things: ", self.listing(room, things, Space::ROOM));
        self.show_loans(room);
        self.reply_list("People: ", self.listing(room, awake, Space::ROOM));
        self.reply_list("Asleep: ", self.listing(room, asleep, Space::SLEEPERS));
        let mut exits: Vec<Id> = self.world.exits(room).filter(|&exit| self.is_obvious(exit, room)).collect();
        exits.reverse();
        let way = |exit: Id| match self.world[exit].link {
            Some(_) => self.name(exit),
            None => phrase![self.name(exit), Ink::Faint.on(" (unlinked)")],
        };
        self.reply_list("Exits:  ", self.listing_as(room, exits, Space::ROOM, way));
    }

    /// Exits that lead back to their own room, or nowhere with a failure message, are commands rather than ways out.
    fn is_obvious(&self, exit: Id, room: Id) -> bool {
        let leads_out = match self.world[exit].link {
            Some(link) => link != Link::To(room),
            None => self.world[exit].fail.is_empty(),
        };
        leads_out && self.is_noticed(exit, room)
    }

    pub(super) fn show_description(&mut self, id: Id) -> bool {
        let description = &self.world[id].description;
        let described = !description.is_empty();
        if described {
            self.reply(self.prose(id, description));
        }
        described
    }

    pub(super) fn can_see(&self, id: Id, place: Id) -> bool {
        let lit = !self.world[place].is(Flag::Dark) || self.controls(place);
        (lit && !self.world[id].is(Flag::Dark)) || self.controls(id)
    }

    fn visible_in(&self, place: Id) -> impl Iterator<Item = Id> {
        self.world.contents(place).filter(move |&id| id != self.me && self.is_noticed(id, place))
    }

    /// What an ignored player has left in others' rooms is overlooked.
    fn is_noticed(&self, id: Id, place: Id) -> bool {
        let is_left = self.world[id].kind != Kind::Player && !self.world.is_fixture(id, place);
        self.can_see(id, place) && !(is_left && self.world.ignores(self.me, self.world[id].owner))
    }

    /// An object's whole name, with its number and flags for those who could use them.
    pub(super) fn label(&self, id: Id) -> Phrase {
        let object = &self.world[id];
        let name = Ink::of(object.kind).on(&object.name);
        let public = [Flag::LinkOk, Flag::Abode, Flag::Unwanted].into_iter().any(|flag| object.is(flag));
        if !public && !self.controls(id) {
            return name;
        }
        let kind = match object.kind {
            Kind::Room => "R",
            Kind::Thing => "",
            Kind::Exit => "E",
            Kind::Player => "P",
        };
        let letters: String = object.flags.iter().map(Flag::letter).collect();
        name.then(Ink::Faint.on(format!("({id}{kind}{letters})")))
    }

    pub(super) fn inventory(&mut self) {
        match self.listing(self.me, self.world.carried(self.me), Space::AMPLE) {
            None => self.reply("Your hands are empty."),
            list => self.reply_list("Carrying: ", list),
        }
        self.score();
    }

    pub(super) fn who(&mut self) {
        let now = self.context.now;
        let mut rows = vec![Ink::Heading.on(format!("{:<17}{:>7}{:>7}", "Player", "On for", "Idle"))];
        for (&player, presence) in self.world.awake.iter() {
            let (on, idle) = (
                short_duration(now.seconds_since(presence.since)),
                short_duration(now.seconds_since(presence.last_command)),
            );
            let rank = if self.world.is_wizard(player) { "  wizard" } else { "" };
            let name = Ink::Player.on(format!("{:<17}", self.world[player].name));
            rows.push(phrase![name, format!("{on:>7}{idle:>7}"), Ink::Faint.on(rank)]);
        }
        rows.into_iter().for_each(|row| self.reply(row));
    }
}

fn short_duration(seconds: i64) -> String {
    match seconds {
        ..60 => format!("{seconds}s"),
        60..3600 => format!("{}m", seconds / 60),
        _ => format!("{}h{:02}m", seconds / 3600, seconds / 60 % 60),
    }
}
