//! What monsters can reach tonight: marks on the map, or a warning in words.

use crate::arena::ui::knowledge::outlook;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::door::Stop;

pub struct Danger;

impl Screen for Danger {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        session.renderer().render(DangerMarks(session));
        Ok(())
    }
}

struct DangerMarks<'a, 'call>(&'a mut Session<'call>);

impl DangerMarks<'_, '_> {
    fn turn_on(self, if_safe: &str) {
        let Self(session) = self;
        session.interface.shows_danger = true;
        session.note(outlook::warning_with_advice(session.pov()).unwrap_or_else(|| if_safe.into()));
    }
}

impl StaticView for DangerMarks<'_, '_> {
    type Output = ();

    fn draw(self) {
        if std::mem::take(&mut self.0.interface.shows_danger) {
            self.0.note("Danger marks are off.");
        } else {
            self.turn_on("An x marks each square that a monster in sight can reach tonight.");
        }
    }

    /// With no marks to turn off, the key answers every time.
    fn describe(self) {
        self.turn_on("Nothing in sight can reach you here tonight.");
    }
}
