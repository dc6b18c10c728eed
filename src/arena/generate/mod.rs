//! Making a season's map, and stocking it.

mod corridors;
mod rooms;
pub mod stock;

use super::content::{District, Landmark};
use super::dice::Dice;
use super::world::{Flood, Map, Plot, Pos, Room, Terrain, World};
use rooms::Site;

/// Replaces the map and all that is on it, except wizards, with those of the calendar's seed and season.
pub fn lay_out(world: &mut World) {
    let mut dice = Dice::seeded(world.calendar.seed.wrapping_add(u64::from(world.calendar.season) << 32));
    let mut map = Map::filled(Terrain::Wall);
    let placed = place_landmarks(&mut dice);
    let landmark_in = |plot| placed.iter().find(|(taken, _)| *taken == plot).map(|&(_, landmark)| landmark);
    let sites: Vec<Site> = Plot::all()
        .map(|plot| match landmark_in(plot) {
            Some(landmark) => rooms::build_landmark(&mut map, plot, landmark, &mut dice),
            None => rooms::build_room(&mut map, plot, &mut dice),
        })
        .collect();
    corridors::join(&mut map, &sites, &mut dice);
    for pos in cut_off(&map) {
        map.set(pos, Terrain::Pillar);
    }

    let others: Vec<_> =
        world.creatures.iter().filter(|(_, creature)| !creature.is_wizard()).map(|(&id, _)| id).collect();
    for id in others {
        world.remove_creature(id);
    }
    world.piles.clear();
    world.hazards.clear();
    world.alterations.clear();
    world.memories.clear();
    world.watches.clear();
    world.encounters.clear();
    *world.rooms =
        Plot::all().map(|plot| Room { plot, landmark: landmark_in(plot), approached_by: Vec::new() }).collect();
    *world.original = map.clone();
    *world.map = map;
    for site in &sites {
        stock::new_room(world, site, &mut dice);
    }
}

/// No guardian stands at its district's way in, and the Cellars' sanctuaries are at the outer edge.
fn place_landmarks(dice: &mut Dice) -> Vec<(Plot, Landmark)> {
    let mut placed: Vec<(Plot, Landmark)> = Vec::new();
    for landmark in Landmark::all() {
        let suits = |plot: &Plot| match (landmark.district, landmark.guardian) {
            (District::Cellars, None) => plot.column == 0 && plot.row % 2 == 1,
            (_, None) => (1..=3).contains(&plot.row),
            (district, Some(_)) => {
                let behind = plot.column.checked_sub(1).map(|column| Plot { column, ..*plot });
                behind.is_some_and(|behind| behind.district() == district)
            }
        };
        let free = |plot: &Plot| plot.district() == landmark.district && placed.iter().all(|(taken, _)| taken != plot);
        let plots: Vec<Plot> = Plot::all().filter(free).filter(suits).collect();
        placed.extend(dice.pick(&plots).map(|&plot| (plot, landmark)));
    }
    placed
}

/// Ground that cannot be reached from the first sanctuary, even with every door open.
pub fn cut_off(map: &Map) -> Vec<Pos> {
    let start = Pos::all().find(|&pos| map.at(pos) == Terrain::Sanctuary).unwrap_or_default();
    let reached = Flood::new(start, i16::MAX.into(), |pos| map.at(pos).is_thoroughfare().then_some(1));
    Pos::all().filter(|&pos| map.at(pos).is_thoroughfare() && reached.cost(pos).is_none()).collect()
}
