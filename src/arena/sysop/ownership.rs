//! Giving a caller their wizard back: after a change of account, or a death of absence.

use anyhow::Result;

use crate::arena::dice::Dice;
use crate::arena::exam::register;
use crate::arena::keeper::Keeper;
use crate::arena::rules::Play;
use crate::arena::world::{CreatureId, Player, World};
use crate::config::Config;
use crate::door::{Board, Relink, Usage};
use crate::dropfile::Identity;
use crate::store::{Reason, Store};

/// Names the wizard that was given, and any that was removed.
pub fn relink(board: &Board, Relink { from, to, replace }: &Relink) -> Result<Vec<String>> {
    let store = &mut Keeper::of_board(board)?.store;
    let wizard = store.state().wizard_of(from);
    let removal = match wizard {
        Some(wizard) => remove_other_wizard(store, &board.config, to, wizard, *replace)?,
        None => None,
    };
    let given = store.act(|world| {
        let owner = Player::Person(to.clone());
        let mut given = Vec::new();
        for id in world.absentees_of(from).into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
            if let Some(gone) = world.absentees.get_mut(&id) {
                gone.wizard.player = owner.clone();
                given.push(format!("the wizard {}, who {}", gone.wizard.name, gone.parting));
            }
        }
        given.extend(wizard.and_then(|id| {
            world.alter_wizard(id, |wizard| {
                wizard.player = owner;
                format!("the wizard {}{}", wizard.name, removal.unwrap_or_default())
            })
        }));
        given.extend(register::relink(world, from, to).map(|name| format!("the Examination record of {name}")));
        given
    })?;
    Ok(given)
}

/// Says what it did.
pub fn revive(store: &mut Store<World>, config: &Config, name: &str, replace: bool) -> Result<String> {
    let (id, caller) = find_absentee(store.state(), name)?;
    let removal = remove_other_wizard(store, config, &caller, id, replace)?.unwrap_or_default();
    let seats = store.seats();
    let revived = store.try_act(|world| -> Result<String> {
        let online = seats.online::<CreatureId>()?;
        let revived = Play::new(world, config, &mut Dice::unpredictable(), &|id| online.contains(&id)).revive(id);
        revived.map_err(|refusal| Usage(refusal.to_string()))?;
        Ok(world.wizard_name(id).to_owned())
    })??;
    Ok(format!("{revived} is back{removal}."))
}

fn find_absentee(world: &World, name: &str) -> Result<(CreatureId, Identity), Usage> {
    let named =
        world.absentees.iter().filter(|(_, gone)| gone.wizard.name.to_lowercase() == name.trim().to_lowercase());
    match named.max_by_key(|(_, gone)| gone.date()) {
        Some((&id, gone)) if gone.can_be_revived(world) => Ok((id, gone.wizard.caller().cloned().unwrap_or_default())),
        Some((_, gone)) => {
            Err(Usage(format!("{} {} in season {}, which is over", gone.wizard.name, gone.parting, gone.season)))
        }
        None => Err(Usage(format!(
            "no wizard called {name:?} has died of absence or given up a place; see `wa-util player list`"
        ))),
    }
}

/// A caller has one wizard, so any other that they have begun must go. Returns a clause that says so.
fn remove_other_wizard(
    store: &mut Store<World>,
    config: &Config,
    caller: &Identity,
    wanted: CreatureId,
    replace: bool,
) -> Result<Option<String>> {
    let world = store.state();
    let others = world.wizards.iter().filter(|(id, _)| **id != wanted);
    let Some(&other) = caller.own(others.filter_map(|(id, wizard)| Some((id, wizard.caller()?)))).pop() else {
        return Ok(None);
    };
    let name = world.wizard_name(other).to_owned();
    if !replace {
        return Err(Usage(format!("that caller already plays {name}; add --replace to remove that wizard")).into());
    }
    let undo = store.back_up(Reason::Undo)?;
    store.act(|world| Play::new(world, config, &mut Dice::unpredictable(), &|_| false).delete_wizard(other))?;
    Ok(Some(format!(", in place of {name} (who is kept in {})", undo.display())))
}
