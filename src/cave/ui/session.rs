//! Carries a visit over a call.

use chrono::{DateTime, Local, NaiveDateTime, TimeDelta, Utc};
use rand::RngExt;

use super::screens::{self, NAME_LENGTH};
use crate::cave::data::Cave;
use crate::cave::ledger::{Adventurer, AdventurerId, Ledger};
use crate::cave::rules::{Dice, Score};
use crate::cave::speech::Passage;
use crate::cave::visit::{Departure, Host, Input, SavedGame, Visit};
use crate::cave::wizardry::{Challenge, Settings};
use crate::door::{Call, Setting, Stop};
use crate::store::Store;
use crate::term::{Charset, Colour, LineEditor, Text, safe_name};

/// Longer than a line of the message of the day, so that one can be refused as too long.
const LONGEST_LINE: usize = 76;
const FULL_WIDTH: usize = 76;

pub struct Session<'a> {
    call: &'a mut Call,
    store: Store<Ledger>,
    commands: LineEditor,
    /// Held back until the next prompt, so that a whole reply is paged as one.
    unshown: Vec<Passage>,
    beat_own_best: bool,
    /// Until a command has been asked for, QUIT leaves the door rather than the game.
    has_begun: bool,
}

impl<'a> Session<'a> {
    pub fn open(call: &'a mut Call, store: Store<Ledger>) -> Self {
        Self {
            call,
            store,
            commands: LineEditor::new(LONGEST_LINE),
            unshown: Vec::new(),
            beat_own_best: false,
            has_begun: false,
        }
    }

    pub fn visit(mut self, cave: &Cave) -> Result<(), Stop> {
        if self.call.setting() == Setting::Board {
            self.call.clear();
        }
        let has_blocks = [Charset::CP437, Charset::Utf8].contains(&self.call.charset());
        self.call.say(screens::title(has_blocks && !self.call.is_plain() && !self.is_narrow()));
        self.call.say("");
        if self.adventurer().is_none() {
            self.call.tell_of_namesake(self.store.state().characters());
        }
        let id = self.update(|_| ())?;
        let _seat = self.call.take_seat(&mut self.store, id)?;
        let departure = match self.saved_game() {
            None => Visit { cave, host: &mut self }.start()?,
            Some(saved) => {
                self.call
                    .say((Colour::Cyan, format!("Welcome back. Your game stands at turn {}.", saved.game.turns())));
                self.call.say("");
                Visit { cave, host: &mut self }.resume(saved)?
            }
        };
        let epilogue = self.epilogue(departure);
        self.page(epilogue)?;
        if self.beat_own_best {
            self.offer_name()?;
        }
        self.leave()
    }

    fn is_narrow(&self) -> bool {
        self.call.width() < FULL_WIDTH
    }

    fn adventurer(&self) -> Option<(AdventurerId, &Adventurer)> {
        self.store.state().find(&self.call.player().identity)
    }

    fn saved_game(&self) -> Option<SavedGame> {
        self.adventurer().and_then(|(_, adventurer)| adventurer.saved.clone())
    }

    fn update(&mut self, change: impl FnOnce(&mut Adventurer)) -> Result<AdventurerId, Stop> {
        let player = self.call.player();
        Ok(self.store.act(|ledger| ledger.update(&player.identity, player.alias.as_deref(), change))?)
    }

    fn high_scores(&self) -> Vec<Text> {
        screens::high_scores(self.store.state(), self.adventurer().map(|(id, _)| id), self.is_narrow())
    }

    /// Says what the original's talk of core images means here.
    fn epilogue(&self, departure: Departure) -> Vec<Text> {
        let note = match (departure, self.saved_game()) {
            (Departure::Finished, _) if self.store.state().high_scores().is_empty() => return Vec::new(),
            (Departure::Finished, _) => return self.high_scores(),
            (Departure::SettingsChanged, _) => "That is done for you: the new settings are saved and in force.".into(),
            (_, None) => return Vec::new(),
            (_, Some(saved)) => {
                let latency = TimeDelta::minutes(self.settings().latency.into());
                let ready = saved.suspension().and_then(|then| then.checked_add_signed(latency));
                let earliest = ready.unwrap_or_default().max(self.moment()).with_timezone(&Local);
                match self.settings().hours.next_open(earliest) {
                    Some(time) => {
                        format!("Your game is saved. It can go on from {}.", time.format("%H:%M on %A %-d %B"))
                    }
                    None => "Your game is saved for when the cave opens again.".into(),
                }
            }
        };
        vec![(Colour::Cyan, note).into()]
    }

    /// A caller whose board gives no alias is listed under a made-up name, which they may change.
    fn offer_name(&mut self) -> Result<(), Stop> {
        let nameless = self.call.player().alias.is_none() && self.call.setting() == Setting::Board;
        let Some((_, adventurer)) = self.adventurer().filter(|_| nameless) else { return Ok(()) };
        let mut editor = LineEditor::new(NAME_LENGTH).with_text(&adventurer.name);
        self.call.say("");
        let typed = self.call.read_line((Colour::White, "Your name for the list: "), &mut editor)?;
        match typed.as_deref().and_then(safe_name) {
            Some(name) => self.update(|adventurer| adventurer.name = name).map(drop),
            None => Ok(()),
        }
    }

    /// A board clears the screen as soon as the door ends.
    fn leave(&mut self) -> Result<(), Stop> {
        if self.call.setting() != Setting::Board {
            return Ok(());
        }
        self.call.say("");
        self.call.pause()
    }

    /// Shows what has been held back, and then `more`.
    fn page(&mut self, more: Vec<Text>) -> Result<(), Stop> {
        let mut lines = screens::prose(&std::mem::take(&mut self.unshown), self.is_narrow());
        if !lines.is_empty() && !more.is_empty() {
            lines.push(Text::default());
        }
        lines.extend(more);
        if lines.is_empty() { Ok(()) } else { self.call.page(Text::from_iter(lines)) }
    }

    fn read_line(&mut self, input: Input) -> Result<String, Stop> {
        let mut fresh = LineEditor::new(LONGEST_LINE);
        let editor = match input {
            Input::Command => &mut self.commands,
            Input::YesOrNo | Input::Answer => &mut fresh,
            Input::Secret => &mut fresh.hidden(),
        };
        loop {
            if let Some(line) = self.call.read_line((Colour::Yellow, "> "), editor)? {
                // A wizard may have changed the settings meanwhile.
                self.store.refresh()?;
                return Ok(line);
            }
        }
    }
}

impl Dice for Session<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        rand::rng().random_range(0..sides)
    }
}

impl Host for Session<'_> {
    type Error = Stop;

    fn show(&mut self, passages: Vec<Passage>) {
        self.unshown.extend(passages);
    }

    fn read(&mut self, input: Input) -> Result<String, Stop> {
        if !self.unshown.is_empty() {
            self.page(Vec::new())?;
            self.call.say("");
        }
        if input == Input::Command && !std::mem::replace(&mut self.has_begun, true) {
            self.call.say(screens::game_words());
        }
        loop {
            let line = self.read_line(input)?;
            // The door's own commands take no turn.
            match (input, line.to_lowercase().as_str()) {
                (Input::Command | Input::YesOrNo, "top") => self.page(self.high_scores())?,
                (Input::Command | Input::YesOrNo, "terminal") => self.call.terminal_settings()?,
                (Input::YesOrNo, "quit") if !self.has_begun => return Err(Stop::Left),
                _ => return Ok(line),
            }
            self.call.say("");
        }
    }

    fn now(&self) -> NaiveDateTime {
        self.call.clock().now()
    }

    fn moment(&self) -> DateTime<Utc> {
        self.call.clock().moment().to_utc()
    }

    fn challenge(&mut self) -> Challenge {
        Challenge::random(|sides| self.roll(sides))
    }

    fn accepts_public_secrets(&self) -> bool {
        self.call.is_sysop()
    }

    fn settings(&self) -> Settings {
        let settings = (*self.store.state().settings).clone();
        // The hours keep a board's lines free, and private play has none.
        match self.call.setting() {
            Setting::Private => Settings { hours: settings.hours.never_closed(), ..settings },
            _ => settings,
        }
    }

    fn change_settings(&mut self, settings: Settings) -> Result<(), Stop> {
        Ok(self.store.act(|ledger| *ledger.settings = settings)?)
    }

    fn keep_game(&mut self, saved: SavedGame) -> Result<(), Stop> {
        self.update(|adventurer| adventurer.saved = Some(saved)).map(drop)
    }

    fn finish_game(&mut self, score: Option<Score>) -> Result<(), Stop> {
        let today = self.now().date();
        let mut improved = false;
        self.update(|adventurer| {
            adventurer.saved = None;
            improved = score.is_some_and(|score| adventurer.record(score, today));
        })?;
        self.beat_own_best = improved;
        Ok(())
    }
}
