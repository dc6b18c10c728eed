//! Wizards' commands.

use super::{Done, Request, Turn, require};
use crate::mud::matching::Scope;
use crate::mud::object::{Flag, Kind, Link};
use crate::mud::text::{Ink, phrase};

const MAX_FORCE_DEPTH: usize = 8;

impl Turn<'_> {
    pub(super) fn require_wizard(&self) -> Done {
        require(self.is_wizard(), "Only a wizard can do that.")
    }

    pub(super) fn chown(&mut self, name: &str, new_owner: &str) -> Done {
        let id = self.find(name, &Scope::AT_HAND)?;
        require(self.world[id].kind != Kind::Player, "Nobody can own a player.")?;
        let owner = if self.is_wizard() {
            self.find_player(new_owner)?
        } else {
            let for_me = ["", "me", &self.world[self.me].name].iter().any(|me| me.eq_ignore_ascii_case(new_owner));
            require(for_me && self.world[id].is(Flag::Unwanted), "Only a wizard can do that.")?;
            require(self.world.passes_lock(self.me, id), "Its lock keeps it from you.")?;
            self.require_quota()?;
            self.me
        };
        self.world.edit(id, |object| object.owner = owner);
        self.reply(phrase![self.name(id), " now belongs to ", self.name(owner), "."]);
        Ok(())
    }

    pub(super) fn dump(&mut self) -> Done {
        self.require_wizard()?;
        self.request(Request::Backup);
        Ok(())
    }

    pub(super) fn shutdown(&mut self) -> Done {
        self.dump()?;
        self.world.status.shut = true;
        Ok(())
    }

    pub(super) fn force(&mut self, name: &str, line: &str) -> Done {
        self.require_wizard()?;
        let victim = self.find_player(name)?;
        require(!line.is_empty(), "Put the command after an =, as in @force NAME = look")?;
        require(self.forced < MAX_FORCE_DEPTH, format!("@force goes no more than {MAX_FORCE_DEPTH} deep."))?;
        self.forced += 1;
        self.as_player(victim, |turn| turn.run(line));
        self.forced -= 1;
        Ok(())
    }

    pub(super) fn wall(&mut self, words: &str) -> Done {
        self.require_wizard()?;
        require(!words.is_empty(), "Put your words after it: @wall Hello")?;
        let everyone = self.world.awake.keys().copied().collect();
        self.send_speech(everyone, phrase![self.name(self.me), " proclaims to all, ", self.quoted(words)]);
        Ok(())
    }

    /// The heir, or else the wizard, gets the toad and all that it owned.
    pub(super) fn toad(&mut self, name: &str, heir: &str) -> Done {
        self.require_wizard()?;
        let victim = self.world.player_named(name).map_or_else(|| self.find(name, &Scope::TOAD), Ok)?;
        require(self.world[victim].kind == Kind::Player, "That is not a player.")?;
        require(!self.world.is_wizard(victim), "A wizard cannot be made a toad.")?;
        let heir = if heir.is_empty() { self.me } else { self.find_player(heir)? };
        require(heir != victim, "A toad cannot be its own heir.")?;

        self.tell(victim, phrase![self.name(self.me), Ink::Refusal.on(" points at you. You are a toad.")]);
        self.reply(phrase![self.name(victim), " is now a toad, and ", self.name(heir), " inherits."]);
        self.send_things(victim, Link::Home);
        for exit in self.world.carried(victim) {
            self.world.put(exit, heir);
        }
        for property in self.world.owned_by(victim).collect::<Vec<_>>() {
            self.world.edit(property, |object| object.owner = heir);
        }
        self.world.make_toad(victim, heir);
        Ok(())
    }
}
