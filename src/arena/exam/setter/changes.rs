//! Improving a draft, by small changes at random to its room or its answer.

use super::draft::{Bench, Draft};
use super::scheme::{Stage, follow};
use super::syllabus::Syllabus;
use crate::arena::content::Spread;
use crate::arena::exam::options::{castings, moves};
use crate::arena::world::{Dir, Paper};

impl Bench<'_> {
    /// Tries small changes, and keeps each that does no harm.
    pub fn improve(&mut self, draft: &mut Draft, nights: usize) {
        let until = self.nights + nights;
        self.assess(draft, i32::MIN);
        while self.nights < until {
            let mut changed = draft.clone();
            let changes = if self.dice.percent(35) { 2 } else { 1 };
            self.nights += 1;
            if (0..changes).all(|_| self.change(&mut changed).is_some()) && self.assess(&mut changed, draft.merit) {
                *draft = changed;
            }
        }
    }

    fn change(&mut self, draft: &mut Draft) -> Option<()> {
        let Syllabus { level, room, .. } = *self.syllabus;
        let casts = draft.scheme.iter().filter_map(|stage| stage.spell()).count();
        let at = self.dice.roll(Spread(0, draft.scheme.len() as i32)) as usize;
        let Paper { tome, exit, .. } = draft.layout.paper;
        let is_set_by_task =
            |stage| stage == Stage::Take || [tome, exit].map(|pos| pos.map(Stage::Go)).contains(&Some(stage));
        let removable = draft.scheme.get(at).is_some_and(|&stage| !is_set_by_task(stage));
        match self.dice.roll(Spread(0, 19)) {
            0..4 if draft.layout.paper.foes.len() < level.foes && draft.passes() => {
                draft.layout.add_foe(room, self.dice)
            }
            4..8 if casts < level.casts => self.insert(draft, at, true),
            8 => self.insert(draft, at, false),
            9 => self.approach(draft),
            10 if removable => {
                draft.scheme.remove(at);
                Some(())
            }
            11..14 if removable => {
                let is_cast = draft.scheme.remove(at).spell().is_some();
                self.insert(draft, at, is_cast)
            }
            _ => draft.layout.vary(room, self.dice),
        }
    }

    /// The wizard starts elsewhere, and the scheme begins by going back.
    fn approach(&mut self, draft: &mut Draft) -> Option<()> {
        let start = draft.layout.paper.wizard.pos;
        draft.scheme.insert(0, Stage::Go(start));
        draft.layout.move_wizard(start + *self.dice.pick(&Dir::STRAIGHT_FIRST)?)
    }

    fn insert(&mut self, draft: &mut Draft, at: usize, is_cast: bool) -> Option<()> {
        let paper = &mut draft.layout.paper;
        paper.ap = self.syllabus.level.ap;
        self.room.lay_out(paper);
        follow(&draft.scheme[..at], &mut self.room);
        let options = if is_cast { castings(&self.room, *self.dice.pick(&paper.spells)?) } else { moves(&self.room) };
        draft.scheme.insert(at, Stage::of(*self.dice.pick(&options)?, &self.room)?);
        Some(())
    }
}
