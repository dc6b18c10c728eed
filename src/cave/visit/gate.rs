//! Who may come in: the cave's hours, the wait after suspending, and the test that lets a wizard past both.

use chrono::{DateTime, Utc};

use super::{Host, Input, Visit};
use crate::cave::names::WizardMessage;
use crate::cave::speech::{Remark, Voice};

impl<H: Host> Visit<'_, H> {
    pub(super) fn is_closed(&self) -> bool {
        self.host.settings().hours.is_closed(self.host.now())
    }

    /// True at once if the cave is open.
    pub(super) fn pass_closed_gate(&mut self) -> Result<bool, H::Error> {
        if !self.is_closed() {
            return Ok(true);
        }
        self.say(WizardMessage::CaveIsClosed);
        self.show_hours(&self.host.settings());
        self.say(WizardMessage::WizardsOnly);
        self.test_wizard()
    }

    pub(super) fn may_resume(&mut self, suspended_at: Option<DateTime<Utc>>) -> Result<bool, H::Error> {
        let latency = i64::from(self.host.settings().latency);
        let whole_minutes = |time: DateTime<Utc>| time.timestamp().div_euclid(60);
        // A clock that has been set back cannot tell how long it was, and must not lock the game away.
        let waited = suspended_at.map(|then| whole_minutes(self.host.moment()) - whole_minutes(then));
        let admitted = match waited.filter(|minutes| (0..latency).contains(minutes)) {
            None => self.pass_closed_gate()?,
            Some(minutes) => {
                self.remark(Remark::SuspendedRecently { minutes });
                if minutes < latency / 3 {
                    self.say(WizardMessage::TooSoonEvenForWizards);
                    return Ok(false);
                }
                self.say(WizardMessage::TooSoonExceptForWizards);
                self.test_wizard()?
            }
        };
        if !admitted {
            self.say(WizardMessage::ResumeLater);
        }
        Ok(admitted)
    }

    pub(super) fn test_wizard(&mut self) -> Result<bool, H::Error> {
        if !self.confirm(WizardMessage::AreYouAWizard)? {
            self.say(WizardMessage::VeryWell);
            return Ok(false);
        }
        let passed = self.knows_the_secrets()?;
        self.say(if passed { WizardMessage::TrueWizard } else { WizardMessage::Charlatan });
        Ok(passed)
    }

    fn knows_the_secrets(&mut self) -> Result<bool, H::Error> {
        let secrets = self.host.settings().secrets;
        self.ask(WizardMessage::SayTheMagicWord);
        if !secrets.is_word(&self.read_nonblank(Input::Secret)?) || self.confirm(WizardMessage::DoYouKnowMyWord)? {
            return Ok(false);
        }
        let challenge = self.host.challenge();
        self.speak(Voice::Question, &challenge.to_string());
        // With the challenge on the screen, the reply would give away the number.
        let reply = self.read_nonblank(Input::Secret)?;
        let correct = challenge.reply(secrets.number, self.host.now().time()).matches(&reply);
        Ok(correct && (!secrets.are_public() || self.host.accepts_public_secrets()))
    }
}
