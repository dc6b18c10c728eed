//! How players protect themselves: `ignore` and `report`.

use super::listing::Space;
use super::{Done, Request, Turn, require};
use crate::mud::names::are_alike;
use crate::mud::object::{Id, Kind};
use crate::mud::text::{Ink, phrase, with_commands};
use crate::mud::world::Notice;

const MAX_IGNORED: usize = 60;
/// The desk keeps the start of a longer quotation, and the end is what matters.
const LONGEST_QUOTE: usize = 1000;
const LINES_QUOTED: usize = 8;
const BETWEEN_LINES: &str = " / ";

impl Turn<'_> {
    pub(super) fn ignore(&mut self, name: &str) -> Done {
        let ignored = self.ignored();
        if name.is_empty() {
            match self.listing_as(self.me, ignored, Space::AMPLE, |id| self.name(id)) {
                None => self.reply(with_commands("You are ignoring nobody. To begin, type `ignore NAME`.")),
                list => self.reply_list("Ignoring: ", list),
            }
            return Ok(());
        }
        let pest = self.find_player_or_voice(name)?;
        require(pest != self.me, "You cannot ignore yourself.")?;
        require(!self.world.is_wizard(pest), "A wizard cannot be ignored, but can be reported.")?;
        let refusal = format!("The limit is {MAX_IGNORED} players. Use unignore on one of them first.");
        require(ignored.len() < MAX_IGNORED || ignored.contains(&pest), refusal)?;
        self.world.edit_conduct(self.me, |conduct| conduct.ignored.insert(pest));
        self.reply(phrase!["You are ignoring ", self.name(pest), with_commands(". To stop, type `unignore NAME`.")]);
        Ok(())
    }

    pub(super) fn unignore(&mut self, name: &str) -> Done {
        let pest = self.find_player_or_voice(name)?;
        require(self.ignored().contains(&pest), format!("You are not ignoring {}.", self.world[pest].name))?;
        self.world.edit_conduct(self.me, |conduct| conduct.ignored.remove(&pest));
        self.reply(phrase!["You will hear from ", self.name(pest), " again."]);
        Ok(())
    }

    fn ignored(&self) -> Vec<Id> {
        let ignored = self.world.conduct.get(&self.me).into_iter().flat_map(|conduct| &conduct.ignored);
        ignored.copied().filter(|&id| self.world[id].kind == Kind::Player).collect()
    }

    /// It binds both, so that ignoring a victim is no shield for a thief.
    pub(super) fn require_dealings_with(&self, other: Id) -> Done {
        let is_shunned =
            self.world.ignores(other, self.me) || (self.world.ignores(self.me, other) && !self.is_wizard());
        require(!is_shunned, format!("You and {} have no dealings: one ignores the other.", self.world[other].name))
    }

    pub(super) fn report(&mut self, name: &str) -> Done {
        let pest = self.find_player_or_voice(name)?;
        require(pest != self.me, "You cannot report yourself. To write to the sysop, use gripe.")?;
        let heard = self.heard().into_iter().filter(|notice| notice.author == Some(pest));
        let mut length = 0;
        let fits = |line: &String| {
            let is_first = length == 0;
            length += line.chars().count() + BETWEEN_LINES.len();
            is_first || length <= LONGEST_QUOTE
        };
        let mut lines: Vec<String> =
            heard.map(|notice| notice.text.bare()).take(LINES_QUOTED).take_while(fits).collect();
        lines.reverse();
        let player = &self.world[pest];
        let quote = match (lines.is_empty(), player.description.as_str()) {
            (false, _) => lines.join(BETWEEN_LINES),
            (true, "") => format!("The name {}.", player.name),
            (true, description) => format!("The name {}, described as: {description}", player.name),
        };
        self.request(Request::Report { about: player.name.clone(), quote });
        Ok(())
    }

    /// Others' words that this player has received, newest first.
    fn heard(&self) -> Vec<&Notice> {
        let notices = self.world.notices.since(0).flatten();
        let mut heard: Vec<&Notice> = notices.filter(|it| it.author.is_some() && it.to.contains(&self.me)).collect();
        heard.reverse();
        heard
    }

    /// A player who has changed name since speaking is still found by the name that they spoke under.
    fn find_player_or_voice(&self, typed: &str) -> Result<Id, String> {
        let name = typed.trim_start_matches('*').split(' ').next().unwrap_or_default();
        let spoke_as = |notice: &&Notice| {
            let speaker = notice.text.0.iter().find(|(ink, _)| *ink == Ink::Player);
            notice.is_speech() && speaker.is_some_and(|(_, speaker)| are_alike(speaker, name))
        };
        self.find_player(typed).or_else(|_| self.find_player(name)).or_else(|unknown| {
            let voice = self.heard().into_iter().find(spoke_as).and_then(|notice| notice.author);
            let alike = || self.world.players_like(name).next();
            voice.filter(|&id| self.world[id].kind == Kind::Player).or_else(alike).ok_or(unknown)
        })
    }
}
