//! The night that follows a paper's handing in.

use crate::arena::ui::screens::replay;
use crate::arena::ui::session::Session;
use crate::arena::world::Report;
use crate::door::Stop;

pub fn watch_night(session: &mut Session) -> Result<(), Stop> {
    let Some(desk) = session.seat.desk() else { return Ok(()) };
    let body = session.pov().body;
    let report = Report { bed: body.pos, hp: body.hp, events: desk.night.clone(), last_season: false };
    session.interface.coaching = None;
    replay::show(session, &report)
}
