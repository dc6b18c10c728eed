//! One running door, and its caller's terminal.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;
use rustix::process::{Pid, Signal};

use super::viewer::{RECEIPT, Viewer};
use super::{Ends, PATIENCE, Wire};

/// Dropping it kills the door.
pub struct Session {
    /// `None` where the caller has only a socket.
    door: Option<Child>,
    ends: Option<Ends>,
    viewer: Viewer,
    stderr: File,
    expected: usize,
}

impl Session {
    pub fn start(command: Command, wire: Wire) -> Self {
        let (command, ends) = wire.connect(command);
        Self::on(command, wire == Wire::Console, || ends)
    }

    /// For a line of the test's own making, which `ends` gives once the door has started.
    pub fn on(mut command: Command, utf8: bool, ends: impl FnOnce() -> Ends) -> Self {
        let stderr = tempfile::tempfile().unwrap();
        rustix::fs::fcntl_setfl(&stderr, rustix::fs::OFlags::APPEND).unwrap();
        let door = command.stderr(stderr.try_clone().unwrap()).spawn().unwrap();
        drop(command);
        let ends = ends();
        Self { door: Some(door), viewer: ends.viewer(utf8), ends: Some(ends), stderr, expected: 0 }
    }

    /// A UTF-8 terminal on a connection to a server.
    #[cfg(feature = "server")]
    pub fn over(connection: std::net::TcpStream) -> Self {
        let (ends, stderr) = (Ends::both(connection), tempfile::tempfile().unwrap());
        Self { door: None, viewer: ends.viewer(true), ends: Some(ends), stderr, expected: 0 }
    }

    /// Waits for the other end to close the line.
    #[cfg(feature = "server")]
    #[track_caller]
    pub fn wait_for_the_end(&mut self) {
        assert!(self.viewer.wait(|view| view.ended), "the line is still open:\n{}", self.screen());
    }

    fn status(door: &mut Option<Child>) -> Option<ExitStatus> {
        door.as_mut()?.try_wait().unwrap()
    }

    /// Sends bytes, such as `"q"`, `"\r"` or `"\x1b[A"`. What a door that has left cannot take is dropped.
    #[track_caller]
    pub fn press(&mut self, keys: impl AsRef<[u8]>) {
        let (mut keys, mut progressed) = (keys.as_ref(), Instant::now());
        let line = &self.ends.as_ref().expect("the caller has hung up").to_door;
        while !keys.is_empty() {
            match rustix::io::write(line, keys) {
                Ok(sent) => (keys, progressed) = (&keys[sent..], Instant::now()),
                Err(Errno::AGAIN | Errno::INTR) if Self::status(&mut self.door).is_none() => {
                    assert!(progressed.elapsed() < PATIENCE, "the door stopped reading:\n{}", self.screen());
                    let moment = Duration::from_millis(20).try_into().unwrap();
                    let _ = rustix::event::poll(&mut [PollFd::new(line, PollFlags::OUT)], Some(&moment));
                }
                Err(_) => break,
            }
        }
    }

    /// Sends a socket's urgent byte, and gives the door time to meet it alone.
    pub fn press_urgently(&mut self, byte: u8) {
        rustix::net::send(&self.ends.as_ref().unwrap().to_door, &[byte], rustix::net::SendFlags::OOB).unwrap();
        std::thread::sleep(Duration::from_millis(100));
    }

    /// As if all that is sent from now were still on its way.
    pub fn withhold_receipts(&mut self) {
        self.viewer.view().withheld = Some(0);
    }

    pub fn give_receipts(&mut self) {
        let withheld = self.viewer.view().withheld.take();
        self.press(RECEIPT.repeat(withheld.unwrap_or(0)));
    }

    /// Types a line and Enter.
    #[track_caller]
    pub fn line(&mut self, text: &str) {
        self.press(format!("{text}\r"));
    }

    /// The screen now, as lines.
    pub fn screen(&self) -> String {
        self.viewer.view().screen()
    }

    /// The screen now, with its colours and cursor.
    pub fn terminal(&self) -> vt100::Screen {
        self.viewer.view().terminal.screen().clone()
    }

    /// Every byte received.
    pub fn bytes(&self) -> Vec<u8> {
        self.viewer.view().bytes.clone()
    }

    /// All the scrolling output so far, without escape codes or line breaks.
    pub fn transcript(&self) -> String {
        self.viewer.view().words.clone()
    }

    /// Waits until the screen shows `text`, and returns the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut seen: impl FnMut(&str) -> bool) -> String {
        let mut screen = String::new();
        let found = self.viewer.wait(|view| {
            screen = view.screen();
            seen(&screen)
        });
        assert!(found, "never saw {what:?}; the screen is:\n{screen}\n{}", self.stderr());
        screen
    }

    /// Waits for `text` in the transcript after the last `expect`, however it wraps. Returns all up to its end.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let (wanted, from) = (text.split_whitespace().collect::<Vec<_>>().join(" "), self.expected);
        let found = self.viewer.wait(|view| view.words[from..].contains(&wanted));
        assert!(found, "never received {text:?}; the screen is:\n{}\n{}", self.screen(), self.stderr());
        let view = self.viewer.view();
        self.expected += view.words[from..].find(&wanted).unwrap() + wanted.len();
        view.words[from..self.expected].into()
    }

    pub fn stderr(&self) -> String {
        let (mut file, mut text) = (&self.stderr, String::new());
        file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
        text
    }

    pub fn pid(&self) -> u32 {
        self.door.as_ref().unwrap().id()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(self.door.as_ref().unwrap()), signal).unwrap();
    }

    /// Waits for the door to exit. Death by a signal is that signal's number, negated.
    #[track_caller]
    pub fn exit_code(&mut self) -> i32 {
        let started = Instant::now();
        loop {
            if let Some(status) = Self::status(&mut self.door) {
                self.viewer.stop();
                return status.code().unwrap_or_else(|| -status.signal().unwrap());
            }
            assert!(started.elapsed() < PATIENCE, "the door is still running:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// The same, for a caller who has asked to leave and does not stay to read the farewell.
    #[track_caller]
    pub fn exit_code_in_haste(&mut self) -> i32 {
        super::eventually("the door to exit", || {
            self.press(" ");
            Self::status(&mut self.door).is_some()
        });
        self.exit_code()
    }

    /// Closes the line, with no signal, and returns the exit code.
    #[track_caller]
    pub fn hang_up(&mut self) -> i32 {
        self.viewer.stop();
        self.ends = None;
        self.exit_code()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(door) = &mut self.door {
            let _ = door.kill();
            let _ = door.wait();
        }
        self.viewer.stop();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.kill();
    }
}
