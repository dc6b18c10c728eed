//! The server's account of its calls, on standard error. It holds addresses, so it stays out of ERRORS.OUT.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};

use crate::door::Clock;

const BACKLOG: usize = 256;

pub struct ServerLog {
    lines: SyncSender<String>,
    clock: Clock,
}

impl ServerLog {
    pub fn new(clock: Clock) -> Self {
        let (lines, waiting) = sync_channel::<String>(BACKLOG);
        std::thread::spawn(move || waiting.iter().try_for_each(|line| io::stderr().write_all(line.as_bytes())));
        Self { lines, clock }
    }

    /// If nobody reads standard error the line is lost, and no caller waits.
    pub fn note(&self, message: impl Display) {
        let message = message.to_string().replace(char::is_control, " ");
        let _ = self.lines.try_send(format!("{} {message}\n", self.clock.now().format("%F %T")));
    }
}
