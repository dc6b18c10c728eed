//! Ending the day, in the solo game.

use crate::arena::ui::knowledge::outlook::Outlook;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::Question;
use crate::door::Stop;
use crate::term::{Colour, Key};

pub struct Sleep;

impl Screen for Sleep {
    /// The map's loop then finds that it is a new day, and shows the morning.
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if !session.seat.is_solo() {
            session.refuse("Here the day ends for everyone at once. Q leaves you asleep until your next call.");
            return Ok(());
        }
        let outlook = Outlook::of(session.pov());
        if let (Outlook::Threatened { grave: true, .. }, Some(warning)) = (&outlook, outlook.warning()) {
            let answer = Question::new("Sleep here anyway?").explained((Colour::HiRed, warning)).ask(session)?;
            if !matches!(answer, Key::Char('Y' | 'Z') | Key::Enter) {
                return Ok(());
            }
        }
        session.seat.run_solo_night()
    }
}
