//! The spell book: casting, Study and Train.

use strum::IntoEnumIterator;

use super::popup::{Menu, Row, hotkey};
use super::session::Session;
use crate::arena::content::{Characteristic, School, Spell};
use crate::arena::rules::formulas::{self, STUDY_AP, Strength};
use crate::arena::rules::learning::{after_study, after_training, may_learn};
use crate::arena::rules::{Command, can_afford};
use crate::arena::world::Lesson;
use crate::door::Stop;
use crate::term::{Colour, Text};

/// Schools in the order that fills three columns, each with the blank rows that follow it.
const LAYOUT: [(School, usize); 7] = [
    (School::Fire, 0),
    (School::Storm, 0),
    (School::Ward, 0),
    (School::Stone, 1),
    (School::Mind, 4),
    (School::Life, 1),
    (School::Space, 0),
];

fn school_colour(school: School) -> Colour {
    match school {
        School::Fire => Colour::HiRed,
        School::Storm => Colour::HiCyan,
        School::Stone => Colour::Yellow,
        School::Mind => Colour::HiMagenta,
        School::Life => Colour::HiGreen,
        School::Space => Colour::HiBlue,
        School::Ward => Colour::White,
    }
}

/// Each spell keeps one key, in every menu.
pub fn key_of(spell: Spell) -> char {
    hotkey(Spell::all().position(|other| other == spell).unwrap_or(0)).unwrap_or('?')
}

/// A school's spells, each below its prerequisite, with the branches that lead to it.
fn tree(school: School, parent: Option<Spell>, stem: &str) -> Vec<(String, Spell)> {
    let children: Vec<Spell> = Spell::all().filter(|spell| spell.school == school && spell.after() == parent).collect();
    let branches = children.iter().flat_map(|&spell| {
        let (branch, below) = match parent {
            None => ("", ""),
            Some(_) if children.last() == Some(&spell) => ("└", " "),
            Some(_) => ("├", "│"),
        };
        [(format!("{stem}{branch}"), spell)].into_iter().chain(tree(school, Some(spell), &format!("{stem}{below}")))
    });
    branches.collect()
}

impl Session<'_> {
    fn spell_detail(&self, spell: Spell) -> Text {
        let proficiency = self.wizard.proficiency(spell);
        let strength = if proficiency > 0 { Strength::of(&self.body, proficiency) } else { Strength::FULL };
        let figures = [
            Some(format!("{} AP, {} FP", spell.ap, spell.fp)),
            (spell.range > 1).then(|| format!("range {}", spell.range)),
            (spell.power().1 > 0).then(|| format!("power {}", strength.apply(spell.power()))),
            (proficiency > 0)
                .then(|| format!("works {}% of the time", formulas::casting_chance(&self.body, proficiency))),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
        Text::from((school_colour(spell.school), format!("{}: ", spell.name)))
            .plain(figures)
            .plain(".\n")
            .plain(&spell.about)
    }

    pub fn spell_rows(&self, wanted: impl Fn(Spell) -> bool) -> Vec<Row<Spell>> {
        let row = |(&spell, &proficiency): (&Spell, &i32)| {
            let colour = if can_afford(&self.body, spell.ap, spell.fp).is_ok() {
                school_colour(spell.school)
            } else {
                Colour::Gray
            };
            let costs =
                format!("{} AP {:>2} FP {:>3}%", spell.ap, spell.fp, formulas::casting_chance(&self.body, proficiency));
            Row::new(
                key_of(spell),
                spell,
                Text::from((colour, format!("{:<16}", spell.name))).plain(costs),
                self.spell_detail(spell),
            )
        };
        self.wizard.spells.iter().filter(|(spell, _)| wanted(**spell)).map(row).collect()
    }

    pub fn cast(&mut self) -> Result<(), Stop> {
        let menu = Menu { start: self.last_spell.map(key_of), ..Menu::new("Cast", self.spell_rows(|_| true)) };
        let Some((_, spell)) = self.choose(menu)? else { return Ok(()) };
        self.last_spell = Some(spell);
        if let Err(refusal) = can_afford(&self.body, spell.ap, spell.fp) {
            self.refuse(refusal);
        } else if let Some(target) = self.aim(spell)? {
            self.exert(spell.fp, Command::Cast(spell, target))?;
        }
        Ok(())
    }

    /// The whole tree. `lesson` says what choosing a spell would bring it to.
    fn book_rows(&self, verb: &str, lesson: impl Fn(Spell) -> i32) -> Vec<Row<Spell>> {
        let mut rows = Vec::new();
        for (school, gap) in LAYOUT {
            rows.push(Row::heading((school_colour(school), school.to_string().to_uppercase())));
            for (branches, spell) in tree(school, None, "") {
                let (proficiency, open) =
                    (self.wizard.proficiency(spell), may_learn(&self.wizard, spell, self.call.config()));
                // Read aloud, a list of what cannot be chosen is only noise.
                if self.call.is_plain() && proficiency == 0 && open.is_err() {
                    continue;
                }
                let (colour, figure) = match (proficiency, &open) {
                    (0, Ok(())) => (Colour::Dingy, "new".into()),
                    (0, Err(_)) => (Colour::Gray, "--".into()),
                    _ => (Colour::White, proficiency.to_string()),
                };
                let name = format!("{:<1$}{figure:>3}", spell.name, 18 - branches.chars().count());
                let next = open.map_or_else(
                    |why| (Colour::Yellow, why.to_string()),
                    |()| (Colour::HiGreen, format!("{verb} brings it to {}.", lesson(spell))),
                );
                let detail = self.spell_detail(spell).plain("\n").with(next.0, next.1);
                rows.push(Row::new(
                    key_of(spell),
                    spell,
                    Text::from((Colour::Gray, branches)).with(colour, name),
                    detail,
                ));
            }
            rows.extend((0..gap).map(|_| Row::heading("")));
        }
        rows
    }

    /// Offers a menu again after each choice. It never closes by itself, so that one key too many does no harm.
    fn repeat<T>(
        &mut self,
        menu: impl Fn(&Self) -> Menu<T>,
        mut obey: impl FnMut(&mut Self, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut start = None;
        while let Some((key, value)) = self.choose(Menu { start, again: start.is_some(), ..menu(self) })? {
            obey(self, value)?;
            start = Some(key);
        }
        Ok(())
    }

    pub fn study(&mut self) -> Result<(), Stop> {
        let menu = |session: &Self| {
            let title = format!("Spell book: Study costs {STUDY_AP} AP, and you have {}", session.body.ap);
            Menu::new(title, session.book_rows("Study", |spell| after_study(session.world(), session.me, spell)))
        };
        self.repeat(menu, |session, spell| session.perform(Command::Study(spell)).map(drop))
    }

    pub fn training_cost(&self) -> i32 {
        formulas::training_cost(self.wizard.times_trained, self.call.config())
    }

    fn training_title(&self) -> String {
        format!("Train: costs {} XP, and you have {}", self.training_cost(), self.wizard.xp)
    }

    fn take_lesson(&mut self, lesson: Lesson) -> Result<(), Stop> {
        self.perform(Command::Train(lesson)).map(drop)
    }

    pub fn train(&mut self) -> Result<(), Stop> {
        let menu = |session: &Self| {
            let row = |which: Characteristic| {
                let (key, about) = match which {
                    Characteristic::Physique => {
                        ('p', "Hit points, nightly healing, the force of your blows, and some fatigue.")
                    }
                    Characteristic::Agility => {
                        ('a', "Action points from tomorrow, and the chance to hit and to be missed.")
                    }
                    Characteristic::Intellect => {
                        ('i', "The strength of your spells, faster learning, resistance to spells, and some fatigue.")
                    }
                };
                let to = after_training(session.world(), session.me, Lesson::Characteristic(which));
                Row::new(
                    key,
                    Some(which),
                    format!("{:<10} {} to {to}", which.to_string(), session.body.characteristic(which)),
                    about,
                )
            };
            let spells = Row::new(
                's',
                None,
                "A spell",
                "Opens the spell book. Study teaches spells too, for AP in place of XP.",
            );
            Menu::new(session.training_title(), Characteristic::iter().map(row).chain([spells]).collect())
        };
        self.repeat(menu, |session, which| match which {
            Some(which) => session.take_lesson(Lesson::Characteristic(which)),
            None => {
                let book = |session: &Self| {
                    Menu::new(
                        session.training_title(),
                        session.book_rows("Training", |spell| {
                            after_training(session.world(), session.me, Lesson::Spell(spell))
                        }),
                    )
                };
                session.repeat(book, |session, spell| session.take_lesson(Lesson::Spell(spell)))
            }
        })
    }
}
