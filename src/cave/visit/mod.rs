//! One visit from gate to farewell, as a dialogue with whatever [`Host`] carries it.

mod gate;
mod magic_mode;

use chrono::{DateTime, NaiveDateTime, Utc};
use serde::{Deserialize, Serialize};

use super::data::Cave;
use super::names::WizardMessage;
use super::rules::{Dice, Game, Outcome, Reply, Score, Turn, Words};
use super::speech::{Passage, Remark, Voice};
use super::wizardry::{Challenge, Settings};
use crate::door::Clock;

/// The caller's line, the clock, chance and the store.
pub trait Host: Dice {
    type Error;

    /// Passages need not appear until the next read, or the end of the visit.
    fn show(&mut self, passages: Vec<Passage>);
    fn read(&mut self, input: Input) -> Result<String, Self::Error>;
    /// By the wall clock, which the hours and the wizard test go by.
    fn now(&self) -> NaiveDateTime;
    /// For measuring a wait.
    fn moment(&self) -> DateTime<Utc>;
    fn challenge(&mut self) -> Challenge;
    /// Whether the well-known magic word and number are good enough here.
    fn accepts_public_secrets(&self) -> bool;
    fn settings(&self) -> Settings;
    fn change_settings(&mut self, settings: Settings) -> Result<(), Self::Error>;
    fn keep_game(&mut self, saved: SavedGame) -> Result<(), Self::Error>;
    /// Forgets the kept game. A demo has no score worth listing.
    fn finish_game(&mut self, score: Option<Score>) -> Result<(), Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Command,
    YesOrNo,
    Answer,
    /// Not to be echoed.
    Secret,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGame {
    pub game: Game,
    /// Without this the game was only interrupted, and need not wait.
    pub suspended_at: Option<NaiveDateTime>,
    /// The same, in a form that daylight saving cannot change. Games of format 1 lack it.
    suspended_at_utc: Option<DateTime<Utc>>,
}

impl SavedGame {
    pub fn suspension(&self) -> Option<DateTime<Utc>> {
        self.suspended_at_utc.or_else(|| Some(Clock::moment_of(self.suspended_at?)?.to_utc()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    TurnedAway,
    Suspended,
    Finished,
    SettingsChanged,
}

pub struct Visit<'a, H> {
    pub cave: &'a Cave,
    pub host: &'a mut H,
}

impl<H: Host> Visit<'_, H> {
    pub fn start(&mut self) -> Result<Departure, H::Error> {
        let admitted = self.pass_closed_gate()?;
        if !admitted {
            let wants_demo = self.confirm(WizardMessage::OfferDemo)?;
            self.say(WizardMessage::VeryWell);
            if !wants_demo {
                return Ok(Departure::TurnedAway);
            }
        }
        self.speak(Voice::Wizard, &self.host.settings().message_of_the_day.text());
        self.play(Game::new(self.cave, !admitted), |turn| turn.begin())
    }

    pub fn resume(&mut self, saved: SavedGame) -> Result<Departure, H::Error> {
        let suspended_at = saved.suspension();
        let mut game = saved.game;
        // An interrupted demo needs no permission, and becomes a real game if the cave has opened since.
        if game.demo {
            game.demo = self.is_closed();
        } else if !self.may_resume(suspended_at)? {
            return Ok(Departure::TurnedAway);
        }
        self.play(game, |turn| if suspended_at.is_some() { turn.resume() } else { turn.carry_on() })
    }

    fn play(&mut self, mut game: Game, opening: impl FnOnce(Turn) -> Reply) -> Result<Departure, H::Error> {
        let mut outcome = self.take_turn(&mut game, opening)?;
        while outcome == Outcome::Playing {
            let line = self.host.read(if game.awaits_command() { Input::Command } else { Input::YesOrNo })?;
            if game.is_call_for_magic_mode(&line) && self.test_wizard()? {
                self.magic_mode()?;
                return Ok(Departure::SettingsChanged);
            }
            outcome = self.take_turn(&mut game, |turn| turn.play(&line))?;
        }
        if outcome == Outcome::Suspended {
            self.say(WizardMessage::Farewell);
            return Ok(Departure::Suspended);
        }
        Ok(Departure::Finished)
    }

    /// Stores the result before showing it, so that hanging up neither loses a turn nor undoes one.
    fn take_turn(&mut self, game: &mut Game, act: impl FnOnce(Turn) -> Reply) -> Result<Outcome, H::Error> {
        let (settings, now) = (self.host.settings(), self.host.now());
        let Reply { passages, outcome } = act(Turn::new(game, self.cave, &settings, now.date(), self.host));
        match outcome {
            Outcome::Playing if game.turns() == 0 => {}
            Outcome::Playing => self.host.keep_game(SavedGame { game: game.clone(), ..SavedGame::default() })?,
            Outcome::Suspended => {
                let suspended_at_utc = Some(self.host.moment());
                self.host.keep_game(SavedGame { game: game.clone(), suspended_at: Some(now), suspended_at_utc })?;
            }
            Outcome::Finished(score) => self.host.finish_game((!game.demo).then_some(score))?,
        }
        self.host.show(passages);
        Ok(outcome)
    }

    fn speak(&mut self, voice: Voice, text: &str) {
        if !text.is_empty() {
            self.host.show(vec![Passage::Text(voice, text.to_owned())]);
        }
    }

    fn say(&mut self, message: WizardMessage) {
        self.speak(Voice::Wizard, self.cave.wizard_message(message));
    }

    fn ask(&mut self, message: WizardMessage) {
        self.speak(Voice::Question, self.cave.wizard_message(message));
    }

    fn remark(&mut self, remark: Remark) {
        self.host.show(vec![remark.into()]);
    }

    fn show_hours(&mut self, settings: &Settings) {
        let notice = settings.hours.notice(self.host.now().date());
        self.host.show(notice.into_iter().map(Passage::from).collect());
    }

    fn read_nonblank(&mut self, input: Input) -> Result<String, H::Error> {
        loop {
            let line = self.host.read(input)?;
            if Words::read(&line).is_some() {
                return Ok(line);
            }
        }
    }

    fn confirm(&mut self, question: WizardMessage) -> Result<bool, H::Error> {
        self.confirm_with(question, |visit| visit.read_nonblank(Input::YesOrNo))
    }

    fn confirm_with(
        &mut self,
        question: WizardMessage,
        read: impl Fn(&mut Self) -> Result<String, H::Error>,
    ) -> Result<bool, H::Error> {
        loop {
            self.ask(question);
            match Words::read(&read(self)?).and_then(|words| words.yes_or_no()) {
                Some(answer) => return Ok(answer),
                None => self.remark(Remark::YesOrNo),
            }
        }
    }
}
