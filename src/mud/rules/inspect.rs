//! The builder's views: `examine`, `@find` and `@stats`.

use super::listing::{LONGEST_GUESTS_NAME, Space};
use super::{Done, Turn, require};
use crate::mud::matching::Scope;
use crate::mud::names::has_word_starting;
use crate::mud::object::{Flag, Id, Kind, Link, Text};
use crate::mud::text::{Ink, Phrase, phrase};

const MAX_FOUND: usize = 500;

impl Turn<'_> {
    pub(super) fn examine(&mut self, name: &str) -> Done {
        let id = if name.is_empty() { self.here() } else { self.find(name, &Scope::EXAMINE)? };
        let object = self.world[id].clone();
        // Darkness is how a builder keeps a secret: the answer to a riddle is the name of a dark exit.
        let secret = !self.can_see(id, object.place.unwrap_or(id));
        if !secret {
            self.reply(self.label(id));
        }
        self.show_description(id);
        self.field("Owner", self.name(object.owner));
        if secret {
            self.reply("Darkness hides the rest.");
            return Ok(());
        }
        let lock = object.lock.as_ref().map(|lock| lock.spelled(&|key| self.key_label(key).bare()));
        self.field("Lock", lock.unwrap_or_else(|| "none".into()));
        self.field(if object.kind == Kind::Thing { "Value" } else { "Pennies" }, object.pennies.to_string());
        let flags: Vec<&str> = object.flags.iter().map(Flag::name).collect();
        if !flags.is_empty() {
            self.field("Flags", flags.join(", "));
        }
        let messages = [
            ("Fail", Text::Fail),
            ("Success", Text::Success),
            ("Ofail", Text::OthersFail),
            ("Osuccess", Text::OthersSuccess),
        ];
        for (heading, which) in messages.into_iter().filter(|&(_, which)| !object.text(which).is_empty()) {
            self.field(heading, Ink::Prose.on(object.text(which)));
        }
        self.show_surroundings(id);
        Ok(())
    }

    fn key_label(&self, key: Id) -> Phrase {
        if self.is_guarded() { self.label(key).with_name_cut(LONGEST_GUESTS_NAME) } else { self.label(key) }
    }

    fn show_surroundings(&mut self, id: Id) {
        let contents =
            self.listing(id, self.world.contents(id).filter(|&inner| self.can_see(inner, id)).collect(), Space::AMPLE);
        let exits =
            self.listing(id, self.world.exits(id).filter(|&exit| self.can_see(exit, id)).collect(), Space::AMPLE);
        let object = &self.world[id];
        let link_heading = match object.kind {
            Kind::Room => "Dropto",
            Kind::Exit => "Leads to",
            Kind::Thing | Kind::Player => "Home",
        };
        let link = match object.link {
            Some(link) => Some(self.link_label(link)),
            None => (object.kind == Kind::Exit).then(|| "nowhere yet, so anybody may change or link it".into()),
        };
        let place = object.place.filter(|&place| self.controls(place) || self.world[place].is(Flag::Abode));
        let place = place.map(|place| self.label(place));
        for (heading, value) in [("Contents", contents), ("Exits", exits), (link_heading, link), ("Location", place)] {
            if let Some(value) = value {
                self.field(heading, value);
            }
        }
    }

    pub(super) fn link_label(&self, link: Link) -> Phrase {
        match link {
            Link::Home => "home".into(),
            Link::To(room) => self.label(room),
        }
    }

    fn field(&mut self, heading: &str, value: impl Into<Phrase>) {
        self.reply(phrase![Ink::Faint.on(format!("{:<10}", format!("{heading}:"))), value]);
    }

    pub(super) fn find_owned(&mut self, part: &str) -> Done {
        self.charge(self.context.tuning.find_cost, "A search")?;
        let wanted = |&id: &Id| {
            let object = &self.world[id];
            object.kind != Kind::Exit
                && !object.is_erased()
                && (part.is_empty() || has_word_starting(&object.name, part))
        };
        let found: Vec<Id> = match self.is_wizard() {
            true => self.world.ids().filter(wanted).collect(),
            false => self.world.owned_by(self.me).filter(wanted).collect(),
        };
        for &id in found.iter().take(MAX_FOUND) {
            self.reply(self.label(id));
        }
        let shown = if found.len() > MAX_FOUND { format!(", of which {MAX_FOUND} are shown") } else { String::new() };
        self.reply(format!("{} found{shown}.", found.len()));
        Ok(())
    }

    pub(super) fn stats(&mut self, owner: &str) -> Done {
        let mut counts = [0; 4];
        let count = |id: Id| counts[self.world[id].kind as usize] += usize::from(!self.world[id].is_erased());
        if owner.is_empty() {
            self.world.ids().for_each(count);
        } else {
            let owner = self.find_player(owner)?;
            require(self.controls(owner), "Only a wizard can count what somebody else owns.")?;
            self.world.owned_by(owner).for_each(count);
        }
        let [rooms, things, exits, players] = counts;
        let total = rooms + things + exits + players;
        self.reply(format!("Objects: {total}. Rooms: {rooms}, exits: {exits}, things: {things}, players: {players}."));
        Ok(())
    }
}
