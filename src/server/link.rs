//! One caller's connection and terminal, from the handshake to the hang-up.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::arrival::Arrival;
use super::credentials::Refusal;
use super::listing::Listing;
use super::profile::Profile;
use super::wire::{End, LINGER, Window, Wire};
use crate::door::Preferences;
use crate::term::{Charset, Colour, Encoder, Key, Keyboard, Screen, Size, TerminalKind};

/// Input is taken at 4,000 bytes a second, after a first second's worth, so that a flood costs the others little.
const TIME_PER_BYTE: Duration = Duration::from_micros(250);
const BURST: Duration = Duration::from_secs(1);
const TIME_TO_ANSWER_PROBE: Duration = Duration::from_millis(500);
/// UTF-8's byte-order mark, which takes three columns in any other set.
const CHARSET_PROBE: &[u8] = b"\r\xEF\xBB\xBF\x1b[6n\r\x1b[K";
const SIZE_PROBE: &[u8] = b"\x1b[s\x1b[255B\x1b[255C\x1b[6n\x1b[u";
const CLOSING: &str = "The server is closing. Everything is saved: please call again soon.";

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        if let Refusal::Failed(error) = refusal { Self::Failed(error) } else { Self::told(refusal) }
    }
}

enum Heard {
    /// With their window, if it has changed.
    Caller(Option<Window>),
    Desk,
}

pub struct Link {
    pub arrival: Arc<Arrival>,
    pub wire: Box<dyn Wire>,
    /// As the terminal describes itself. The caller's preferences come on top.
    pub profile: Profile,
    pub screen: Screen,
    /// Bytes that no dialog has taken, which are for the door if one comes next.
    pub typed: VecDeque<u8>,
    /// While it is set, no key is waited for past it.
    pub sign_in_by: Option<Instant>,
    /// While the caller is in the lobby.
    pub listing: Option<Listing>,
    chosen_size: Option<Size>,
    keyboard: Keyboard,
    encoder: Encoder,
    /// When all that has come would have arrived, at the pace allowed.
    paid_until: Instant,
}

impl Link {
    pub fn new(arrival: Arc<Arrival>, wire: Box<dyn Wire>, profile: Profile) -> Self {
        let mut link = Self {
            arrival,
            wire,
            profile,
            screen: Screen::new(profile.kind, profile.is_plain),
            typed: VecDeque::new(),
            sign_in_by: None,
            listing: None,
            chosen_size: None,
            keyboard: Keyboard::new(profile.charset, profile.kind),
            encoder: Encoder::new(profile.charset),
            paid_until: Instant::now(),
        };
        link.adopt(&Preferences::default());
        link
    }

    pub fn is_page(&self) -> bool {
        self.profile.kind == TerminalKind::Page
    }

    /// Starts a fresh screen, as a door would show it to this caller.
    pub fn adopt(&mut self, preferences: &Preferences) {
        let Profile { kind, charset, is_plain, .. } = self.profile;
        let charset = preferences.charset().filter(|_| !self.is_page()).unwrap_or(charset);
        let must_be_plain = is_plain && self.is_page();
        self.screen = Screen::new(kind, must_be_plain || preferences.plain.unwrap_or(is_plain));
        self.chosen_size = preferences.size.filter(|_| !self.is_page()).map(Size::from);
        self.keyboard = Keyboard::new(charset, kind);
        self.encoder = Encoder::new(charset);
        self.fit_screen();
    }

    fn fit_screen(&mut self) {
        let Window { columns, rows } = self.profile.window();
        self.screen.resize(self.chosen_size.unwrap_or((columns, rows).into()));
    }

    /// Asks the terminal for its character set, and its size if that is unknown. One that is silent keeps the guess.
    pub async fn probe(&mut self) -> Result<(), End> {
        if !self.profile.is_plain {
            self.measure().await?;
        }
        self.adopt(&Preferences::default());
        Ok(())
    }

    async fn measure(&mut self) -> Result<(), End> {
        let size_probe = self.profile.window.is_none().then_some(SIZE_PROBE);
        self.send(&[CHARSET_PROBE, size_probe.unwrap_or_default()].concat()).await?;
        let deadline = Instant::now() + TIME_TO_ANSWER_PROBE;
        let mut reader = Keyboard::new(Charset::CP437, self.profile.kind);
        let mut answers = Vec::new();
        while answers.len() <= size_probe.iter().len() {
            let already_read = self.typed.len();
            let Ok(received) = timeout_at(deadline, self.receive()).await else { break };
            received?;
            for &byte in self.typed.range(already_read..) {
                reader.feed(&[byte], deadline.into_std());
                answers.extend(reader.take_cursor_report());
            }
        }
        match answers.first() {
            Some((1 | 2, _)) => self.profile.charset = Charset::Utf8,
            Some((4, _)) => self.profile.charset = Charset::CP437,
            _ => {}
        }
        let measured = answers.get(1).and_then(|&(columns, rows)| Window::new(columns.into(), rows.into()));
        self.profile.window = self.profile.window.or(measured);
        Ok(())
    }

    /// Adds to `typed`, and gives the window's size if that has changed. Nothing is lost if it is dropped unfinished.
    pub async fn receive(&mut self) -> Result<Option<Window>, End> {
        let in_its_turn = async {
            if self.paid_until > Instant::now() + BURST {
                sleep_until(self.paid_until - BURST).await;
            }
            self.wire.receive().await
        };
        let incoming = tokio::select! {
            incoming = in_its_turn => incoming?,
            () = self.arrival.host.until_closing() => return Err(End::told(CLOSING)),
        };
        self.paid_until = self.paid_until.max(Instant::now()) + TIME_PER_BYTE * incoming.size.max(1) as u32;
        self.typed.extend(incoming.typed);
        let resized = incoming.window.filter(|&window| Some(window) != self.profile.window);
        self.profile.window = resized.or(self.profile.window);
        Ok(resized)
    }

    pub async fn send(&mut self, bytes: &[u8]) -> Result<(), End> {
        match timeout(self.arrival.host.limits().send_time, self.wire.send(bytes)).await {
            Ok(sent) => sent.or(Err(End::Gone)),
            Err(_) => {
                self.arrival.note("the caller stopped reading");
                Err(End::Gone)
            }
        }
    }

    pub async fn flush(&mut self) -> Result<(), End> {
        let output = self.encoder.encode(&self.screen.take_output());
        if output.is_empty() { Ok(()) } else { self.send(&output).await }
    }

    pub async fn key(&mut self) -> Result<Key, End> {
        let idle_time = Some(self.arrival.host.board.config.idle_time).filter(|time| !time.is_zero());
        let (deadline, too_late) = match self.sign_in_by {
            Some(deadline) => (Some(deadline), "You took too long to sign in. Call again!"),
            None => (idle_time.map(|time| Instant::now() + time), "You have been idle too long. Call again!"),
        };
        loop {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(End::told(too_late));
            } else if let Some(key) = self.typed_key() {
                let presence = self.listing.as_mut().and_then(|listing| listing.presence.as_mut());
                presence.into_iter().for_each(|presence| presence.key_pressed(std::time::Instant::now()));
                return Ok(key);
            }
            self.flush().await?;
            let received = match self.keyboard.settles_at().map(Instant::from_std).into_iter().chain(deadline).min() {
                Some(wake) => timeout_at(wake, self.receive_or_hear()).await.unwrap_or(Ok(Heard::Caller(None))),
                None => self.receive_or_hear().await,
            };
            match (received?, &mut self.listing) {
                (Heard::Caller(Some(_)), _) => self.fit_screen(),
                (Heard::Desk, Some(listing)) => {
                    listing.update(self.arrival.credentials.current(listing.account.clone()).await?);
                    let news = listing.check_desk(&self.arrival.host, false).await?;
                    news.announcements.iter().for_each(|announcement| self.screen.notice(&announcement.banner()));
                }
                _ => {}
            }
        }
    }

    async fn receive_or_hear(&mut self) -> Result<Heard, End> {
        let Some(mut changes) = self.listing.as_ref().map(|listing| listing.desk_changes.clone()) else {
            return self.receive().await.map(Heard::Caller);
        };
        tokio::select! {
            biased;
            Ok(()) = changes.changed() => {
                self.listing.iter_mut().for_each(|listing| listing.desk_changes.mark_unchanged());
                Ok(Heard::Desk)
            }
            received = self.receive() => received.map(Heard::Caller),
        }
    }

    /// It takes no more bytes than the key has.
    fn typed_key(&mut self) -> Option<Key> {
        let now = std::time::Instant::now();
        while self.keyboard.peek_key().is_none()
            && let Some(byte) = self.typed.pop_front()
        {
            self.keyboard.feed(&[byte], now);
            if byte == b'\r' && matches!(self.typed.front(), Some(b'\n' | 0)) {
                self.keyboard.feed(self.typed.pop_front().as_slice(), now);
            }
        }
        self.keyboard.feed(&[], now);
        self.keyboard.next_key()
    }

    pub async fn finish(mut self, outcome: Result<(), End>) {
        let parting = match outcome {
            Ok(()) => "Goodbye. Call again tomorrow!".into(),
            Err(End::Gone) => return self.arrival.note("hung up"),
            Err(End::Told(why)) => why,
            Err(End::Dismissed) => {
                self.arrival.note("the sysop ended the call");
                return drop(timeout(LINGER, self.wire.close()).await);
            }
            Err(End::Failed(error)) => {
                self.arrival.note(format_args!("{error:#}"));
                Refusal::Failed(error).to_string()
            }
        };
        self.arrival.note(&parting);
        self.screen.say(&(Colour::Yellow, parting).into());
        self.screen.finish(Colour::Dingy);
        let _ = timeout(LINGER, async move {
            // A terminal's own colours may not be the PC's.
            let reset = if self.screen.is_plain() { "" } else { "\x1b[0m" };
            if self.flush().await.is_ok() && self.send(reset.as_bytes()).await.is_ok() {
                self.wire.close().await;
            }
        })
        .await;
    }
}
