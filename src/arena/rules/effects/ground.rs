//! Effects that change the map.

use super::Cause;
use crate::arena::rules::Play;
use crate::arena::world::{Alteration, Pos, Terrain};

const RUBBLE_PERCENT: i32 = 12;
const RUBBLE_NIGHTS: i32 = 3;

impl Play<'_> {
    pub(super) fn alter_terrain(&mut self, cause: &Cause, pos: Pos, into: Terrain, nights: i32) {
        self.restore_terrain(pos);
        self.world.alterations.insert(pos, Alteration { was: self.world.map.at(pos), caster: cause.actor, nights });
        self.world.map.set(pos, into);
    }

    pub(super) fn scorch(&mut self, pos: Pos) {
        match self.world.map.at(pos) {
            Terrain::Ice if self.world.is_restorable(pos) => self.restore_terrain(pos),
            Terrain::Door | Terrain::LockedDoor => self.world.map.set(pos, Terrain::Floor),
            _ => {}
        }
    }

    pub(super) fn freeze_water(&mut self, cause: &Cause, pos: Pos, nights: i32) {
        if self.world.map.at(pos) == Terrain::Water {
            self.alter_terrain(cause, pos, Terrain::Ice, nights);
        }
    }

    pub(super) fn shake(&mut self, cause: &Cause, pos: Pos) {
        match self.world.map.at(pos) {
            Terrain::RaisedWall => self.restore_terrain(pos),
            door if door.is_shut_door() => {
                self.restore_terrain(pos);
                self.world.map.set(pos, Terrain::Floor);
            }
            Terrain::Floor if self.dice.percent(RUBBLE_PERCENT) => {
                self.alter_terrain(cause, pos, Terrain::Rubble, RUBBLE_NIGHTS)
            }
            _ => {}
        }
    }

    pub(super) fn unseal_and_open(&mut self, pos: Pos) {
        self.restore_terrain(pos);
        self.world.map.set(pos, Terrain::OpenDoor);
    }

    pub(super) fn seal_door(&mut self, cause: &Cause, pos: Pos, nights: i32) {
        if self.world.map.at(pos) == Terrain::OpenDoor {
            self.world.map.set(pos, Terrain::Door);
        }
        self.alter_terrain(cause, pos, Terrain::SealedDoor, nights);
    }
}
