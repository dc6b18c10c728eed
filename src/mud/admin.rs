//! What the sysop does to the world from outside it.

use anyhow::Result;
use rand::distr::{Alphanumeric, SampleString};

use super::dump::{self, Dump};
use super::object::{Flag, Kind};
use super::world::World;
use crate::door::PasswordHash;

const EXPORTED_PASSWORD_LENGTH: usize = 20;

impl World {
    /// `hashed` is called after each password, which takes a while.
    pub fn from_dump(dump: Dump, mut hashed: impl FnMut()) -> Result<World> {
        let mut world = World::default();
        dump.objects.into_iter().for_each(|object| _ = world.add(object));
        for (player, password) in dump.passwords {
            let hash = PasswordHash::of(&password)?;
            world.edit(player, |player| player.password = Some(hash));
            hashed();
        }
        Ok(world)
    }

    /// Carries over what no dump holds: whether the door is shut, and the caller, password and conduct of each
    /// character that has the same number and name in both worlds. Returns how many those are.
    pub fn inherit_from(&mut self, old: &World) -> usize {
        *self.status = (*old.status).clone();
        for (&id, holder) in old.holders.iter() {
            if self[id].kind == Kind::Player && self[id].name == old[id].name {
                self.holders.insert(id, holder.clone());
                self.edit(id, |player| player.password = old[id].password.clone());
            }
        }
        for (&id, conduct) in old.conduct.iter().filter(|(id, _)| self.holders.contains_key(id)) {
            let mut conduct = conduct.clone();
            conduct.ignored.retain(|&other| self[other].name == old[other].name);
            self.conduct.insert(id, conduct);
        }
        self.holders.len()
    }

    /// A hash cannot be exported, and the classic server lets anybody into a character without a password.
    pub fn to_dump(&self) -> String {
        dump::write(self, || Alphanumeric.sample_string(&mut rand::rng(), EXPORTED_PASSWORD_LENGTH))
    }

    /// Returns the player's name as the world spells it.
    pub fn make_wizard(&mut self, name: &str) -> Option<String> {
        let player = self.player_named(name)?;
        self.edit(player, |player| player.flags.set(Flag::Wizard, true));
        Some(self[player].name.clone())
    }

    /// Undoes `@shutdown`, and says whether the door was shut.
    pub fn reopen(&mut self) -> bool {
        std::mem::take(&mut self.status.shut)
    }
}
