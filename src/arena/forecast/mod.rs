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

/// Why a night may be worse than its rehearsal. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    Staff,
    TurnedOut,
    Stalker(CreatureId, Motive, i32),
    Shriek(CreatureId),
    BehindDoor(Pos),
    Unseen(Pos),
    /// It can reach the bed, though on average it does no harm.
    Within(CreatureId),
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// Who hurts the wizard in rehearsal. `None` is a burn or a blast.
    pub harm: Vec<Option<Figure>>,
    pub doubt: Option<Doubt>,
    /// On average, after wards, dodging and standing orders other than flight.
    pub damage: i32,
    pub intents: Vec<Intent>,
}

impl Forecast {
    pub fn of(world: &World, config: &Config, id: CreatureId, sight: &Area) -> Self {
        let Some(body) = world.living(id) else { return Self::default() };
        let mut known = known_world(world, id, sight);
        let mut dice = if world.is_examination() { Dice::certain() } else { Dice::average() };
        let mut play = Play::new(&mut known, config, &mut dice, &|_| false);
        prowl::fall(&mut play);
        let doubt = if body.bears_staff() {
            Some(Doubt::Staff)
        } else if play.events.iter().any(|event| event.who.id == id && event.deed == Deed::Evicted) {
            Some(Doubt::TurnedOut)
        } else if world.is_sheltered(body) {
            None
        } else {
            doubt(world, play.world, config, id, body)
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
            doubt: doubt.filter(|doubt| by.is_empty() || !matches!(doubt, Doubt::Within(_))),
            harm: by,
            damage: wounds.map(|event| event.hp_lost_by(id)).sum(),
            intents: monsters.map(|(monster, body)| Intent::of(world, id, (monster, body), &events)).collect(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.doubt {
            _ if !self.harm.is_empty() => Verdict::Danger,
            Some(_) => Verdict::Risky,
            None => Verdict::Safe,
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

/// `at_dusk` is the known world once night has fallen.
fn doubt(world: &World, at_dusk: &World, config: &Config, id: CreatureId, body: &Creature) -> Option<Doubt> {
    let stalker =
        stalkers(world, id, body.pos).first().map(|&(rival, motive, steps)| Doubt::Stalker(rival, motive, steps));
    let shriek = || {
        at_dusk
            .population()
            .find(|(_, other)| would_shriek_at(at_dusk, other, body))
            .map(|(other, _)| Doubt::Shriek(other))
    };
    let blind_spot = || {
        let &blind = blind_spots(at_dusk, id, body.pos).first()?;
        let door = scent(at_dusk, body.pos).path(blind).into_iter().find(|&pos| at_dusk.map.at(pos).is_shut_door());
        Some(door.map_or(Doubt::Unseen(blind), Doubt::BehindDoor))
    };
    stalker.or_else(shriek).or_else(blind_spot).or_else(|| known_threat(at_dusk, config, id).map(Doubt::Within))
}

/// The wizard, their side, and what they have met or can see. Other wizards in it have met everything.
fn known_world(world: &World, id: CreatureId, sight: &Area) -> World {
    let mut known = World::default();
    known.calendar = world.calendar.clone();
    known.last_id = world.last_id.clone();
    known.map = world.map.clone();
    known.alterations = world.alterations.clone();
    known.exam_room = world.exam_room.clone();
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
