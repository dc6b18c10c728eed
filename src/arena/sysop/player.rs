//! The Arena's wizards, as `wa-util player` lists and changes them.

use anyhow::Result;
use strum::VariantNames;

use super::figures::{self, Change, Field};
use crate::arena::keeper::Keeper;
use crate::arena::world::{CreatureId, Fate, Wizard, World};
use crate::door::{Board, Listed, Roster, Usage, did_you_mean};

fn change(text: &str) -> Result<(Field, Change), String> {
    let (field, value) = text.split_once('=').ok_or("write it as FIELD=N with no spaces, such as hp=10")?;
    let field = field.parse().map_err(|_| format!("the fields are {}", Field::VARIANTS.join(", ")))?;
    let number = value.parse().map_err(|_| format!("{field} must be a whole number of at most nine digits"))?;
    Ok((field, if value.starts_with(['+', '-']) { Change::By(number) } else { Change::To(number) }))
}

pub fn set_figures(board: &Board, name: &str, changes: &[String]) -> Result<String> {
    let read = |text: &String| change(text).map_err(|rule| Usage(format!("{text:?} is no change: {rule}")));
    let changes = changes.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let told = Keeper::of_board(board)?.store.try_act(|world| -> Result<String, Usage> {
        let id = find(world, name)?;
        let figures = figures::set(world, &board.config, id, &changes).map_err(Usage)?;
        let figures: Vec<_> = figures.iter().map(|(field, value)| format!("{field}={value}")).collect();
        Ok(format!("{} now has {}.", world.wizard_name(id), figures.join(" ")))
    });
    Ok(told??)
}

pub fn figures(board: &Board, name: &str) -> Result<Vec<(String, i32)>> {
    let keeper = Keeper::of_board(board)?;
    let world = keeper.store.state();
    Ok(figures::of(world, find(world, name)?).into_iter().map(|(field, value)| (field.to_string(), value)).collect())
}

fn find(world: &World, name: &str) -> Result<CreatureId, Usage> {
    world.wizard_named(name).ok_or_else(|| {
        let advice = did_you_mean(name, world.wizards.values().map(|wizard| wizard.name.as_str()), "player list");
        Usage(format!("no wizard is called {name:?}; {advice}"))
    })
}

fn columns([renown, xp, physique, agility, intellect, hp, x, y]: [&dyn std::fmt::Display; 8]) -> String {
    format!(" {renown:>6} {xp:>6} {physique:>3} {agility:>3} {intellect:>3} {hp:>4} {x:>3} {y:>2}")
}

/// The wizards by rank, and then those who only sit the Examination.
pub fn roster(board: &Board) -> Result<Roster> {
    let store = Keeper::of_board(board)?.store;
    let world = store.state();
    let online = store.seats().online::<CreatureId>()?;
    let listed = |(id, wizard): (CreatureId, &Wizard)| {
        let body = world.creatures.get(&id)?;
        let states = [
            wizard.is_rival().then(|| "rival".into()),
            online.contains(&id).then(|| "online".into()),
            matches!(wizard.fate, Fate::Fallen(_) | Fate::Returning(_)).then(|| "dead".into()),
            (wizard.fate == Fate::Infirmary).then(|| "in the Infirmary".into()),
            (wizard.absences > 0).then(|| format!("absences: {}", wizard.absences)),
        ];
        let (renown, xp, pos) = (&wizard.renown, &wizard.xp, body.pos);
        Some(Listed {
            name: wizard.name.clone(),
            caller: wizard.caller().cloned(),
            figures: columns([renown, xp, &body.physique, &body.agility, &body.intellect, &body.hp, &pos.x, &pos.y]),
            states: states.into_iter().flatten().collect(),
        })
    };
    let candidates = world.candidates.values().filter(|candidate| world.wizard_of(&candidate.caller).is_none());
    let candidates = candidates.map(|candidate| Listed {
        name: candidate.name.clone(),
        caller: Some(candidate.caller.clone()),
        figures: columns([&""; 8].map(|blank| blank as _)),
        states: vec!["Examination only".into()],
    });
    let revivable = world.absentees.values().filter(|gone| gone.can_be_revived(world));
    Ok(Roster {
        heading: columns([&"Renown", &"XP", &"Phy", &"Agi", &"Int", &"HP", &"X", &"Y"]),
        players: world.ranking().into_iter().filter_map(listed).chain(candidates).collect(),
        notes: revivable
            .map(|gone| format!("{} {} after day {}, and can be revived.", gone.wizard.name, gone.parting, gone.day))
            .collect(),
    })
}
