//! Things in rooms that spells act on: oil, casks, shelves and braziers.

use super::{Cause, Source};
use crate::arena::content::{Aim, Spell};
use crate::arena::rules::Play;
use crate::arena::world::{Deed, Means, Pos, Terrain, World};

fn is_fuel(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Oil | Terrain::Cask | Terrain::Shelf)
}

/// Whether such a thing is worth aiming the spell at.
pub fn is_prop_for(spell: Spell, terrain: Terrain) -> bool {
    spell.scorches() && is_fuel(terrain) || spell.pushes() && matches!(terrain, Terrain::Shelf | Terrain::Brazier)
}

/// The squares that would burn if this one were lit. Oil carries the fire; a cask or shelf throws it all round.
pub fn blaze(world: &World, start: Pos) -> Vec<Pos> {
    let mut squares = Vec::from_iter(is_fuel(world.map.at(start)).then_some(start));
    let mut next = 0;
    while let Some(&pos) = squares.get(next) {
        next += 1;
        let burns = |beside: &Pos| match (world.map.at(pos), world.map.at(*beside)) {
            (Terrain::Oil, beside) => matches!(beside, Terrain::Oil | Terrain::Cask),
            (Terrain::Cask, beside) => !beside.is_opaque(),
            (Terrain::Shelf, beside) => pos == start && !beside.is_opaque(),
            _ => false,
        };
        let caught: Vec<Pos> =
            pos.neighbours().into_iter().filter(burns).filter(|pos| !squares.contains(pos)).collect();
        squares.extend(caught);
    }
    squares
}

/// Where a shelf or a brazier's coals would land, if pushed from there: the square beyond, and those on each side of it.
pub fn toppled_onto(world: &World, from: Pos, prop: Pos) -> Vec<Pos> {
    let is_prop = matches!(world.map.at(prop), Terrain::Shelf | Terrain::Brazier);
    let Some(dir) = from.towards(prop).filter(|_| is_prop) else { return Vec::new() };
    let is_beyond = |pos: &Pos| pos.distance_squared(prop + dir) <= 1 && !world.map.at(*pos).is_opaque();
    (prop + dir).around(1).filter(|&pos| pos != prop).filter(is_beyond).collect()
}

/// The further squares that a spell would harm by way of the room, if it covered `squares`.
pub fn set_off(world: &World, spell: Spell, from: Pos, target: Pos, squares: &[Pos]) -> Vec<Pos> {
    let is_lit = |&&pos: &&Pos| spell.scorches() && catches(world, pos, target, spell.aim == Aim::Burst);
    let toppled =
        if spell.pushes() && squares.contains(&target) { toppled_onto(world, from, target) } else { Vec::new() };
    let coals = toppled.iter().filter(|_| world.map.at(target) == Terrain::Brazier);
    squares
        .iter()
        .filter(is_lit)
        .chain(coals)
        .flat_map(|&pos| blaze(world, pos))
        .chain(toppled.iter().copied())
        .collect()
}

/// Oil catches from any flame that passes. A cask or shelf must be aimed at, or caught in a burst.
fn catches(world: &World, pos: Pos, target: Pos, is_burst: bool) -> bool {
    pos == target || is_burst || world.map.at(pos) == Terrain::Oil
}

/// They are as dangerous as their district.
fn power(pos: Pos) -> i32 {
    12 + 5 * pos.district().depth()
}

impl Play<'_> {
    pub(super) fn kindle(&mut self, cause: &Cause, pos: Pos) {
        let is_burst = matches!(cause.source, Source::Spell(spell, _) if spell.aim == Aim::Burst);
        if catches(self.world, pos, cause.target, is_burst) {
            self.burn(cause, blaze(self.world, pos));
        }
    }

    fn burn(&mut self, cause: &Cause, squares: Vec<Pos>) {
        if squares.is_empty() {
            return;
        }
        self.tell(cause.actor, Deed::Blazed(squares.clone()));
        for &pos in &squares {
            if is_fuel(self.world.map.at(pos)) {
                self.clear_away(pos);
            }
        }
        self.hurt_all_on(cause, &squares, Means::Blaze);
    }

    pub(super) fn topple(&mut self, cause: &Cause, pos: Pos) {
        let (prop, squares) = (self.world.map.at(pos), toppled_onto(self.world, cause.from, pos));
        if squares.is_empty() || pos != cause.target {
            return;
        }
        self.clear_away(pos);
        self.tell(cause.actor, Deed::Toppled(prop));
        self.hurt_all_on(cause, &squares, if prop == Terrain::Shelf { Means::Crush } else { Means::Blaze });
        for pos in squares.into_iter().filter(|_| prop == Terrain::Brazier) {
            self.burn(cause, blaze(self.world, pos));
        }
    }

    fn clear_away(&mut self, pos: Pos) {
        self.world.alterations.remove(&pos);
        self.world.map.set(pos, Terrain::Floor);
    }

    fn hurt_all_on(&mut self, cause: &Cause, squares: &[Pos], means: Means) {
        for &pos in squares {
            if let Some(victim) = self.world.occupant(pos).filter(|&id| self.is_fair_game(cause.actor, id)) {
                self.provoke(victim, cause.actor);
                self.wound(Some(cause.actor), victim, power(pos), means);
            }
        }
    }
}
