//! `wa-util ban` and `unban`. A ban follows the caller into every door, and into wa-server.

use std::io::Write;

use anyhow::{Result, bail};
use chrono::Days;

use super::{characters, door_by_name};
use crate::door::{Ban, Board, Clock, DESK, Door, Usage};
use crate::doors::DOORS;
use crate::dropfile::Character;
use crate::term::safe_text;

#[derive(clap::Args)]
pub struct Arguments {
    /// A character of the caller's, in any door, or their account on the server
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// [default: until `wa-util unban`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    days: Option<u16>,
    /// The door that NAME is in, if it is somebody else's in another
    #[arg(long, value_parser = door_by_name())]
    door: Option<&'static dyn Door>,
    /// NAME is an account on the server
    #[arg(long, conflicts_with = "door")]
    account: bool,
    /// List the bans, and make none
    #[arg(long, conflicts_with_all = ["name", "days", "door", "account"])]
    list: bool,
}

fn describe(ban: &Ban) -> String {
    safe_text(&format!("{}, of {}, is banned {}.", ban.name, ban.caller.realm(), ban.term()))
}

pub fn ban(board: &Board, arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let today = Clock::from_env()?.today();
    let Some(name) = &arguments.name else {
        let lines =
            DESK.read(board, |desk| desk.bans.values().filter(|ban| ban.holds(today)).map(describe).collect())?;
        return super::list(out, lines, "Nobody is banned.");
    };
    let Character { name, caller } = only_caller_named(board, name, arguments)?;
    let until = arguments.days.and_then(|days| today.checked_add_days(Days::new(days.into())));
    let ban = Ban { caller, name, until };
    DESK.open(board)?.act(|desk| {
        desk.bans.retain(|earlier| earlier.holds(today) && !earlier.caller.same_caller(&ban.caller));
        desk.bans.push(ban.clone());
    })?;
    Ok(writeln!(out, "{} Any door that they are in now stays open.", describe(&ban))?)
}

fn only_caller_named(board: &Board, name: &str, arguments: &Arguments) -> Result<Character> {
    let (mut known, mut places) = (Vec::new(), Vec::new());
    let mut search = |flag: String, found: Vec<Character>| {
        let bearers = found.iter().filter(|character| characters::is_meant(&character.name, name));
        places.extend(
            bearers.map(|bearer| (format!("{flag} for one of {}", bearer.caller.realm()), bearer.caller.clone())),
        );
        known.extend(found);
    };
    for door in arguments.door.map_or(DOORS.to_vec(), |only| vec![only]).into_iter().filter(|_| !arguments.account) {
        search(format!("--door {}", door.name()), characters::in_doors(board, [door])?);
    }
    if arguments.door.is_none() {
        search("--account".into(), characters::of_server(board)?);
    }
    let character = characters::named(name, known)?;
    if places.iter().any(|(_, caller)| !caller.same_caller(&character.caller)) {
        let choices = Vec::from_iter(places.into_iter().map(|(choice, _)| choice)).join(", or ");
        bail!(Usage(safe_text(&format!("more than one caller has the name {name:?}; add {choices}"))));
    }
    Ok(character)
}

pub fn unban(board: &Board, name: &str, out: &mut dyn Write) -> Result<()> {
    let is_named = |ban: &Ban| characters::is_meant(&ban.name, name);
    if !DESK.read(board, |desk| desk.bans.values().any(is_named))? {
        bail!(Usage(format!("nobody is banned as {name:?}; see `wa-util ban --list`")));
    }
    DESK.open(board)?.act(|desk| desk.bans.retain(|ban| !is_named(ban)))?;
    Ok(writeln!(out, "{} may call again.", safe_text(name.trim()))?)
}
