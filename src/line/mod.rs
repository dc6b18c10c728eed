//! Bytes to and from the caller, with the operations of a FOSSIL driver. All platform code for calls is here.

mod choice;
mod serial;
mod socket;
mod stdio;
mod telnet;

use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub use choice::{LineOptions, Plan, Route};
use serial::Modem;
use socket::Endpoint;
use stdio::StdioModes;
use telnet::Telnet;

/// The longest that anything waits before it looks again at carrier and signals.
const TICK: Duration = Duration::from_millis(200);
const LONGEST_STALL: Duration = Duration::from_secs(30);
const READ_SIZE: usize = 1024;

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag)).expect("these signals can be caught");
    }
    flag
});

/// Why nothing more can pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hangup {
    #[error("the line closed")]
    Closed,
    #[error("a signal ended the call")]
    Signal,
    #[error("carrier was lost")]
    NoCarrier,
    #[error("the other end stopped reading")]
    Stalled,
}

/// Says which line could not be had, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LineError(String);

/// An open line. Dropping it puts back every setting that opening it changed, and leaves the caller connected.
pub struct Line {
    input: Channel,
    output: Channel,
    telnet: Option<Telnet>,
    modem: Option<Modem>,
    _modes: Option<StdioModes>,
    patience: Duration,
    output_closed: bool,
}

impl Line {
    pub fn open(route: &Route) -> Result<Self, LineError> {
        LazyLock::force(&SIGNALLED);
        match route {
            Route::Console | Route::Stdio => stdio::open(),
            Route::Socket(handle) => socket::inherit(*handle),
            Route::Connect(endpoint) => socket::connect(endpoint),
            Route::Serial { device, rate } => serial::open(device, *rate),
        }
        .map_err(|cause| LineError(format!("cannot use {route}: {cause}")))
    }

    fn new(input: OwnedFd, output: OwnedFd) -> Self {
        let (input, output) = (Channel::new(input), Channel::new(output));
        let telnet = input.is_socket.then(Telnet::default);
        Self { input, output, telnet, modem: None, _modes: None, patience: LONGEST_STALL, output_closed: false }
    }

    /// The sysop's own terminal, if this line is a serial port and the program has a terminal besides it.
    pub fn open_console_beside(&self) -> Option<Self> {
        (self.modem.is_some() && stdio::is_console_apart_from(&self.input.fd)).then(stdio::open)?.ok()
    }

    /// Shortens how long the other end may refuse output before it counts as gone.
    pub fn limit_patience(&mut self, most: Duration) {
        self.patience = self.patience.min(most);
    }

    /// Columns and rows, if the line is a terminal that knows them.
    pub fn window(&self) -> Option<(u16, u16)> {
        let size = rustix::termios::tcgetwinsize(&self.output.fd).ok()?;
        (size.ws_col > 1 && size.ws_row > 1).then_some((size.ws_col, size.ws_row))
    }

    pub fn is_terminal(&self) -> bool {
        self.modem.is_none() && rustix::termios::isatty(&self.output.fd)
    }

    pub fn status(&mut self) -> Result<(), Hangup> {
        if SIGNALLED.load(Ordering::Relaxed) {
            return Err(Hangup::Signal);
        }
        if self.output_closed {
            return Err(Hangup::Closed);
        }
        self.modem.as_mut().map_or(Ok(()), Modem::status)
    }

    /// Sends every byte, waiting for as long as the other end keeps taking some.
    pub fn send(&mut self, mut bytes: &[u8]) -> Result<(), Hangup> {
        let mut progressed = Instant::now();
        while !bytes.is_empty() {
            match self.output.write(bytes) {
                Ok(sent @ 1..) => (bytes, progressed) = (&bytes[sent..], Instant::now()),
                Err(Errno::AGAIN | Errno::INTR) => {
                    self.status()?;
                    if progressed.elapsed() >= self.patience {
                        return Err(Hangup::Stalled);
                    }
                    poll(&mut [PollFd::new(&self.output.fd, PollFlags::OUT)], self.patience);
                }
                Ok(0) | Err(_) => return Err(Hangup::Closed),
            }
        }
        Ok(())
    }

    /// Whatever has arrived, without waiting.
    pub fn receive(&mut self) -> Result<Vec<u8>, Hangup> {
        let mut buffer = [0; READ_SIZE];
        match (self.input.read(&mut buffer), &mut self.telnet) {
            (Err(Errno::AGAIN | Errno::INTR), _) => Ok(Vec::new()),
            (Ok(0) | Err(_), _) => Err(Hangup::Closed),
            (Ok(count), Some(telnet)) => Ok(telnet.strip(&buffer[..count])),
            (Ok(count), None) => Ok(buffer[..count].to_vec()),
        }
    }

    /// Sleeps until this line or the other has something to receive. It may wake early.
    pub fn wait(&mut self, other: Option<&Self>, most: Duration) {
        let [ours, theirs] = [&*self, other.unwrap_or(self)].map(|line| PollFd::new(&line.input.fd, PollFlags::IN));
        let mut watched = [ours, theirs, PollFd::new(&self.output.fd, PollFlags::empty())];
        poll(&mut watched, most);
        // A board may close only our output, and a game with nothing to say would never find out.
        self.output_closed = watched[0].revents().is_empty() && !watched[2].revents().is_empty();
    }

    /// Waits until a serial port has sent all that it was given.
    pub fn drain(&mut self) {
        if let Some(modem) = &mut self.modem {
            modem.drain(self.patience);
        }
    }

    /// Throws away typing that nobody has read, which the board would take for commands.
    pub fn purge_input(&mut self) {
        const MOST_READS: usize = 256;
        for _ in 0..MOST_READS {
            if !self.receive().is_ok_and(|bytes| !bytes.is_empty()) {
                break;
            }
        }
    }

    /// Makes a modem hang up.
    pub fn drop_dtr(&mut self) {
        if let Some(modem) = &mut self.modem {
            modem.drop_dtr();
        }
    }
}

fn poll(watched: &mut [PollFd], most: Duration) {
    // A signal or an error shows in the read or write that follows.
    let _ = rustix::event::poll(watched, Timespec::try_from(most.min(TICK)).ok().as_ref());
}

/// One direction of a line. A socket's blocking mode is shared with the board, so it is overridden call by call.
struct Channel {
    fd: OwnedFd,
    is_socket: bool,
}

impl Channel {
    fn new(fd: OwnedFd) -> Self {
        Self { is_socket: socket::is_connected(&fd), fd }
    }

    fn read(&self, buffer: &mut [u8]) -> rustix::io::Result<usize> {
        if self.is_socket {
            rustix::net::recv(&self.fd, buffer, RecvFlags::DONTWAIT).map(|(count, _)| count)
        } else {
            rustix::io::read(&self.fd, buffer)
        }
    }

    fn write(&self, bytes: &[u8]) -> rustix::io::Result<usize> {
        if self.is_socket {
            rustix::net::send(&self.fd, bytes, SendFlags::DONTWAIT)
        } else {
            rustix::io::write(&self.fd, bytes)
        }
    }
}

/// What the system could still give to programs, where it will say.
pub fn available_memory_kib() -> Option<u64> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    report.lines().find_map(|line| line.strip_prefix("MemAvailable:")?.split_whitespace().next()?.parse().ok())
}
