//! Choosing another wizard.

use crate::arena::rules::{LONGEST_NAME, Refusal};
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::{Menu, Row, ask_line, hotkey};
use crate::arena::world::{CreatureId, Wizard};
use crate::door::Stop;
use crate::term::look_alike;

/// From a menu, or by name when there are too many for one.
pub fn pick_wizard(
    session: &mut Session,
    title: &str,
    suits: impl Fn(CreatureId) -> bool,
) -> Result<Option<CreatureId>, Stop> {
    let pov = session.pov();
    let wizards = pov.world.ranking().into_iter().filter(|&(id, _)| id != pov.me && suits(id));
    let row = |(index, (id, wizard)): (usize, (CreatureId, &Wizard))| {
        let detail = if wizard.is_rival() { "A rival." } else { "A caller." };
        Some(Row::new(hotkey(index)?, id, &wizard.name, detail).holding_players_text(true))
    };
    let rows: Option<Vec<Row<CreatureId>>> = wizards.enumerate().map(row).collect();
    let found = match rows {
        Some(rows) if rows.is_empty() => None,
        Some(rows) => return Menu::new(title, rows).pick(session),
        None => match ask_line(session, &format!("{title} (name):"), LONGEST_NAME)? {
            Some(name) => {
                // A name may have letters that the caller cannot type.
                let world = session.pov().world;
                let alike = || world.wizards.iter().find(|(_, wizard)| look_alike(&wizard.name, &name));
                world.wizard_named(&name).or_else(|| alike().map(|(&id, _)| id)).filter(|&id| suits(id))
            }
            None => return Ok(None),
        },
    };
    if found.is_none() {
        session.refuse(Refusal::NoSuchWizard);
    }
    Ok(found)
}
