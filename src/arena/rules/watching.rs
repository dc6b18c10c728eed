//! Looking round, and being seen.

use super::{Play, windups};
use crate::arena::content::{Habit, Move};
use crate::arena::generate::stock;
use crate::arena::world::{Area, CreatureId, Watch};

impl Play<'_> {
    /// Adds what a wizard now sees to the remembered map and the day's watch, and returns it.
    pub fn look_around(&mut self, id: CreatureId) -> Area {
        let Some(pos) = self.world.living(id).map(|wizard| wizard.pos) else { return Area::default() };
        stock::approach(self.world, id, pos, self.dice);
        self.draw_windups(id);
        let sight = self.keep_watch(id);
        self.remember(id, &sight);
        sight
    }

    pub(super) fn remember(&mut self, id: CreatureId, ground: &Area) {
        if !self.world.memories.get(&id).is_some_and(|memory| memory.covers(ground)) {
            let mut memory = self.world.memories.remove(&id).unwrap_or_default();
            memory.include(ground);
            self.world.memories.insert(id, memory);
        }
    }

    /// A monster is met by being seen, or by marking a square that is. The Staff's bearer hears the whole siege.
    pub fn keep_watch(&mut self, id: CreatureId) -> Area {
        let world = &*self.world;
        let sight = world.sight(id);
        let Some(body) = world.living(id) else { return sight };
        let heard = world.creatures_around(body.pos, Move::FURTHEST + 3).filter(|(_, other)| {
            other.windup.is_some() && windups::marked_squares(world, other).iter().any(|&pos| sight.contains(pos))
        });
        let siege = body.bears_staff().then(|| world.population().filter(|(_, other)| other.has(Habit::Besieges)));
        let monsters = world
            .noticed(id, &sight)
            .into_iter()
            .chain(heard)
            .chain(siege.into_iter().flatten())
            .filter(|(_, other)| other.species().is_some());
        let new: Vec<CreatureId> =
            monsters.map(|(other, _)| other).filter(|&other| !world.has_met(id, other)).collect();
        if !new.is_empty() || !world.watches.get(&id).is_some_and(|watch| watch.seen.covers(&sight)) {
            let mut watch: Watch = self.world.watches.remove(&id).unwrap_or_default();
            watch.seen.include(&sight);
            watch.met.extend(new);
            self.world.watches.insert(id, watch);
        }
        sight
    }
}
