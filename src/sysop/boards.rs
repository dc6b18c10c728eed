//! `wa-util board`: the boards that may send their callers to wa-server by RLogin.

use std::io::Write;

use anyhow::{Result, bail};

use super::text;
use crate::accounts::{LinkedBoard, Register, SERVER, Tag, random_word};
use crate::door::{Board, Clock, PasswordHash, Usage};
use crate::doors::{DOORS, Entry};

const SECRET_LENGTH: usize = 20;
const LONGEST_SECRET: usize = 64;
/// These mean something in a board's entry, or in the field itself.
const RESERVED: &str = "[]\"\\$`%";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Let a board in, and print the entry for its sysop to paste
    #[command(after_help = "Example:\n  wa-util board add DRAGON")]
    Add {
        /// A short name, which the rankings show
        tag: Tag,
        /// [default: a random one]
        #[arg(long, value_name = "S")]
        secret: Option<String>,
    },
    /// List the boards that are let in
    #[command(after_help = "Example:\n  wa-util board list")]
    List,
    /// Stop letting a board in. Its callers keep their wizards, should it be added again
    #[command(after_help = "Example:\n  wa-util board remove DRAGON")]
    Remove { tag: Tag },
}

impl Command {
    pub fn run(self, board: &Board, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Add { tag, secret } => add(board, tag, &secret.unwrap_or_else(|| random_word(SECRET_LENGTH)), out),
            Self::List => {
                let line = |linked: &LinkedBoard| format!("{:<16}  added {}", linked.tag, linked.added);
                let lines = SERVER.read(board, |register| Vec::from_iter(register.boards.values().map(line)))?;
                Ok(writeln!(out, "{}", text::lines(lines.into_iter(), "No board is linked."))?)
            }
            Self::Remove { tag } => {
                if Register::open(board)?.act(|register| register.boards.remove(&register.board(&tag)?.0))?.is_none() {
                    bail!(Usage(format!("no board is linked as {tag}; see `wa-util board list`")));
                }
                Ok(writeln!(out, "{tag} is no longer let in. Any call that it has open goes on.")?)
            }
        }
    }
}

fn add(board: &Board, tag: Tag, secret: &str, out: &mut dyn Write) -> Result<()> {
    let is_usable = |mark: char| mark.is_ascii_graphic() && !RESERVED.contains(mark);
    if !(1..=LONGEST_SECRET).contains(&secret.len()) || !secret.chars().all(is_usable) {
        bail!(Usage(format!("a secret must be 1 to {LONGEST_SECRET} ASCII characters, with no space or {RESERVED}")));
    }
    let linked = LinkedBoard { tag: tag.clone(), secret: PasswordHash::of(secret)?, added: Clock::from_env()?.today() };
    let added =
        Register::open(board)?.act(|register| register.board(&tag).is_none().then(|| register.boards.push(linked)))?;
    if added.is_none() {
        bail!(Usage(format!("{tag} is linked already; to change its secret, remove it and add it again")));
    }
    let address = board.config.server.rlogin;
    let port = address.map_or("PORT".into(), |address| address.port().to_string());
    writeln!(out, "{tag} may now call in by RLogin. Its secret is {secret}")?;
    writeln!(out, "That is not shown again. Send its sysop the entry for their board, with your\naddress for HOST.")?;
    if address.is_none() {
        writeln!(
            out,
            "\nRLogin is off in CONFIG.WA. Set RLOGIN = 0.0.0.0:2513, start wa-server again,\nand put 2513 for PORT."
        )?;
    }
    let code = DOORS[0].program();
    write!(
        out,
        r#"
Synchronet, as a door's command line:
  ?rlogin HOST:{port} -c {secret} -s [{tag}] -s %a -t xtrn={code} -q

Mystic, as the data of menu command IR:
  /addr=HOST /port={port} /user=[{tag}]@USER@ /pass={secret} /term=xtrn={code} /PROMPT

Talisman, as scripts/arena.lua, for command RUNSCRIPT with the data "arena":
  bbs_rlogin_ip4("HOST", {port}, "{secret}", "[{tag}]" .. bbs_get_username(), "xtrn={code}")

WWIV (a STDIO chain, argument %E) and ENiGMA (an abracadabra stdio door with
DOOR32.SYS, argument {{dropFilePath}}), as a script. It needs rsh-redone-client,
and shows the secret to ps:
  #!/bin/sh
  name=$(sed -n 7p "$1" | tr -d '\r')
  TERM=xtrn={code} exec rlogin -p {port} -l "[{tag}:{secret}]$name" HOST

Each door can have an entry of its own:
"#
    )?;
    Ok(Entry::all()
        .try_for_each(|entry| writeln!(out, "  xtrn={:<9}{:<22}{}", entry.code(), entry.title, entry.blurb))?)
}
