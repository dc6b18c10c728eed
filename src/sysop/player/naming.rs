//! `wa-util player rename` and `remove`, both of which take a name from a player.

use anyhow::{Result, bail};

use crate::door::{Act, Board, Done, Step, Usage};
use crate::sysop::people::{self, Bearer, Whose};
use crate::sysop::{accounts, names, undo};
use crate::term::{is_printable, look_alike, safe_name};

pub fn rename(board: &Board, old: &str, new: &str, whose: &Whose, frees_name: bool) -> Result<String> {
    let typed = new.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some(new) = safe_name(&typed).filter(|safe| *safe == typed && safe.chars().all(is_printable)) else {
        bail!(Usage(format!(
            "{new:?} cannot be a name: it is blank, or holds a colour code or a character that callers cannot see"
        )));
    };
    let known = people::everyone(board)?;
    let named = people::only_one_named(old, &known, whose)?;
    if named.name == new {
        bail!(Usage(format!("that is {new}'s name already")));
    }
    let (mut told, mut steps) = (Vec::new(), Vec::new());
    for bearer in known.iter().filter(|other| other.is_same_person(&named) && look_alike(&other.name, &named.name)) {
        match rename_one(board, bearer, &new) {
            Ok((what, step)) => {
                told.push(what);
                steps.push(step);
            }
            Err(refusal) => {
                steps.iter().rev().try_for_each(|step| undo::undo_step(board, step).map(drop))?;
                return Err(refusal.context(format!("{} was not renamed", named.name)));
            }
        }
    }
    if !frees_name && !look_alike(&named.name, &new) {
        steps.splice(..0, names::retire(board, &named.name)?);
        told.push(retirement_notice(&named.name));
    }
    board.record(Act::new(told.join("\n"), steps).about(&named.name, named.caller.as_ref()))
}

fn rename_one(board: &Board, bearer: &Bearer, new: &str) -> Result<(String, Step)> {
    let Some(door) = bearer.door else { return accounts::rename(board, &bearer.name, new) };
    let Done { what, undo } = door.rename(board, &bearer.name, new)?;
    Ok((what, Step::InDoor { door: door.name().into(), undo }))
}

pub fn remove(board: &Board, Bearer { name, caller, door, .. }: &Bearer, frees_name: bool) -> Result<String> {
    let Some(door) = door else { bail!(Usage(format!("{name} is an account, which can be banned but not removed"))) };
    let Done { mut what, undo } = door.remove(board, name)?;
    let mut steps = vec![Step::InDoor { door: door.name().into(), undo }];
    if !frees_name && caller.is_some() {
        steps.splice(..0, names::retire(board, name)?);
        what += &format!("\n{} They can still call, unless you ban them.", retirement_notice(name));
    }
    for other in people::everyone(board)?
        .iter()
        .filter(|other| other.is_here && caller.as_ref().is_some_and(|caller| other.is_of(caller)))
    {
        what.extend(
            other
                .door
                .map(|door| format!("\nThey are still {} in {} (--door {}).", other.name, door.title(), door.name())),
        );
    }
    board.record(Act::new(what, steps).about(name, caller.as_ref()))
}

fn retirement_notice(name: &str) -> String {
    format!("Nobody may take the name {name}.")
}
