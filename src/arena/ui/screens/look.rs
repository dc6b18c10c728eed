//! Looking at any square, for free.

use super::parts::walking;
use crate::arena::ui::knowledge::routes::Destination;
use crate::arena::ui::knowledge::surroundings::{self, Detail};
use crate::arena::ui::knowledge::{Viewpoint, creatures, describe, encounters, outlook};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{Pointing, pick_square};
use crate::arena::world::Pos;
use crate::door::Stop;
use crate::term::Text;

const KEYS: &str = "Space) next thing   Enter) walk there   Q) done";

pub struct Look;

impl Screen for Look {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let here = session.pov().body.pos;
        let sights = worth_a_look(session.pov());
        session.renderer().render(Overview(session));
        match pick_square(session, KEYS, &point_at, sights)? {
            Some(pos) if pos != here => walking::walk_to(session, Destination::Square(pos)),
            _ => Ok(()),
        }
    }
}

/// The same without the walk, for an Examination.
pub struct LookOnly;

impl Screen for LookOnly {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let sights = worth_a_look(session.pov());
        pick_square(session, "Space) next thing   1-9) any square   Q) done", &point_at, sights).map(drop)
    }
}

fn point_at(pov: Viewpoint, pos: Pos) -> Pointing {
    let creature = pov.known_creatures().into_iter().find(|(_, other)| other.pos == pos);
    if let Some((id, other)) = creature {
        let intent = pov.forecast().intent_of(id);
        let marked = intent.map(|intent| [&intent.path[..], &intent.marked].concat()).unwrap_or_default();
        return Pointing { caption: creatures::in_full(pov, id, other), marked };
    }
    let is_heart = encounters::open(pov).is_some_and(|(_, heart)| heart == pos);
    let caption = encounters::in_full(pov).filter(|_| is_heart).unwrap_or_else(|| describe::ground(pov, pos));
    Pointing { caption, marked: Vec::new() }
}

/// Monsters, then other creatures, then the encounter, then things; each nearest first.
fn worth_a_look(pov: Viewpoint) -> Vec<Pos> {
    let mut creatures = pov.creatures_at_hand();
    creatures.sort_by_key(|(_, other)| !other.is_wild());
    let heart = encounters::open(pov)
        .map(|(_, heart)| heart)
        .filter(|&heart| creatures.iter().all(|(_, other)| other.pos != heart));
    let mut things: Vec<Pos> = pov.world.piles.keys().copied().filter(|&pos| pov.sight.contains(pos)).collect();
    things.sort_by_key(|pos| pos.distance_squared(pov.body.pos));
    creatures.into_iter().map(|(_, other)| other.pos).chain(heart).chain(things).collect()
}

/// All that is in sight, before the pointer picks out one square.
struct Overview<'a, 'call>(&'a mut Session<'call>);

impl StaticView for Overview<'_, '_> {
    type Output = ();

    /// The map under the pointer shows it already.
    fn draw(self) {}

    fn describe(self) {
        let Self(session) = self;
        let pov = session.pov();
        let place = pov.place_name(pov.body.pos);
        let sights = surroundings::in_sight(pov, Detail::Full).join(" ");
        let overview =
            Text::from(format!("{place}. {} {sights} ", surroundings::figures(pov))).append(outlook::with_advice(pov));
        session.call.say(overview);
    }
}
