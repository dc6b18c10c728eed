use super::Casting;
use crate::arena::content::Habit;
use crate::arena::rules::Play;
use crate::arena::world::Terrain;

const RUBBLE_NIGHTS: i32 = 3;

impl Play<'_> {
    pub(super) fn knock(&mut self, casting: &Casting) {
        self.restore_terrain(casting.target);
        self.world.map.set(casting.target, Terrain::OpenDoor);
    }

    pub(super) fn seal_door(&mut self, casting: &Casting) {
        if self.world.map.at(casting.target) == Terrain::OpenDoor {
            self.world.map.set(casting.target, Terrain::Door);
        }
        self.transmute(casting, casting.target, Terrain::SealedDoor, casting.spell.nights);
    }

    pub(super) fn dig(&mut self, casting: &Casting) {
        casting.squares.iter().for_each(|&pos| self.world.map.set(pos, Terrain::Floor));
    }

    pub(super) fn quake(&mut self, casting: &Casting) {
        for &pos in &casting.squares {
            match self.world.map.at(pos) {
                Terrain::RaisedWall => self.restore_terrain(pos),
                door if door.is_shut_door() => {
                    self.restore_terrain(pos);
                    self.world.map.set(pos, Terrain::Floor);
                }
                Terrain::Floor if self.dice.percent(12) => self.transmute(casting, pos, Terrain::Rubble, RUBBLE_NIGHTS),
                _ => {}
            }
            if self.world.creature_at(pos).is_some_and(|(_, body)| !body.has(Habit::Flies)) {
                self.blast(casting, pos);
            }
        }
    }
}
