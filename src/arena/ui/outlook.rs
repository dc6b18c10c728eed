//! What tonight holds for a wizard who stays put, as far as they can see.

use super::session::Session;
use crate::arena::rules::formulas;
use crate::arena::rules::threat::Reach;
use crate::arena::world::{Condition, CreatureId, Pos, Terrain, capitalised, definite};
use crate::term::{Colour, Text};

pub enum Outlook {
    Dead,
    Sheltered,
    /// In a sanctuary for a second night running.
    Unwelcome,
    Quiet,
    Threatened {
        by: Vec<String>,
        damage: i32,
        grave: bool,
    },
}

impl Outlook {
    pub fn summary(&self) -> Text {
        match self {
            Self::Dead => (Colour::Red, "dead").into(),
            Self::Sheltered => (Colour::HiGreen, "in sanctuary").into(),
            Self::Unwelcome => (Colour::Yellow, "turned out").into(),
            Self::Quiet => (Colour::Green, "no threat seen").into(),
            Self::Threatened { damage, grave: true, .. } => (Colour::HiRed, format!("DANGER, ~{damage} HP")).into(),
            Self::Threatened { damage, .. } => (Colour::Yellow, format!("attack, ~{damage} HP")).into(),
        }
    }

    /// What to tell someone who is about to go to sleep.
    pub fn warning(&self) -> Option<String> {
        match self {
            Self::Dead | Self::Sheltered | Self::Quiet => None,
            Self::Unwelcome => Some("You slept in a sanctuary last night, so tonight you will be put outside.".into()),
            Self::Threatened { by, damage, grave } => {
                let who = match &by[..] {
                    [one] => capitalised(&definite(one)),
                    _ => format!("{} monsters", by.len()),
                };
                let odds = if *grave { " With bad luck, or others unseen, that would kill you." } else { "" };
                Some(format!("{who} can reach you tonight, for about {damage} damage.{odds}"))
            }
        }
    }
}

impl Session<'_> {
    pub fn threats(&self) -> Vec<(CreatureId, Reach)> {
        self.noticed()
            .into_iter()
            .filter_map(|(id, other)| Some((id, Reach::of(self.world(), self.call.config(), other, self.me)?)))
            .collect()
    }

    pub fn outlook(&self) -> Outlook {
        let (world, here) = (self.world(), self.body.pos);
        if !self.is_alive() {
            return Outlook::Dead;
        }
        if world.map.at(here) == Terrain::Sanctuary {
            return if self.wizard.slept_in_sanctuary { Outlook::Unwelcome } else { Outlook::Sheltered };
        }
        let threats: Vec<_> =
            self.threats().into_iter().filter(|(_, reach)| reach.attacks_at(world, here) > 0).collect();
        let by: Vec<String> =
            threats.iter().filter_map(|(id, _)| Some(world.living(*id)?.species()?.name.clone())).collect();
        // Dodging takes about its own percentage off blows and spells alike.
        let undodged = (100 - formulas::dodging(&self.body, self.wizard.orders)) as f32 / 100.0;
        let aimed: f32 = threats.iter().map(|(_, reach)| reach.damage_at(world, here)).sum();
        let damage = ((aimed * undodged).ceil() as i32 - self.body.power_of(Condition::Warded)).max(0);
        if by.is_empty() {
            Outlook::Quiet
        } else {
            Outlook::Threatened { by, damage, grave: 2 * damage >= self.body.hp }
        }
    }

    /// The nearest square that nothing in sight can reach tonight, and the AP to get there.
    pub fn nearest_safe_square(&self) -> Option<(Pos, i32)> {
        let (world, threats, ways) = (self.world(), self.threats(), self.ways());
        let is_safe = |pos: Pos| match world.map.at(pos) {
            Terrain::Sanctuary => !self.wizard.slept_in_sanctuary,
            _ => threats.iter().all(|(_, reach)| reach.attacks_at(world, pos) == 0),
        };
        ways.squares.iter().find(|&&pos| is_safe(pos)).and_then(|&pos| Some((pos, ways.cost(pos)?)))
    }
}
