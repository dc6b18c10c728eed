//! Reading letters, and writing them.

use super::parts::letters::letters;
use super::parts::wizard_picker::pick_wizard;
use super::pests::Pests;
use crate::arena::rules::{Command, LONGEST_LETTER, Social};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Pager, ask_line};
use crate::arena::world::{CreatureId, Letter};
use crate::door::Stop;
use crate::term::{Colour, Key};

#[derive(PartialEq)]
pub enum Mail {
    All,
    /// Shows nothing if there is none.
    Unread,
}

impl Screen for Mail {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let me = pov.me;
        let all = pov.world.mail.get(&me).cloned().unwrap_or_default();
        let shown: Vec<&Letter> =
            pov.world.heeded(me, &all).into_iter().rev().filter(|letter| *self == Self::All || !letter.read).collect();
        let last_sender =
            shown.iter().find_map(|letter| letter.sender).filter(|sender| pov.world.wizards.contains_key(sender));
        let (keys, tail) = match last_sender {
            Some(sender) => ("W)rite   I)gnore or report   R)eply", format!(" to {}", pov.world.wizard_name(sender))),
            None => ("W)rite   I)gnore or report", String::new()),
        };
        let pager = match (self, shown.is_empty()) {
            (Self::Unread, true) => return Ok(()),
            (Self::Unread, false) => Pager::new("New mail", letters(shown.into_iter())),
            (Self::All, true) => Pager::new("Mail", "Your pigeonhole is empty."),
            (Self::All, false) => Pager::new("Mail", letters(shown.into_iter())),
        };
        let key = pager.with_tail(tail).ask(session, keys)?;
        session.transact(|play| play.perform(me, Command::Social(Social::ReadMail(all.last().cloned()))))?.0?;
        let recipient = match key {
            Key::Char('W') => pick_wizard(session, "Write to", |_| true)?,
            Key::Char('R') => last_sender,
            Key::Char('I') => return Pests.open(session),
            _ => None,
        };
        recipient.map_or(Ok(()), |recipient| write_to(session, recipient))
    }
}

fn write_to(session: &mut Session, recipient: CreatureId) -> Result<(), Stop> {
    let name = session.pov().world.wizard_name(recipient).to_owned();
    let Some(text) = ask_line(session, &format!("To {name}:"), LONGEST_LETTER)? else { return Ok(()) };
    if session.perform(Command::Social(Social::Write(recipient, text)))? {
        session.note((Colour::HiGreen, format!("Your letter is on its way to {name}.")));
    }
    Ok(())
}
