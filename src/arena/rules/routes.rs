//! The ways that a wizard can find, from what they know.

use super::movement::{SLIP_AP, passage};
use crate::arena::world::{Area, Creature, CreatureId, Flood, Pos, Terrain, World};

/// What a step into the unknown is taken to cost, since it may well be rock.
const GUESS: i32 = 3;
/// A way past a monster is taken only if going round is this much longer.
const THROUGH_A_MONSTER: i32 = 40;

/// One wizard's idea of the ground.
pub struct Routes<'a> {
    world: &'a World,
    body: Creature,
    known: &'a Area,
    monsters: Area,
    others: Area,
    /// No step costs more.
    dearest_step: i32,
}

impl<'a> Routes<'a> {
    pub fn new(world: &'a World, id: CreatureId, (sight, known): (&Area, &'a Area), dearest_step: i32) -> Self {
        let body = world.creatures.get(&id).cloned().unwrap_or_default();
        let (mut monsters, mut others) = (Area::default(), Area::default());
        for (_, other) in world.known_creatures(id, sight) {
            if other.is_wild() { &mut monsters } else { &mut others }.insert(other.pos);
        }
        Self { world, body, known, monsters, others, dearest_step }
    }

    fn step_onto(&self, pos: Pos) -> Option<i32> {
        let cost = passage(self.world, &self.body, pos)?;
        // A lock counts as dear, since it keeps the key. Slipping past covers two squares for SLIP_AP.
        let weight = if self.world.map.at(pos) == Terrain::LockedDoor { cost + 1 } else { cost };
        (weight <= self.dearest_step).then(|| cost + if self.others.contains(pos) { SLIP_AP - 2 } else { 0 })
    }

    /// Over known ground, round the monsters met today, and past anyone else. Its costs are AP.
    pub fn sure(&self, limit: i32) -> Flood {
        let entry = |pos| (self.known.contains(pos) && !self.monsters.contains(pos)).then(|| self.step_onto(pos))?;
        Flood::new(self.body.pos, limit, entry)
    }

    /// The squares to step on to reach a goal, supposing that unseen ground is open. Following it teaches something
    /// whenever it proves wrong, so a walk that asks again at each step never goes to and fro for ever.
    pub fn hopeful(&self, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let entry = |pos: Pos| match self.known.contains(pos) {
            true => Some(self.step_onto(pos)? + if self.monsters.contains(pos) { THROUGH_A_MONSTER } else { 0 }),
            false => (pos.is_inside() && self.world.is_same_side_of_gates(self.body.pos, pos)).then_some(GUESS),
        };
        let (flood, goal) = Flood::until(self.body.pos, i16::MAX.into(), entry, is_goal);
        Some(flood.path(goal?))
    }

    /// The same to a square, or to its side if it cannot be stood on.
    pub fn hopeful_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let is_taken = self.monsters.contains(goal) || self.others.contains(goal);
        let is_blocked = is_taken || self.known.contains(goal) && self.step_onto(goal).is_none();
        self.hopeful(|pos| pos.distance(goal) <= i32::from(is_blocked) && !self.monsters.contains(pos))
    }
}
