//! The menu of places to walk to.

use super::parts::walking;
use crate::arena::tiles;
use crate::arena::ui::knowledge::{Viewpoint, outlook, routes};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{COLUMN_HEIGHT, Menu, Row};
use crate::arena::world::{Flood, Item, Plot, Pos, Terrain, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Text};

/// For places that come and go. The usual ones have keys of their own.
const SPARE_KEYS: &str = "123456789ghijklmnp";

pub struct Walk;

struct Place {
    key: char,
    name: String,
    pos: Pos,
}

impl Screen for Walk {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let ways = routes::ways(pov);
        let places = usual_places(pov, &ways, session.interface.unfinished_walk).chain(passing_places(pov, &ways));
        let rows: Vec<Row<Pos>> = places.filter_map(|place| row(pov, &ways, place)).take(COLUMN_HEIGHT).collect();
        if rows.is_empty() || !pov.is_alive() {
            session.refuse("You know of nowhere to walk to.");
            return Ok(());
        }
        Menu::new("Walk to", rows).pick(session)?.map_or(Ok(()), |pos| walking::walk_to(session, pos))
    }
}

/// There is none for a place that the wizard is at, or knows no way to.
fn row(pov: Viewpoint, ways: &Flood, Place { key, name, pos }: Place) -> Option<Row<Pos>> {
    let cost = ways.cost(routes::end_of_walk(pov, ways, pos)?).filter(|&cost| cost > 0)?;
    let (colour, price) = match routes::moves_freely(pov) {
        true => (Colour::Green, format!("{cost:>3} steps")),
        false if cost <= pov.body.ap => (Colour::Green, format!("{cost:>3} AP")),
        false => (Colour::Brown, format!("{cost:>3} AP, not today")),
    };
    let detail = format!(
        "It lies {}. You stop if anything new comes into sight.\nMonsters beside you strike as you leave.",
        pov.bearing(pos)
    );
    Some(Row::new(key, pos, Text::from(format!("{name:<26}")).with(colour, price), detail))
}

fn usual_places(pov: Viewpoint, ways: &Flood, unfinished_walk: Option<Pos>) -> impl Iterator<Item = Place> {
    let world = pov.world;
    let nearest = |suits: &dyn Fn(Pos) -> bool| {
        ways.squares.iter().copied().find(|&pos| suits(pos) && world.occupant(pos).is_none())
    };
    let is_frontier = |pos: Pos| pos.neighbours().iter().any(|&beside| !pov.known.contains(beside));
    let frontier = ways.squares.iter().copied().skip(1).filter(|&pos| is_frontier(pos));
    let is_by_fountain = |pos: Pos| pos.neighbours().iter().any(|&beside| world.map.at(beside) == Terrain::Fountain);
    let is_mine = |item: &Item| item.remains.as_ref().is_some_and(|remains| remains.of == pov.wizard.name);
    let sanctuary = nearest(&|pos| world.map.at(pos) == Terrain::Sanctuary).filter(|_| !world.is_sheltered(pov.body));
    let places = [
        ('r', "Resume the last walk", unfinished_walk),
        ('u', "Unexplored ground", nearest(&is_frontier)),
        ('e', "East, further in", frontier.min_by_key(|&pos| ways.cost(pos).unwrap_or(0) - 3 * pos.x)),
        ('o', "Out of reach tonight", outlook::nearest_safe_square(pov).map(|(pos, _)| pos)),
        ('s', "Sanctuary", sanctuary),
        ('f', "Fountain", nearest(&is_by_fountain)),
        ('d', "Library desk", nearest(&|pos| world.map.at(pos) == Terrain::Desk)),
        ('c', "Your corpse", world.piles.iter().find(|(_, pile)| pile.iter().any(is_mine)).map(|(&pos, _)| pos)),
        ('t', "The Staff", world.staff_in_play()),
    ];
    places.into_iter().filter_map(|(key, name, pos)| Some(Place { key, name: name.into(), pos: pos? }))
}

/// Monsters and things in view, and landmarks.
fn passing_places(pov: Viewpoint, ways: &Flood) -> Vec<Place> {
    let world = pov.world;
    let monsters = pov.noticed().into_iter().filter(|(_, other)| other.is_wild()).take(3);
    let monsters = monsters.map(|(id, other)| (pov.short_name(id, other), other.pos));
    let in_view = ways.squares.iter().skip(1).filter(|&&pos| pov.lit.contains(pos));
    let things = in_view
        .filter_map(|&pos| Some((tiles::top(world.pile(pos)).filter(|item| item.remains.is_none())?.name(), pos)));
    let landmarks = world.rooms.iter().filter(|room| room.plot != Plot::of(pov.body.pos)).filter_map(|room| {
        let name = room.landmark?.name.clone();
        Some((name, *ways.squares.iter().find(|pos| pos.distance(room.plot.centre()) <= 3)?))
    });
    let places = monsters.chain(things.take(4)).chain(landmarks);
    SPARE_KEYS.chars().zip(places).map(|(key, (name, pos))| Place { key, name: capitalised(&name), pos }).collect()
}
