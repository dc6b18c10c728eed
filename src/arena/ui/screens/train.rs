//! Spending XP on a characteristic or a spell.

use strum::IntoEnumIterator;

use super::parts::spell_book;
use crate::arena::content::{Characteristic, Spell};
use crate::arena::rules::Command;
use crate::arena::rules::learning::after_training;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Row};
use crate::arena::world::Lesson;
use crate::door::Stop;

pub struct Train;

enum Subject {
    Characteristic(Characteristic),
    Spells,
}

impl Screen for Train {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if !can_train(session.pov()) {
            let (cost, xp) = (session.pov().training_cost(), session.pov().wizard.xp);
            session.refuse(format!("Training costs {cost} XP, and you have {xp}."));
            return Ok(());
        }
        Menu::pick_repeatedly(session, can_train, subjects, |session, subject| match subject {
            Subject::Characteristic(which) => train(session, Lesson::Characteristic(which)),
            Subject::Spells => {
                Menu::pick_repeatedly(session, can_train, book, |session, spell| train(session, Lesson::Spell(spell)))
            }
        })
    }
}

fn can_train(pov: Viewpoint) -> bool {
    pov.wizard.xp >= pov.training_cost()
}

fn train(session: &mut Session, lesson: Lesson) -> Result<(), Stop> {
    session.perform(Command::Train(lesson)).map(drop)
}

fn title(pov: Viewpoint) -> String {
    format!("Train: costs {} XP, and you have {}", pov.training_cost(), pov.wizard.xp)
}

fn subjects(pov: Viewpoint) -> Menu<Subject> {
    let row = |which: Characteristic| {
        let (key, about) = match which {
            Characteristic::Physique => {
                ('p', "Hit points, nightly healing, the force of your blows, and some fatigue.")
            }
            Characteristic::Agility => ('a', "Action points from tomorrow, and the chance to hit and to be missed."),
            Characteristic::Intellect => {
                ('i', "The strength of your spells, faster learning, resistance to spells, and some fatigue.")
            }
        };
        let to = after_training(pov.world, pov.me, Lesson::Characteristic(which));
        let label = format!("{:<10} {} to {to}", which.to_string(), pov.body.characteristic(which));
        Row::new(key, Subject::Characteristic(which), label, about)
    };
    let about_spells = "Opens the spell book. Study teaches spells too, for AP in place of XP.";
    let spells = Row::new('s', Subject::Spells, "A spell", about_spells);
    Menu::new(title(pov), Characteristic::iter().map(row).chain([spells]).collect())
}

fn book(pov: Viewpoint) -> Menu<Spell> {
    let after_lesson = |spell| after_training(pov.world, pov.me, Lesson::Spell(spell));
    Menu::new(title(pov), spell_book::rows(pov, "Training", after_lesson))
}
