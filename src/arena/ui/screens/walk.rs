//! The menu of places to walk to, and to ride to.

use super::parts::walking;
use crate::arena::content::Landmark;
use crate::arena::rules::university::whereabouts;
use crate::arena::rules::{Command, waiter};
use crate::arena::tiles;
use crate::arena::ui::knowledge::routes::{self, Destination};
use crate::arena::ui::knowledge::{Viewpoint, assignments, encounters, outlook};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{COLUMN_HEIGHT, Menu, Row};
use crate::arena::world::{Flood, Item, Plot, Pos, Term, Terrain, Verdict, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Text};

/// For places that come and go. The usual ones have keys of their own.
const SPARE_KEYS: &str = "123456789ghijlmnp";
const WAITER_KEYS: &str = "vwxyz0";
const ON_THE_WAY: &str = "You stop if anything new comes into sight. Monsters beside you strike as you leave.";

pub struct Walk;

enum Trip {
    Walk(Destination),
    Ride(Landmark),
}

struct Place {
    key: char,
    name: String,
    destination: Destination,
    about: Option<Text>,
}

impl Place {
    fn at(key: char, name: &str, pos: Option<Pos>) -> Option<Self> {
        Some(Self { key, name: capitalised(name), destination: Destination::Square(pos?), about: None })
    }
}

impl Screen for Walk {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let ways = routes::ways(pov);
        let walks = |places: Vec<Option<Place>>| places.into_iter().filter_map(|place| row(pov, place?));
        let usual = walks(goals(pov)).chain(walks(usual_places(pov, &ways, session.interface.unfinished_walk)));
        let rows: Vec<_> =
            usual.chain(rides(pov)).chain(walks(passing_places(pov, &ways))).take(COLUMN_HEIGHT).collect();
        if rows.is_empty() || !pov.is_alive() {
            session.refuse("You know of nowhere to walk to.");
            return Ok(());
        }
        let from = pov.body.pos;
        match Menu::new("Walk to", rows).pick(session)? {
            Some(Trip::Walk(destination)) => walking::walk_to(session, destination),
            Some(Trip::Ride(landmark)) => {
                session.perform(Command::Ride(landmark))?;
                walking::announce_arrival(session, from)
            }
            None => Ok(()),
        }
    }
}

fn label(pov: Viewpoint, name: &str, cost: i32, is_sure: bool) -> Text {
    let figure = format!("{}{cost}", if is_sure { "" } else { "~" });
    let (colour, price) = match routes::moves_freely(pov) {
        true => (Colour::Green, format!("{figure:>4} steps")),
        false if cost <= pov.body.ap => (Colour::Green, format!("{figure:>4} AP")),
        false => (Colour::Brown, format!("{figure:>4} AP, not today")),
    };
    Text::from(format!("{name:<26}")).with(colour, price)
}

/// There is none for a place that the wizard is at, or that no way can lead to.
fn row(pov: Viewpoint, Place { key, name, destination, about }: Place) -> Option<Row<Trip>> {
    let path = routes::path_to(pov, destination)?;
    let &end = path.last()?;
    let is_sure = path.iter().all(|&pos| pov.recalled.contains(pos));
    let detail = about.unwrap_or_else(|| format!("It lies {}. {ON_THE_WAY}", pov.bearing(end)).into());
    Some(Row::new(key, Trip::Walk(destination), label(pov, &name, routes::cost_of(pov, &path), is_sure), detail))
}

fn rides(pov: Viewpoint) -> Vec<Row<Trip>> {
    let stops = if pov.world.is_sheltered(pov.body) { waiter::stops(pov.world, pov.me) } else { Vec::new() };
    let row = |(key, (landmark, _)): (char, (Landmark, Pos))| {
        let detail = format!("The dumb waiter goes straight there, to {}.", landmark.district.in_words());
        Row::new(
            key,
            Trip::Ride(landmark),
            label(pov, &format!("Ride: {}", landmark.name), waiter::WAITER_AP, true),
            detail,
        )
    };
    WAITER_KEYS.chars().zip(stops).map(row).collect()
}

/// The encounter, and where assignments lead.
fn goals(pov: Viewpoint) -> Vec<Option<Place>> {
    let encounter =
        encounters::open(pov).and_then(|(encounter, heart)| Place::at('a', &encounter.kind.name, Some(heart)));
    let assignment = |key, term: Term, name: &str| {
        let assignment =
            assignments::current(pov).find(|assignment| assignment.term == term && !assignment.is_done())?;
        let place = Place::at(key, name, whereabouts(pov.world, pov.me, assignment.task))?;
        (!pov.is_novice()).then(|| Place { about: Some(assignments::with_progress(pov, assignment)), ..place })
    };
    vec![
        encounter.map(|place| Place { about: encounters::in_full(pov), ..place }),
        assignment('b', Term::Today, "Today's assignment"),
        assignment('k', Term::Week, "The week's assignment"),
    ]
}

fn usual_places(pov: Viewpoint, ways: &Flood, unfinished_walk: Option<Destination>) -> Vec<Option<Place>> {
    let world = pov.world;
    let nearest = |suits: &dyn Fn(Pos) -> bool| {
        ways.squares.iter().copied().find(|&pos| suits(pos) && world.occupant(pos).is_none())
    };
    let is_frontier = |pos: Pos| pos.neighbours().iter().any(|&beside| !pov.recalled.contains(beside));
    let is_by_fountain = |pos: Pos| pos.neighbours().iter().any(|&beside| world.map.at(beside) == Terrain::Fountain);
    let sanctuary = nearest(&|pos| world.map.at(pos) == Terrain::Sanctuary).filter(|_| !world.is_sheltered(pov.body));
    let bed = outlook::better_bed(pov).and_then(|(verdict, pos, _)| {
        Place::at('o', if verdict == Verdict::Safe { "A safe bed" } else { "Out of reach tonight" }, Some(pos))
    });
    let towards = |key, name: &str, destination: Option<Destination>| {
        Some(Place { key, name: name.into(), destination: destination?, about: None })
    };
    vec![
        towards('r', "Resume the last walk", unfinished_walk),
        Place::at('u', "Unexplored ground", nearest(&is_frontier)),
        towards('e', "East, further in", routes::further_east(pov)),
        bed,
        Place::at('s', "Sanctuary", sanctuary),
        Place::at('f', "Fountain", nearest(&is_by_fountain)),
        Place::at('d', "Library desk", nearest(&|pos| world.map.at(pos) == Terrain::Desk)),
        Place::at('c', "Your corpse", corpse(pov)),
        Place::at('t', "The Staff", world.staff_in_play()),
    ]
}

/// A corpse may rot or be eaten before the things beside it go. A world from release 1 knows only the corpse.
fn corpse(pov: Viewpoint) -> Option<Pos> {
    let is_mine = |item: &Item| item.remains.as_ref().is_some_and(|remains| remains.of == pov.wizard.name);
    let remains = || pov.world.piles.iter().find(|(_, pile)| pile.iter().any(is_mine)).map(|(&pos, _)| pos);
    pov.wizard.fell_at.or_else(remains)
}

/// Monsters and things in view, and landmarks.
fn passing_places(pov: Viewpoint, ways: &Flood) -> Vec<Option<Place>> {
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
    let mut landmarks: Vec<_> = landmarks.collect();
    landmarks.sort_by_key(|&(_, pos)| ways.cost(pos));
    let places = monsters.chain(things.take(4)).chain(landmarks.into_iter().take(3));
    SPARE_KEYS.chars().zip(places).map(|(key, (name, pos))| Place::at(key, &name, Some(pos))).collect()
}
