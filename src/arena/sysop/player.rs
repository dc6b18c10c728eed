//! `wa-util player`: the Arena's wizards.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use strum::VariantNames;

use crate::arena::admin::{self, Field};
use crate::arena::keeper::Keeper;
use crate::arena::world::{CreatureId, Fate, Player, World};
use crate::door::{Board, Usage};
use crate::dropfile::{Caller, Identity, Realm};
use crate::store::{Reason, Store};
use crate::term::safe_text;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the wizards by rank, and say who is online
    #[command(after_help = "Example:\n  wa-util player list")]
    List,
    /// Change a wizard's figures: all of those given, or none
    #[command(after_help = "Example:\n  wa-util player set Zed agility=47 hp=10 x=4 y=9")]
    Set {
        name: String,
        #[arg(required = true, value_name = "FIELD=N", value_parser = change)]
        #[arg(help = format!("The fields are {}", Field::VARIANTS.join(", ")))]
        changes: Vec<(Field, i32)>,
    },
    /// Remove a wizard and free the place, after a backup
    #[command(after_help = "Example:\n  wa-util player remove Zed")]
    Remove { name: String },
    /// Give a wizard to the caller that a drop file describes
    #[command(after_help = "Example:\n  wa-util player relink Zed /sbbs/node1/DOOR32.SYS")]
    Relink {
        name: String,
        dropfile: PathBuf,
        /// The board that the caller belongs to, as the door's --realm names it [default: the home board]
        #[arg(long, value_name = "NAME")]
        realm: Option<Realm>,
    },
}

fn change(text: &str) -> Result<(Field, i32), String> {
    let (field, value) = text.split_once('=').ok_or("write it as FIELD=N with no spaces, such as hp=10")?;
    let field = field.parse().map_err(|_| format!("the fields are {}", Field::VARIANTS.join(", ")))?;
    Ok((field, value.parse().map_err(|_| format!("{field} must be a whole number of at most nine digits"))?))
}

pub fn run(board: &Board, command: Command, out: &mut dyn Write) -> Result<()> {
    let store = &mut Keeper::of_board(board)?.store;
    match command {
        Command::List => list(store, out)?,
        Command::Set { name, changes } => {
            let name = alter(store, &name, |world, id| admin::set(world, id, &changes))?;
            let changes: Vec<_> = changes.iter().map(|(field, value)| format!("{field}={value}")).collect();
            writeln!(out, "{name} now has {}.", changes.join(" "))?;
        }
        Command::Remove { name } => {
            find(store.state(), &name)?;
            let undo = store.back_up(Reason::Undo)?;
            let name = alter(store, &name, |world, id| {
                admin::remove(world, &board.config, id);
                Ok(())
            })?;
            writeln!(out, "{name} is gone.\nTo undo this: wa-util restore {}", undo.display())?;
        }
        Command::Relink { name, dropfile, realm } => {
            let caller = Caller::read(&dropfile, board.config.charset)?;
            let identity = caller.identity.in_realm(realm.unwrap_or_default());
            let name = alter(store, &name, |world, id| relink(world, id, &identity))?;
            writeln!(out, "{name} now belongs to {}.", safe_text(&caller.name))?;
        }
    }
    Ok(())
}

/// Changes the named wizard in one transaction, and returns the name as the game spells it.
fn alter(
    store: &mut Store<World>,
    name: &str,
    change: impl FnOnce(&mut World, CreatureId) -> Result<(), String>,
) -> Result<String> {
    let altered = store.try_act(|world| {
        let id = find(world, name)?;
        let name = world.wizard_name(id).to_owned();
        change(world, id).map(|()| name).map_err(Usage)
    });
    Ok(altered??)
}

fn find(world: &World, name: &str) -> Result<CreatureId, Usage> {
    world.wizard_named(name).ok_or_else(|| {
        let likeness =
            |known: &&str| (strsim::jaro_winkler(&known.to_lowercase(), &name.to_lowercase()) * 100.0) as u32;
        let nearest = world.wizards.values().map(|wizard| wizard.name.as_str()).max_by_key(likeness);
        let advice = match nearest.filter(|known| likeness(known) >= 80) {
            Some(known) => format!("did you mean {known:?}?"),
            None => "see `wa-util player list`".into(),
        };
        Usage(format!("no wizard is called {name:?}; {advice}"))
    })
}

fn relink(world: &mut World, id: CreatureId, caller: &Identity) -> Result<(), String> {
    if world.wizards.get(&id).is_some_and(|wizard| wizard.is_rival()) {
        return Err(format!("{} is a rival, played by the computer", world.wizard_name(id)));
    }
    if let Some(other) = world.wizard_of(caller).filter(|&other| other != id) {
        return Err(format!("that caller already plays {}; remove that wizard first", world.wizard_name(other)));
    }
    world.alter_wizard(id, |wizard| wizard.player = Player::Person(caller.clone()));
    Ok(())
}

/// The realm of a caller who is neither the home board's nor at its console.
fn guest_of(player: &Player) -> Option<&Realm> {
    let Player::Person(caller) = player else { return None };
    Some(caller.realm()).filter(|realm| !matches!(realm, Realm::Home | Realm::Console))
}

fn list(store: &Store<World>, out: &mut dyn Write) -> Result<()> {
    let world = store.state();
    let online = store.seats().online::<CreatureId>()?;
    let mut row = |name: &str, figures: [&dyn std::fmt::Display; 8], state: &str| -> io::Result<()> {
        let [renown, xp, physique, agility, intellect, hp, x, y] = figures;
        writeln!(
            out,
            "{name:20} {renown:>6} {xp:>6} {physique:>3} {agility:>3} {intellect:>3} {hp:>4} {x:>3} {y:>2}  {state}"
        )
    };
    row("Wizard", [&"Renown", &"XP", &"Phy", &"Agi", &"Int", &"HP", &"X", &"Y"], "State")?;
    for (id, wizard) in world.ranking() {
        let Some(body) = world.creatures.get(&id) else { continue };
        let states = [
            wizard.is_rival().then(|| "rival".into()),
            guest_of(&wizard.player).map(|realm| safe_text(&format!("of {realm}"))),
            online.contains(&id).then(|| "online".into()),
            matches!(wizard.fate, Fate::Fallen(_) | Fate::Returning(_)).then(|| "dead".into()),
            (wizard.absences > 0).then(|| format!("absences: {}", wizard.absences)),
        ];
        let state = states.into_iter().flatten().collect::<Vec<String>>().join(", ");
        let (renown, xp, pos) = (&wizard.renown, &wizard.xp, body.pos);
        row(
            &wizard.name,
            [renown, xp, &body.physique, &body.agility, &body.intellect, &body.hp, &pos.x, &pos.y],
            &state,
        )?;
    }
    Ok(())
}
