//! What tonight holds for a wizard who stays put, as far as they can see.

use super::routes;
use super::viewpoint::Viewpoint;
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
    pub fn of(pov: Viewpoint) -> Self {
        let Viewpoint { world, wizard, body, .. } = pov;
        if !pov.is_alive() {
            return Self::Dead;
        }
        if world.map.at(body.pos) == Terrain::Sanctuary {
            return if wizard.slept_in_sanctuary { Self::Unwelcome } else { Self::Sheltered };
        }
        let mut threats = threats(pov);
        threats.retain(|(_, reach)| reach.attacks_at(world, body.pos) > 0);
        let by: Vec<String> =
            threats.iter().filter_map(|(id, _)| Some(world.living(*id)?.species()?.name.clone())).collect();
        // Dodging takes about its own percentage off blows and spells alike.
        let undodged = (100 - formulas::dodging(body, wizard.orders)) as f32 / 100.0;
        let aimed: f32 = threats.iter().map(|(_, reach)| reach.damage_at(world, body.pos)).sum();
        let damage = ((aimed * undodged).ceil() as i32 - body.power_of(Condition::Warded)).max(0);
        if by.is_empty() { Self::Quiet } else { Self::Threatened { by, damage, grave: 2 * damage >= body.hp } }
    }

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

/// Those in sight who may attack tonight, and how far each can reach.
pub fn threats(pov: Viewpoint) -> Vec<(CreatureId, Reach)> {
    let reach = |(id, other)| Some((id, Reach::of(pov.world, pov.config, other, pov.me)?));
    pov.noticed().into_iter().filter_map(reach).collect()
}

/// The nearest square that nothing in sight can reach tonight, and the AP to get there.
pub fn nearest_safe_square(pov: Viewpoint) -> Option<(Pos, i32)> {
    let threats = threats(pov);
    let ways = routes::ways(pov);
    let is_safe = |pos: Pos| match pov.world.map.at(pos) {
        Terrain::Sanctuary => !pov.wizard.slept_in_sanctuary,
        _ => threats.iter().all(|(_, reach)| reach.attacks_at(pov.world, pos) == 0),
    };
    ways.squares.iter().find(|&&pos| is_safe(pos)).and_then(|&pos| Some((pos, ways.cost(pos)?)))
}

/// Tonight's warning, if there is one, and where to go instead.
pub fn warning_with_advice(pov: Viewpoint) -> Option<Text> {
    let warning = Outlook::of(pov).warning()?;
    let advice = nearest_safe_square(pov)
        .map(|(pos, ap)| format!(" The nearest square out of reach is {}, {ap} AP away.", pov.bearing(pos)));
    Some((Colour::HiRed, warning + &advice.unwrap_or_default()).into())
}
