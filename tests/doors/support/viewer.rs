//! A terminal emulator that reads one line in the background.

use std::io::PipeWriter;
use std::os::fd::OwnedFd;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;

use super::PATIENCE;

pub const RECEIPT: &str = "\x1b[24;1R";

pub struct View {
    pub terminal: vt100::Parser,
    pub bytes: Vec<u8>,
    /// The output without its escape codes, and with one space for each run of white space.
    pub words: String,
    utf8: bool,
    in_escape: bool,
    undecoded: Vec<u8>,
    pub ended: bool,
    /// How many requests for the cursor's place wait, if they are not being answered.
    pub withheld: Option<usize>,
}

impl View {
    /// Returns how many times to tell the door where the cursor is.
    fn take(&mut self, bytes: &[u8]) -> usize {
        let from = self.bytes.len().saturating_sub(3);
        self.bytes.extend(bytes);
        self.undecoded.extend(bytes);
        let text = if self.utf8 {
            let unfinished = str::from_utf8(&self.undecoded).err().filter(|error| error.error_len().is_none());
            let whole = unfinished.map_or(self.undecoded.len(), |error| error.valid_up_to());
            String::from_utf8_lossy(self.undecoded.drain(..whole).as_slice()).into_owned()
        } else {
            yore::code_pages::CP437.decode(&std::mem::take(&mut self.undecoded)).into_owned()
        };
        self.terminal.process(text.as_bytes());
        for glyph in text.chars() {
            match glyph {
                '\x1b' => self.in_escape = true,
                _ if self.in_escape => self.in_escape = !glyph.is_ascii_alphabetic(),
                ' ' | '\r' | '\n' if !self.words.ends_with(' ') => self.words.push(' '),
                ' ' | '\0'..='\x1f' => {}
                _ => self.words.push(glyph),
            }
        }
        let asked = self.bytes[from..].windows(4).filter(|window| window == b"\x1b[6n").count();
        self.withheld.as_mut().map(|withheld| *withheld += asked).map_or(asked, |()| 0)
    }

    pub fn screen(&self) -> String {
        let rows = self.terminal.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_string());
        rows.collect::<Vec<_>>().join("\n")
    }
}

pub struct Viewer {
    shared: Arc<(Mutex<View>, Condvar)>,
    /// Closing the pipe stops the thread.
    reader: Option<(PipeWriter, JoinHandle<()>)>,
}

impl Viewer {
    pub fn start(from_door: OwnedFd, to_door: OwnedFd, utf8: bool) -> Self {
        let size = rustix::termios::tcgetwinsize(&from_door).map_or((24, 80), |size| (size.ws_row, size.ws_col));
        let terminal = vt100::Parser::new(size.0.try_into().unwrap(), size.1.try_into().unwrap(), 0);
        let (bytes, words, in_escape, undecoded, ended, withheld) = Default::default();
        let shared = Arc::new((
            Mutex::new(View { terminal, bytes, words, utf8, in_escape, undecoded, ended, withheld }),
            Condvar::new(),
        ));
        let ((stop, stopper), ours) = (std::io::pipe().unwrap(), Arc::clone(&shared));
        let thread = std::thread::spawn(move || {
            let mut buffer = [0; 16384];
            loop {
                let mut watched = [PollFd::new(&from_door, PollFlags::IN), PollFd::new(&stop, PollFlags::IN)];
                let _ = rustix::event::poll(&mut watched, None);
                let stopping = !watched[1].revents().is_empty();
                match rustix::io::read(&from_door, &mut buffer) {
                    Ok(count @ 1..) => {
                        for _ in 0..ours.0.lock().unwrap().take(&buffer[..count]) {
                            let _ = rustix::io::write(&to_door, RECEIPT.as_bytes());
                        }
                        ours.1.notify_all();
                    }
                    Err(Errno::AGAIN | Errno::INTR) if !stopping => {}
                    _ => break,
                }
            }
            ours.0.lock().unwrap().ended = true;
            ours.1.notify_all();
        });
        Self { shared, reader: Some((stopper, thread)) }
    }

    pub fn view(&self) -> MutexGuard<'_, View> {
        self.shared.0.lock().unwrap()
    }

    /// False if the output ended, or nothing came in time.
    pub fn wait(&self, mut seen: impl FnMut(&View) -> bool) -> bool {
        let mut found = false;
        let waiting = |view: &mut View| {
            found = seen(view);
            !found && !view.ended
        };
        drop(self.shared.1.wait_timeout_while(self.view(), PATIENCE, waiting).unwrap());
        found
    }

    /// Takes what has already arrived, and lets go of the line.
    pub fn stop(&mut self) {
        if let Some((stopper, thread)) = self.reader.take() {
            drop(stopper);
            thread.join().unwrap();
        }
    }
}
