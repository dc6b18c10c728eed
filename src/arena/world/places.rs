//! What a square is, and what may be put on it.

use super::{Creature, Flood, HEIGHT, Plot, Pos, Room, Terrain, WIDTH, World};
use crate::arena::content::{District, Landmark};

impl World {
    /// The nearest suitable square, counting rock as a long way round.
    pub fn nearest(&self, pos: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        if suits(pos) {
            return Some(pos);
        }
        let origin = Pos::new(pos.x.clamp(0, WIDTH - 1), pos.y.clamp(0, HEIGHT - 1));
        Flood::until(origin, 2000, |pos| Some(if self.map.at(pos).is_opaque() { 12 } else { 1 }), suits).1
    }

    /// Whether the creature could be put on this square now.
    pub fn has_room(&self, creature: &Creature, pos: Pos) -> bool {
        self.occupant(pos).is_none()
            && creature.footing(self.map.at(pos)).is_some()
            && self.is_same_side_of_gates(creature.pos, pos)
    }

    /// The squares that an explosion here would reach.
    pub fn burst(&self, centre: Pos, radius: i32) -> Vec<Pos> {
        let is_rock = |pos: Pos| matches!(self.map.at(pos), Terrain::Wall | Terrain::Void);
        let is_reached = |&pos: &Pos| !is_rock(pos) && self.map.is_clear_between(centre, pos);
        centre.around(radius).filter(is_reached).collect()
    }

    /// While the Crypt is shut, nothing passes in or out by any means.
    pub fn is_same_side_of_gates(&self, one: Pos, other: Pos) -> bool {
        self.calendar.crypt_open || (one.district() == District::Crypt) == (other.district() == District::Crypt)
    }

    /// Whether a passing change to a square can be undone without stranding whoever is on it.
    pub fn is_restorable(&self, pos: Pos) -> bool {
        let beneath = self.alterations.get(&pos).map(|alteration| alteration.was);
        self.creature_at(pos).zip(beneath).is_none_or(|((_, body), beneath)| body.footing(beneath).is_some())
    }

    pub fn is_sheltered(&self, creature: &Creature) -> bool {
        self.map.at(creature.pos) == Terrain::Sanctuary && !creature.bears_staff()
    }

    pub fn landmark_at(&self, pos: Pos) -> Option<Landmark> {
        self.rooms.iter().find(|room| room.plot == Plot::of(pos))?.landmark
    }

    /// Where the Founder has his post.
    pub fn tomb(&self) -> Plot {
        let is_tomb = |room: &&Room| room.landmark.is_some_and(|landmark| landmark.district == District::Crypt);
        self.rooms.iter().find(is_tomb).map(|room| room.plot).unwrap_or_default()
    }
}
