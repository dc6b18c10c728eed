//! How players protect themselves: `ignore`, and finding whom they mean.

use super::listing::Space;
use super::{Done, Turn, require};
use crate::mud::command::{Command, Verb};
use crate::mud::object::{Id, Kind};
use crate::mud::text::{phrase, with_commands};
use crate::mud::world::Notice;

const MAX_IGNORED: usize = 60;

impl Turn<'_> {
    /// No builder's exit may stand between a player and these.
    pub(super) fn outranks_exits(&mut self, command: &Command) -> bool {
        match command.verb {
            _ if command.first.is_empty() => false,
            Verb::Ignore | Verb::Unignore => self.find_player_or_voice(command.first).is_ok(),
            Verb::Report => self.find_reported(command.first).is_ok(),
            _ => false,
        }
    }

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

    /// Others' words that this player has received, newest first.
    pub(super) fn heard(&self) -> Vec<&Notice> {
        let notices = self.world.notices.since(0).flatten();
        let mut heard: Vec<&Notice> = notices.filter(|it| it.author.is_some() && it.to.contains(&self.me)).collect();
        heard.reverse();
        heard
    }

    pub(super) fn find_player_or_voice(&self, typed: &str) -> Result<Id, String> {
        let name = typed.trim_start_matches('*').split(' ').next().unwrap_or_default();
        self.find_player(typed)
            .or_else(|_| self.find_player(name))
            .or_else(|unknown| self.find_voice(name).or_else(|| self.world.players_like(name).next()).ok_or(unknown))
    }

    /// A player who has changed name since speaking is still found by the name that they spoke under.
    pub(super) fn find_voice(&self, name: &str) -> Option<Id> {
        let spoken = self.heard().into_iter().find(|notice| notice.is_speech() && notice.is_under_name(name));
        spoken?.author.filter(|&id| self.world[id].kind == Kind::Player)
    }
}
