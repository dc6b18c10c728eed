//! A door's process, joined to the caller until one of them leaves.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use tempfile::NamedTempFile;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};

use super::chores::SETTINGS;
use super::link::Link;
use super::wire::{End, Window};
use crate::door::{Exit, Preferences};
use crate::doors::Entry;
use crate::dropfile::Realm;
use crate::term::Colour;

/// For a door whose line has closed, before it is killed.
const TIME_TO_LEAVE: Duration = Duration::from_secs(3);
const OUTPUT_SIZE: usize = 8192;

/// A caller who has been vouched for.
pub struct Guest {
    pub realm: Realm,
    /// Both are one line, and not blank.
    pub alias: String,
    pub user_key: String,
}

#[derive(Clone, Copy)]
pub enum Destination {
    Door(Entry),
    /// Without its title screen.
    Hurried(Entry),
    TerminalSettings,
}

impl Link {
    pub async fn visit(&mut self, guest: &Guest, destination: Destination) -> Result<(), End> {
        let entry = match destination {
            Destination::Door(entry) | Destination::Hurried(entry) => Some(entry),
            Destination::TerminalSettings => None,
        };
        self.listing = None;
        self.screen.clear();
        self.flush().await?;
        self.wire.note_door(entry.map(Entry::code)).await;
        let drop_file = self.drop_file(guest).context("cannot write a drop file")?;
        let mut command = self.arrival.host.launcher.door(entry.map_or(SETTINGS, |entry| entry.program));
        let realm = if let Realm::Linked(tag) = &guest.realm { tag } else { "server" };
        command.arg(drop_file.path()).env("BBSDEV_DRP", drop_file.path());
        command.args(["--realm", realm, "--served", &self.profile.kind.to_string()]);
        command.args(entry.and_then(|entry| entry.flag).map(|flag| format!("--{flag}")));
        command.args(matches!(destination, Destination::Hurried(_)).then_some("--hurried"));
        if self.is_page() {
            // What the caller chose for another terminal is nothing to the page.
            command.args(["--charset", "UTF-8"]).args(self.profile.is_plain.then_some("--plain"));
        }
        let mut door = command.spawn().context("cannot start a door")?;
        let (input, output) = door.stdin.take().zip(door.stdout.take()).context("a door has no pipes")?;
        let outcome = self.relay(input, output, drop_file).await;

        let status = tokio::time::timeout(TIME_TO_LEAVE, door.wait()).await;
        self.adopt(&Preferences::default());
        if outcome.is_err() {
            self.screen.clear();
            return outcome;
        }
        self.wire.note_door(None).await;
        match status.ok().and_then(|status| status.ok()?.code()) {
            Some(code) if code == Exit::Dismissed as i32 => Err(End::Dismissed),
            None => {
                self.arrival.note("a door was killed");
                self.screen.clear();
                self.say((Colour::Yellow, "The door closed unexpectedly. All that you did is saved."));
                self.pause().await
            }
            Some(code) if code == Exit::Unattended as i32 && guest.realm == Realm::Server => self.pause().await,
            Some(code) if code == Exit::Failure as i32 || code == Exit::BadSetup as i32 => {
                self.arrival.note("a door failed: see ERRORS.OUT");
                Ok(())
            }
            Some(_) => Ok(()),
        }
    }

    async fn relay(
        &mut self,
        mut input: ChildStdin,
        mut output: ChildStdout,
        drop_file: NamedTempFile,
    ) -> Result<(), End> {
        let mut drop_file = Some(drop_file);
        let mut shown = vec![0; OUTPUT_SIZE];
        let mut unsent = Vec::new();
        loop {
            unsent.extend(self.typed.drain(..));
            tokio::select! {
                read = output.read(&mut shown) => {
                    let Ok(count @ 1..) = read else { return Ok(()) };
                    // The door has read it by now, and a server that is killed then leaves nothing behind.
                    drop(drop_file.take());
                    self.send(&shown[..count]).await?;
                }
                written = input.write(&unsent), if !unsent.is_empty() => {
                    unsent.drain(..written.unwrap_or(unsent.len()));
                }
                received = self.receive(), if unsent.is_empty() => {
                    if let Some(Window { columns, rows }) = received? {
                        unsent.extend(format!("\x1b[48;{rows};{columns}t").bytes());
                    }
                }
            }
        }
    }

    /// A BBSDEV.DRP, which only this user can read.
    fn drop_file(&self, Guest { alias, user_key, .. }: &Guest) -> std::io::Result<NamedTempFile> {
        let Window { columns, rows } = self.profile.window();
        let ansi = if self.profile.is_plain { 'N' } else { 'Y' };
        let terminal = format!("{columns}\n{rows}\n{ansi}\nN\n\n\n{}\nen", self.profile.charset);
        let node = self.arrival.ticket.node;
        let mut file = NamedTempFile::with_prefix("wa-call-")?;
        let text =
            format!("1.0\nstdio\n\n{alias}\n{user_key}\n{terminal}\nwa-server\nwa-server\nSysop\n0\n{node}\nN\n");
        file.write_all(text.as_bytes())?;
        Ok(file)
    }
}
