//! The map and the sidebar in words, for plain mode.

use strum::IntoEnumIterator;

use super::describe::{direction, health, terrain_note};
use super::viewpoint::Viewpoint;
use super::{creatures, encounters};
use crate::arena::forecast::Plan;
use crate::arena::tiles;
use crate::arena::world::{Creature, CreatureId, Dir, Pos, Terrain, capitalised};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// After every step: no scenery but doors, and what the wizard stands on.
    Brief,
    Full,
}

pub fn figures(pov: Viewpoint) -> String {
    let body = pov.body;
    format!("AP {}. HP {} of {}. FP {}.", body.ap, body.hp, body.max_hp(), body.fp)
}

/// "Ghoul, wounded, 2 north 1 west." "Door 1 south." A few of each sort of thing, nearest first.
pub fn in_sight(pov: Viewpoint, detail: Detail) -> Vec<String> {
    let world = pov.world;
    let here = pov.body.pos;
    let each = if detail == Detail::Full { 6 } else { 2 };
    let mut squares: Vec<Pos> = here.around(8).filter(|&pos| pov.sight.contains(pos)).collect();
    squares.sort_by_key(|pos| pos.distance_squared(here));
    let placed = |name: &str, pos: Pos| {
        let comma = if name.ends_with(|last: char| last.is_ascii_digit()) { "," } else { "" };
        format!("{}{comma} {}.", capitalised(name), pov.bearing(pos))
    };
    let creatures = creatures(pov, detail).into_iter().take(3 * each);
    let centre =
        encounters::open(pov).filter(|(encounter, _)| detail == Detail::Full || encounter.kind.symbol.is_some());
    let centre = centre.map(|(encounter, heart)| placed(&encounter.kind.name, heart));
    let things = squares.iter().filter_map(|&pos| {
        tiles::top(world.pile(pos)).filter(|item| item.remains.is_none()).map(|item| placed(&item.name(), pos))
    });
    let hazards = squares.iter().filter_map(|&pos| Some(placed(&pov.visible_hazard(pos)?.name, pos)));
    let features = Terrain::iter().filter(|&terrain| !terrain_note(terrain).is_empty()).flat_map(|terrain| {
        let is_door = terrain.is_shut_door() || terrain == Terrain::OpenDoor;
        let wanted = if is_door { each } else { usize::from(detail == Detail::Full || world.map.at(here) == terrain) };
        let found = squares.iter().filter(move |&&pos| world.map.at(pos) == terrain);
        found.take(wanted).map(move |&pos| placed(terrain.name(), pos))
    });
    let sentences = creatures.chain(centre).chain(things.take(each)).chain(hazards.take(each)).chain(features);
    sentences.chain([open_ways(pov)]).collect()
}

/// Those in sight, and those out of it that have something in mind for tonight.
pub fn creatures(pov: Viewpoint, detail: Detail) -> Vec<String> {
    let noticed = pov.noticed().len();
    let sentence = |(index, (id, other)): (usize, (CreatureId, &Creature))| {
        let intent = pov.forecast().intent_of(id).filter(|intent| intent.plan != Plan::Idles);
        let is_telling = detail == Detail::Full || intent.is_some_and(|intent| creatures::is_aimed_at_me(pov, intent));
        let state = if index < noticed { health(pov.apparent(other)) } else { Some("out of sight") };
        let state = state.map(|state| format!(" {state},")).unwrap_or_default();
        let plan = intent.map(|intent| format!(", {}", creatures::plan(pov, other, intent))).unwrap_or_default();
        let name = capitalised(&pov.short_name(id, other));
        (index < noticed || is_telling).then(|| format!("{name},{state} {}{plan}.", pov.bearing(other.pos)))
    };
    pov.creatures_at_hand().into_iter().enumerate().filter_map(sentence).collect()
}

/// How far one could walk in each of the four main directions, and in a diagonal that neither beside it opens.
fn open_ways(pov: Viewpoint) -> String {
    let here = pov.body.pos;
    let is_open = |pos: &Pos| pov.sight.contains(*pos) && pov.world.map.at(*pos).is_walkable();
    let run = |dir: Dir| std::iter::successors(Some(here + dir), |&pos| Some(pos + dir)).take_while(is_open).count();
    let is_implied = |dir: Dir| {
        let (dx, dy) = dir.offset();
        dx != 0 && dy != 0 && (is_open(&Pos::new(here.x + dx, here.y)) || is_open(&Pos::new(here.x, here.y + dy)))
    };
    let ways: Vec<String> = Dir::iter()
        .filter(|&dir| run(dir) > 0 && !is_implied(dir))
        .map(|dir| format!("{} {}", direction(dir), run(dir)))
        .collect();
    if ways.is_empty() { "No open way.".into() } else { format!("Open: {}.", ways.join(", ")) }
}
