//! When each of the map's keys deserves a place on the key line.

use super::interface::Urgency::{self, IfRoom, Pressing, Useful};
use super::knowledge::{Viewpoint, encounters};
use crate::arena::rules::formulas::STUDY_AP;
use crate::arena::rules::movement::is_closable;
use crate::arena::world::Verdict;

/// With so few AP left, it is time to think of the night.
const EVENING_AP: i32 = 12;

fn can_act(pov: Viewpoint) -> bool {
    pov.is_alive() && pov.body.ap > 0 && pov.body.fp > 0
}

fn is_evening(pov: Viewpoint) -> bool {
    pov.is_alive() && pov.body.ap <= EVENING_AP
}

pub fn go(pov: Viewpoint) -> Urgency {
    Pressing.when(can_act(pov) && get(pov).max(shut(pov)) == Urgency::None)
}

pub fn cast(pov: Viewpoint) -> Urgency {
    Pressing.when(can_act(pov) && !pov.world.is_sheltered(pov.body))
}

pub fn get(pov: Viewpoint) -> Urgency {
    Pressing.when(can_act(pov) && (pov.things_underfoot().next().is_some() || encounters::choice_here(pov).is_some()))
}

pub fn items(pov: Viewpoint) -> Urgency {
    Useful.when(!pov.body.pack.is_empty())
}

pub fn shut(pov: Viewpoint) -> Urgency {
    Pressing.when(can_act(pov) && pov.body.pos.neighbours().iter().any(|&pos| is_closable(pov.world, pos)))
}

pub fn walk(pov: Viewpoint) -> Urgency {
    Pressing.when(can_act(pov))
}

pub fn look(pov: Viewpoint) -> Urgency {
    Pressing.when(pov.is_alive())
}

pub fn danger(pov: Viewpoint) -> Urgency {
    Pressing.when(is_evening(pov) && pov.forecast().verdict() != Verdict::Safe)
}

pub fn train(pov: Viewpoint) -> Urgency {
    Pressing.when(pov.wizard.xp >= pov.training_cost())
}

pub fn study(pov: Viewpoint) -> Urgency {
    if is_evening(pov) { Useful } else { IfRoom }.when(can_act(pov) && pov.body.ap >= STUDY_AP)
}

pub fn orders(pov: Viewpoint) -> Urgency {
    Useful.when(is_evening(pov))
}

pub fn university(pov: Viewpoint) -> Urgency {
    Useful.when(!pov.is_novice())
}
