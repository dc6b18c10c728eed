//! The warning before a wizard tires themselves out.

use crate::arena::rules::Command;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Question;
use crate::door::Stop;
use crate::term::Colour;

const WARNING: &str =
    "That would take your last fatigue point. You could not move, dodge or fight back until tomorrow.";

/// Performs a command that costs `fp`, but asks first if that is the very last of it and there are AP still to spend.
pub fn perform_tiring(session: &mut Session, fp: i32, command: Command) -> Result<(), Stop> {
    let body = session.pov().body;
    let exhausts = body.fp == fp && body.ap >= 2 && session.seat.desk().is_none();
    if !exhausts || Question::new("Go ahead?").explained((Colour::Yellow, WARNING)).confirm(session)? {
        session.perform(command)?;
    }
    Ok(())
}
