//! What can be seen and shot at from where.

use super::{Area, Condition, Creature, CreatureId, Map, Pos, World};
use crate::arena::content::HazardKind;

impl Map {
    /// Symmetric: whoever you can see can see you.
    pub fn field_of_view(&self, from: Pos, radius: i32) -> Area {
        let at = |(x, y): (isize, isize)| Pos::new(x as i32, y as i32);
        let mut seen = Area::default();
        symmetric_shadowcasting::compute_fov(
            (from.x as isize, from.y as isize),
            &mut |square| at(square).distance(from) >= radius || self.at(at(square)).is_opaque(),
            &mut |square| {
                // Clipping the corners rounds the view off, yet leaves a whole room in sight.
                let pos = at(square);
                if (pos.x - from.x).abs() + (pos.y - from.y).abs() <= 2 * radius - 2 {
                    seen.insert(pos);
                }
            },
        );
        seen
    }

    /// The squares from `from` (left out) through `to` and on for ever. Where the line runs exactly between two
    /// squares it takes the open one, so that whatever can be seen can be shot at.
    pub fn ray(&self, from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
        let steps = from.distance(to).max(1);
        (1..).map(move |step| {
            let point = |bias: i32| {
                let along =
                    |start: i32, end: i32| start + (2 * (end - start) * step + steps - bias).div_euclid(2 * steps);
                Pos::new(along(from.x, to.x), along(from.y, to.y))
            };
            if self.at(point(0)).is_opaque() { point(1) } else { point(0) }
        })
    }

    /// Nothing opaque lies between the two.
    pub fn is_clear_between(&self, from: Pos, to: Pos) -> bool {
        self.ray(from, to).take((from.distance(to) - 1).max(0) as usize).all(|pos| !self.at(pos).is_opaque())
    }
}

impl World {
    /// The squares that a wizard sees, with any that they are scrying.
    pub fn sight(&self, id: CreatureId) -> Area {
        if let Some(room) = &self.exam_room {
            return room.clone();
        }
        let Some(creature) = self.living(id) else { return Area::default() };
        let mut sight = self.map.field_of_view(creature.pos, creature.pos.district().sight);
        if let Some(scrying) = creature.status(Condition::Scrying) {
            let eye = self.wizards.get(&id).and_then(|wizard| wizard.eye);
            sight.extend(eye.into_iter().flat_map(|eye| eye.around(scrying.power)));
        }
        sight
    }

    /// The ground that a wizard or their fraternity has seen.
    pub fn known_ground(&self, id: CreatureId) -> Area {
        let mut known = Area::default();
        let sharers = self.house_of(id).map_or(std::slice::from_ref(&id), |(_, house)| &house.members);
        sharers.iter().filter_map(|member| self.memories.get(member)).for_each(|memory| known.include(memory));
        known
    }

    /// Another's rune takes Detect; any other hazard needs only to be seen.
    pub fn is_hazard_known(&self, id: CreatureId, seen: &Area, pos: Pos) -> bool {
        self.hazards.get(&pos).is_some_and(|hazard| {
            let is_in_the_open = hazard.spell.hazard() != Some(HazardKind::Rune) && seen.contains(pos);
            is_in_the_open
                || self.are_allies(id, hazard.caster)
                || self.living(id).is_some_and(|body| body.detects(pos))
        })
    }

    /// The creatures that a wizard with this sight is aware of, nearest first.
    pub fn noticed(&self, id: CreatureId, sight: &Area) -> Vec<(CreatureId, &Creature)> {
        let Some(viewer) = self.living(id) else { return Vec::new() };
        let notices = |other_id: CreatureId, other: &Creature| {
            let plainly = || !other.is_hidden() || other.pos.distance(viewer.pos) == 1 && !other.lurking;
            viewer.detects(other.pos) || sight.contains(other.pos) && (plainly() || self.are_allies(id, other_id))
        };
        let mut sensed = sight.clone();
        sensed.extend(viewer.status(Condition::Detecting).into_iter().flat_map(|spell| viewer.pos.around(spell.power)));
        let present = sensed.squares().filter_map(|pos| self.creature_at(pos));
        let mut noticed: Vec<_> =
            present.filter(|&(other_id, other)| other_id != id && notices(other_id, other)).collect();
        noticed.sort_by_key(|&(other_id, other)| (other.pos.distance_squared(viewer.pos), other_id));
        noticed
    }
}
