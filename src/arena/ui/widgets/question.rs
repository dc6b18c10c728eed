//! A question that one key answers.

use crate::arena::ui::interface::key_line;
use crate::arena::ui::scene::{self, Foot, Overlay};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Text};

pub struct Question {
    question: String,
    keys: &'static str,
    explanation: Option<Text>,
}

impl Question {
    /// To be answered yes or no, unless it is given other [`keys`](Self::keys).
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), keys: "Y)es N)o", explanation: None }
    }

    pub fn keys(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    pub fn explained(self, explanation: impl Into<Text>) -> Self {
        Self { explanation: Some(explanation.into()), ..self }
    }

    /// Gives whatever key is pressed, in upper case.
    pub fn ask(mut self, session: &mut Session) -> Result<Key, Stop> {
        session.show(&mut self)
    }

    pub fn confirm(self, session: &mut Session) -> Result<bool, Stop> {
        Ok(self.ask(session)? == Key::Char('Y'))
    }

    fn line(&self) -> Text {
        Text::from((Colour::White, format!("{}  ", self.question))).append(key_line(self.keys))
    }
}

impl View for Question {
    type Outcome = Key;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        let foot = Foot::Question { words: &self.question, keys: self.keys };
        let overlay = Overlay { caption: self.explanation.clone(), foot: Some(foot), ..Overlay::default() };
        scene::draw(context, &overlay, canvas);
    }

    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Key>, Stop> {
        if let Some(explanation) = &self.explanation {
            call.say(explanation);
        }
        call.prompt(self.line().plain(" "));
        call.offer(Button::listed_in(self.keys));
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Key> {
        Next::Close(key.upper())
    }
}
