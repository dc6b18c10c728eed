//! Ending the day, in the solo game.

use crate::arena::ui::knowledge::outlook;
use crate::arena::ui::session::{Screen, Session, WizardSeat};
use crate::arena::ui::widgets::Question;
use crate::door::Stop;
use crate::term::Key;

pub struct Sleep;

impl Screen for Sleep {
    /// The map's loop then finds that it is a new day, and shows the morning.
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if !session.seat.is_solo() {
            session.refuse("Here the day ends for everyone at once. Q leaves you asleep until your next call.");
            return Ok(());
        }
        if outlook::is_grave(session.pov()) {
            let answer =
                Question::new("Sleep here anyway?").explained(outlook::with_advice(session.pov())).ask(session)?;
            if !matches!(answer, Key::Char('Y' | 'Z') | Key::Enter) {
                return Ok(());
            }
        }
        session.seat.wizard_mut().map_or(Ok(()), WizardSeat::run_solo_night)
    }
}
