//! The questions that take a yes or a no. Answering one is not a turn.

use serde::{Deserialize, Serialize};

use super::clocks::Lamp;
use super::{Awaiting, Ending, Step, Turn, Words};
use crate::cave::names::{Hint, Message, Room};
use crate::cave::speech::{Remark, Voice};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Instructions,
    Quit,
    QuitAfterScore,
    Suspend,
    ReadClue,
    Revive,
    NeedHelp(Hint),
    PayForHint(Hint),
}

impl Turn<'_> {
    /// States the terms, if there are any, and puts the question.
    pub(super) fn ask(&mut self, question: Question) -> Step {
        match question {
            Question::QuitAfterScore => self.report_score(),
            Question::Suspend => self.remark(Remark::SuspendTerms { minutes: self.settings.latency }),
            Question::PayForHint(hint) => self.remark(Remark::HintCost(self.cave.hint(hint).cost)),
            _ => {}
        }
        self.put_question(question)
    }

    fn put_question(&mut self, question: Question) -> Step {
        let message = match question {
            Question::Instructions => Message::Welcome.into(),
            Question::Quit => Message::ReallyQuit.into(),
            Question::QuitAfterScore => Message::QuitAfterScore.into(),
            Question::Suspend => Message::IsThisAcceptable.into(),
            Question::ReadClue => Message::ClueCostsPoints.into(),
            Question::Revive => self.obituary().0.into(),
            Question::NeedHelp(hint) => self.cave.hint(hint).question,
            Question::PayForHint(_) => Message::WantTheHint.into(),
        };
        self.speak(Voice::Question, self.cave.message(message));
        Step::Await(Awaiting::Answer(question))
    }

    pub(super) fn answer(&mut self, question: Question, words: &Words) -> Step {
        match words.yes_or_no() {
            Some(true) => self.accept(question),
            Some(false) => self.decline(question),
            None => {
                self.remark(Remark::YesOrNo);
                self.put_question(question)
            }
        }
    }

    fn accept(&mut self, question: Question) -> Step {
        match question {
            Question::Instructions => {
                self.say(Message::Instructions);
                self.game.hints_taken.insert(Hint::Instructions);
                self.game.lamp = Lamp::FOR_BEGINNERS;
                Step::Arrive(Room::END_OF_ROAD)
            }
            Question::Quit | Question::QuitAfterScore => {
                self.say(Message::Ok);
                Step::End(Ending::Quit)
            }
            Question::Suspend => {
                self.say(Message::Ok);
                Step::Suspend
            }
            Question::ReadClue => {
                self.game.hints_taken.insert(Hint::OysterClue);
                self.reply(Message::OysterClue)
            }
            Question::Revive => self.revive(),
            Question::NeedHelp(hint) => Step::Ask(Question::PayForHint(hint)),
            Question::PayForHint(hint) => {
                let terms = self.cave.hint(hint);
                self.say(terms.answer);
                self.game.hints_taken.insert(hint);
                self.game.lamp.credit_hint(terms.cost);
                Step::PromptAfter(hint)
            }
        }
    }

    fn decline(&mut self, question: Question) -> Step {
        let step = match question {
            Question::Instructions => return Step::Arrive(Room::END_OF_ROAD),
            Question::Quit | Question::QuitAfterScore | Question::Suspend | Question::ReadClue => Step::Done,
            Question::Revive => Step::End(Ending::Overtaken),
            Question::NeedHelp(hint) | Question::PayForHint(hint) => Step::PromptAfter(hint),
        };
        self.say(Message::Ok);
        step
    }
}
