//! Picking something up.

use super::parts::choices;
use super::parts::item_rows::{comparison, item_rows};
use crate::arena::rules::Command;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Question};
use crate::arena::world::{Item, ItemId, definite};
use crate::door::Stop;

pub struct Get;

impl Screen for Get {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if choices::offer(session)? {
            return Ok(());
        }
        let pov = session.pov();
        let mut things: Vec<&Item> = pov.things_underfoot().collect();
        things.sort_by_key(|item| (!item.is_staff(), !item.is_interesting(), item.kind.class));
        let choice = match things[..] {
            [] => {
                session.refuse("There is nothing here to take. Stand on a thing to get it.");
                None
            }
            [only] => Some(only.id),
            _ => Menu::new("Get, for 1 AP", item_rows(pov, things)).pick(session)?,
        };
        let Some(id) = choice else { return Ok(()) };
        session.perform(Command::Take(id))?;
        offer_to_equip(session, id)
    }
}

fn offer_to_equip(session: &mut Session, id: ItemId) -> Result<(), Stop> {
    let pov = session.pov();
    let Some(item) = pov.body.item(id).filter(|item| item.kind.class.is_gear() && !item.worn) else { return Ok(()) };
    let question = Question::new(format!("Use {} instead, for 1 AP?", definite(&item.name())));
    if pov.body.ap > 0 && question.explained(comparison(pov, item)).confirm(session)? {
        session.perform(Command::Equip(id))?;
    }
    Ok(())
}
