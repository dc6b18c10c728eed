//! The dumb waiter, which joins the sanctuaries that a wizard has found.

use super::{Outcome, Play, Refusal};
use crate::arena::content::Landmark;
use crate::arena::world::{CreatureId, Deed, Plot, Pos, Terrain, World};

pub const WAITER_AP: i32 = 3;

/// The other sanctuaries that a wizard has seen, from west to east, each with a free square.
pub fn stops(world: &World, id: CreatureId) -> Vec<(Landmark, Pos)> {
    let Some(body) = world.living(id) else { return Vec::new() };
    let known = world.known_ground(id);
    let stop = |plot: Plot| {
        let sanctuary = || plot.squares().filter(|&pos| world.map.at(pos) == Terrain::Sanctuary);
        let is_found = plot != Plot::of(body.pos) && sanctuary().any(|pos| known.contains(pos));
        sanctuary()
            .filter(|&pos| is_found && world.occupant(pos).is_none())
            .min_by_key(|pos| pos.distance_squared(plot.centre()))
    };
    let mut stops: Vec<_> = world.rooms.iter().filter_map(|room| Some((room.landmark?, stop(room.plot)?))).collect();
    stops.sort_by_key(|(_, pos)| pos.x);
    stops
}

impl Play<'_> {
    pub(super) fn ride(&mut self, actor: CreatureId, to: Landmark) -> Outcome {
        let body = self.body(actor)?;
        if body.bears_staff() {
            return Err(Refusal::StaffForbids);
        }
        let stop = stops(self.world, actor).into_iter().find(|&(landmark, _)| landmark == to);
        let (_, pos) = stop.filter(|_| self.world.is_sheltered(body)).ok_or(Refusal::NoWaiter)?;
        self.pay_for_moving(actor, WAITER_AP)?;
        self.tell(actor, Deed::Rode);
        self.arrive(actor, pos);
        Ok(())
    }
}
