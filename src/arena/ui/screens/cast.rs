//! Casting a spell that the wizard knows.

use super::parts::{aiming, fatigue, spell_list};
use crate::arena::content::Spell;
use crate::arena::rules::{Command, can_afford};
use crate::arena::ui::session::{Screen, Session};
use crate::door::Stop;

#[derive(Default)]
pub struct Cast {
    /// Highlighted next time, so that Enter casts it again.
    last_spell: Option<Spell>,
}

impl Screen for Cast {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let menu = spell_list::menu(session.pov(), "Cast", self.last_spell, |_| true);
        let Some(spell) = menu.pick(session)? else { return Ok(()) };
        self.last_spell = Some(spell);
        if let Err(refusal) = can_afford(session.pov().body, spell.ap, spell.fp) {
            session.refuse(refusal);
        } else if let Some(target) = aiming::aim(session, spell)? {
            fatigue::perform_tiring(session, spell.fp, Command::Cast(spell, target))?;
        }
        Ok(())
    }
}
