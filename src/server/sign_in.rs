//! Who is calling, asked at their terminal.

use tokio::time::Instant;

use super::credentials::{Refusal, Token};
use super::link::Link;
use super::wire::End;
use crate::accounts::{Account, LONGEST_NAME};
use crate::door::PasswordHash;
use crate::doors::DOORS;
use crate::term::{Colour, LineEditor};

pub const NOT_YOURS: &str = "That name has an account. Press Enter alone if it is not yours.";
const NEW_PASSWORD: &str = " New password: ";

/// What is known of a caller who has no account yet, or has not shown that they have.
#[derive(Clone)]
pub struct Stranger {
    /// It is remembered, and a new account then needs no password.
    pub token: Option<Token>,
    pub suggested_name: String,
    pub warning: Option<&'static str>,
}

impl Link {
    pub async fn sign_in(&mut self, stranger: Stranger) -> Result<Account, End> {
        self.sign_in_by = Some(Instant::now() + self.arrival.host.limits().sign_in_time);
        self.heading(DOORS[0].title());
        self.say(" Give your account's name or, if you are new, the name that you would like.\n");
        if let Some(warning) = stranger.warning {
            self.say((Colour::Brown, format!(" {warning}\n")));
        }
        let mut suggestion = self.arrival.credentials.allowed_name(&stranger.suggested_name).await.unwrap_or_default();
        loop {
            let editor = LineEditor::new(LONGEST_NAME).with_text(&std::mem::take(&mut suggestion));
            let Some(name) = self.read_line(" Name: ", editor).await? else { return Err(End::told("Goodbye.")) };
            let account = match self.arrival.credentials.named(&name).await? {
                Some(account) => self.come_back(&account, &stranger).await?,
                None if name.is_empty() => None,
                None => self.sign_up(&name, &stranger).await?,
            };
            if let Some(account) = account {
                self.sign_in_by = None;
                return Ok(account);
            }
        }
    }

    async fn come_back(&mut self, account: &Account, stranger: &Stranger) -> Result<Option<Account>, End> {
        if account.password.is_none() {
            let advice = "If it is yours, call as you did before, and set one under Your account.";
            self.say((Colour::Yellow, format!(" That name is taken, and has no password. {advice}")));
            return Ok(None);
        }
        self.say(format!(" {NOT_YOURS}"));
        let Some(password) = self.read_password(" Password: ").await? else { return Ok(None) };
        let credentials = self.arrival.credentials.clone();
        let signed_in = credentials.sign_in(self.arrival.source, &account.name, &password).await;
        let Some(account) = self.unless_refused(signed_in)? else { return Ok(None) };
        Ok(Some(credentials.welcome(&account, stranger.token.clone()).await?))
    }

    async fn sign_up(&mut self, name: &str, stranger: &Stranger) -> Result<Option<Account>, End> {
        let credentials = self.arrival.credentials.clone();
        let source = self.arrival.source;
        let Some(name) =
            self.unless_refused(credentials.may_sign_up(source).and(credentials.allowed_name(name).await))?
        else {
            return Ok(None);
        };
        if !self.confirm(&format!(" Make a new account for {name}?")).await? {
            return Ok(None);
        }
        let password = if stranger.token.is_some() { None } else { self.choose_password().await? };
        if password.is_none() && stranger.token.is_none() {
            return Ok(None);
        }
        let made = credentials.sign_up(source, &name, password, stranger.token.clone()).await;
        self.unless_refused(made)
    }

    /// `None` if the caller thinks better of it.
    pub async fn choose_password(&mut self) -> Result<Option<PasswordHash>, End> {
        let credentials = self.arrival.credentials.clone();
        let mut answer = self.read_password(NEW_PASSWORD).await?;
        if answer.is_none() {
            // Many people press Enter after the key that brought them here.
            self.say(" Type a password, or press Enter again to go back.");
            answer = self.read_password(NEW_PASSWORD).await?;
        }
        while let Some(password) = answer {
            if let Some(hash) = self.unless_refused(credentials.hash(&password).await)? {
                if self.read_password(" The same again: ").await? == Some(password) {
                    return Ok(Some(hash));
                }
                self.say((Colour::Yellow, " Those two differ."));
            }
            answer = self.read_password(NEW_PASSWORD).await?;
        }
        Ok(None)
    }

    /// Tells the caller of a refusal, after which they may try again unless it is final.
    pub fn unless_refused<T>(&mut self, outcome: Result<T, Refusal>) -> Result<Option<T>, End> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(refusal @ (Refusal::TooManyGuesses | Refusal::Failed(_))) => Err(refusal.into()),
            Err(refusal) => {
                self.arrival.note(&refusal);
                self.say((Colour::Yellow, format!(" {refusal}")));
                Ok(None)
            }
        }
    }
}
