//! The end of a call: what the caller is told, what the logs keep, and the exit code.

use std::io::Write;
use std::time::{Duration, Instant};

use super::call::Ended;
use super::{Call, Ending, Exit, Listing, LoggedCall, Stop};
use crate::term::Colour;

/// Short, because the sysop is waiting for the line; and no key cuts it short, because the caller may be typing.
const TIME_TO_READ_DISMISSAL: Duration = Duration::from_millis(1500);

struct Outcome {
    ending: Ending,
    /// For the call log.
    reason: Option<String>,
    /// For the caller.
    parting: Option<String>,
    exit: Exit,
}

impl Outcome {
    fn silent(ending: Ending) -> Self {
        Self { ending, reason: None, parting: None, exit: Exit::Ordinary }
    }

    fn told(ending: Ending, parting: impl ToString) -> Self {
        Self { parting: Some(parting.to_string()), ..Self::silent(ending) }
    }

    fn because(self, reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..self }
    }

    fn exiting(self, exit: Exit) -> Self {
        Self { exit, ..self }
    }
}

impl Call {
    /// Tells the call log that the game has no room or welcome for this caller. A later [`Call::play_as`] takes it back.
    pub fn note_refusal(&mut self, reason: &'static str) {
        self.noted_ending = Some((Ending::Refused, reason));
    }

    /// Tells the call log why the game is about to end the call.
    pub fn note_removal(&mut self) {
        self.noted_ending = Some((Ending::Kicked, "their character was removed"));
    }

    pub(super) fn end(mut self, result: Result<(), Stop>) -> Exit {
        self.charge(Instant::now());
        let is_dismissed = matches!(result, Err(Stop::Dismissed(_)));
        let Outcome { ending, reason, parting, mut exit } = self.outcome_of(result);
        let hangup = self.terminal.hangup().map(|hangup| hangup.to_string());
        self.log
            .debug(format!("call over: {}", hangup.as_ref().or(parting.as_ref()).map_or("the caller left", |why| why)));
        self.sign_out(ending, reason.as_deref());
        if let Some(parting) = &parting {
            self.say((Colour::Yellow, parting));
            let is_unattended = matches!(self.ended, Some(Ended::Idle | Ended::Replaced));
            match self.terminal.is_served() {
                true if is_dismissed => exit = Exit::Dismissed,
                true if is_unattended => exit = Exit::Unattended,
                false if is_dismissed && self.ended.is_some() => self.terminal.hold_for(TIME_TO_READ_DISMISSAL),
                false if is_unattended => {}
                _ => self.terminal.pause_briefly(),
            }
        }
        // With output sent to a file or pipe, a sysop would look for the cause here.
        let for_stderr = parting.filter(|_| self.terminal.is_console() && !self.terminal.shares_stderr());
        self.terminal.close(&self.config);
        if let (Exit::Failure, Some(cause)) = (exit, for_stderr) {
            let _ = writeln!(std::io::stderr(), "{cause}");
        }
        exit
    }

    fn outcome_of(&self, result: Result<(), Stop>) -> Outcome {
        let title = self.program.title;
        let outcome = match result {
            Ok(()) | Err(Stop::Left) => Outcome::silent(Ending::Left),
            Err(Stop::HangUp) => Outcome::silent(Ending::HungUp),
            Err(Stop::Replaced) => {
                Outcome::told(Ending::Replaced, "You have called on another node, so this call ends.")
            }
            Err(Stop::TimeUp) if self.limits.is_none() => {
                Outcome::told(Ending::Refused, format!("You have no time left for {title} today."))
                    .because("no time left today")
            }
            Err(Stop::TimeUp) => Outcome::told(Ending::TimeUp, "Your time is up. Call again!"),
            Err(Stop::Idle) => Outcome::told(Ending::Idle, "You have been idle too long. Call again!"),
            Err(Stop::Dismissed(dismissal)) => {
                let ending = if self.ended.is_some() { Ending::Kicked } else { Ending::Refused };
                Outcome { reason: dismissal.reason(), ..Outcome::told(ending, dismissal) }
            }
            Err(Stop::Maintenance) => {
                Outcome::told(Ending::Refused, format!("{title} is closed for maintenance. Try again soon."))
                    .because("maintenance")
                    .exiting(Exit::SemaphoreHeld)
            }
            Err(Stop::Closed(error)) if !self.is_sysop() => {
                self.log.error(format!("closed: {error:#}"));
                Outcome::told(Ending::Refused, format!("{title} is closed. Please call again another day."))
                    .because(format!("closed: {error:#}"))
                    .exiting(Exit::Failure)
            }
            Err(Stop::Failed(error) | Stop::Closed(error)) => {
                self.log.error(format!("{error:#}"));
                let cause = self.fit_to_show(&error);
                Outcome::told(Ending::Failed, format!("{title} cannot go on: {cause}"))
                    .because(cause)
                    .exiting(Exit::Failure)
            }
        };
        match self.noted_ending {
            Some((ending, reason)) if outcome.reason.is_none() => Outcome { ending, ..outcome.because(reason) },
            _ => outcome,
        }
    }

    /// A caller is not told where the game directory is.
    fn fit_to_show(&self, error: &anyhow::Error) -> String {
        let message = format!("{error:#}");
        if self.is_sysop() { message } else { message.replace(&*self.dir.path().join("").to_string_lossy(), "") }
    }

    /// Moves the call from the list of who is on to the log.
    fn sign_out(&mut self, ending: Ending, reason: Option<&str>) {
        if self.listing == Listing::Logged {
            let call = LoggedCall::new(self.visitor.clone(), self.began.elapsed(), ending, reason);
            if let Err(error) = call.append(&self.dir, &self.config) {
                self.log.error(format!("a call is missing from the call log: {error}"));
            }
        }
        self.presence = None;
    }
}
