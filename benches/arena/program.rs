//! A program on an 80 x 24 terminal, and what the kernel says about it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

const PATIENCE: Duration = Duration::from_secs(30);
/// A reply has ended when nothing follows it for this long.
const QUIET: Duration = Duration::from_millis(8);

/// wa-server tells the character set by where this leaves the cursor.
const CHARSET_PROBE: &[u8] = b"\xEF\xBB\xBF\x1b[6n";

const SYNCTERM: &str = "\x1b[=67;84;101;114;109;1;316c";

pub trait Line: AsFd + Send {
    /// What has come, one byte to a cell. It is empty if that held nothing for the screen.
    fn take(&mut self) -> io::Result<Vec<u8>>;

    fn give(&mut self, keys: &[u8]);
}

impl Line for File {
    fn take(&mut self) -> io::Result<Vec<u8>> {
        let mut buffer = [0; 8192];
        match self.read(&mut buffer)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(buffer[..count].into()),
        }
    }

    fn give(&mut self, keys: &[u8]) {
        self.write_all(keys).unwrap();
    }
}

pub struct Program {
    /// `None` if the line leads to a server.
    child: Option<Child>,
    line: Box<dyn Line>,
    terminal: vt100::Parser,
    /// What it answers when asked what it is.
    pub model: Option<&'static str>,
    started: Instant,
    received: Instant,
}

pub struct Reply {
    pub bytes: usize,
    /// From the key to the last byte.
    pub time: Duration,
}

#[derive(Default)]
pub struct Idle {
    /// Of one core.
    pub percent: f64,
    pub wakes: u64,
}

impl Program {
    pub fn start(mut command: Command) -> Self {
        let line = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&line).and_then(|()| unlockpt(&line)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(ptsname(&line, Vec::new()).unwrap(), flags, Mode::empty()).unwrap();
        tcsetwinsize(&device, Winsize { ws_col: 80, ws_row: 24, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        command.stdin(device.try_clone().unwrap()).stderr(device.try_clone().unwrap()).stdout(device);
        let program = Self::on(File::from(line));
        Self { child: Some(command.env("TERM", "xterm").spawn().unwrap()), ..program }
    }

    pub fn on(line: impl Line + 'static) -> Self {
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let started = Instant::now();
        Self { child: None, line: Box::new(line), terminal, model: Some(SYNCTERM), started, received: started }
    }

    /// From the launch to the last byte received.
    pub fn age(&self) -> Duration {
        self.received - self.started
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    pub fn press(&mut self, keys: &str) {
        self.line.give(keys.as_bytes());
    }

    /// Takes what arrives within `wait`, and returns how many bytes that was.
    pub fn receive(&mut self, wait: Duration) -> usize {
        if poll(&mut [PollFd::new(&self.line, PollFlags::IN)], Some(&wait.try_into().unwrap())).unwrap() == 0 {
            return 0;
        }
        let mut bytes = self.line.take().unwrap_or_else(|_| panic!("it ended at:\n{}", self.screen().contents()));
        if bytes.is_empty() {
            return self.receive(wait);
        }
        self.received = Instant::now();
        if bytes.windows(CHARSET_PROBE.len()).any(|sent| sent == CHARSET_PROBE) {
            self.press("\x1b[1;4R");
        }
        if let Some(model) = self.model.filter(|_| bytes.windows(3).any(|sent| sent == b"\x1b[c")) {
            self.press(model);
        }
        // Only text is looked for, so any CP437 picture may stand as one cell.
        bytes.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'#');
        self.terminal.process(&bytes);
        bytes.len()
    }

    pub fn wait_until(&mut self, seen: impl Fn(&Self) -> bool) {
        while !seen(self) {
            assert!(self.receive(PATIENCE) > 0, "it stopped at:\n{}", self.screen().contents());
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|program| program.shows(text));
    }

    /// Presses a key and takes the whole reply, which may be nothing.
    pub fn ask(&mut self, key: &str) -> Reply {
        let (pressed, mut reply) = (Instant::now(), Reply { bytes: 0, time: Duration::ZERO });
        self.press(key);
        while let count @ 1.. = self.receive(if reply.bytes == 0 { 10 * QUIET } else { QUIET }) {
            reply = Reply { bytes: reply.bytes + count, time: self.received - pressed };
        }
        reply
    }

    pub fn peak_mib(&self) -> f64 {
        let status = self.kernel_report("status");
        let kib = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        kib.unwrap().parse::<f64>().unwrap() / 1024.0
    }

    /// What it costs while no key is pressed.
    pub fn idle(&self, period: Duration) -> Idle {
        let field = |place| self.kernel_report("schedstat").split_whitespace().nth(place).unwrap().parse().unwrap();
        let nanoseconds_and_runs = || -> [u64; 2] { [field(0), field(2)] };
        let before = nanoseconds_and_runs();
        std::thread::sleep(period);
        let after = nanoseconds_and_runs();
        Idle { percent: (after[0] - before[0]) as f64 / period.as_nanos() as f64 * 100.0, wakes: after[1] - before[1] }
    }

    fn kernel_report(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.child.as_ref().unwrap().id())).unwrap()
    }

    /// Closes the line, and waits for the program to notice.
    pub fn hang_up(self) {
        let Self { child, line, .. } = self;
        drop(line);
        child.into_iter().for_each(|mut child| _ = child.wait().unwrap());
    }

    pub fn kill(self) {
        self.child.into_iter().for_each(|mut child| _ = child.kill().and_then(|()| child.wait()).unwrap());
    }
}
