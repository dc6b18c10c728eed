//! A line, with the keyboard and screen at its far end, and the sysop's view of it.

use std::time::{Duration, Instant};

use super::mirror::Mirror;
use super::pacing::Pacer;
use crate::config::Config;
use crate::line::{Hangup, Line, LineError, Route};
use crate::sys::Bell;
use crate::term::{ASK_FOR_MODEL, ASK_FOR_RECEIPT, Charset, Encoder, Key, Keyboard, Screen, Size, TerminalKind};

/// How long a caller's terminal has to confirm the last screen, and what is allowed for one that cannot be asked.
const RECEIPT_WAIT: Duration = Duration::from_secs(1);
const PLAIN_LINGER: Duration = Duration::from_millis(250);
const READING_TIME: Duration = Duration::from_secs(3);

pub(super) struct Terminal {
    pub screen: Screen,
    pub mirror: Option<Mirror>,
    pub route: Route,
    line: Line,
    /// As wa-server says, if the call is its.
    served: Option<TerminalKind>,
    /// What the drop file says of the screen, or wa-server has said since.
    stated_size: Size,
    chosen_size: Option<Size>,
    keyboard: Keyboard,
    /// Of what is sent. A board may recode that for the caller, and pass on their typing as it is.
    charset: Charset,
    encoder: Encoder,
    /// On a slow line.
    pacer: Option<Pacer>,
    has_asked_for_model: bool,
    has_told_of_dropped_key: bool,
    /// Long enough for a board to have passed on the last screen.
    has_lingered: bool,
    hangup: Option<Hangup>,
}

impl Terminal {
    pub fn open(
        route: Route,
        served: Option<TerminalKind>,
        charset: Charset,
        plain: bool,
        stated_size: Size,
    ) -> Result<Self, LineError> {
        let line = Line::open(&route)?;
        let kind = if route == Route::Console { TerminalKind::Console } else { served.unwrap_or(TerminalKind::Bbs) };
        let mirror = line.open_console_beside().map(Mirror::new);
        let charset = fit_to(&line, charset);
        let screen = Screen::new(kind, plain);
        let keyboard = Keyboard::new(charset, kind);
        let mut terminal = Self {
            screen,
            mirror,
            route,
            line,
            served,
            stated_size,
            chosen_size: None,
            keyboard,
            charset,
            encoder: Encoder::new(charset),
            pacer: None,
            has_asked_for_model: false,
            has_told_of_dropped_key: false,
            has_lingered: false,
            hangup: None,
        };
        terminal.follow_window();
        Ok(terminal)
    }

    pub fn is_console(&self) -> bool {
        self.route == Route::Console
    }

    /// Whether standard error is likely to be this very screen.
    pub fn shares_stderr(&self) -> bool {
        self.line.is_terminal()
    }

    pub fn hangup(&self) -> Option<Hangup> {
        self.hangup
    }

    pub fn limit_patience(&mut self, most: Duration) {
        self.line.limit_patience(most);
    }

    pub fn keep_pace_with(&mut self, bits_a_second: u32) {
        self.pacer = Some(Pacer::new(bits_a_second, Instant::now()));
    }

    pub fn is_slow(&self) -> bool {
        self.pacer.is_some()
    }

    pub fn charset(&self) -> Charset {
        self.charset
    }

    pub fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.keyboard
    }

    pub fn set_charset(&mut self, charset: Charset) {
        self.flush();
        let charset = fit_to(&self.line, charset);
        self.charset = charset;
        self.keyboard.charset = charset;
        self.encoder = Encoder::new(charset);
    }

    pub fn is_served(&self) -> bool {
        self.served.is_some()
    }

    pub fn is_page(&self) -> bool {
        self.served == Some(TerminalKind::Page)
    }

    /// Puts the caller's own columns and rows before whatever is reported. The page and the console know better.
    pub fn overrule_size(&mut self, size: Option<(u16, u16)>) {
        self.chosen_size = size.filter(|_| !self.is_page() && !self.is_console()).map(Size::from);
        self.follow_window();
    }

    fn follow_window(&mut self) {
        let (columns, rows) = self.line.window().unzip();
        let window = Size { columns, rows };
        // At the console, a drop file describes the caller's usual terminal rather than this one.
        let reported = if self.is_console() && rows.is_some() { window } else { window.within(self.stated_size) };
        self.screen.resize(self.chosen_size.unwrap_or(reported));
    }

    pub fn flush(&mut self) {
        loop {
            let mut output = match self.pacer.as_mut().and_then(|pacer| pacer.allowance(Instant::now())) {
                Some(most_bytes) => self.screen.take_slice(most_bytes),
                None => self.screen.take_output(),
            };
            if output.is_empty() {
                return;
            }
            if let Some(mirror) = &mut self.mirror {
                mirror.echo(&output);
            }
            if self.asks_for_model() {
                output.insert_str(0, ASK_FOR_MODEL);
            }
            self.send(&output);
            if self.screen.shows_canvas() && self.pacer.as_mut().is_some_and(Pacer::asks) {
                self.send(ASK_FOR_RECEIPT);
            }
            if !self.screen.is_behind() {
                return;
            }
        }
    }

    fn asks_for_model(&mut self) -> bool {
        // The sysop's copy has a status line that shifted rows would disturb, and a console has no bytes to save.
        let may_shift = self.mirror.is_none() && !self.is_console() && self.screen.could_use_shifts();
        may_shift && !std::mem::replace(&mut self.has_asked_for_model, true)
    }

    fn send(&mut self, output: &str) {
        // After a signal or the end of input, the far end may still be watching.
        if !matches!(self.hangup, Some(Hangup::Stalled | Hangup::NoCarrier)) {
            let bytes = self.encoder.encode(output);
            self.pacer.iter_mut().for_each(|pacer| pacer.sent(bytes.len(), Instant::now()));
            self.hangup = self.hangup.or(self.line.send(&bytes).err());
        }
    }

    /// Whether the caller is still there, without taking a key.
    pub fn status(&mut self) -> Result<(), Hangup> {
        self.hangup = self.hangup.or_else(|| self.line.status().err());
        self.hangup.map_or(Ok(()), Err)
    }

    /// Sends what is waiting, and takes a key if there is one.
    pub fn poll_key(&mut self) -> Result<Option<Key>, Hangup> {
        self.flush();
        let key = self.hangup.map_or_else(|| self.read_key(), Err);
        self.hangup = key.err();
        if self.hangup.is_some() {
            self.line.limit_patience(PLAIN_LINGER);
        }
        key
    }

    fn read_key(&mut self) -> Result<Option<Key>, Hangup> {
        self.line.status()?;
        if let Some(key) = self.keyboard.next_key() {
            return Ok(Some(key));
        }
        self.keyboard.feed(&self.line.receive()?, Instant::now());
        self.take_reports();
        Ok(self.keyboard.next_key())
    }

    fn take_reports(&mut self) {
        if let Some(pacer) = &mut self.pacer {
            pacer.answered(self.keyboard.take_receipts(), Instant::now());
        }
        if self.has_asked_for_model && self.keyboard.can_shift() {
            self.screen.allow_shifts();
        }
        if let Some(size) = self.keyboard.take_size_report().filter(|_| self.is_served()) {
            self.stated_size = size.into();
            self.follow_window();
        }
        if self.keyboard.has_dropped_a_key() && !std::mem::replace(&mut self.has_told_of_dropped_key, true) {
            self.screen.notice(&format!("A key was dropped: this line's character set is {}.", self.keyboard.charset));
        }
    }

    /// Sleeps until there may be a key, a bell rings, or `most` has passed. It may wake early.
    pub fn wait(&mut self, bells: &[&Bell], most: Duration) {
        // A lone Escape becomes a key when nothing has followed it for a while.
        let settling = [self.keyboard.settles_at(), self.mirror.as_ref().and_then(Mirror::key_settles_at)];
        let overdue = self.pacer.as_ref().and_then(Pacer::gives_up_at);
        let sleeps =
            settling.into_iter().chain([overdue]).flatten().map(|at| at.saturating_duration_since(Instant::now()));
        self.line.wait(self.mirror.as_ref().and_then(Mirror::line), bells, sleeps.fold(most, Duration::min));
        self.follow_window();
    }

    /// Waits until `done`, the time is up or the caller has gone.
    fn linger(&mut self, most: Duration, done: impl Fn(&mut Self, Option<Key>) -> bool) {
        let until = Instant::now() + most;
        while let Ok(key) = self.poll_key()
            && !done(self, key)
            && Instant::now() < until
        {
            if key.is_none() {
                self.line.wait(None, &[], until.saturating_duration_since(Instant::now()));
            }
        }
    }

    /// Gives the caller time to read some last words before the board clears them.
    pub fn pause_briefly(&mut self) {
        if !self.is_console() {
            self.collect_receipts();
            self.flush();
            self.line.drain();
            self.line.purge_input();
            while self.keyboard.next_key().is_some() {}
            self.linger(READING_TIME, |_, key| key.is_some());
        }
    }

    /// Keeps the last words on the screen whatever is typed.
    pub fn hold_for(&mut self, time: Duration) {
        if !self.is_console() {
            self.linger(time, |_, _| false);
            self.has_lingered = true;
        }
    }

    pub fn cut_off(&mut self) {
        self.flush();
        self.line.drain();
        self.line.drop_dtr();
        self.hangup = Some(Hangup::NoCarrier);
    }

    /// Sets the parting colours, and sees the last screen delivered.
    pub fn close(mut self, config: &Config) {
        self.collect_receipts();
        self.screen.finish(if self.is_console() { config.local_colour } else { config.remote_colour });
        self.flush();
        if let Some(mirror) = self.mirror.take() {
            mirror.close(config.local_colour);
        }
        if self.hangup.is_some() || self.is_console() || self.is_served() {
            return;
        }
        // A board that relays our output stops when we exit, whether or not it has passed everything on.
        if matches!(self.route, Route::Stdio | Route::Connect(_)) && !self.has_lingered {
            self.keyboard.take_cursor_report();
            let is_plain = self.screen.is_plain();
            if !is_plain {
                self.send(ASK_FOR_RECEIPT);
            }
            let most = if is_plain { PLAIN_LINGER } else { RECEIPT_WAIT };
            self.linger(most, |terminal, _| terminal.keyboard.take_cursor_report().is_some());
        }
        self.line.drain();
        self.line.purge_input();
    }

    /// Stops pacing, and takes the answers that would otherwise be typed at the board.
    fn collect_receipts(&mut self) {
        let awaited = |terminal: &Self| terminal.pacer.as_ref().and_then(Pacer::gives_up_at);
        while let Some(until) = awaited(self).filter(|&until| self.hangup.is_none() && Instant::now() < until) {
            self.linger(until.saturating_duration_since(Instant::now()), |terminal, _| awaited(terminal).is_none());
        }
        self.pacer = None;
    }
}

fn fit_to(line: &Line, charset: Charset) -> Charset {
    if line.takes_only_unicode() && charset != Charset::Ascii { Charset::Utf8 } else { charset }
}
