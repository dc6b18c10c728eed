//! Where the wizard knows how to walk.

use super::viewpoint::Viewpoint;
use crate::arena::rules::movement;
use crate::arena::world::{Flood, Pos};

pub const LONGEST_WALK: i32 = 400;

/// A key, or the AP to force a way, is for the player to spend and not the route.
pub fn ways(pov: Viewpoint) -> Flood {
    movement::known_ways(pov.world, pov.me, (pov.sight, pov.known), LONGEST_WALK, 2)
}

/// Where a walk to `goal` ends: the square itself if it can be stood on, else the nearest beside it.
pub fn end_of_walk(pov: Viewpoint, ways: &Flood, goal: Pos) -> Option<Pos> {
    let is_free = |pos: &Pos| ways.cost(*pos).is_some() && pov.noticed_at(*pos).is_none();
    goal.around(1).filter(is_free).min_by_key(|&pos| (pos != goal, ways.cost(pos)))
}

pub fn moves_freely(pov: Viewpoint) -> bool {
    movement::moves_freely(pov.body, pov.config)
}
