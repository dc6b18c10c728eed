//! `wa-util account`: the people who have signed up on wa-server.

use anyhow::{Context, Result, bail};

use super::kick;
use super::text;
use crate::accounts::{Account, AccountId, LONGEST_NAME, Register, SERVER, random_word, usable_name};
use crate::door::{Act, Board, DESK, PasswordHash, Step, Stored, Usage, did_you_mean};
use crate::store::Doorbell;

const PASSWORD_LENGTH: usize = 12;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the accounts
    #[command(after_help = "Example:\n  wa-util account list")]
    List,
    /// Give an account a new password, forget its browsers and SSH keys, and end its calls
    #[command(after_help = "Example:\n  wa-util account reset Zed")]
    Reset { name: String },
}

impl Command {
    pub fn run(self, board: &Board) -> Result<String> {
        match self {
            Self::List => {
                let rows = SERVER.read(board, |register| Vec::from_iter(register.accounts.values().map(row)))?;
                let heading = format!("{:<22}Signed up   Last call   Password  Browsers  SSH keys", "Name");
                Ok(text::table(&heading, rows.into_iter(), "Nobody has signed up."))
            }
            Self::Reset { name } => reset(board, &name),
        }
    }
}

fn row(Account { name, password, cookies, ssh_keys, created, last_call, .. }: &Account) -> String {
    let password = if password.is_some() { "yes" } else { "no" };
    format!("{name:<22}{created}  {last_call}  {password:<8}  {:>8}  {:>8}", cookies.len(), ssh_keys.len())
}

fn find(register: &Register, name: &str) -> Result<AccountId, Usage> {
    register.named(name).map(|(id, _)| id).ok_or_else(|| {
        let names = register.accounts.values().map(|account| account.name.as_str());
        let advice = did_you_mean(name, names, "account list");
        Usage(format!("no account is called {name:?}; {advice}"))
    })
}

fn reset(board: &Board, name: &str) -> Result<String> {
    let password = random_word(PASSWORD_LENGTH);
    let hash = PasswordHash::of(&password)?;
    let account = Register::open(board)?.act(|register| -> Result<Account> {
        let id = find(register, name)?;
        let account = register.accounts.get_mut(&id).context("the account has gone")?;
        account.password = Some(hash);
        account.cookies.clear();
        account.ssh_keys.clear();
        Ok(account.clone())
    })??;
    let name = &account.name;
    let ended = kick::end_calls(board, &account.identity(), Some("your password has been reset.".into()))?;
    let what = format!("{name}'s browsers and SSH keys are forgotten. {}", ended.unwrap_or_default());
    let told = board.record(Act::new(what.trim_end(), Vec::new()))?;
    Ok(format!("{name}'s password is now {password}\nThey can change it in the lobby.\n{told}"))
}

/// Says what it did, with the step that undoes it.
pub fn rename(board: &Board, name: &str, new: &str) -> Result<(String, Step)> {
    if usable_name(new).is_none() {
        bail!(Usage(format!(
            "an account's name has up to {LONGEST_NAME} characters, with a letter or a digit among them"
        )));
    }
    let renamed = Register::open(board)?.act(|register| {
        let id = find(register, name)?;
        if let Some(other) = register.namesake(new, Some(id)) {
            bail!(Usage(format!("the server has an account called {}", other.name)));
        }
        let account = register.accounts.get_mut(&id).context("the account has gone")?;
        let old = std::mem::replace(&mut account.name, new.into());
        account.signs_in_as.get_or_insert_with(|| old.clone());
        account.signs_in_as.take_if(|first| first == new);
        let what = format!("The server's account {old} is {new}. They can sign in as before.");
        Ok((what, Step::RenameAccount { name: new.into(), new: old }))
    })?;
    Doorbell::ring_all(&DESK.path(&board.dir));
    renamed
}
