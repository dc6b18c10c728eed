//! `wa-util account`: the people who have signed up on wa-server.

use std::io::Write;

use anyhow::Result;

use crate::accounts::{Account, Register, SERVER, random_word};
use crate::door::{Board, PasswordHash, Usage};

const PASSWORD_LENGTH: usize = 12;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the accounts
    #[command(after_help = "Example:\n  wa-util account list")]
    List,
    /// Give an account a new password, and forget its browsers and SSH keys
    #[command(after_help = "Example:\n  wa-util account reset Zed")]
    Reset { name: String },
}

impl Command {
    pub fn run(self, board: &Board, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::List => {
                let mut lines = SERVER.read(board, |register| Vec::from_iter(register.accounts.values().map(row)))?;
                if !lines.is_empty() {
                    lines.insert(0, format!("{:<22}Signed up   Last call   Password  Browsers  SSH keys", "Name"));
                }
                super::list(out, lines, "Nobody has signed up.")
            }
            Self::Reset { name } => reset(board, &name, out),
        }
    }
}

fn row(Account { name, password, cookies, ssh_keys, created, last_call, .. }: &Account) -> String {
    let password = if password.is_some() { "yes" } else { "no" };
    format!("{name:<22}{created}  {last_call}  {password:<8}  {:>8}  {:>8}", cookies.len(), ssh_keys.len())
}

fn reset(board: &Board, name: &str, out: &mut dyn Write) -> Result<()> {
    let password = random_word(PASSWORD_LENGTH);
    let hash = PasswordHash::of(&password)?;
    let found = Register::open(board)?.act(|register| {
        let account = register.accounts.get_mut(&register.named(name)?.0)?;
        account.password = Some(hash);
        account.cookies.clear();
        account.ssh_keys.clear();
        Some(account.name.clone())
    })?;
    let name = found.ok_or_else(|| Usage(format!("no account is called {name:?}; see `wa-util account list`")))?;
    writeln!(out, "{name}'s password is now {password}")?;
    Ok(writeln!(
        out,
        "They can change it in the lobby. Their browsers and SSH keys are forgotten,\nbut any call that they have open goes on."
    )?)
}
