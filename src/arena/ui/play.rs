//! A wizard's time in the arena: the map, and whatever its keys open.

use std::time::{Duration, Instant};

use super::examination;
use super::interface::{Interface, UNKNOWN_KEY};
use super::keymap::{Departure, Keymap, Request};
use super::knowledge::hints;
use super::screens::map::MapView;
use super::screens::morning::Morning;
use super::screens::{epitaph, leaving, step};
use super::session::{Seat, Session, WizardGone, WizardSeat};
use super::widgets::Pager;
use crate::arena::world::Deed;
use crate::door::{Call, Stop};
use crate::term::{Colour, Key, Text, safe_text};

const ONE_PRESS_TOO_MANY: Duration = Duration::from_millis(700);

pub fn run(call: &mut Call, seat: WizardSeat) -> Result<(), Stop> {
    match play(call, seat) {
        Err(Stop::Failed(error)) if error.is::<WizardGone>() => {
            call.note_removal();
            call.clear();
            call.say((Colour::Yellow, error.to_string()));
        }
        outcome => outcome?,
    }
    // The wizard's seat is free while the caller reads.
    call.linger();
    Ok(())
}

fn play(call: &mut Call, seat: WizardSeat) -> Result<(), Stop> {
    let keymap = Keymap::new(call.config(), seat.is_solo());
    let mut session = Session::new(call, Seat::Arena(Box::new(seat)), Interface::new(keymap.key_list()));
    let mut morning = Morning::default();
    tell_others(&mut session, Deed::Arrived)?;
    morning.show(&mut session)?;
    greet(&mut session)?;
    obey_keys(&mut session, keymap, morning)?;
    tell_others(&mut session, Deed::Left)?;
    leaving::say_farewell(&mut session)?;
    Ok(())
}

/// With nobody to hear it nothing is written, so a caller who only looks leaves the world as it was.
fn tell_others(session: &mut Session, deed: Deed) -> Result<(), Stop> {
    let me = session.seat.me();
    let heard = session.seat.online()?.iter().any(|&id| id != me).then_some(deed);
    session.transact(|play| heard.map(|deed| play.tell(me, deed))).map(drop)
}

fn greet(session: &mut Session) -> Result<(), Stop> {
    if let Some(greeting) = &session.call.config().hello_msg {
        let greeting = Text::from((Colour::HiMagenta, safe_text(greeting)));
        // A longer one would be pushed off the screen by the messages that follow.
        if greeting.wrap(session.call.width() - 1).len() <= 2 {
            session.note(greeting);
        } else {
            Pager::new("From the sysop", greeting).show(session)?;
            if session.call.is_plain() && !session.is_typed_ahead()? {
                session.call.pause()?;
            }
        }
    }
    // Plain mode has no key line.
    let keys = if session.call.is_plain() { " Press ? for the keys." } else { "" };
    session.note((Colour::White, format!("You are in Wizard's Arena.{keys}")));
    Ok(())
}

/// Returns when the caller quits.
fn obey_keys(session: &mut Session, mut keymap: Keymap<Departure>, mut morning: Morning) -> Result<(), Stop> {
    let mut map = MapView::default();
    loop {
        if morning.is_due(session.pov().world) {
            morning.show(session)?;
        }
        if let Some(death) = session.interface.unshown_death.take() {
            epitaph::show(session, &death)?;
            let when = if session.seat.is_solo() { "Press Z to return tomorrow." } else { "Call tomorrow to return." };
            session.note((Colour::White, format!("You are dead, and your things lie with your corpse. {when}")));
        }
        let hint = hints::next(session.pov());
        map.new_hint = hint.filter(|_| hint != session.interface.hint);
        session.interface.hint = hint;

        let Some(key) = session.show(&mut map)? else { continue };
        let closing_key = session.interface.closing_key.take();
        if closing_key.is_some_and(|(closing, when)| closing == key && when.elapsed() < ONE_PRESS_TOO_MANY) {
            session.interface.closing_key = Some((key, Instant::now()));
            continue;
        }
        match keymap.look_up(key) {
            Some(Request::Move(dir)) => step::step(session, dir)?,
            Some(Request::Open(screen)) => screen.open(session)?,
            Some(Request::Own(Departure::Examination)) => attend_examination(session)?,
            Some(Request::Own(Departure::Quit)) if leaving::confirm_quit(session)? => return Ok(()),
            None if matches!(key, Key::Char(_)) => session.refuse(UNKNOWN_KEY),
            Some(Request::Own(Departure::Quit)) | None => {}
        }
    }
}

fn attend_examination(session: &mut Session) -> Result<(), Stop> {
    if let Some(seat) = session.seat.wizard_mut() {
        examination::visit(session.call, seat.keeper())?;
    }
    session.note((Colour::White, "You are back in the arena."));
    // It tells what went on meanwhile.
    session.transact(|_| ()).map(drop)
}
