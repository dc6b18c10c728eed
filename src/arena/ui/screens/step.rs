//! A direction key: a step, a blow, or a question about whoever is in the way.

use super::parts::fatigue::perform_tiring;
use super::parts::walking;
use crate::arena::rules::Command;
use crate::arena::rules::formulas::BLOW_FP;
use crate::arena::ui::knowledge::creatures;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Question;
use crate::arena::world::Dir;
use crate::door::Stop;
use crate::term::Key;

pub fn step(session: &mut Session, dir: Dir) -> Result<(), Stop> {
    let pov = session.pov();
    let from = pov.body.pos;
    let to = from + dir;
    let blocker = pov.world.creature_at(to).filter(|(_, other)| other.master() != Some(pov.me) && pov.is_alive());
    let Some((id, other)) = blocker else {
        session.perform(Command::Step(dir))?;
        return walking::announce_arrival(session, from);
    };
    if other.is_wild() {
        // As a step, so that a wizard who takes the monster's square just then is not struck unasked.
        return perform_tiring(session, BLOW_FP, Command::Step(dir));
    }
    let name = pov.short_name(id, other);
    let question = match pov.world.may_attack(pov.me, id) {
        Ok(()) if session.interface.opponent == Some(id) => {
            return perform_tiring(session, BLOW_FP, Command::Attack(to));
        }
        Ok(()) => Question::new(format!("Attack {name}?"))
            .keys("Y)es  N)o  S)lip past for 3 AP")
            .explained(creatures::in_full(pov, id, other)),
        Err(why) => {
            Question::new(format!("{name} is in the way.")).keys("S)lip past for 3 AP  N)o").explained(why.to_string())
        }
    };
    match question.ask(session)? {
        Key::Char('Y') => {
            session.interface.opponent = Some(id);
            perform_tiring(session, BLOW_FP, Command::Attack(to))
        }
        Key::Char('S') => session.perform(Command::Slip(dir)).map(drop),
        _ => Ok(()),
    }
}
