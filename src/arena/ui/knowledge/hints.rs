//! Advice for a new wizard, each piece once, when it first applies.

use strum::IntoEnumIterator;

use super::encounters;
use super::viewpoint::Viewpoint;
use crate::arena::rules::{formulas, waiter};
use crate::arena::world::{Hint, Terrain, Verdict};

/// Each fits on one line.
pub fn advice(hint: Hint, solo: bool) -> &'static str {
    match hint {
        Hint::Train => "You start with XP to spend. Press T to train: Physique is a safe first buy.",
        Hint::Move => "Arrows or digits 1-9 move, for 1 AP a step. Walk onto something lying about.",
        Hint::Get => "Press G to get what is at your feet.",
        Hint::Fight => "Walk into a monster to hit it, or C to cast. L tells you the odds, for free.",
        Hint::Danger => "Monsters move only at night. D shows where they can reach, and safe beds.",
        Hint::Doors => "X shuts a door beside you. Most beasts cannot open one.",
        Hint::Heal => "You are hurt. Cast Heal with C, or walk into a fountain.",
        Hint::Fatigue => "Blows and spells drain FP. At 0 you cannot even walk until tomorrow.",
        Hint::Study => "Spare AP? S studies a spell. Or keep them: they help you dodge tonight.",
        Hint::Bedtime if solo => "The day is nearly spent. Pick a safe square, set O)rders, then Z to sleep.",
        Hint::Bedtime => "The day is nearly spent. Pick a safe square, set O)rders, then Q to leave.",
        Hint::Marked => "A wound-up move lands on the !! squares at dusk, on monsters as on you.",
        Hint::Encounter => "Something is afoot nearby, for today only. W then A walks you there.",
        Hint::Risky => "Risky names what you do not know. Go and look, or W then O finds a safer bed.",
        Hint::University => "U opens the University: your assignments, and what their marks will buy.",
        Hint::Weakness => "This monster has a weakness, which doubles damage. L shows it.",
        Hint::Waiter => "The dumb waiter joins the sanctuaries that you have found. Ride it with W.",
    }
}

/// The first that applies and has not been seen.
pub fn next(pov: Viewpoint) -> Option<Hint> {
    let Viewpoint { world, wizard, body, .. } = pov;
    let applies = |hint: &Hint| match hint {
        Hint::Train => wizard.xp >= pov.training_cost(),
        Hint::Move => true,
        Hint::Get => pov.things_underfoot().next().is_some(),
        Hint::Fight => pov.noticed().iter().any(|(_, other)| other.is_wild() && other.pos.distance(body.pos) <= 3),
        Hint::Danger => body.ap <= 20 && pov.forecast().verdict() == Verdict::Danger,
        Hint::Doors => body.pos.neighbours().iter().any(|&pos| world.map.at(pos) == Terrain::OpenDoor),
        Hint::Heal => body.health_percent() < 60,
        Hint::Fatigue => body.fp <= 9,
        Hint::Bedtime => body.ap <= 6,
        Hint::Study => body.ap <= 12 && body.ap >= formulas::STUDY_AP && pov.forecast().verdict() != Verdict::Danger,
        Hint::Marked => pov.forecast().intents.iter().any(|intent| !intent.marked.is_empty()),
        _ if pov.is_novice() => false,
        Hint::Encounter => encounters::open(pov).is_some(),
        Hint::Risky => body.ap <= 12 && pov.forecast().verdict() == Verdict::Risky,
        Hint::University => true,
        Hint::Weakness => pov
            .noticed()
            .iter()
            .any(|(_, other)| other.is_wild() && other.species().is_some_and(|kind| !kind.weak_to.is_empty())),
        Hint::Waiter => world.is_sheltered(body) && !waiter::stops(world, pov.me).is_empty(),
    };
    Hint::iter().filter(|hint| pov.is_alive() && !wizard.hints_seen.contains(hint)).find(applies)
}
