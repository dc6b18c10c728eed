//! Looking at any square, for free.

use super::parts::walking;
use crate::arena::ui::knowledge::surroundings::{self, Detail};
use crate::arena::ui::knowledge::{Viewpoint, describe, outlook};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{Pointing, Purpose, pick_square};
use crate::arena::world::Pos;
use crate::door::Stop;

pub struct Look;

impl Screen for Look {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let here = session.pov().body.pos;
        let sights = worth_a_look(session.pov());
        session.renderer().render(Overview(session));
        match pick_square(session, Self, sights)? {
            Some(pos) if pos != here => walking::walk_to(session, pos),
            _ => Ok(()),
        }
    }
}

impl Purpose for Look {
    const KEYS: &str = "Space) next thing   Enter) walk there   Q) done";

    fn point_at(&self, pov: Viewpoint, pos: Pos) -> Pointing {
        Pointing { caption: describe::square(pov, pos), marked: Vec::new() }
    }
}

/// Monsters, then other creatures, then things; each nearest first.
fn worth_a_look(pov: Viewpoint) -> Vec<Pos> {
    let mut creatures = pov.noticed();
    creatures.sort_by_key(|(_, other)| !other.is_wild());
    let mut things: Vec<Pos> = pov.world.piles.keys().copied().filter(|&pos| pov.sight.contains(pos)).collect();
    things.sort_by_key(|pos| pos.distance_squared(pov.body.pos));
    creatures.into_iter().map(|(_, other)| other.pos).chain(things).collect()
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
        let overview = format!("{place}. {} {}", surroundings::figures(pov), surroundings::in_sight(pov, Detail::Full));
        let warning = outlook::warning_with_advice(pov);
        session.call.say(overview);
        if let Some(warning) = warning {
            session.note(warning);
        }
    }
}
