//! Carries a visit over a call.

use chrono::{DateTime, Local, NaiveDateTime, TimeDelta, Utc};
use rand::RngExt;

use super::seat::Seat;
use super::{FAREWELL_ART, is_narrow, screens};
use crate::cave::data::Cave;
use crate::cave::ledger::{Adventurer, AdventurerId, NAME_LENGTH};
use crate::cave::rules::{Dice, Score};
use crate::cave::speech::Passage;
use crate::cave::visit::{Departure, Host, Input, SavedGame, Visit};
use crate::cave::wizardry::{Challenge, Settings};
use crate::door::{Call, Setting, Stop, Woken};
use crate::term::{Colour, Edit, LineEditor, Text, safe_name};

/// Longer than a line of the message of the day, so that one can be refused as too long.
const LONGEST_LINE: usize = 76;
const PROMPT: (Colour, &str) = (Colour::Yellow, "> ");

pub struct Session<'a> {
    call: &'a mut Call,
    seat: Seat,
    commands: LineEditor,
    /// Held back until the next prompt, so that a whole reply is paged as one.
    unshown: Vec<Passage>,
    beat_own_best: bool,
    /// Until a command has been asked for, QUIT leaves the door rather than the game.
    has_begun: bool,
}

impl<'a> Session<'a> {
    pub fn open(call: &'a mut Call, seat: Seat) -> Self {
        Self {
            call,
            seat,
            commands: LineEditor::new(LONGEST_LINE),
            unshown: Vec::new(),
            beat_own_best: false,
            has_begun: false,
        }
    }

    pub fn visit(mut self, cave: &Cave) -> Result<(), Stop> {
        let departure = match self.saved_game() {
            None => Visit { cave, host: &mut self }.start()?,
            Some(saved) => {
                self.call
                    .say((Colour::Cyan, format!("Welcome back. Your game stands at turn {}.", saved.game.turns())));
                self.call.say("");
                Visit { cave, host: &mut self }.resume(saved)?
            }
        };
        if departure == Departure::TurnedAway {
            self.call.note_refusal("the cave is shut at this hour, or their game was suspended too lately");
        }
        let epilogue = self.epilogue(departure);
        self.page(epilogue)?;
        if self.beat_own_best {
            self.offer_name()?;
        }
        self.leave()
    }

    fn is_narrow(&self) -> bool {
        is_narrow(self.call)
    }

    fn adventurer(&self) -> Option<(AdventurerId, &Adventurer)> {
        self.seat.adventurer(self.call)
    }

    fn saved_game(&self) -> Option<SavedGame> {
        self.adventurer().and_then(|(_, adventurer)| adventurer.saved.clone())
    }

    fn high_scores(&self) -> Vec<Text> {
        screens::high_scores(self.seat.store.state(), self.adventurer().map(|(id, _)| id), self.is_narrow())
    }

    /// Says what the original's talk of core images means here.
    fn epilogue(&self, departure: Departure) -> Vec<Text> {
        let note = match (departure, self.saved_game()) {
            (Departure::Finished, _) if self.seat.store.state().high_scores().is_empty() => return Vec::new(),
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
        let own = self.adventurer().filter(|(_, adventurer)| nameless && !adventurer.is_named_by_sysop);
        let Some(name) = own.map(|(_, adventurer)| adventurer.name.clone()) else { return Ok(()) };
        self.call.say("");
        loop {
            let mut editor = LineEditor::new(NAME_LENGTH).with_text(&name);
            let typed = self.call.read_line((Colour::White, "Your name for the list: "), &mut editor)?;
            let Some(typed) = typed.as_deref().and_then(safe_name) else { return Ok(()) };
            if self.seat.choose_name(self.call, &typed.split_whitespace().collect::<Vec<_>>().join(" "))? {
                return Ok(());
            }
            self.call.say((Colour::Yellow, "That name is not free. Choose another."));
        }
    }

    /// A board clears the screen as soon as the door ends, and so does the sysop's farewell.
    fn leave(&mut self) -> Result<(), Stop> {
        if self.call.setting() == Setting::Board || self.call.has_art(FAREWELL_ART) {
            self.call.say("");
            self.call.pause()?;
        }
        self.say_farewell()
    }

    fn say_farewell(&mut self) -> Result<(), Stop> {
        if self.call.show_art(FAREWELL_ART, 1)? {
            self.call.linger();
        }
        Ok(())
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
        self.call.prompt(PROMPT);
        loop {
            self.call.show_input(PROMPT, editor);
            let line = match self.call.wait(self.seat.store.listener(), None)? {
                Woken::Key(key) => match self.call.edit(PROMPT, editor, key) {
                    Edit::Done(line) => Some(self.call.as_meant(line, editor)?),
                    Edit::Editing | Edit::Cancelled => continue,
                },
                Woken::Change | Woken::Deadline => None,
            };
            // A wizard or the sysop may have been at work meanwhile.
            self.seat.refresh(self.call)?;
            if let Some(line) = line {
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
                (Input::YesOrNo, "quit") if !self.has_begun => return self.say_farewell().and(Err(Stop::Left)),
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
        let settings = (*self.seat.store.state().settings).clone();
        // The hours keep a board's lines free, and private play has none.
        match self.call.setting() {
            Setting::Private => Settings { hours: settings.hours.never_closed(), ..settings },
            _ => settings,
        }
    }

    fn change_settings(&mut self, settings: Settings) -> Result<(), Stop> {
        let name = self.seat.act(self.call, |ledger, id| {
            let old = std::mem::replace(&mut *ledger.settings, settings.clone());
            let wizard = ledger.adventurers.get_mut(&id)?;
            if settings.message_of_the_day != old.message_of_the_day {
                wizard.notices.message = Some(settings.message_of_the_day);
            }
            if settings.hours.next_holiday != old.hours.next_holiday {
                wizard.notices.holiday = settings.hours.next_holiday;
            }
            Some(wizard.name.clone())
        })?;
        if let Some(name) = name.filter(|_| !self.call.is_sysop()) {
            self.call.log().error(format!("{name} used magic mode; `wa-util cave show` has the settings"));
        }
        Ok(())
    }

    fn keep_game(&mut self, saved: SavedGame) -> Result<(), Stop> {
        self.seat.update(self.call, |adventurer| adventurer.saved = Some(saved))
    }

    fn finish_game(&mut self, score: Option<Score>) -> Result<(), Stop> {
        let today = self.now().date();
        let mut improved = false;
        self.seat.update(self.call, |adventurer| {
            adventurer.saved = None;
            improved = score.is_some_and(|score| adventurer.record(score, today));
        })?;
        self.beat_own_best = improved;
        Ok(())
    }
}
