//! Where the wizard knows how to walk.

use super::viewpoint::Viewpoint;
use crate::arena::rules::movement;
use crate::arena::rules::routes::Routes;
use crate::arena::world::{Flood, Pos};

pub const LONGEST_WALK: i32 = 400;
/// A key, or the AP to force a way, is for the player to spend and not the route.
const DEAREST_STEP: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Square(Pos),
    /// Any square as far east as this.
    East(i32),
}

fn routes(pov: Viewpoint<'_>) -> Routes<'_> {
    Routes::new(pov.world, pov.me, (pov.sight, pov.recalled), DEAREST_STEP)
}

/// Over known ground only.
pub fn ways(pov: Viewpoint) -> Flood {
    routes(pov).sure(LONGEST_WALK)
}

/// The squares to step on, through unseen ground if need be. A square that is taken is walked up to.
pub fn path_to(pov: Viewpoint, destination: Destination) -> Option<Vec<Pos>> {
    match destination {
        Destination::Square(goal) => routes(pov).hopeful_to(goal),
        Destination::East(x) => routes(pov).hopeful(|pos| pos.x >= x),
    }
}

/// In AP, taking an unseen square as one.
pub fn cost_of(pov: Viewpoint, path: &[Pos]) -> i32 {
    let step = |&pos: &Pos| movement::passage(pov.world, pov.body, pos).filter(|_| pov.recalled.contains(pos));
    path.iter().map(|pos| step(pos).unwrap_or(1)).sum()
}

/// Past all the ground that is known, or up to shut gates. Measuring from the wizard would lead back into dead ends.
pub fn further_east(pov: Viewpoint) -> Option<Destination> {
    let furthest = pov.recalled.squares().map(|pos| pos.x).max()?;
    let tries = [furthest + 6, furthest + 1, furthest - 2].map(Destination::East);
    tries.into_iter().find(|&destination| path_to(pov, destination).is_some())
}

pub fn moves_freely(pov: Viewpoint) -> bool {
    movement::moves_freely(pov.body, pov.config)
}
