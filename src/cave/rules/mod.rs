//! The rules of the 350-point game: a typed line in, passages out.
//!
//! A [`Turn`] runs from one prompt to the next. Each part of it returns the [`Step`] that follows, so a
//! game can be stored at any prompt, even in the middle of a question.

mod arrival;
mod clocks;
mod dwarves;
mod game;
mod hints;
mod questions;
mod score;
#[cfg(test)]
mod tests;
mod things;
mod travel;
mod verbs;
mod words;

use chrono::NaiveDate;

use super::data::{Cave, Feature};
use super::names::{Hint, Message, MessageNumber, Motion, Object, Room, State};
use super::speech::{Passage, Remark, Voice};
use super::wizardry::Settings;
use game::{Awaiting, Sentence};
use questions::Question;
use score::Ending;

pub use game::Game;
pub use score::Score;
pub use words::Words;

/// Only a data file whose forced rooms lead round in a circle needs more.
const MOST_STEPS: usize = 200;

pub trait Dice {
    /// From 0 to one less than `sides`.
    fn roll(&mut self, sides: u32) -> u32;
}

#[derive(Debug)]
pub struct Reply {
    pub passages: Vec<Passage>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Suspended,
    Finished(Score),
}

enum Step {
    Travel(Motion),
    Arrive(Room),
    Describe,
    /// Belongings fall in the *earlier* room.
    Die,
    /// The command is over: forget its words, then prompt.
    Done,
    /// Prompt, remembering the words so far.
    Prompt,
    /// Carry on towards the prompt, with the hints after this one.
    PromptAfter(Hint),
    Ask(Question),
    Await(Awaiting),
    Suspend,
    End(Ending),
}

pub struct Turn<'a> {
    game: &'a mut Game,
    cave: &'a Cave,
    settings: &'a Settings,
    today: NaiveDate,
    dice: &'a mut dyn Dice,
    passages: Vec<Passage>,
}

impl<'a> Turn<'a> {
    pub fn new(
        game: &'a mut Game,
        cave: &'a Cave,
        settings: &'a Settings,
        today: NaiveDate,
        dice: &'a mut dyn Dice,
    ) -> Self {
        Self { game, cave, settings, today, dice, passages: Vec::new() }
    }

    pub fn begin(self) -> Reply {
        self.run(Step::Ask(Question::Instructions))
    }

    /// Takes up a suspended game. Time passes, as it does for any arrival.
    pub fn resume(self) -> Reply {
        self.run(Step::Travel(Motion::STAY))
    }

    /// Takes up an interrupted game, with a reminder of how things stand. No time passes.
    pub fn carry_on(mut self) -> Reply {
        let awaiting = self.game.awaiting;
        if !matches!(awaiting, Awaiting::Answer(Question::Revive)) {
            self.recall_surroundings();
        }
        let step = match awaiting {
            Awaiting::Answer(question) => Step::Ask(question),
            Awaiting::BareHands => self.dare_bare_hands(),
            Awaiting::Command => {
                self.game.sentence = Sentence::default();
                Step::Await(awaiting)
            }
        };
        self.run(step)
    }

    pub fn play(mut self, line: &str) -> Reply {
        let step = match (Words::read(line), self.game.awaiting) {
            (None, awaiting) => Step::Await(awaiting),
            (Some(words), Awaiting::Answer(question)) => self.answer(question, &words),
            (Some(words), Awaiting::BareHands) if words.yes_or_no() == Some(true) => self.slay_dragon(),
            (Some(words), _) => self.command(words),
        };
        self.run(step)
    }

    fn run(mut self, mut step: Step) -> Reply {
        let mut outcome = Outcome::Playing;
        self.game.awaiting = Awaiting::Command;
        for _ in 0..MOST_STEPS {
            step = match step {
                Step::Travel(motion) => self.travel(motion),
                Step::Arrive(room) => self.arrive(room),
                Step::Describe => self.describe(),
                Step::Die => self.die(),
                Step::Done => {
                    self.game.sentence = Sentence::default();
                    Step::Prompt
                }
                Step::Prompt => self.prompt(None),
                Step::PromptAfter(hint) => self.prompt(Some(hint)),
                Step::Ask(question) => self.ask(question),
                Step::Await(awaiting) => {
                    self.game.awaiting = awaiting;
                    break;
                }
                Step::Suspend => {
                    outcome = Outcome::Suspended;
                    break;
                }
                Step::End(ending) => {
                    outcome = Outcome::Finished(self.finish(ending));
                    break;
                }
            };
        }
        Reply { passages: self.passages, outcome }
    }

    fn prompt(&mut self, after: Option<Hint>) -> Step {
        if let Some(hint) = self.hint_due(after) {
            return Step::Ask(Question::NeedHelp(hint));
        }
        self.unstow_held_objects();
        self.game.was_dark = self.is_dark();
        self.game.dwarves.forget_knife_unless_in(self.game.room);
        Step::Await(Awaiting::Command)
    }

    fn speak(&mut self, voice: Voice, text: &str) {
        if !text.is_empty() {
            self.passages.push(Passage::Text(voice, text.to_owned()));
        }
    }

    fn say(&mut self, message: impl Into<MessageNumber>) {
        self.speak(Voice::Narrator, self.cave.message(message));
    }

    fn warn(&mut self, message: Message) {
        self.speak(Voice::Danger, self.cave.message(message));
    }

    fn remark(&mut self, remark: Remark) {
        self.passages.push(remark.into());
    }

    fn show(&mut self, object: Object, state: State) {
        let voice = if object.is_treasure() { Voice::Treasure } else { Voice::Object };
        self.speak(voice, self.cave.object_text(object, state));
    }

    /// Ends the command with a message.
    fn reply(&mut self, message: impl Into<MessageNumber>) -> Step {
        self.say(message);
        Step::Done
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.dice.roll(100) < percent
    }

    fn state(&self, object: Object) -> State {
        self.game.things.state(object)
    }

    fn set_state(&mut self, object: Object, state: State) {
        self.game.things.set_state(object, state);
    }

    fn held(&self, object: Object) -> bool {
        self.game.things.is_held(object)
    }

    fn lying(&self, object: Object) -> bool {
        self.game.things.is_in(object, self.game.room)
    }

    fn here(&self, object: Object) -> bool {
        self.held(object) || self.lying(object)
    }

    fn here_in_state(&self, object: Object, state: State) -> bool {
        self.here(object) && self.state(object) == state
    }

    fn put_here(&mut self, object: Object) {
        self.game.things.put(object, self.game.room);
    }

    fn is_dark(&self) -> bool {
        let room = self.game.room;
        !self.cave.has(room, Feature::Lit)
            && !self.cave.is_forced(room)
            && !self.here_in_state(Object::LAMP, State::LAMP_ON)
    }
}
