//! `wa-util player`: the Arena's wizards.

use std::io::{self, Write};

use anyhow::Result;
use strum::VariantNames;

use super::ownership;
use crate::arena::admin::{self, Change, Field};
use crate::arena::keeper::Keeper;
use crate::arena::world::{CreatureId, Fate, Wizard, World};
use crate::door::{Board, Usage, did_you_mean};
use crate::dropfile::Realm;
use crate::store::{Reason, Store};
use crate::term::safe_text;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the wizards by rank, and say who is online
    #[command(after_help = "Example:\n  wa-util player list")]
    List,
    /// Change a wizard's figures: all of those given, or none
    #[command(after_help = "Example:\n  wa-util player set Zed agility=47 xp=+200 x=4 y=9")]
    Set {
        name: String,
        #[arg(required = true, value_name = "FIELD=N", value_parser = change)]
        #[arg(help = format!("N sets a figure, and +N or -N moves it. The fields are {}", Field::VARIANTS.join(", ")))]
        changes: Vec<(Field, Change)>,
    },
    /// Remove a wizard and free the place, after a backup
    #[command(after_help = "Example:\n  wa-util player remove Zed")]
    Remove { name: String },
    /// Bring back a wizard who died of absence, or gave up a place, this season
    #[command(after_help = "Example:\n  wa-util player revive Zed")]
    Revive {
        name: String,
        /// Remove any wizard that their caller has begun since, after a backup
        #[arg(long)]
        replace: bool,
    },
}

fn change(text: &str) -> Result<(Field, Change), String> {
    let (field, value) = text.split_once('=').ok_or("write it as FIELD=N with no spaces, such as hp=10")?;
    let field = field.parse().map_err(|_| format!("the fields are {}", Field::VARIANTS.join(", ")))?;
    let number = value.parse().map_err(|_| format!("{field} must be a whole number of at most nine digits"))?;
    Ok((field, if value.starts_with(['+', '-']) { Change::By(number) } else { Change::To(number) }))
}

pub fn run(board: &Board, command: Command, out: &mut dyn Write) -> Result<()> {
    let store = &mut Keeper::of_board(board)?.store;
    match command {
        Command::List => list(store, out)?,
        Command::Set { name, changes } => {
            let (name, figures) = alter(store, &name, |world, id| admin::set(world, &board.config, id, &changes))?;
            let figures: Vec<_> = figures.iter().map(|(field, value)| format!("{field}={value}")).collect();
            writeln!(out, "{name} now has {}.", figures.join(" "))?;
        }
        Command::Remove { name } => {
            find(store.state(), &name)?;
            let undo = store.back_up(Reason::Undo)?;
            let (name, ()) = alter(store, &name, |world, id| {
                admin::remove(world, &board.config, id);
                Ok(())
            })?;
            writeln!(out, "{name} is gone.\nTo undo this: wa-util restore {}", undo.display())?;
        }
        Command::Revive { name, replace } => {
            writeln!(out, "{}", ownership::revive(store, &board.config, &name, replace)?)?
        }
    }
    Ok(())
}

/// Changes the named wizard in one transaction, and returns the name as the game spells it.
fn alter<T>(
    store: &mut Store<World>,
    name: &str,
    change: impl FnOnce(&mut World, CreatureId) -> Result<T, String>,
) -> Result<(String, T)> {
    let altered = store.try_act(|world| {
        let id = find(world, name)?;
        let name = world.wizard_name(id).to_owned();
        change(world, id).map(|outcome| (name, outcome)).map_err(Usage)
    });
    Ok(altered??)
}

fn find(world: &World, name: &str) -> Result<CreatureId, Usage> {
    world.wizard_named(name).ok_or_else(|| {
        let advice = did_you_mean(name, world.wizards.values().map(|wizard| wizard.name.as_str()));
        Usage(format!("no wizard is called {name:?}; {advice}"))
    })
}

/// The realm of a caller who is neither the home board's nor at its console.
fn guest_of(wizard: &Wizard) -> Option<&Realm> {
    Some(wizard.caller()?.realm()).filter(|realm| !matches!(realm, Realm::Home | Realm::Console))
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
            guest_of(wizard).map(|realm| safe_text(&format!("of {realm}"))),
            online.contains(&id).then(|| "online".into()),
            matches!(wizard.fate, Fate::Fallen(_) | Fate::Returning(_)).then(|| "dead".into()),
            (wizard.fate == Fate::Infirmary).then(|| "in the Infirmary".into()),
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
    for gone in world.absentees.values().filter(|gone| gone.can_be_revived(world)) {
        writeln!(out, "{} {} after day {}, and can be revived.", gone.wizard.name, gone.parting, gone.day)?;
    }
    Ok(())
}
