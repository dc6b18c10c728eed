//! Who stands where.

use super::{Creature, CreatureId, Figure, Pos, SQUARES, World};
use crate::store::Table;

impl World {
    pub fn index_occupants(&mut self) {
        let mut occupants = std::mem::take(&mut self.occupants);
        occupants.clear();
        occupants.resize(SQUARES, None);
        for (id, creature) in self.population() {
            if let Some(index) = creature.pos.index() {
                occupants[index] = Some(id);
            }
        }
        self.occupants = occupants;
    }

    /// Its time goes by the number of creatures, where `index_occupants` goes by the size of the map.
    pub fn replace_creatures(&mut self, creatures: Table<CreatureId, Creature>) {
        for gone in std::mem::take(&mut self.creatures).values() {
            self.set_occupant(gone.pos, None);
        }
        for (&id, creature) in creatures.iter().filter(|(_, creature)| creature.hp > 0) {
            self.set_occupant(creature.pos, Some(id));
        }
        self.creatures = creatures;
    }

    fn set_occupant(&mut self, pos: Pos, occupant: Option<CreatureId>) {
        self.occupants.resize(SQUARES, None);
        if let Some(index) = pos.index() {
            self.occupants[index] = occupant;
        }
    }

    pub fn occupant(&self, pos: Pos) -> Option<CreatureId> {
        *self.occupants.get(pos.index()?)?
    }

    pub fn creature_at(&self, pos: Pos) -> Option<(CreatureId, &Creature)> {
        self.occupant(pos).and_then(|id| Some((id, self.living(id)?)))
    }

    pub fn creatures_around(&self, pos: Pos, radius: i32) -> impl Iterator<Item = (CreatureId, &Creature)> {
        pos.around(radius).filter_map(|pos| self.creature_at(pos))
    }

    pub fn living(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.get(&id).filter(|creature| creature.hp > 0)
    }

    /// Everything that is on the map.
    pub fn population(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.creatures.iter().filter(|(_, creature)| creature.hp > 0).map(|(&id, creature)| (id, creature))
    }

    /// For a loop that changes the world as it goes.
    pub fn ids_of(&self, wanted: impl Fn(&Creature) -> bool) -> Vec<CreatureId> {
        self.population().filter(|(_, creature)| wanted(creature)).map(|(id, _)| id).collect()
    }

    pub fn monster_count(&self) -> usize {
        self.population().filter(|(_, creature)| creature.species().is_some()).count()
    }

    pub fn living_wizards(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.wizards.keys().filter_map(|&id| Some((id, self.living(id)?)))
    }

    pub fn add_creature(&mut self, creature: Creature) -> CreatureId {
        let id = self.new_id();
        if creature.hp > 0 {
            self.set_occupant(creature.pos, Some(id));
        }
        self.creatures.insert(id, creature);
        id
    }

    /// Frees a creature's square.
    pub fn lift(&mut self, id: CreatureId) {
        if let Some(pos) =
            self.creatures.get(&id).map(|creature| creature.pos).filter(|&pos| self.occupant(pos) == Some(id))
        {
            self.set_occupant(pos, None);
        }
    }

    pub fn relocate(&mut self, id: CreatureId, to: Pos) {
        self.lift(id);
        if self.alter(id, |creature| creature.pos = to).is_some() {
            self.set_occupant(to, Some(id));
        }
    }

    pub fn remove_creature(&mut self, id: CreatureId) -> Option<Creature> {
        self.lift(id);
        self.creatures.remove(&id)
    }

    pub fn figure(&self, id: CreatureId) -> Option<Figure> {
        self.creatures.get(&id).map(|creature| Figure {
            id,
            form: creature.form,
            pos: creature.pos,
            hidden: creature.is_hidden(),
            rank: creature.rank,
        })
    }
}
