//! The first paper, which teaches intents, and the page that offers it.

use super::night::watch_night;
use super::page::{HALL, Page};
use super::sitting::{self, Ending, Purpose};
use super::{Visit, score};
use crate::arena::exam::desk::Desk;
use crate::arena::exam::first_paper;
use crate::arena::exam::marking::Grade;
use crate::arena::exam::room::Room;
use crate::arena::ui::scene;
use crate::arena::ui::session::Session;
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

/// Once to each candidate. Returns false if they leave instead.
pub fn offer(visit: &mut Visit) -> Result<bool, Stop> {
    let id = visit.candidate;
    if visit.world().candidates.get(&id).is_some_and(|candidate| candidate.is_initiated) {
        return Ok(true);
    }
    let keys = "Enter) the first paper  T) skips to today's  Q)uit";
    let mut page = Page::new("Arcane University", HALL, keys);
    page.sections.add("Every day", Text::from((Colour::White, "One small puzzle, the same on every board.")));
    page.sections.gap();
    page.sections.add("You", "are lent a wizard, a few spells and a few action points.");
    page.sections.add("Foes", "show just what they will do tonight. There is no luck.");
    page.sections.add("Undo", "as often as you like. Then hand in, and watch the night.");
    page.sections.gap();
    page.sections.add("To begin", (Colour::HiGreen, "The first paper shows how, in under a minute."));
    page.picture = scene::picture(&first_paper(), &Room::new(&first_paper()));
    let key = page.ask(&mut visit.session)?;
    if matches!(key, Key::Char('Q') | Key::Escape) {
        return Ok(false);
    }
    visit.keeper.store.act(|world| world.candidates.get_mut(&id).map(|candidate| candidate.is_initiated = true))?;
    if key == Key::Char('T') { visit.sit_today() } else { sit(&mut visit.session) }.map(|()| true)
}

pub fn sit(session: &mut Session) -> Result<(), Stop> {
    let mut has_moved = false;
    let mut coach = |desk: &Desk| {
        has_moved |= !desk.acts.is_empty();
        match (desk.acts.is_empty(), has_moved) {
            _ if desk.outcome().passed() => "Now the barrel lands on the rat, and nothing on you. H hands in.",
            (true, false) => {
                "At dusk the drayman smashes the marked squares, and the rat comes for you. Step east twice: press 6, or the right arrow."
            }
            (true, true) => {
                "One move can answer both. Press C and then 2 for Swap, Space until it points at the rat, and Enter."
            }
            (false, _) if desk.room.ap() > 0 => "Once more, and watch the drayman's intent change.",
            (false, _) => {
                "Intents follow what you do, and one still means you harm. Press R to restart, or U to undo a move."
            }
        }
    };
    let desk = Desk::new(first_paper(), "First paper".into(), &[]);
    let Ending::HandedIn(_) = sitting::sit(session, desk, Purpose::Lesson(&mut coach))? else { return Ok(()) };
    watch_night(session)?;
    let Some(desk) = session.seat.desk() else { return Ok(()) };
    let (grade, moral) = match desk.outcome().passed() {
        true => (Grade::Pass, "Most papers turn on such a trick: let the room, or the foes, do the work."),
        false => (Grade::Fail, "The night did just what the intents said. F, in the hall, gives you another try."),
    };
    let mut page = Page::new("The first paper", score::heading(grade), "Enter) goes to the hall");
    page.sections.add("Lesson", (Colour::White, moral));
    page.sections.gap();
    page.sections.add("Look", "L tells what a foe or a thing can do.");
    page.sections.add("Aim", "Arrows aim a spell at any square.");
    page.sections.add("Lure", "Some foes mark where you first come near.");
    page.sections.add("Par", "Beat more foes in fewer AP, to score more.");
    page.picture = scene::picture(&desk.paper, &desk.dawn);
    page.ask(session).map(drop)
}
