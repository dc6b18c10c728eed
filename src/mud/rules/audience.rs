//! Who is told what, and whose words they are.

use super::Turn;
use crate::mud::mimicry;
use crate::mud::object::{Flag, Id, Text};
use crate::mud::text::{Ink, Phrase, phrase};
use crate::mud::world::Notice;

impl Turn<'_> {
    /// `author` wrote some of the text.
    fn notify(&mut self, to: Vec<Id>, text: Phrase, author: Option<Id>) {
        self.send(Notice { to, text, author, is_private: false });
    }

    fn send(&mut self, mut notice: Notice) {
        let sources = [Some(self.me), notice.author];
        let is_deaf = |player: Id| sources.into_iter().flatten().any(|source| self.world.ignores(player, source));
        let hears = |player: Id| self.world.is_awake(player) && !self.is_hushed && !is_deaf(player);
        notice.to.retain(|&player| player == self.me || hears(player));
        if !notice.to.is_empty() {
            self.outcome.notices.push(notice);
        }
    }

    pub(super) fn tell(&mut self, player: Id, text: impl Into<Phrase>) {
        self.notify(Vec::from_iter(self.world.is_awake(player).then_some(player)), text.into(), None);
    }

    pub(super) fn reply(&mut self, text: impl Into<Phrase>) {
        self.tell(self.me, text);
    }

    /// Delivers this player's own words.
    pub(super) fn send_speech(&mut self, to: Vec<Id>, text: Phrase) {
        self.notify(to, text, Some(self.me));
    }

    /// The same, where they are meant for one player.
    pub(super) fn send_private_speech(&mut self, to: Id, text: Phrase) {
        self.send(Notice { to: vec![to], text, author: Some(self.me), is_private: true });
    }

    pub(super) fn room_except(&self, except: &[Id]) -> Vec<Id> {
        self.world.awake_in(self.here()).filter(|player| !except.contains(player)).collect()
    }

    pub(super) fn tell_room_except(&mut self, except: &[Id], text: Phrase) {
        self.notify(self.room_except(except), text, None);
    }

    pub(super) fn tell_others(&mut self, text: Phrase) {
        self.tell_room_except(&[self.me], text);
    }

    /// Tells the others what this player does with a thing. Its name is their own words, if it is their own thing.
    pub(super) fn tell_others_of(&mut self, deed: &str, thing: Id) {
        let text = phrase![self.name(self.me), deed, self.name(thing), "."];
        self.notify(self.room_except(&[self.me]), text, Some(self.world[thing].owner).filter(|&it| it == self.me));
    }

    /// Tells the others of a coming or going, unless darkness hides it.
    pub(super) fn announce(&mut self, text: Phrase) {
        if !self.world[self.me].is(Flag::Dark) && !self.world[self.here()].is(Flag::Dark) {
            self.tell_others(text);
        }
    }

    /// Tests an object's lock and shows its messages. `refusal` stands in for a missing failure message.
    pub(super) fn attempt(&mut self, id: Id, refusal: Option<&str>) -> bool {
        let passed = self.world.can_use(self.me, id);
        let (mine, theirs) = if passed { (Text::Success, Text::OthersSuccess) } else { (Text::Fail, Text::OthersFail) };
        match (self.world[id].text(mine), refusal) {
            ("", Some(refusal)) if !passed => self.reply(Ink::Refusal.on(refusal)),
            ("", _) => {}
            (message, _) => self.reply(self.prose(id, message)),
        }
        let seen = self.world[id].text(theirs);
        if !seen.is_empty() && !self.world[self.me].is(Flag::Dark) {
            let author = self.world[id].owner;
            let text = match self.needs_credit(author, seen) {
                true => phrase![self.credit(author), self.name(self.me), " ", Ink::Forgery.on(seen)],
                false => phrase![self.name(self.me), " ", Ink::Prose.on(seen)],
            };
            self.notify(self.room_except(&[self.me]), text, Some(author));
        }
        passed
    }

    /// A description or message. A player's is indented, so that only the game speaks from the margin.
    pub(super) fn prose(&self, id: Id, text: &str) -> Phrase {
        if !self.is_suspect(self.world[id].owner) {
            Ink::Prose.on(text)
        } else if mimicry::has_forged_line(self.world, text) {
            phrase![self.credit(self.world[id].owner), Ink::Forgery.on(text)]
        } else {
            phrase!["  ", Ink::Prose.on(text)]
        }
    }

    pub(super) fn speech(&self, words: &str) -> Phrase {
        let is_mimicry = self.is_suspect(self.me) && mimicry::has_forged_line(self.world, words);
        if is_mimicry { Ink::Mimicry.on(words) } else { Ink::Speech.on(words) }
    }

    /// Whether an action that is put after this player's name must say who wrote it.
    fn needs_credit(&self, author: Id, action: &str) -> bool {
        self.is_suspect(author)
            && (mimicry::forges_a_line(&self.world[self.me].name, action)
                || mimicry::has_forged_line(self.world, action)
                || (author != self.me && mimicry::quotes_speech(action)))
    }

    pub(super) fn is_suspect(&self, author: Id) -> bool {
        self.is_guarded() && !self.world.is_wizard(author)
    }

    pub(super) fn credit(&self, author: Id) -> Phrase {
        Ink::Faint.on(format!("(written by {}) ", self.world[author].name))
    }
}
