//! Walking to a place without a key for every step.

use std::time::Duration;

use super::choices;
use crate::arena::content::Habit;
use crate::arena::rules::{Command, movement};
use crate::arena::ui::knowledge::routes::{self, Destination, LONGEST_WALK};
use crate::arena::ui::knowledge::{Viewpoint, creatures, encounters};
use crate::arena::ui::scene::Overlay;
use crate::arena::ui::session::Session;
use crate::arena::world::{Creature, CreatureId, Pos, capitalised, definite, indefinite};
use crate::door::Stop;
use crate::term::{Colour, Text};

/// A walk that cannot be finished today pauses with this many AP left.
const BEDTIME_AP: i32 = 4;
/// A wound that leaves less than this percentage of the wizard's health ends a walk.
const GRAVE_HEALTH: i32 = 25;
const CLOSE: i32 = 3;
const STEP: Duration = Duration::from_millis(45);

pub fn walk_to(session: &mut Session, destination: Destination) -> Result<(), Stop> {
    let pov = session.pov();
    let from = pov.body.pos;
    let began_before_bedtime = pov.body.ap > BEDTIME_AP;
    let familiar = Familiar::at_start(pov, destination);
    session.interface.unfinished_walk = Some(destination);
    for _ in 0..LONGEST_WALK {
        let pov = session.pov();
        let Some(path) = routes::path_to(pov, destination) else {
            session.refuse("You know no way there.");
            break;
        };
        let Some(&next) = path.first() else {
            session.interface.unfinished_walk = None;
            break;
        };
        if let Some(obstacle) = obstacle(pov, next) {
            session.refuse(obstacle);
            break;
        }
        let to_go = routes::cost_of(pov, &path);
        let ap = pov.body.ap;
        // "East" is a heading, with no end that is worth the last AP.
        let is_heading = matches!(destination, Destination::East(_));
        if !routes::moves_freely(pov) && (to_go > ap || is_heading) && ap <= BEDTIME_AP && began_before_bedtime {
            let rest = if is_heading { String::new() } else { format!(" It is {to_go} AP further.") };
            let reason = format!("You stop with {ap} AP in hand, to choose a bed.{rest}");
            session.note((Colour::White, reason));
            break;
        }
        if !take_step(session, next, &familiar)? {
            break;
        }
    }
    announce_arrival(session, from)
}

/// Why the next square cannot be passed, if someone is on it.
fn obstacle(pov: Viewpoint, next: Pos) -> Option<String> {
    let (id, other) = pov.noticed_at(next).filter(|(_, other)| other.master() != Some(pov.me))?;
    let name = pov.short_name(id, other);
    let name = if other.species().is_some() && other.master().is_none() { capitalised(&definite(&name)) } else { name };
    match other.is_wild() {
        true => Some(format!("{name} bars the way.")),
        false if movement::square_beyond(pov.world, pov.body, pov.body.pos.towards(next)?).is_some() => None,
        false => Some(format!("{name} bars the way, with no room to slip past.")),
    }
}

/// Tells of a new district, and of what lies or waits on a square that the wizard has just come to.
pub fn announce_arrival(session: &mut Session, from: Pos) -> Result<(), Stop> {
    let district = session.pov().body.pos.district();
    if district > session.interface.deepest_district && session.seat.desk().is_none() {
        session.interface.deepest_district = district;
        session.note(Text::from((district.bright, format!("{}. ", district.name))).plain(&district.about));
    }
    let pov = session.pov();
    let things: Vec<String> = pov.things_underfoot().map(|item| indefinite(&item.name())).collect();
    if !things.is_empty() && pov.body.pos != from && pov.is_alive() {
        session.note(format!("Here: {}.", things.join(", ")));
    }
    if session.pov().body.pos != from && encounters::choice_here(session.pov()).is_some() {
        // A key that was typed before the choices were seen must not pick one.
        if session.is_typed_ahead()? {
            session.note((encounters::COLOUR, "There is a choice to be made here. Press G."));
        } else {
            choices::offer(session)?;
        }
    }
    Ok(())
}

/// Those whom the wizard knew of on setting out.
struct Familiar {
    known: Vec<CreatureId>,
    /// Close by already, or being walked to.
    expected: Vec<CreatureId>,
}

impl Familiar {
    fn at_start(pov: Viewpoint, destination: Destination) -> Self {
        let known = pov.known_creatures();
        let is_expected = |other: &Creature| is_close(pov, other) || destination == Destination::Square(other.pos);
        let expected = known.iter().filter(|(_, other)| is_expected(other)).map(|&(id, _)| id).collect();
        Self { known: known.into_iter().map(|(id, _)| id).collect(), expected }
    }

    /// For anyone new, and before walking in among monsters that are awake.
    fn stops_for(&self, pov: Viewpoint, id: CreatureId, other: &Creature) -> bool {
        let is_a_threat = other.is_wild() && !other.is_helpless() && is_close(pov, other);
        !self.known.contains(&id) || is_a_threat && !self.expected.contains(&id)
    }
}

fn is_close(pov: Viewpoint, other: &Creature) -> bool {
    other.pos.distance(pov.body.pos) <= CLOSE
}

/// Those in sight who could do this wizard harm.
fn strangers(pov: Viewpoint<'_>) -> Vec<(CreatureId, &Creature)> {
    let mut noticed = pov.noticed();
    noticed.retain(|&(id, other)| other.is_wild() || !pov.world.are_allies(pov.me, id) && pov.wizard.protection == 0);
    noticed.retain(|(_, other)| !other.has(Habit::Bystander));
    noticed
}

/// Returns false for a refusal, a grave wound, a new district, a stranger in sight or a key.
fn take_step(session: &mut Session, next: Pos, familiar: &Familiar) -> Result<bool, Stop> {
    let pov = session.pov();
    let hp_before = pov.body.hp;
    let Some(dir) = pov.body.pos.towards(next) else { return Ok(false) };
    let must_slip =
        pov.world.creature_at(next).is_some_and(|(_, other)| !other.is_wild() && other.master() != Some(pov.me));
    if !session.perform(if must_slip { Command::Slip(dir) } else { Command::Step(dir) })? {
        return Ok(false);
    }
    let pov = session.pov();
    if let Some((id, other)) = strangers(pov).into_iter().find(|&(id, other)| familiar.stops_for(pov, id, other)) {
        let place = if familiar.known.contains(&id) { "close by" } else { "in sight" };
        let sighting = Text::from((Colour::White, format!("You stop: {} {place}. ", pov.short_name(id, other))));
        let odds = other.is_wild().then(|| creatures::verdict_and_way(pov, id, other));
        session.note(sighting.append(odds.unwrap_or_default()));
        return Ok(false);
    }
    let animates = session.renderer().animates();
    if animates {
        session.draw_frame(&Overlay::default());
    }
    let uninterrupted = session.pause(if animates { STEP } else { Duration::ZERO })?;
    session.discard_typed_ahead();
    let body = session.pov().body;
    let gravely_hurt = body.hp < hp_before && body.health_percent() < GRAVE_HEALTH;
    let district = body.pos.district();
    if district > session.interface.deepest_district {
        session.note((Colour::White, format!("You stop at the edge of {}.", district.in_words())));
        return Ok(false);
    }
    Ok(uninterrupted && !gravely_hurt)
}
