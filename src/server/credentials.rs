//! Accounts and boards, and the limits on making and guessing them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use super::chores::Chore;
use super::gate::Source;
use super::guesses::{Guess, Guesses};
use super::host::Host;
use super::tally::Tally;
use crate::accounts::{Account, AccountId, LONGEST_NAME, Register, Tag, random_word, usable_name};
use crate::door::{PasswordHash, RefusedNames};
use crate::store::Store;
use crate::term::safe_name;

pub const SHORTEST_PASSWORD: usize = 6;
const MOST_ACCOUNTS: usize = 20_000;
/// Of browsers, and of SSH keys. One more pushes out the one that was used longest ago.
const MOST_REMEMBERED: usize = 16;
const TOKEN_LENGTH: usize = 32;
const SIGN_UP_SPAN: Duration = Duration::from_hours(24);
const LONGEST_WAIT_TO_HASH: Duration = Duration::from_secs(3);

/// Each is in words for the caller, and never repeats what they typed.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("A name has up to {LONGEST_NAME} ordinary characters, with a letter or a digit among them.")]
    BadName,
    #[error("That name is not allowed here.")]
    NameRefused,
    #[error("That name looks too like one that is taken.")]
    NameLooksTaken,
    #[error("That name is taken.")]
    NameTaken,
    #[error("No more accounts can be made from your address today.")]
    TooManySignUps,
    #[error("This server is taking no new accounts.")]
    NoNewAccounts,
    #[error("A password has at least {SHORTEST_PASSWORD} characters, and at most {0} bytes.")]
    BadPassword(u32),
    #[error("That name and password do not match.")]
    WrongPassword,
    #[error("There have been too many wrong passwords from your address. Try again in 15 minutes.")]
    TooManyGuesses,
    #[error("The server is busy. Try again in a moment.")]
    Busy,
    #[error("The server has a fault, and its sysop has been told. Please try later.")]
    Failed(#[from] anyhow::Error),
}

/// What lets a caller in with no password.
#[derive(Clone)]
pub enum Token {
    Cookie(String),
    /// Its fingerprint.
    SshKey(String),
}

impl Token {
    pub fn new_cookie() -> String {
        random_word(TOKEN_LENGTH)
    }

    fn as_stored(&self) -> String {
        match self {
            Self::Cookie(value) => digest(value),
            Self::SshKey(fingerprint) => fingerprint.clone(),
        }
    }

    fn list<'a>(&self, account: &'a mut Account) -> &'a mut Vec<String> {
        if let Self::Cookie(_) = self { &mut account.cookies } else { &mut account.ssh_keys }
    }

    fn give_to(&self, account: &mut Account) {
        let stored = self.as_stored();
        let list = self.list(account);
        list.retain(|other| *other != stored);
        list.push(stored);
        list.drain(..list.len().saturating_sub(MOST_REMEMBERED));
    }
}

fn digest(secret: &str) -> String {
    Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Attempts {
    sign_ups: Tally<Source>,
    guesses: Guesses,
    /// Each board's secret once it has been checked, and where from. Its calls then cost no hash, and are no guesses.
    known_secrets: HashMap<String, (PasswordHash, String, Source)>,
}

pub struct Credentials {
    host: Arc<Host>,
    store: Arc<Mutex<Store<Register>>>,
    attempts: Mutex<Attempts>,
    hashing: Semaphore,
    vouching: tokio::sync::Mutex<()>,
}

impl Credentials {
    pub fn open(host: &Arc<Host>) -> anyhow::Result<Arc<Self>> {
        let attempts = Attempts {
            sign_ups: Tally::over(SIGN_UP_SPAN),
            guesses: Guesses::up_to(host.limits().wrong_passwords),
            known_secrets: HashMap::new(),
        };
        Ok(Arc::new(Self {
            host: host.clone(),
            store: Arc::new(Mutex::new(Register::open(&host.board)?)),
            attempts: Mutex::new(attempts),
            hashing: Semaphore::new(host.limits().hashes as usize),
            vouching: Default::default(),
        }))
    }

    /// One transaction on server.db, as wa-util may just have left it.
    pub async fn act<T: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Register) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let store = self.store.clone();
        self.host
            .on_disk(move |host| {
                let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
                let outcome = store.act(action);
                store.take_notices().into_iter().for_each(|notice| host.log.note(notice));
                Ok(outcome?)
            })
            .await
    }

    /// Changes an account, and gives it as it then is.
    pub async fn update(
        &self,
        account: &Account,
        change: impl FnOnce(&mut Account) + Send + 'static,
    ) -> anyhow::Result<Account> {
        let user_key = account.user_key.clone();
        let updated = self.act(move |register| {
            let account = register.accounts.get_mut(&register.find(|other| other.user_key == user_key)?.0)?;
            change(account);
            Some(account.clone())
        });
        updated.await?.context("an account is no longer in server.db")
    }

    /// The account as it is by now, or as it was if it has gone.
    pub async fn current(&self, account: Account) -> anyhow::Result<Account> {
        self.act(move |register| {
            register.find(|other| other.user_key == account.user_key).map_or(account.clone(), |(_, now)| now.clone())
        })
        .await
    }

    pub async fn named(&self, name: &str) -> anyhow::Result<Option<Account>> {
        Ok(self.named_with_id(name).await?.map(|(_, account)| account))
    }

    async fn named_with_id(&self, name: &str) -> anyhow::Result<Option<(AccountId, Account)>> {
        let name = safe_name(name).unwrap_or_default();
        self.act(move |register| register.named(&name).map(|(id, account)| (id, account.clone()))).await
    }

    pub async fn holder_of(&self, token: &Token) -> anyhow::Result<Option<Account>> {
        let stored = token.as_stored();
        let holds = move |account: &Account| account.cookies.contains(&stored) || account.ssh_keys.contains(&stored);
        self.act(move |register| register.find(holds).map(|(_, account)| account.clone())).await
    }

    /// Notes the call, and remembers the token for next time.
    pub async fn welcome(&self, account: &Account, token: Option<Token>) -> anyhow::Result<Account> {
        let today = self.host.clock.today();
        self.update(account, move |account| {
            account.last_call = today;
            token.iter().for_each(|token| token.give_to(account));
        })
        .await
    }

    pub async fn forget(&self, account: &Account, token: Token) -> anyhow::Result<Account> {
        let stored = token.as_stored();
        self.update(account, move |account| token.list(account).retain(|other| *other != stored)).await
    }

    pub fn may_sign_up(&self, source: Source) -> Result<(), Refusal> {
        self.attempts().may_sign_up(source, self.host.limits().sign_ups)
    }

    /// As it would be stored. Whether it is free is found out as the account is made.
    pub async fn allowed_name(&self, typed: &str) -> Result<String, Refusal> {
        let name = usable_name(typed).ok_or(Refusal::BadName)?;
        let refused = self.host.on_disk(|host| host.read_desk(RefusedNames::of));
        if refused.await?.refuses(&name) { Err(Refusal::NameRefused) } else { Ok(name) }
    }

    pub async fn sign_up(
        &self,
        source: Source,
        name: &str,
        password: Option<PasswordHash>,
        token: Option<Token>,
    ) -> Result<Account, Refusal> {
        let today = self.host.clock.today();
        let mut account = Account {
            name: self.allowed_name(name).await?,
            signs_in_as: None,
            user_key: random_word(TOKEN_LENGTH),
            password,
            cookies: Vec::new(),
            ssh_keys: Vec::new(),
            created: today,
            last_call: today,
        };
        token.iter().for_each(|token| token.give_to(&mut account));
        {
            let mut attempts = self.attempts();
            attempts.may_sign_up(source, self.host.limits().sign_ups)?;
            attempts.sign_ups.add(source, Instant::now());
        }
        let made = self.act(move |register| match register.namesake(&account.name, None) {
            Some(_) if register.named(&account.name).is_some() => Err(Refusal::NameTaken),
            Some(_) => Err(Refusal::NameLooksTaken),
            None if register.accounts.len() >= MOST_ACCOUNTS => Err(Refusal::NoNewAccounts),
            None => {
                register.accounts.push(account.clone());
                Ok(account)
            }
        });
        let made = made.await.unwrap_or_else(|error| Err(error.into()));
        match &made {
            Ok(account) => self.host.log.note(format_args!("{source}: {} signed up", account.name)),
            Err(_) => self.attempts().sign_ups.take_back(source),
        }
        made
    }

    pub async fn sign_in(&self, source: Source, name: &str, password: &str) -> Result<Account, Refusal> {
        let (id, account) = self.named_with_id(name).await?.unzip();
        let hash = account.as_ref().and_then(|account| account.password.clone());
        self.guess(Guess { source, account: id }, self.check(hash, password.trim())).await?;
        account.ok_or(Refusal::WrongPassword)
    }

    pub async fn vouch(&self, source: Source, tag: &Tag, secret: &str) -> Result<(), Refusal> {
        let wanted = tag.clone();
        let hash = self.act(move |register| register.board(&wanted).map(|(_, board)| board.secret.clone())).await?;
        let claim = hash.clone().map(|hash| (hash, digest(secret), source));
        let is_known = || claim.is_some() && self.attempts().known_secrets.get(&tag.to_string()) == claim.as_ref();
        // A board's callers may all ring at once: one has the secret checked, and the others then find it known.
        let _turn = if is_known() { None } else { Some(self.vouching.lock().await) };
        if is_known() {
            return Ok(());
        }
        self.guess(Guess { source, account: None }, self.check(hash, secret)).await?;
        self.attempts().known_secrets.extend(claim.map(|claim| (tag.to_string(), claim)));
        Ok(())
    }

    async fn guess(&self, guess: Guess, check: impl Future<Output = Result<(), Refusal>>) -> Result<(), Refusal> {
        if !self.attempts().guesses.begin(guess, Instant::now()) {
            return Err(Refusal::TooManyGuesses);
        }
        let outcome = check.await;
        if !matches!(outcome, Err(Refusal::WrongPassword)) {
            self.attempts().guesses.take_back(guess, outcome.is_ok());
        }
        outcome
    }

    async fn check(&self, hash: Option<PasswordHash>, guess: &str) -> Result<(), Refusal> {
        let hash = hash.filter(|_| guess.len() <= self.host.limits().field_size as usize);
        let chore = Chore::Check(hash.ok_or(Refusal::WrongPassword)?, guess.into());
        if self.in_turn(&chore).await? { Ok(()) } else { Err(Refusal::WrongPassword) }
    }

    pub async fn hash(&self, password: &str) -> Result<PasswordHash, Refusal> {
        let longest = self.host.limits().field_size;
        if password.chars().count() < SHORTEST_PASSWORD || password.len() > longest as usize {
            return Err(Refusal::BadPassword(longest));
        }
        self.in_turn(&Chore::Hash(password.into())).await
    }

    async fn in_turn<T: serde::de::DeserializeOwned>(&self, chore: &Chore) -> Result<T, Refusal> {
        let _turn = tokio::time::timeout(LONGEST_WAIT_TO_HASH, self.hashing.acquire()).await.or(Err(Refusal::Busy))?;
        Ok(self.host.launcher.run(chore).await?)
    }

    fn attempts(&self) -> MutexGuard<'_, Attempts> {
        self.attempts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Attempts {
    fn may_sign_up(&mut self, source: Source, most: u32) -> Result<(), Refusal> {
        match self.sign_ups.count(source, Instant::now()) {
            _ if most == 0 => Err(Refusal::NoNewAccounts),
            made if made >= most => Err(Refusal::TooManySignUps),
            _ => Ok(()),
        }
    }
}
