//! Working on a paper: the map's own moves and screens, with undo.

use chrono::NaiveDate;

use super::keys::{Order, keymap};
use super::night::watch_night;
use super::room_view::RoomView;
use super::{answer, score};
use crate::arena::exam::desk::Desk;
use crate::arena::ui::interface::{Interface, UNKNOWN_KEY};
use crate::arena::ui::keymap::Request;
use crate::arena::ui::knowledge::examination as words;
use crate::arena::ui::screens::step;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Question;
use crate::arena::world::{Act, Paper};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

const DEAD: &str = "You are dead, but it was only a lent wizard. Press U to undo.";

pub enum Purpose<'a> {
    /// With what stores each change, so that a hang-up loses none.
    Rank(&'a mut dyn FnMut(&[Act]) -> Result<(), Stop>),
    Practice,
    /// With the advice to show.
    Lesson(&'a mut dyn FnMut(&Desk) -> &'static str),
}

pub enum Ending {
    HandedIn(Vec<Act>),
    WantsAnswer,
    Left,
}

fn acts(session: &Session) -> Vec<Act> {
    session.seat.desk().map(|desk| desk.acts.clone()).unwrap_or_default()
}

pub fn sit(session: &mut Session, desk: Desk, mut purpose: Purpose) -> Result<Ending, Stop> {
    let mut keymap = keymap(&desk.paper, matches!(purpose, Purpose::Practice));
    let is_ranked = matches!(purpose, Purpose::Rank(_));
    session.interface = Interface::new(keymap.key_list());
    let opening = match desk.acts.is_empty() {
        true if matches!(purpose, Purpose::Practice) => "This is practice. A plays the answer.",
        true => "Nothing happens until you hand in, and U undoes any move.",
        false => "Your paper is as you left it.",
    };
    session.take_desk(desk)?;
    session.call.clear();
    session.note((Colour::White, opening));
    let mut view = RoomView::default();
    let mut before_restart = Vec::new();
    loop {
        if let (Purpose::Lesson(coach), Some(desk)) = (&mut purpose, session.seat.desk()) {
            session.interface.coaching = Some(coach(desk));
        }
        let Some(key) = session.show(&mut view)? else { continue };
        let before = acts(session);
        let is_alive = session.pov().is_alive();
        let key = if matches!(key, Key::Backspace | Key::Rubout) { Key::Char('U') } else { key };
        let obeyed = match keymap.look_up(key) {
            Some(Request::Move(_) | Request::Open(_)) if !is_alive => {
                session.refuse(DEAD);
                Ok(())
            }
            Some(Request::Move(dir)) => step::step(session, dir),
            Some(Request::Open(screen)) => screen.open(session),
            Some(Request::Own(Order::Undo)) => match before.split_last() {
                Some((_, earlier)) => go_back(session, earlier),
                None => go_back(session, &std::mem::take(&mut before_restart)),
            },
            Some(Request::Own(Order::Restart)) => {
                before_restart.clone_from(&before);
                go_back(session, &[])
            }
            Some(Request::Own(Order::HandIn)) if is_ranked && !confirm_handing_in(session)? => Ok(()),
            Some(Request::Own(Order::HandIn)) => return Ok(Ending::HandedIn(before)),
            Some(Request::Own(Order::Answer)) => return Ok(Ending::WantsAnswer),
            Some(Request::Own(Order::Leave)) => return Ok(Ending::Left),
            None if matches!(key, Key::Char(_)) => {
                session.refuse(UNKNOWN_KEY);
                Ok(())
            }
            None => Ok(()),
        };
        // Even if the line dropped while the move was being shown.
        if let Purpose::Rank(keep) = &mut purpose
            && acts(session) != before
        {
            keep(&acts(session))?;
        }
        obeyed?;
        if !acts(session).is_empty() {
            before_restart.clear();
        }
        if session.interface.unshown_death.take().is_some() {
            session.note((Colour::White, DEAD));
        }
    }
}

/// Puts the paper as it was after these acts. What was told of the rest is forgotten with them.
fn go_back(session: &mut Session, acts: &[Act]) -> Result<(), Stop> {
    let Some(desk) = session.seat.desk().filter(|desk| desk.acts != acts) else {
        session.refuse("You have made no move.");
        return Ok(());
    };
    let undone = desk.acts.get(acts.len()).copied();
    session.take_desk(Desk::new(desk.paper.clone(), desk.label.clone(), acts))?;
    session.interface.messages = Default::default();
    let message = match undone {
        _ if acts.is_empty() => "Back at the start.".into(),
        Some(act) => format!("Undone: {}", words::act(session.pov(), act)),
        None => "Back where you were before the restart.".into(),
    };
    session.note((Colour::Cyan, message));
    Ok(())
}

fn confirm_handing_in(session: &mut Session) -> Result<bool, Stop> {
    let Some(desk) = session.seat.desk() else { return Ok(false) };
    let outcome = desk.outcome();
    let prospect = match outcome.failure {
        Some(failure) => (Colour::HiRed, format!("This would fail: {}.", words::failure(failure, outcome))),
        None => (Colour::HiGreen, format!("This would pass with {}, and par is {}.", outcome.score(), desk.paper.par)),
    };
    let explanation = Text::from(prospect).plain(" Only your first handing in of the day is ranked.");
    Question::new("Hand in?").explained(explanation).confirm(session)
}

/// As often as the caller likes, with the answer on offer.
pub fn practise(session: &mut Session, date: NaiveDate, paper: &Paper) -> Result<(), Stop> {
    loop {
        match sit(session, Desk::new(paper.clone(), date.format("%F").to_string(), &[]), Purpose::Practice)? {
            Ending::Left => return Ok(()),
            Ending::WantsAnswer => answer::play(session, paper)?,
            Ending::HandedIn(acts) => {
                watch_night(session)?;
                if !score::show(session, paper, &acts, score::Standing::Practice)? {
                    return Ok(());
                }
            }
        }
    }
}
