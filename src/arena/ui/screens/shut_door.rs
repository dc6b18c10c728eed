//! Shutting a door beside the wizard.

use crate::arena::rules::movement::is_closable;
use crate::arena::rules::{Command, Refusal};
use crate::arena::ui::interface::direction_of;
use crate::arena::ui::knowledge::describe;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::Question;
use crate::arena::world::Dir;
use crate::door::Stop;

pub struct ShutDoor;

impl Screen for ShutDoor {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let doors: Vec<Dir> =
            Dir::STRAIGHT_FIRST.into_iter().filter(|&dir| is_closable(pov.world, pov.body.pos + dir)).collect();
        let chosen = match doors[..] {
            [] => {
                session.refuse(Refusal::NothingToClose);
                None
            }
            [only] => Some(only),
            _ => {
                let choices = doors.into_iter().map(describe::direction).collect::<Vec<_>>().join(" or ");
                let question = Question::new(format!("Shut which door, {choices}?")).keys("Press its direction");
                direction_of(question.ask(session)?)
            }
        };
        if let Some(dir) = chosen {
            session.perform(Command::Close(dir))?;
        }
        Ok(())
    }
}
