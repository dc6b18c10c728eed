//! What is carried: using it, wearing it and dropping it.

use super::parts::aiming;
use super::parts::item_rows::{comparison, item_rows};
use crate::arena::rules::{Command, PACK_SIZE, formulas};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Question, Row};
use crate::arena::world::{Item, ItemId, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Key};

pub struct Items;

impl Screen for Items {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let chosen = pack_menu(session.pov()).pick(session)?;
        let Some(item) = chosen.and_then(|id| session.pov().body.item(id).cloned()) else { return Ok(()) };
        if let Some(command) = ask_what_to_do(session, &item)? {
            session.perform(command)?;
        }
        Ok(())
    }
}

fn pack_menu(pov: Viewpoint) -> Menu<ItemId> {
    let body = pov.body;
    let mut pack: Vec<&Item> = body.pack.iter().collect();
    pack.sort_by_key(|item| (item.kind.class, !item.worn));
    let characteristics = format!("Physique {}  Agility {}  Intellect {}", body.physique, body.agility, body.intellect);
    let combat =
        format!("Blow {}  Armour {}  Block {}%", formulas::force(body), formulas::armour(body), formulas::block(body));
    let mut rows = vec![
        Row::text((Colour::White, characteristics)),
        Row::text(combat),
        Row::text(if pack.is_empty() { "You carry nothing." } else { "" }),
    ];
    rows.extend(item_rows(pov, pack));
    Menu::new(format!("Items: {} of {PACK_SIZE}", body.pack.len()), rows)
}

fn ask_what_to_do(session: &mut Session, item: &Item) -> Result<Option<Command>, Stop> {
    let is_usable = item.kind.is_usable();
    let keys = if is_usable {
        "U)se  D)rop  Q) back"
    } else if item.worn {
        "U) put it away  D)rop  Q) back"
    } else if item.kind.class.is_gear() {
        "U)se it  D)rop  Q) back"
    } else {
        "D)rop  Q) back"
    };
    let question = Question::new(capitalised(&item.name())).keys(keys).explained(comparison(session.pov(), item));
    Ok(match question.ask(session)? {
        Key::Char('D') => Some(Command::Drop(item.id)),
        Key::Char('U') | Key::Enter => match item.kind.casts {
            Some(spell) => aiming::aim(session, spell)?.map(|target| Command::Use(item.id, target)),
            None if is_usable => Some(Command::Use(item.id, session.pov().body.pos)),
            None => Some(Command::Equip(item.id)),
        },
        _ => None,
    })
}
