//! Speaking to everyone who is online.

use crate::arena::rules::{Command, LONGEST_LETTER, Social};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::ask_line;
use crate::door::Stop;

pub struct Say;

impl Screen for Say {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if let Some(words) = ask_line(session, "Say:", LONGEST_LETTER)? {
            session.perform(Command::Social(Social::Say(words)))?;
        }
        Ok(())
    }
}
