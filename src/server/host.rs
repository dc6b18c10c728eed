//! What every call shares.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::{oneshot, watch};

use super::chores::Launcher;
use super::gate::Gate;
use super::log::ServerLog;
use crate::config::ServerConfig;
use crate::door::{Board, Clock, DESK, Desk, Door, Stored};
use crate::store::Doorbell;
use crate::term::safe_text;

pub struct Host {
    pub board: Board,
    pub clock: Clock,
    pub launcher: Launcher,
    pub log: ServerLog,
    pub gate: Gate,
    /// It changes whenever desk.db may have.
    pub desk_changes: watch::Sender<()>,
    is_closing: watch::Sender<bool>,
    /// The doors that have been found installed, by name.
    installed: Mutex<HashSet<&'static str>>,
}

impl Host {
    pub fn new(board: Board) -> Result<Arc<Self>> {
        let clock = Clock::from_env()?;
        let limits = &board.config.server;
        Ok(Arc::new(Self {
            desk_changes: watch_desk(&board)?,
            clock,
            launcher: Launcher::new(&board, clock)?,
            log: ServerLog::new(clock),
            gate: Gate::new(limits.connections, limits.connections_per_address),
            is_closing: watch::Sender::new(false),
            installed: Mutex::default(),
            board,
        }))
    }

    pub fn limits(&self) -> &ServerConfig {
        &self.board.config.server
    }

    pub fn name(&self) -> String {
        safe_text(&self.board.config.bbs_name)
    }

    /// For work on the game directory, which may have to wait for a lock.
    pub async fn on_disk<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let host = self.clone();
        let (sender, outcome) = oneshot::channel();
        // Boxed, so that tokio's task is compiled once and not for each kind of work.
        let task: Box<dyn FnOnce() + Send> = Box::new(move || drop(sender.send(work(&host))));
        tokio::task::spawn_blocking(task).await?;
        outcome.await?
    }

    /// It may wait for a lock, so it is for use within [`Host::on_disk`].
    pub fn read_desk<T>(&self, read: impl FnOnce(&Desk) -> T) -> Result<T> {
        let report = |notices: Vec<String>| notices.iter().for_each(|notice| self.log.note(notice));
        Ok(DESK.read_reporting(&self.board.dir, &self.board.config, report, read)?)
    }

    /// Finding out may mean copying the door's file, so a yes holds for as long as that file is there.
    pub fn is_installed(&self, door: &dyn Door) -> bool {
        let mut installed = self.installed.lock().unwrap_or_else(PoisonError::into_inner);
        if !door.path(&self.board.dir).exists() {
            installed.remove(door.name());
        } else if installed.contains(door.name()) {
            return true;
        }
        let is_installed = door.is_installed(&self.board);
        installed.extend(is_installed.then_some(door.name()));
        is_installed
    }

    pub fn is_closing(&self) -> bool {
        *self.is_closing.borrow()
    }

    pub async fn until_closing(&self) {
        let _ = self.is_closing.subscribe().wait_for(|is_closing| *is_closing).await;
    }

    /// Tells every caller, and waits for their calls to end.
    pub async fn close(&self, most: Duration) {
        self.is_closing.send_replace(true);
        let _ = tokio::time::timeout(most, self.gate.until_empty()).await;
    }
}

/// One thread listens for all of the lobby's callers.
fn watch_desk(board: &Board) -> Result<watch::Sender<()>> {
    let changes = watch::Sender::new(());
    let (sender, mut doorbell) = (changes.clone(), Doorbell::new(&DESK.path(&board.dir)));
    std::thread::Builder::new().spawn(move || {
        loop {
            doorbell.bell().map_or_else(|| std::thread::sleep(doorbell.longest_sleep()), |bell| bell.wait());
            if doorbell.has_rung(Instant::now()) {
                sender.send_replace(());
            }
        }
    })?;
    Ok(changes)
}
