//! A running wa-server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use crate::support::{Board, eventually};

pub const WA_SERVER: &str = env!("CARGO_BIN_EXE_wa-server");

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Way {
    Telnet,
    Ssh,
    Web,
    Rlogin,
}

/// Dropping it kills the server.
pub struct Server {
    process: Child,
    addresses: Vec<(Way, SocketAddr)>,
    journal: NamedTempFile,
}

impl Server {
    pub fn start(board: &Board, ways: &[Way]) -> Self {
        let mut command = board.command(WA_SERVER);
        for way in ways {
            command.args([&format!("--{way}"), "127.0.0.1:0"]);
        }
        Self::run(command, ways.len())
    }

    pub fn run(mut command: Command, listeners: usize) -> Self {
        let journal = NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(journal.reopen().unwrap()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().take(listeners).map(Result::unwrap);
        let listener = |line: String| line.split_once(' ').map(|(way, at)| (way.parse().unwrap(), at.parse().unwrap()));
        let server = Self { addresses: lines.filter_map(listener).collect(), process, journal };
        assert_eq!(server.addresses.len(), listeners, "{}", server.journal());
        server
    }

    pub fn address(&self, wanted: Way) -> SocketAddr {
        self.addresses.iter().find(|(way, _)| *way == wanted).unwrap().1
    }

    pub fn journal(&self) -> String {
        fs::read_to_string(self.journal.path()).unwrap()
    }

    #[track_caller]
    pub fn wait_to_note(&self, words: &str) {
        eventually(words, || self.journal().contains(words));
    }

    /// The processes of its calls.
    pub fn doors(&self) -> Vec<Pid> {
        let parent = format!("PPid:\t{}\n", self.process.id());
        let processes =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let has = |id: i32, file, words: &str| {
            fs::read_to_string(format!("/proc/{id}/{file}")).is_ok_and(|text| text.contains(words))
        };
        processes
            .filter(|&id| has(id, "status", &parent) && has(id, "cmdline", "--as-door"))
            .filter_map(Pid::from_raw)
            .collect()
    }

    /// Its exit code.
    pub fn end_with(&mut self, signal: Signal) -> Option<i32> {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        self.process.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
