//! Who an SSH client is, and what it may ask for. russh refuses every kind of forwarding by itself.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, MethodKind, MethodSet, Pty};
use tokio::sync::mpsc::UnboundedSender;

use crate::accounts::Account;
use crate::server::arrival::Arrival;
use crate::server::credentials::{Refusal, Token};
use crate::server::sign_in::{NOT_YOURS, Stranger};

/// SyncTERM may ask for SFTP beside its terminal.
const MOST_SESSIONS: usize = 4;
const STANDARD_ERROR: u32 = 1;
const ONLY_A_TERMINAL: &str = "This server offers a terminal, and nothing else. Call it with no command.\r\n";

pub enum Event {
    KeysExchanged,
    Session { channel: Channel<Msg>, proof: Box<Proof>, client: Vec<u8> },
}

#[derive(Clone)]
pub enum Proof {
    Owner(Account, Option<Token>),
    /// They are asked who they are at the terminal.
    Stranger(Stranger),
}

pub struct Handler {
    arrival: Arc<Arrival>,
    events: UnboundedSender<Event>,
    proof: Option<Proof>,
    /// Above the password's prompt, which is the only place where a refusal can be given its reason.
    instructions: String,
    sessions: usize,
    has_shell: bool,
}

impl Handler {
    pub fn new(arrival: Arc<Arrival>, events: UnboundedSender<Event>) -> Self {
        Self { arrival, events, proof: None, instructions: NOT_YOURS.into(), sessions: 0, has_shell: false }
    }

    fn let_in(&mut self, proof: Proof) -> Auth {
        self.proof = Some(proof);
        Auth::Accept
    }

    fn let_stranger_in(&mut self, user: &str, token: Option<Token>) -> Auth {
        self.let_in(Proof::Stranger(Stranger { token, suggested_name: user.into(), warning: None }))
    }

    async fn has_password(&self, user: &str) -> Result<bool> {
        Ok(self.arrival.credentials.named(user).await?.is_some_and(|account| account.password.is_some()))
    }

    async fn try_password(&mut self, user: &str, password: &str) -> Result<Auth> {
        if password.is_empty() || !self.has_password(user).await? {
            return Ok(self.let_stranger_in(user, None));
        }
        match self.arrival.credentials.sign_in(self.arrival.source, user, password).await {
            Ok(account) => Ok(self.let_in(Proof::Owner(account, None))),
            Err(Refusal::Failed(error)) => Err(error),
            Err(refusal) => {
                self.arrival.note(&refusal);
                self.instructions = refusal.to_string();
                let again = MethodSet::from(&[MethodKind::KeyboardInteractive, MethodKind::Password][..]);
                Ok(Auth::Reject { proceed_with_methods: Some(again), partial_success: false })
            }
        }
    }
}

impl russh::server::Handler for Handler {
    type Error = anyhow::Error;

    /// It is asked for as soon as the line is encrypted.
    async fn authentication_banner(&mut self) -> Result<Option<String>> {
        self.events.send(Event::KeysExchanged).ok();
        Ok(None)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        let token = Token::SshKey(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        Ok(match self.arrival.credentials.holder_of(&token).await? {
            Some(account) => self.let_in(Proof::Owner(account, Some(token))),
            None => self.let_stranger_in(user, Some(token)),
        })
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth> {
        self.try_password(user, password).await
    }

    async fn auth_keyboard_interactive(&mut self, user: &str, _: &str, response: Option<Response<'_>>) -> Result<Auth> {
        match response.map(|mut answers| answers.next().unwrap_or_default()) {
            Some(answer) => self.try_password(user, &String::from_utf8_lossy(&answer)).await,
            None if self.has_password(user).await? => Ok(Auth::Partial {
                name: "".into(),
                instructions: self.instructions.clone().into(),
                prompts: Cow::Owned(vec![("Password: ".into(), false)]),
            }),
            None => Ok(self.let_stranger_in(user, None)),
        }
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        session: &mut Session,
    ) -> Result<()> {
        self.sessions += 1;
        // Dropping the reply refuses the channel.
        if let Some(proof) = self.proof.clone().filter(|_| !self.has_shell && self.sessions <= MOST_SESSIONS) {
            reply.accept().await;
            self.events
                .send(Event::Session { channel, proof: proof.into(), client: session.remote_sshid().into() })
                .ok();
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_success(channel)?)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        if std::mem::replace(&mut self.has_shell, true) {
            return Ok(session.channel_failure(channel)?);
        }
        Ok(session.channel_success(channel)?)
    }

    /// OpenSSH shows no reason for a request that fails, so this answers as a command that has failed.
    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        session.channel_success(channel)?;
        session.extended_data(channel, STANDARD_ERROR, ONLY_A_TERMINAL.as_bytes())?;
        session.exit_status_request(channel, 1)?;
        Ok(session.close(channel)?)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<()> {
        session.channel_failure(channel)?;
        Ok(session.close(channel)?)
    }

    async fn env_request(&mut self, channel: ChannelId, _: &str, _: &str, session: &mut Session) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }
}
