//! Renaming and removing a player.

use serde::{Deserialize, Serialize};

use super::references::{self, Shift};
use super::{Act, Acted, name_of, tell};
use crate::door::Usage;
use crate::mud::accounts::{self, Holder};
use crate::mud::object::{Flag, Id, Kind, Object};
use crate::mud::text::{Ink, phrase};
use crate::mud::world::World;
use crate::mud::{impostors, names};
use crate::term::counted;

#[derive(Serialize, Deserialize)]
pub struct Renaming {
    player: Id,
    old: String,
    new: String,
}

pub fn rename(world: &mut World, player: Id, wanted: &str) -> Acted {
    let new = names::fitted(wanted);
    let free = names::check_for_player(world, &new, Some(player))
        .and_then(|()| impostors::check_unlike_players(world, &new, Some(player)));
    free.map_err(|cause| Usage(format!("nobody in the MUD can be renamed {wanted:?}. {cause}")))?;
    let old = name_of(world, player).to_owned();
    set_name(world, player, &new);
    Ok((format!("{old} is now called {new}."), Act::Rename(Renaming { player, old, new })))
}

fn set_name(world: &mut World, player: Id, name: &str) {
    world.edit(player, |it| it.name = if it.kind == Kind::Player { name.into() } else { names::for_toad(name) });
    tell(world, vec![player], phrase!["The sysop has changed your name to ", Ink::Player.on(name), "."]);
}

fn require_free(world: &World, name: &str, player: Id) -> Result<(), Usage> {
    match world.player_named(name).filter(|&other| other != player) {
        Some(_) => Err(Usage(format!("another player in the MUD is called {name:?} by now; rename that one first"))),
        None => Ok(()),
    }
}

impl Renaming {
    pub fn undo(&self, world: &mut World) -> Result<String, Usage> {
        let Self { player, old, new } = self;
        if !world.has(*player) || name_of(world, *player) != new {
            return Ok(format!("The player who was renamed {new} no longer has that name, so nothing has changed."));
        }
        require_free(world, old, *player)?;
        set_name(world, *player, old);
        Ok(format!("{new} is called {old} again."))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Removal {
    player: Id,
    was: Object,
    holder: Option<Holder>,
    dropped: Vec<Shift>,
}

/// Unlike `@toad`, it leaves the toad its property, so that the sysop can still list and erase that by name.
pub fn remove(world: &mut World, player: Id) -> Acted {
    let was = world[player].clone();
    if was.kind != Kind::Player {
        return Err(Usage(format!("{} is a toad already", name_of(world, player))));
    } else if accounts::sysop_character(world) == Some(player) {
        return Err(Usage(format!("{} is the sysop's own character in the MUD, and cannot be removed", was.name)));
    }
    let wizard = accounts::appoint_sysop(world);
    let holder = world.holders.get(&player).cloned();
    tell(world, vec![player], Ink::Refusal.on("The sysop has removed your character."));
    let carried: Vec<Id> = world.contents(player).collect();
    let dropped =
        carried.into_iter().map(|thing| Shift::of(world, thing, |world| world.put(thing, world[thing].home())));
    let dropped = dropped.filter(|shift| !shift.is_of_loan()).collect();
    world.make_toad(player, wizard);
    // The name may be the offence, so the toad is kept out of sight.
    world.edit(player, |toad| toad.flags.set(Flag::Dark, true));
    world.put(player, wizard);
    let what = match world.owned_by(player).count() {
        0 => format!("{} is gone.", was.name),
        owned => {
            let objects = counted(owned as i64, "object");
            format!("{} is gone. What they built ({objects}) stays until `wa-util player erase` takes it.", was.name)
        }
    };
    Ok((what, Act::Remove(Box::new(Removal { player, was, holder, dropped }))))
}

impl Removal {
    pub fn undo(&self, world: &mut World) -> Result<String, Usage> {
        let Self { player, was, .. } = self;
        if !world.toads().any(|(toad, _)| toad == *player) {
            return Err(Usage(format!("the MUD no longer has the toad that was {:?}", was.name)));
        }
        let name = name_of(world, *player).to_owned();
        require_free(world, &name, *player)?;
        world.edit(*player, |toad| {
            (toad.kind, toad.name, toad.owner) = (Kind::Player, name.clone(), *player);
            (toad.place, toad.arrival, toad.link) = (was.place, was.arrival, was.link);
            (toad.pennies, toad.flags, toad.password) = (was.pennies, was.flags, was.password.clone());
        });
        self.dropped.iter().for_each(|shift| shift.undo(world));
        references::repair(world);
        if let Some(holder) = &self.holder {
            accounts::hold(world, &holder.caller, *player);
        }
        Ok(format!("{name} is back."))
    }
}
