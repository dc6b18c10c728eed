//! `wa-server`: it answers a connection, learns who is calling, and starts a door's process for the call.
//!
//! Imports point down this list.
//!
//! - `listeners`, `night`: what runs for as long as the server does.
//! - `telnet`, `ssh`, `rlogin`, `web`: the four ways in. Each makes a `Wire`.
//! - `sign_in`, `lobby`, `account_menu`: what a caller is asked.
//! - `relay`: a door's process, joined to the caller.
//! - `link`, `arrival`, `dialogs`, `listing`, `profile`, `wire`: a caller's terminal, and the sysop's word to it.
//! - `credentials`, `host`, `gate`, `guesses`, `tally`, `log`, `chores`: what all calls share.

mod account_menu;
mod arrival;
mod chores;
mod credentials;
mod dialogs;
mod gate;
mod guesses;
mod host;
mod link;
mod listeners;
mod listing;
mod lobby;
mod log;
mod night;
mod profile;
mod relay;
mod rlogin;
mod sign_in;
mod ssh;
mod tally;
mod telnet;
mod web;
mod wire;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Parser;

use crate::config::{GameDir, ServerConfig, listening_address};
use crate::door::{Board, Place, Usage};
use crate::sys::{self, System};
use crate::sysop::{exit, init};
use host::Host;
use listeners::{Listener, Way};

/// An SSH handshake keeps one busy for some milliseconds, and the others go on passing keys.
const THREADS: usize = 4;
/// The allocator keeps memory for each thread that there has ever been at once.
const THREADS_FOR_DISK: usize = 2;
/// The night and the standings.
const OTHER_HELPERS: usize = 2;
const TIME_TO_CLOSE: Duration = Duration::from_secs(5);
const NEW_WORLDS_NAME: &str = "Arcane University";

/// Serves Wizard's Arena and its sister doors to browsers, SSH, telnet and other boards.
///
/// It listens where CONFIG.WA says, which at first is on this machine alone. If any of the four addresses is given
/// here, only those given listen. Port 0 picks a free one.
#[derive(Parser)]
#[command(
    name = "wa-server",
    version,
    after_help = System::THIS.examples("\
Examples:
  wa-server
  wa-server --dir /opt/arena --web 0.0.0.0:8080 --ssh 0.0.0.0:2222

Exit codes: 0 stopped by a signal, 1 failure, 2 bad usage or configuration")
)]
struct Arguments {
    /// The game directory, made if need be [default: as for the doors, else one in your data directory]
    #[arg(long, value_parser = sys::typed_directory())]
    dir: Option<PathBuf>,
    /// Where to listen for telnet, such as 127.0.0.1:2323
    #[arg(long, value_name = "ADDR", value_parser = address)]
    telnet: Option<Address>,
    /// Where to listen for SSH
    #[arg(long, value_name = "ADDR", value_parser = address)]
    ssh: Option<Address>,
    /// Where to listen for browsers
    #[arg(long, value_name = "ADDR", value_parser = address)]
    web: Option<Address>,
    /// Where to listen for linked boards
    #[arg(long, value_name = "ADDR", value_parser = address)]
    rlogin: Option<Address>,
}

#[derive(Clone, Copy)]
struct Address(Option<SocketAddr>);

fn address(text: &str) -> Result<Address, String> {
    listening_address(text).map(Address).map_err(|rule| format!("it {rule}"))
}

pub fn main() -> ExitCode {
    chores::run_if_child().unwrap_or_else(|| exit::code(run(&Arguments::parse())))
}

fn run(arguments: &Arguments) -> Result<()> {
    let board = find_or_make_board(arguments)?;
    let addresses = arguments.addresses(&board.config.server);
    if addresses.is_empty() {
        bail!(Usage("TELNET, SSH, WEB and RLOGIN are all N, so there is nothing to serve".into()));
    }
    let ServerConfig { connections, hashes, .. } = board.config.server;
    let children = connections as usize + hashes as usize + OTHER_HELPERS;
    let waiting_threads = THREADS_FOR_DISK + sys::THREADS_PER_CHILD * children;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads(THREADS).max_blocking_threads(waiting_threads).enable_all().build()?;
    let outcome = runtime.block_on(serve(board, addresses));
    // Its calls are over, but it may be making a host key.
    runtime.shutdown_background();
    outcome
}

async fn serve(board: Board, addresses: Vec<(Way, SocketAddr)>) -> Result<()> {
    let request_to_stop = sys::request_to_stop()?;
    let listeners = addresses.into_iter().map(|(way, address)| Listener::bind(way, address));
    let listeners = listeners.collect::<Result<Vec<_>>>()?;
    let host = Host::new(board)?;
    listeners::start(listeners, &host)?;
    tokio::spawn(night::run_when_due(host.clone()));
    request_to_stop.await;
    host.close(TIME_TO_CLOSE).await;
    Ok(())
}

fn find_or_make_board(arguments: &Arguments) -> Result<Board> {
    // Apart from the solo games, whose player is their wizard.
    let own = || GameDir::private().map(|private| GameDir::new(private.path().join("server")));
    let dir = GameDir::locate(arguments.dir.as_deref(), None).or_else(own);
    let dir = dir.ok_or_else(|| Usage("there is no home directory to keep a game in; name one with --dir".into()))?;
    if !dir.is_board() {
        init::create(&dir, None, &init::Arguments { bbs: NEW_WORLDS_NAME.into(), seed: None }, &mut io::stderr())?;
    }
    Place { dir: Some(std::path::absolute(dir.path())?), config: None }.board()
}

impl Arguments {
    fn addresses(&self, config: &ServerConfig) -> Vec<(Way, SocketAddr)> {
        let ways = [
            (Way::Telnet, self.telnet, config.telnet),
            (Way::Ssh, self.ssh, config.ssh),
            (Way::Web, self.web, config.web),
            (Way::Rlogin, self.rlogin, config.rlogin),
        ];
        let names_any = ways.iter().any(|(_, named, _)| named.is_some());
        let chosen =
            |(way, named, usual): (_, Option<Address>, _)| Some((way, if names_any { named?.0 } else { usual }?));
        ways.into_iter().filter_map(chosen).collect()
    }
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1282), failure_persistence: None, ..Config::default() }
}
