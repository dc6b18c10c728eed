//! What monsters can reach tonight: marks on the map, or a warning in words.

use crate::arena::rules::Refusal;
use crate::arena::ui::knowledge::outlook;
use crate::arena::ui::knowledge::surroundings::{self, Detail};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::door::Stop;
use crate::term::{Colour, Text};

pub struct Danger;

impl Screen for Danger {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if session.pov().is_alive() {
            session.renderer().render(DangerMarks(session));
        } else {
            session.refuse(Refusal::Dead);
        }
        Ok(())
    }
}

struct DangerMarks<'a, 'call>(&'a mut Session<'call>);

impl StaticView for DangerMarks<'_, '_> {
    type Output = ();

    fn draw(self) {
        let Self(session) = self;
        session.interface.shows_danger = !session.interface.shows_danger;
        if session.interface.shows_danger {
            let legend =
                Text::from((Colour::HiRed, "x")).plain(" is within a monster's reach, and ").with(Colour::HiGreen, "z");
            session.note(legend.plain(" is a safe bed. ").append(outlook::with_advice(session.pov())));
        } else {
            session.note("Danger marks are off.");
        }
    }

    /// With no marks to turn off, the key answers every time.
    fn describe(self) {
        let Self(session) = self;
        let intents = surroundings::creatures(session.pov(), Detail::Full).into_iter().map(|sentence| sentence + " ");
        session.note(Text::from(intents.collect::<String>()).append(outlook::with_advice(session.pov())));
    }
}
