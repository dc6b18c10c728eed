//! `wa-util player relink`: everything that one caller has, in every door, goes to another account.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Args, FromArgMatches};

use super::{characters, door_by_name};
use crate::door::{Board, Clock, Door, Relink};
use crate::doors::DOORS;
use crate::dropfile::{Caller, Character, Identity, Realm};
use crate::term::safe_text;

/// It stands among the Arena's commands about players.
const PARENT: &str = "player";
const COMMAND: &str = "relink";

#[derive(Args)]
pub struct Arguments {
    /// A character of the caller's, in any door
    name: String,
    /// A drop file that describes the caller as they are now
    #[arg(required_unless_present = "record", conflicts_with = "record")]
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

pub fn add_to(wa_util: clap::Command) -> clap::Command {
    let relink = Arguments::augment_args(clap::Command::new(COMMAND))
        .about("Give a caller's wizard, Examination record, cave game and MUD characters to their new account")
        .after_help(
            "Examples:\n  wa-util player relink Zed /sbbs/node1/DOOR32.SYS\n  wa-util player relink Zed --record 6",
        );
    wa_util.mut_subcommand(PARENT, |parent| parent.subcommand(relink))
}

impl Arguments {
    pub fn among(matches: &ArgMatches) -> Result<Option<Self>> {
        let own = matches.subcommand_matches(PARENT).and_then(|parent| parent.subcommand_matches(COMMAND));
        Ok(own.map(Self::from_arg_matches).transpose()?)
    }

    pub fn run(self, board: &Board, out: &mut dyn Write) -> Result<()> {
        let doors = DOORS.into_iter().filter(|door| board.dir.file(door.file()).exists());
        let searched = self.door.map_or(DOORS.to_vec(), |only| vec![only]);
        let Character { name, caller: from } = characters::named(&self.name, characters::in_doors(board, searched)?)?;
        let (to, account) = self.new_account(board, &from)?;
        let relink = Relink { from, to, replace: self.replace };
        let mut given = Vec::new();
        for door in doors {
            given.extend(door.relink(board, &relink)?);
        }
        writeln!(out, "{}", safe_text(&format!("{name} now belongs to {account}, who has:")))?;
        Ok(given.iter().try_for_each(|thing| writeln!(out, "  {}", safe_text(thing)))?)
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
