//! `wa-util player relink`: everything that one caller has, in every door, goes to another account.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::door::{Act, Board, Clock, Door, Relink, Step};
use crate::dropfile::{Caller, Identity, Realm};
use crate::sys::{pasted_name, typed_directory};
use crate::sysop::databases::door_by_name;
use crate::sysop::people::{self, Bearer, Whose};

#[derive(Args)]
pub struct Arguments {
    /// A character of the caller's, in any door
    #[arg(value_parser = pasted_name)]
    name: String,
    /// A drop file that describes the caller as they are now
    #[arg(required_unless_present = "record", conflicts_with = "record", value_parser = typed_directory())]
    dropfile: Option<PathBuf>,
    /// In place of a drop file: the caller's record number, if nothing else has changed
    #[arg(long, value_name = "N")]
    record: Option<u32>,
    /// The door that NAME is in [default: the first that has one]
    #[arg(long, value_parser = door_by_name())]
    door: Option<&'static dyn Door>,
    /// The board that the caller belongs to, as the door's --realm names it [default: the home board]
    #[arg(long, value_name = "NAME", conflicts_with = "record")]
    realm: Option<Realm>,
    /// Remove any wizard that the caller has begun since, after a backup
    #[arg(long)]
    replace: bool,
}

/// Names each thing that was given.
pub fn give_all(board: &Board, relink: &Relink) -> Result<Vec<String>> {
    Ok(people::open_doors(board).map(|door| door.relink(board, relink)).collect::<Result<Vec<_>>>()?.concat())
}

impl Arguments {
    /// `account` is a record number, or the path of a drop file.
    pub fn for_desk(name: &str, door: &'static dyn Door, account: &str, realm: Option<Realm>) -> Self {
        let record = account.parse().ok();
        let dropfile = record.is_none().then(|| account.into());
        Self { name: name.into(), dropfile, record, door: Some(door), realm, replace: false }
    }

    pub fn run(self, board: &Board) -> Result<String> {
        let mut known = people::everyone(board)?;
        known.retain(|bearer| bearer.door.is_some() && bearer.is_here);
        let Bearer { name, caller, .. } =
            people::first_named(&self.name, &known, &Whose { door: self.door, account: false })?;
        let from = caller.unwrap_or_default();
        let (to, account) = self.new_account(board, &from)?;
        // Two accounts' things cannot be told apart once they are together.
        let is_merger = known.iter().any(|other| other.is_of(&to) && !other.is_of(&from));
        let undo = (!is_merger).then(|| Step::Relink { from: to.clone(), to: from.clone() });
        let given = give_all(board, &Relink { from, to: to.clone(), replace: self.replace })?;
        let what = format!("{name} now belongs to {account}, who has:\n  {}", given.join("\n  "));
        board.record(Act::new(what, Vec::from_iter(undo)).about(&name, Some(&to)))
    }

    /// With how the sysop knows it.
    fn new_account(&self, board: &Board, old: &Identity) -> Result<(Identity, String)> {
        let Some(path) = &self.dropfile else {
            let record = self.record.unwrap_or_default();
            return Ok((old.clone().with_record(record), format!("record {record}")));
        };
        let caller = Caller::read(path, &board.config, Clock::from_env()?.moment().to_utc())?;
        Ok((caller.identity.in_realm(self.realm.clone().unwrap_or_default()), caller.name))
    }
}
