//! Spending AP on a spell.

use super::parts::spell_book;
use crate::arena::content::Spell;
use crate::arena::rules::formulas::STUDY_AP;
use crate::arena::rules::learning::after_study;
use crate::arena::rules::{Command, can_afford};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::Menu;
use crate::door::Stop;

pub struct Study;

impl Screen for Study {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let can_study = |pov: Viewpoint| can_afford(pov.body, STUDY_AP, 0).is_ok();
        Menu::pick_repeatedly(session, can_study, book, |session, spell| {
            session.perform(Command::Study(spell)).map(drop)
        })
    }
}

fn book(pov: Viewpoint) -> Menu<Spell> {
    let title = format!("Spell book: Study costs {STUDY_AP} AP, and you have {}", pov.body.ap);
    Menu::new(title, spell_book::rows(pov, "Study", |spell| after_study(pov.world, pov.me, spell)))
}
