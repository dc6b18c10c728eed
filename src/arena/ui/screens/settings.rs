//! The terminal's settings, which all the doors share.

use crate::arena::ui::session::{Screen, Session};
use crate::door::Stop;

pub struct Settings;

impl Screen for Settings {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        session.call.terminal_settings()
    }
}
