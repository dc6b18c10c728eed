//! What a game knows of its call, and how it shows things.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::callers::Account;
use super::limits::Limits;
use super::presence::Presence;
use super::terminal::Terminal;
use super::{AnnouncementId, Clock, Dismissal, Ending, Listing, Log, Program, Stop, Visitor};
use crate::config::{Config, GameDir};
use crate::dropfile::Identity;
use crate::line::Hangup;
use crate::store::{Doorbell, Nameplate, SeatWatch, State, Store};
use crate::term::{Button, Canvas, Charset, Text, safe_text};

/// How the door was started. It says nothing of powers: see [`Role`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// By a board, with a drop file, even for a caller at its console. Only these calls have time limits.
    Board,
    /// `--local`: at the console, in the board's world.
    Local,
    /// With no board, in a world of the player's own.
    Private,
    /// `--solo`, or with no board in a door that has a solo game.
    Solo,
}

/// What a player may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Caller,
    /// Whoever has the console owns the game's files, so nothing is kept from them.
    Sysop,
}

/// Who is playing. Their real name is kept from the games.
#[derive(Clone, Debug)]
pub struct Player {
    pub identity: Identity,
    pub role: Role,
    /// A name that others may see, already made safe.
    pub alias: Option<String>,
    pub node: Option<u32>,
}

/// Whether a character was made in this call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    New,
    Returning,
}

pub(super) enum Ended {
    HangUp,
    TimeUp,
    Idle,
    Replaced,
    Dismissed(Dismissal),
}

pub struct Call {
    pub(super) program: Program,
    pub(super) setting: Setting,
    pub(super) is_by_side_door: bool,
    pub(super) is_hurried: bool,
    pub(super) config: Config,
    pub(super) dir: GameDir,
    pub(super) player: Player,
    pub(super) clock: Clock,
    pub(super) log: Log,
    pub(super) terminal: Terminal,
    pub(super) limits: Option<Limits>,
    pub(super) account: Account,
    pub(super) gallery: std::cell::OnceCell<super::Gallery>,
    /// What this call would use if the caller had no preference.
    pub(super) usual_charset: Charset,
    /// The caller as the mirror's status line names them.
    pub(super) for_sysop: String,
    pub(super) listing: Listing,
    pub(super) visitor: Visitor,
    pub(super) began: Instant,
    pub(super) noted_ending: Option<(Ending, &'static str)>,
    /// It rings when desk.db changes.
    pub(super) doorbell: Option<Doorbell>,
    pub(super) heard: AnnouncementId,
    /// The announcement that was last put over the screen, and when a key may put it away.
    pub(super) announced: Option<(String, Instant)>,
    pub(super) ended: Option<Ended>,
    pub(super) seat: SeatWatch,
    pub(super) _nameplate: Nameplate,
    pub(super) presence: Option<Presence>,
}

impl Call {
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn dir(&self) -> &GameDir {
        &self.dir
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn is_sysop(&self) -> bool {
        self.player.role == Role::Sysop
    }

    /// Tells the sysop's lists which character the caller is playing. Call it again when that changes, or is renamed.
    pub fn play_as(&mut self, name: &str, arrival: Arrival) {
        let first = self.visitor.character.as_ref().map_or(arrival, |&(_, first)| first);
        let character = Some((safe_text(name), first));
        self.noted_ending = None;
        if character != self.visitor.character {
            self.visitor.character = character;
            if let Some(Err(error)) = self.presence.as_mut().map(|presence| presence.update(&self.visitor)) {
                self.log.debug(format!("the list of who is on is out of date: {error}"));
            }
        }
    }

    pub fn setting(&self) -> Setting {
        self.setting
    }

    /// Whether the call was started with the flag of its door's [`SideDoor`](super::SideDoor).
    pub fn is_by_side_door(&self) -> bool {
        self.is_by_side_door
    }

    /// Whether the caller has just come from a title page, and would be in the game with as few keys as may be.
    pub fn is_hurried(&self) -> bool {
        self.is_hurried
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Opens a game's file in the game directory, and logs any recovery.
    pub fn open_store<S: State>(&self, file: &str) -> Result<Store<S>, Stop> {
        let mut store = Store::open(&self.dir.file(file), self.config.cache)?;
        self.log.errors(store.take_notices());
        Ok(store)
    }

    /// The backup that AUTOSAVE asks for. The call goes on without it if it cannot be made.
    pub fn autosave<S: State>(&self, store: &Store<S>) {
        if self.config.autosave
            && let Err(error) = store.autosave()
        {
            self.log.error(format!("no AUTOSAVE was made: {error}"));
        }
    }

    /// Rounded up; `None` where there is no limit.
    pub fn minutes_left(&self) -> Option<u32> {
        self.limits.as_ref().map(|limits| limits.minutes_left(Instant::now()))
    }

    /// Whether animation would keep the caller waiting.
    pub fn is_slow(&self) -> bool {
        self.terminal.is_slow()
    }

    /// Whether the caller needs lines of prose. It can change in [`Call::terminal_settings`], or with the window.
    pub fn is_plain(&self) -> bool {
        self.terminal.screen.is_plain()
    }

    /// A blank canvas the size of the screen: 79 x 24, a little less, more on a larger console, or upright on a phone.
    pub fn canvas(&self) -> Canvas {
        self.terminal.screen.new_canvas()
    }

    /// Sends what differs from the last canvas shown.
    pub fn show(&mut self, canvas: &Canvas) {
        self.terminal.screen.show(canvas);
        self.flush();
    }

    /// Sends the whole screen again, after something else has written to the screen.
    pub fn redraw(&mut self) {
        self.terminal.screen.redraw();
    }

    pub fn charset(&self) -> Charset {
        self.terminal.charset()
    }

    /// Columns of scrolling text.
    pub fn width(&self) -> usize {
        self.terminal.screen.width()
    }

    /// Prints wrapped text and ends the line.
    pub fn say(&mut self, text: impl Into<Text>) {
        self.terminal.screen.say(&text.into());
    }

    /// Like [`Call::say`], but above the prompt and whatever has been typed after it.
    pub fn interject(&mut self, text: impl Into<Text>) {
        self.terminal.screen.interject(&text.into());
    }

    /// Like [`Call::say`], but the buttons on offer stay.
    pub fn say_aside(&mut self, text: impl Into<Text>) {
        self.terminal.screen.say_aside(&text.into());
    }

    /// Prints wrapped text and leaves the cursor after it. The next output starts a new line.
    pub fn prompt(&mut self, text: impl Into<Text>) {
        self.terminal.screen.prompt(&text.into());
    }

    /// Buttons for wa-server's page, in place of those that the prompt names, until something else is shown.
    pub fn offer(&mut self, buttons: Vec<Button>) {
        self.terminal.screen.offer(buttons);
    }

    /// A blank screen to scroll on; in plain mode, a blank line.
    pub fn clear(&mut self) {
        self.terminal.screen.clear();
    }

    /// Sends what has been said, before some work that takes a while.
    pub fn flush(&mut self) {
        self.terminal.flush();
    }

    /// Adds to the day's time as it is used, so that two nodes at once, or a killed call, gain nothing.
    pub(super) fn charge(&mut self, now: Instant) {
        let Some(limits) = &mut self.limits else { return };
        let today = self.clock.today();
        limits.charge(now, |used| {
            self.account.charge(today, used).inspect_err(|error| self.log.error(error)).ok()?;
            Some(self.config.time_allowed.saturating_sub(self.account.used(today)))
        });
    }

    /// Keeps out a caller who has gone, is banned or has no time, before the game can spend anything of theirs.
    pub(super) fn admit(&mut self) -> Result<(), Stop> {
        if self.terminal.status() == Err(Hangup::NoCarrier) {
            self.log.error("the call began without carrier; if the cable has no wire for it, set CARRIER = N");
            return Err(Stop::HangUp);
        }
        let none_left = |limits: &Limits| limits.left(Instant::now()).is_zero();
        if self.limits.take_if(|limits| none_left(limits)).is_some() {
            return Err(Stop::TimeUp);
        }
        if self.listing == Listing::Unlisted { Ok(()) } else { self.obey_standing_orders() }
    }
}
