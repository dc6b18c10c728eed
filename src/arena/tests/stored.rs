//! A world as its file holds it.

use std::collections::BTreeMap;

use super::*;
use crate::store::State;

/// JSON bodies by kind and id.
#[derive(Default)]
pub struct Stored(pub BTreeMap<(String, i64), String>);

impl Stored {
    /// Takes in the rows that the world has touched, and says whether any differs.
    pub fn update(&mut self, world: &mut World) -> bool {
        let mut differs = false;
        for (kind, rows) in world.collections() {
            for (id, body) in rows.take_changes().unwrap() {
                differs |= self.0.get(&(kind.into(), id)) != body.as_ref();
                match body {
                    Some(body) => self.0.insert((kind.into(), id), body),
                    None => self.0.remove(&(kind.into(), id)),
                };
            }
        }
        differs
    }

    pub fn load(&self) -> World {
        let mut world = World::default();
        for ((kind, id), body) in &self.0 {
            let (_, rows) = world.collections().into_iter().find(|(name, _)| name == kind).expect(kind);
            rows.load(*id, Some(body)).unwrap_or_else(|error| panic!("{kind} {id}: {error}"));
        }
        world.reindex(&[]);
        world
    }
}
