//! Passwords, players' names, and claiming a character.

use super::{Done, Request, Stop, Turn, require};
use crate::door::PasswordHash;
use crate::mud::command::Command;
use crate::mud::conduct::Ration;
use crate::mud::object::Id;
use crate::mud::text::{Ink, phrase};
use crate::mud::{accounts, guesses, impostors, names};

impl Turn<'_> {
    /// Passes if the player has no password, or `guess` is that password.
    fn prove(&mut self, player: Id, guess: &str) -> Done {
        let Some(hash) = &self.world[player].password else { return Ok(()) };
        require(!guess.is_empty(), "That needs the password. See help passwords.")?;
        if let Some(minutes) = guesses::minutes_barred(self.world, self.me, player, self.context.now) {
            return Err(format!("Too many wrong passwords. Try again in {minutes} min.").into());
        }
        // A password that was set with accented letters was stored without them.
        if self.context.jobs.check(hash, &guess.replace(|glyph: char| !glyph.is_ascii(), ""))? {
            return Ok(());
        }
        guesses::note_wrong_guess(self.world, self.me, player, self.context.now);
        Err("That is not the password.".into())
    }

    fn hash(&self, password: &str) -> Result<PasswordHash, Stop> {
        require(!password.is_empty() && !password.contains(' '), "A password is one word: @password OLD = NEW")?;
        require(password.is_ascii(), "A password must keep to ASCII, so that any line can type it.")?;
        Ok(self.context.jobs.hash(password)?)
    }

    pub(super) fn change_password(&mut self, command: &Command) -> Done {
        if command.rest.is_empty() {
            self.request(Request::AskNewPassword { has_old: self.world[self.me].password.is_some() });
            return Ok(());
        }
        let first_ever = self.world[self.me].password.is_none() && !command.rest.contains('=');
        // A password has no spaces, but may have an = of its own.
        let spaced = command.rest.split_once(" = ").filter(|(old, _)| !old.contains(' '));
        let (old, new) =
            if first_ever { ("", command.first) } else { spaced.unwrap_or((command.first, command.second)) };
        self.prove(self.me, old)?;
        let hash = self.hash(new)?;
        self.world.edit(self.me, |me| me.password = Some(hash));
        self.reply("Your new password is saved.");
        Ok(())
    }

    pub(super) fn new_password(&mut self, name: &str, password: &str) -> Done {
        self.require_wizard()?;
        let player = self.find_player(name)?;
        let hash = if password.is_empty() { None } else { Some(self.hash(password)?) };
        let change =
            if hash.is_some() { " has a new password." } else { " has no password now, so cannot be claimed." };
        self.world.edit(player, |player| player.password = hash);
        self.world.guesses.remove(&player);
        self.reply(phrase![self.name(player), change]);
        self.tell(player, phrase![self.name(self.me), " has changed your password."]);
        Ok(())
    }

    /// `typed` is the new name, then the player's password if there is one.
    pub(super) fn approve_player_name<'t>(&mut self, player: Id, typed: &'t str) -> Result<&'t str, Stop> {
        let (name, password) = typed.split_once(' ').unwrap_or((typed, ""));
        names::check_for_player(self.world, name, Some(player))?;
        if self.is_limited() {
            impostors::check_player(self.world, self.context.refused, name, Some(player))?;
        }
        self.require_ration(Ration::Renames)?;
        self.prove(player, password)?;
        self.use_ration(Ration::Renames);
        if self.is_limited() {
            self.announce(phrase![self.name(player), " is now called ", Ink::Player.on(name), "."]);
        }
        Ok(name)
    }

    pub(super) fn connect(&mut self, typed: &str) -> Done {
        require(self.forced == 0, "Nobody can be forced to change character.")?;
        let (name, password) = typed.split_once(' ').unwrap_or((typed, ""));
        let player = self.find_player(name)?;
        require(player != self.me, "That is who you are.")?;
        if !accounts::have_same_holder(self.world, self.me, player) {
            require(self.world[player].password.is_some(), "That character has no password, so cannot be claimed.")?;
            if password.is_empty() {
                self.request(Request::AskPassword(self.world[player].name.clone()));
                return Ok(());
            }
            self.prove(player, password)?;
        }
        self.request(Request::Become(player));
        Ok(())
    }
}
