//! `wa-util ban` and `unban`. A ban follows the caller into every door, and into wa-server.

use std::io::Write;

use anyhow::{Result, bail};
use chrono::Days;

use super::characters;
use crate::door::{Ban, Board, Clock, DESK, Usage};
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
    /// List the bans, and make none
    #[arg(long, conflicts_with_all = ["name", "days"])]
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
    let mut known = characters::in_doors(board, DOORS)?;
    known.extend(characters::of_server(board)?);
    let Character { name, caller } = characters::named(name, known)?;
    let until = arguments.days.and_then(|days| today.checked_add_days(Days::new(days.into())));
    let ban = Ban { caller, name, until };
    DESK.open(board)?.act(|desk| {
        desk.bans.retain(|earlier| earlier.holds(today) && !earlier.caller.same_caller(&ban.caller));
        desk.bans.push(ban.clone());
    })?;
    Ok(writeln!(out, "{} Any door that they are in now stays open.", describe(&ban))?)
}

pub fn unban(board: &Board, name: &str, out: &mut dyn Write) -> Result<()> {
    let is_named = |ban: &Ban| ban.name.to_lowercase() == name.trim().to_lowercase();
    if !DESK.read(board, |desk| desk.bans.values().any(is_named))? {
        bail!(Usage(format!("nobody is banned as {name:?}; see `wa-util ban --list`")));
    }
    DESK.open(board)?.act(|desk| desk.bans.retain(|ban| !is_named(ban)))?;
    Ok(writeln!(out, "{} may call again.", safe_text(name.trim()))?)
}
