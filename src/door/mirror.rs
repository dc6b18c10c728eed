//! On a serial call, the sysop's own terminal shows the caller's screen and a status line.

use std::time::{Duration, Instant};

use super::{Call, Stop};
use crate::line::Line;
use crate::term::{Charset, Colour, Edit, Key, Keyboard, LineEditor, Screen, TerminalKind, Text};

const CALLERS_ROWS: u16 = 24;
const MINUTES_A_KEY: i64 = 5;
const CHAT_LINE: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Watching,
    ConfirmingHangUp,
    Chatting,
}

pub(super) struct Mirror {
    /// `None` once the console has failed or stalled: the call never waits for it.
    line: Option<Line>,
    keyboard: Keyboard,
    mode: Mode,
    status: String,
    status_row: u16,
    columns: usize,
}

impl Mirror {
    pub fn new(mut line: Line) -> Self {
        line.limit_patience(Duration::from_millis(500));
        let (columns, rows) = line.window().unwrap_or((80, CALLERS_ROWS + 1));
        let mut mirror = Self {
            line: Some(line),
            keyboard: Keyboard::new(Charset::Utf8, TerminalKind::Console),
            mode: Mode::Watching,
            status: String::new(),
            // With no row to spare, it covers the top of the caller's screen, where there is never a prompt.
            status_row: if rows > CALLERS_ROWS { CALLERS_ROWS + 1 } else { 1 },
            columns: usize::from(columns.min(80)) - 1,
        };
        // Only the caller's rows scroll.
        mirror.send(&format!("\x1b[0m\x1b[2J\x1b[1;{CALLERS_ROWS}r\x1b[2H"));
        mirror
    }

    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    pub fn key_settles_at(&self) -> Option<Instant> {
        self.line.as_ref().and(self.keyboard.settles_at())
    }

    fn send(&mut self, output: &str) {
        self.line.take_if(|line| line.send(output.as_bytes()).is_err());
    }

    /// Shows what the caller was sent, which may have wiped the status line.
    pub fn echo(&mut self, output: &str) {
        let (row, status, columns) = (self.status_row, &self.status, self.columns);
        self.send(&format!("{output}\x1b7\x1b[{row}H\x1b[0;30;47m{status:columns$.columns$}\x1b8"));
    }

    fn set_status(&mut self, caller: &str, minutes: u32) {
        let keys = match self.mode {
            Mode::Watching => "C)hat  +/- time  H)ang up",
            Mode::ConfirmingHangUp => "Hang up? Y/N",
            Mode::Chatting => "Esc ends the chat",
        };
        let status = format!(" {caller:36.36} {minutes:>4} min   {keys}");
        if status != self.status {
            self.status = status;
            self.echo("");
        }
    }

    fn poll_key(&mut self) -> Option<Key> {
        let received = self.line.as_mut()?.receive();
        self.line.take_if(|_| received.is_err());
        self.keyboard.feed(&received.ok()?, Instant::now());
        self.keyboard.next_key()
    }

    pub fn close(mut self, ink: Colour) {
        self.send(&format!(
            "\x1b[r\x1b[{}H\x1b[0m\x1b[K{}",
            self.status_row.max(CALLERS_ROWS),
            Screen::colour_code(ink)
        ));
    }
}

impl Call {
    fn sysops_key(&mut self) -> Option<(Mode, Key)> {
        let minutes = self.terminal.mirror.is_some().then(|| self.minutes_left())??;
        let mirror = self.terminal.mirror.as_mut()?;
        mirror.set_status(&self.for_sysop, minutes);
        Some((mirror.mode, mirror.poll_key()?))
    }

    fn set_mirror_mode(&mut self, mode: Mode) {
        if let Some(mirror) = &mut self.terminal.mirror {
            mirror.mode = mode;
        }
    }

    /// Obeys the keys pressed at the mirror. They never reach the game.
    pub(super) fn serve_sysop(&mut self) -> Result<(), Stop> {
        while let Some((mode, key)) = self.sysops_key() {
            self.set_mirror_mode(Mode::Watching);
            match (mode, key.upper(), &mut self.limits) {
                (Mode::ConfirmingHangUp, Key::Char('Y'), _) => {
                    self.say("The sysop has ended this call.");
                    self.terminal.cut_off();
                    return Err(Stop::HangUp);
                }
                (Mode::Watching, Key::Char('H'), _) => self.set_mirror_mode(Mode::ConfirmingHangUp),
                (Mode::Watching, Key::Char('C'), _) => self.chat()?,
                (Mode::Watching, Key::Char('+' | '='), Some(limits)) => limits.give_minutes(MINUTES_A_KEY),
                (Mode::Watching, Key::Char('-'), Some(limits)) => limits.give_minutes(-MINUTES_A_KEY),
                _ => {}
            }
        }
        Ok(())
    }

    fn chat(&mut self) -> Result<(), Stop> {
        let game = self.terminal.screen.save();
        let began = Instant::now();
        self.set_mirror_mode(Mode::Chatting);
        self.say((Colour::Yellow, "The sysop is here to chat. Your clock is stopped."));
        let outcome = self.take_turns();
        self.say((Colour::Yellow, "The chat is over."));
        self.set_mirror_mode(Mode::Watching);
        self.terminal.screen.restore(game);
        if let Some(limits) = &mut self.limits {
            limits.excuse(began.elapsed());
        }
        outcome
    }

    /// Each has a line of their own, so both can type at once; the one who typed last has theirs on show.
    fn take_turns(&mut self) -> Result<(), Stop> {
        let speaker = |ink, name| (Text::from((ink, name)), LineEditor::new(CHAT_LINE));
        let (mut sysop, mut caller) = (speaker(Colour::Yellow, "Sysop: "), speaker(Colour::HiCyan, "Caller: "));
        while self.terminal.mirror.as_ref().is_some_and(|mirror| mirror.line.is_some()) {
            if let Some((_, key)) = self.sysops_key() {
                if self.edit(&sysop.0, &mut sysop.1, key) == Edit::Cancelled {
                    break;
                }
            } else if let Some(key) = self.terminal.poll_key().map_err(|_| Stop::HangUp)? {
                self.edit(&caller.0, &mut caller.1, key);
            } else {
                self.terminal.wait(&[], Duration::MAX);
            }
        }
        Ok(())
    }
}
