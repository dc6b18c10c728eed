//! The question before a caller leaves, and the words after.

use crate::arena::ui::knowledge::{describe, outlook};
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Question;
use crate::door::Stop;
use crate::term::{Colour, Text};

pub const ART: &str = "FAREWELL";

pub fn confirm_quit(session: &mut Session) -> Result<bool, Stop> {
    let pov = session.pov();
    let explanation: Text = if session.seat.is_solo() {
        "The game is saved, and will wait for you.".into()
    } else if pov.is_alive() {
        let orders = describe::orders(pov.wizard.orders);
        let state = format!("Your orders: {orders}. Your {} spare AP go to dodging.", pov.body.ap);
        [outlook::with_advice(pov), state.into()].into_iter().collect()
    } else {
        "You will return to life at your first call tomorrow.".into()
    };
    Question::new("Leave the arena?").explained(explanation).confirm(session)
}

pub fn say_farewell(session: &mut Session) -> Result<(), Stop> {
    let pov = session.pov();
    let ranking = pov.world.ranking();
    let place = ranking.iter().position(|&(id, _)| id == pov.me).map_or(0, |index| index + 1);
    let standing =
        format!("{} stands number {place} of {}, with {} renown.", pov.wizard.name, ranking.len(), pov.wizard.renown);
    let parting = match (session.seat.is_solo(), pov.is_alive()) {
        (true, _) => "The cellars will keep.",
        (false, true) => "You put out the lamp. Call tomorrow to learn what found you.",
        (false, false) => "Call tomorrow. The porters will have swept you up by then.",
    };
    let words = Text::from(standing).with(Colour::HiCyan, format!("\n{parting}"));
    if !session.call.show_art(ART, words.wrap(session.call.width()).len() + 1)? {
        session.call.clear();
    }
    session.call.say(words);
    Ok(())
}
