//! A paper's answer: played on the map, or as the keys that would give it.

use super::night::watch_night;
use crate::arena::exam::desk::Desk;
use crate::arena::exam::interplay::Interplays;
use crate::arena::exam::room::{Room, me};
use crate::arena::rules::movement::is_closable;
use crate::arena::ui::interface::{Interface, digit_of};
use crate::arena::ui::knowledge::examination as words;
use crate::arena::ui::screens::parts::aiming::needs_aiming;
use crate::arena::ui::screens::parts::spell_text::key_of;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Question;
use crate::arena::world::{Act, Paper, Pos};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

/// A move at a time, and then its night.
pub fn play(session: &mut Session, paper: &Paper) -> Result<(), Stop> {
    session.interface = Interface::default();
    session.take_desk(Desk::new(paper.clone(), "The answer".into(), &[]))?;
    session.call.clear();
    session.note((Colour::White, format!("The examiners' answer scores {}.", paper.par)));
    let goes_on = |session: &mut Session, next: String| {
        let key = Question::new(next).keys("Enter) plays  Q)uit").ask(session)?;
        Ok::<bool, Stop>(!matches!(key, Key::Char('Q') | Key::Escape))
    };
    for &act in &paper.answer {
        if !goes_on(session, words::act(session.pov(), act))? || !session.perform(act.command())? {
            return Ok(());
        }
    }
    let idea = words::idea(&Interplays::of(paper, &paper.answer).kinds());
    session.note(Text::from((Colour::Yellow, "The idea: ")).with(Colour::White, format!("{idea}.")));
    if goes_on(session, "Hand in.".into())? {
        watch_night(session)?;
    }
    Ok(())
}

/// From the first screen of `wizard --exam`, in plain mode, to the paper's handing in.
pub fn answer_keys(paper: &Paper) -> String {
    let mut room = Room::new(paper);
    let mut keys = String::from("T");
    for &act in &paper.answer {
        keys.extend(keys_for(&room, act));
        drop(room.perform(act));
    }
    keys + "HY"
}

fn keys_for(room: &Room, act: Act) -> Option<String> {
    let (world, here) = (&room.world, room.wizard()?.pos);
    Some(match act {
        Act::Step(dir) => digit_of(dir).into(),
        Act::Slip(dir) => format!("{}S", digit_of(dir)),
        Act::Attack(pos) => format!("{}Y", digit_of(here.towards(pos)?)),
        Act::Close(dir) if here.neighbours().iter().filter(|&&pos| is_closable(world, pos)).count() > 1 => {
            format!("X{}", digit_of(dir))
        }
        Act::Close(_) => "X".into(),
        Act::Take(_) => "G".into(),
        Act::Cast(spell, target) if needs_aiming(world, me(), spell) => {
            format!("C{}0{}5", key_of(spell)?, pointer_keys(here, target))
        }
        Act::Cast(spell, _) => format!("C{}", key_of(spell)?),
    })
}

fn pointer_keys(mut from: Pos, to: Pos) -> String {
    let mut keys = String::new();
    while let Some(dir) = from.towards(to) {
        keys.push(digit_of(dir));
        from = from + dir;
    }
    keys
}
