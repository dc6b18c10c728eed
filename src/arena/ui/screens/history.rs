//! The messages that have scrolled away.

use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::Pager;
use crate::door::Stop;
use crate::term::Text;

pub struct History;

impl Screen for History {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let messages: Text = session.interface.messages.latest_first().cloned().collect();
        Pager::new("Messages, latest first", messages).show(session)
    }
}
