//! What the server does in processes of its own: doors, the night, the standings and password hashes.
//!
//! It starts itself for them, because `cargo run --bin wa-server` builds no other program. A crash or a peak of memory
//! then stays out of the server.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::door::{self, Board, Clock, PasswordHash, Place};
use crate::doors::DOORS;
use crate::sys;
use crate::sysop::{exit, night};

const AS_DOOR: &str = "--as-door";
const AS_HELPER: &str = "--as-helper";
/// In place of a door's program.
pub const SETTINGS: &str = "settings";

/// It goes to the helper's standard input, where other users cannot read it.
#[derive(Serialize, Deserialize)]
pub enum Chore {
    Night,
    Standings,
    Hash(String),
    Check(PasswordHash, String),
}

/// `None` if this process is the server itself.
pub fn run_if_child() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1).peekable();
    match arguments.next()?.to_str()? {
        AS_DOOR => {
            Some(match DOORS.into_iter().find(|door| arguments.peek().is_some_and(|name| name == door.program())) {
                Some(door) => door::run(door, arguments),
                None => door::run_settings(arguments),
            })
        }
        AS_HELPER => Some(exit::code(run_helper())),
        _ => None,
    }
}

fn run_helper() -> Result<()> {
    let board = || Place { dir: None, config: None }.board_and_warnings().map(|(board, _)| board);
    let answer = match serde_json::from_reader(io::stdin().lock())? {
        Chore::Night => {
            let mut board = board()?;
            // Somebody may always be on, and the night is as safe without it.
            board.config.semaphore = false;
            night::run(&board, Duration::ZERO, &mut io::sink())?;
            Value::Null
        }
        Chore::Standings => {
            let board = board()?;
            DOORS.iter().map(|door| door.standings(&board)).collect::<Result<String>>()?.into()
        }
        Chore::Hash(password) => json!(PasswordHash::of(&password)?),
        Chore::Check(hash, guess) => hash.admits(&guess).into(),
    };
    Ok(write!(io::stdout(), "{answer}")?)
}

pub struct Launcher {
    /// As it was at the start: once an upgrade has replaced the file, the system no longer says.
    program: PathBuf,
    dir: PathBuf,
    clock: Clock,
}

impl Launcher {
    pub fn new(board: &Board, clock: Clock) -> io::Result<Self> {
        Ok(Self { program: std::env::current_exe()?, dir: board.dir.path().into(), clock })
    }

    /// A door ends when its pipes close, so it cannot outlive the server.
    pub fn door(&self, program: &str) -> Command {
        let mut command = self.command(AS_DOOR);
        command.arg(program).stderr(Stdio::null());
        command
    }

    pub async fn run<T: DeserializeOwned>(&self, chore: &Chore) -> Result<T> {
        Ok(serde_json::from_slice(&self.output_of(chore).await?)?)
    }

    async fn output_of(&self, chore: &Chore) -> Result<Vec<u8>> {
        let spawned = self.command(AS_HELPER).stderr(Stdio::piped()).spawn();
        let mut helper = spawned.with_context(|| format!("cannot start {}", self.program.display()))?;
        helper.stdin.take().context("a helper has no input")?.write_all(&serde_json::to_vec(chore)?).await?;
        let output = helper.wait_with_output().await?;
        if !output.status.success() {
            bail!("{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status);
        }
        Ok(output.stdout)
    }

    fn command(&self, role: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(role).env("WA_DIR", &self.dir).env("WA_NOW", self.clock.for_child());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        sys::shield_from_console(command.as_std_mut());
        command
    }
}
