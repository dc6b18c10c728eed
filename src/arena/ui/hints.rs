//! Advice for a new wizard, each piece once, when it first applies.

use strum::IntoEnumIterator;

use super::outlook::Outlook;
use super::session::Session;
use crate::arena::rules::formulas;
use crate::arena::world::{Hint, Terrain};

/// Each fits on one line.
pub fn advice(hint: Hint, solo: bool) -> &'static str {
    match hint {
        Hint::Train => "You start with XP to spend. Press T to train: Physique is a safe first buy.",
        Hint::Move => "Arrows or digits 1-9 move, for 1 AP a step. Walk onto something lying about.",
        Hint::Get => "Press G to get what is at your feet.",
        Hint::Fight => "Walk into a monster to hit it, or C to cast. L tells you the odds, for free.",
        Hint::Danger => "Monsters move only at night. D marks the squares that they can reach.",
        Hint::Doors => "X shuts a door beside you. Most beasts cannot open one.",
        Hint::Heal => "You are hurt. Cast Heal with C, or walk into a fountain.",
        Hint::Fatigue => "Blows and spells drain FP. At 0 you cannot even walk until tomorrow.",
        Hint::Study => "Spare AP? S studies a spell. Or keep them: they help you dodge tonight.",
        Hint::Bedtime if solo => "The day is nearly spent. Pick a safe square, set O)rders, then Z to sleep.",
        Hint::Bedtime => "The day is nearly spent. Pick a safe square, set O)rders, then Q to leave.",
    }
}

impl Session<'_> {
    pub fn next_hint(&self) -> Option<Hint> {
        let (world, body) = (self.world(), &self.body);
        let applies = |hint: &Hint| match hint {
            Hint::Train => self.wizard.xp >= self.training_cost(),
            Hint::Move => true,
            Hint::Get => self.things_underfoot().is_some(),
            Hint::Fight => self.noticed().iter().any(|(_, other)| other.is_wild() && other.pos.distance(body.pos) <= 3),
            Hint::Danger => body.ap <= 20 && matches!(self.outlook(), Outlook::Threatened { .. }),
            Hint::Doors => body.pos.neighbours().iter().any(|&pos| world.map.at(pos) == Terrain::OpenDoor),
            Hint::Heal => body.health_percent() < 60,
            Hint::Fatigue => body.fp <= 9,
            Hint::Bedtime => body.ap <= 6,
            Hint::Study => body.ap <= 12 && body.ap >= formulas::STUDY_AP && self.outlook().warning().is_none(),
        };
        Hint::iter().filter(|hint| self.is_alive() && !self.wizard.hints_seen.contains(hint)).find(applies)
    }
}
