//! What tonight holds for a wizard who stays put. It is the night itself, rehearsed without luck on a copy of what
//! the wizard has seen and heard today.

mod beds;
mod intent;

use super::dice::Dice;
use super::prowl;
use super::rules::Play;
use super::rules::warnings::{Motive, blind_spots, known_threat, scent, stalkers, would_shriek_at};
use super::world::{Area, Creature, CreatureId, Deed, Event, Figure, Means, Pos, Verdict, Watch, World};
use crate::config::Config;
pub use beds::Beds;
pub use intent::{Intent, Plan};

/// Added in rehearsal, so that the wizard's death does not hide what the rest intend.
const SPARE_HP: i32 = 100_000;

/// The first that applies.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// From each of these, or from a burn or blast if there is none.
    Harm(Vec<Option<Figure>>),
    Staff,
    TurnedOut,
    /// It can reach the bed, but on average does no harm.
    Within(CreatureId),
    Shriek(CreatureId),
    Stalker(CreatureId, Motive, i32),
    BehindDoor(Pos),
    Unseen(Pos),
    Sanctuary,
    NothingNear,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub reason: Reason,
    /// On average, after wards, dodging and standing orders other than flight.
    pub damage: i32,
    pub intents: Vec<Intent>,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { reason: Reason::NothingNear, damage: 0, intents: Vec::new() }
    }
}

impl Forecast {
    pub fn of(world: &World, config: &Config, id: CreatureId, sight: &Area) -> Self {
        let Some(body) = world.living(id) else { return Self::default() };
        let mut known = known_world(world, id, sight);
        let mut dice = Dice::average();
        let mut play = Play::new(&mut known, config, &mut dice, &|_| false);
        prowl::fall(&mut play);
        let risk = if body.bears_staff() {
            Reason::Staff
        } else if play.events.iter().any(|event| event.who.id == id && event.deed == Deed::Evicted) {
            Reason::TurnedOut
        } else if world.is_sheltered(body) {
            Reason::Sanctuary
        } else {
            risk(world, play.world, config, id, body)
        };
        prowl::take_turns(&mut play);
        let events = play.events;
        let wounds = events.iter().filter(|event| event.hp_lost_by(id) > 0);
        let mut by: Vec<Option<Figure>> = Vec::new();
        for attacker in wounds.clone().map(attacker) {
            if by.iter().all(|listed| listed.map(|listed| listed.id) != attacker.map(|attacker| attacker.id)) {
                by.push(attacker);
            }
        }
        let monsters = world.known_creatures(id, sight).into_iter().filter(|(_, other)| other.is_wild());
        Self {
            reason: if by.is_empty() { risk } else { Reason::Harm(by) },
            damage: wounds.map(|event| event.hp_lost_by(id)).sum(),
            intents: monsters.map(|(monster, body)| Intent::of(world, id, (monster, body), &events)).collect(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.reason {
            Reason::Harm(_) => Verdict::Danger,
            Reason::Sanctuary | Reason::NothingNear => Verdict::Safe,
            _ => Verdict::Risky,
        }
    }

    pub fn intent_of(&self, monster: CreatureId) -> Option<&Intent> {
        self.intents.iter().find(|intent| intent.monster == monster)
    }
}

fn attacker(event: &Event) -> Option<Figure> {
    let is_direct = !matches!(event.deed, Deed::Hurt { means: Means::Burning, .. });
    event.other().filter(|other| is_direct && other.id != event.who.id)
}

/// Why a night may not be as harmless as its rehearsal. `at_dusk` is the known world once night has fallen.
fn risk(world: &World, at_dusk: &World, config: &Config, id: CreatureId, body: &Creature) -> Reason {
    if let Some(monster) = known_threat(at_dusk, config, id) {
        let shrieks = at_dusk.living(monster).is_some_and(|other| would_shriek_at(at_dusk, other, body));
        return if shrieks { Reason::Shriek(monster) } else { Reason::Within(monster) };
    }
    if let Some(&(rival, motive, steps)) = stalkers(world, id, body.pos).first() {
        return Reason::Stalker(rival, motive, steps);
    }
    let Some(&blind) = blind_spots(at_dusk, id, body.pos).first() else { return Reason::NothingNear };
    let door = scent(at_dusk, body.pos).path(blind).into_iter().find(|&pos| at_dusk.map.at(pos).is_shut_door());
    door.map_or(Reason::Unseen(blind), Reason::BehindDoor)
}

/// The wizard, their side, and what they have met or can see. Other wizards in it have met everything.
fn known_world(world: &World, id: CreatureId, sight: &Area) -> World {
    let mut known = World::default();
    known.calendar = world.calendar.clone();
    known.last_id = world.last_id.clone();
    known.map = world.map.clone();
    known.houses = world.houses.clone();
    let own_side = world.population().filter(|&(other, body)| other == id || body.master() == Some(id));
    let cast: Vec<_> = world.known_creatures(id, sight).into_iter().chain(own_side).collect();
    let met = cast.iter().filter(|(_, body)| body.species().is_some()).map(|&(other, _)| other).collect();
    let mut watch = Watch { seen: world.watches.get(&id).map(|watch| watch.seen.clone()).unwrap_or_default(), met };
    watch.seen.include(sight);
    for (other, body) in cast {
        known.creatures.insert(other, body.clone());
        if let Some((patron, wizard)) =
            world.patron(other).and_then(|patron| Some((patron, world.wizards.get(&patron)?)))
        {
            known.wizards.insert(patron, wizard.clone());
            known.watches.insert(patron, watch.clone());
        }
    }
    known.alter(id, |body| body.hp += SPARE_HP);
    for (&pos, &hazard) in world.hazards.iter().filter(|&(&pos, _)| world.is_hazard_known(id, &watch.seen, pos)) {
        known.hazards.insert(pos, hazard);
    }
    known.index_occupants();
    known
}
