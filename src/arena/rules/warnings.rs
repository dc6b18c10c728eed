//! Who may come for a sleeper. Nothing touches one in the night without a warning that they could have read by day:
//! a monster that they have met, ground within scent that they have not seen, or a rival within earshot.

use std::collections::BTreeSet;

use super::Play;
use super::threat::Reach;
use crate::arena::content::Habit;
use crate::arena::world::{Condition, Creature, CreatureId, Feud, Flood, Pos, Terrain, World};
use crate::config::Config;

/// In steps. A shut door counts as `DOOR_SCENT`, and nothing passes a seal or a raised wall.
const SCENT: i32 = 5;
const DOOR_SCENT: i32 = 3;
pub const EARSHOT: i32 = 9;
const SHRIEK_SIGHT: i32 = 6;
const SHRIEK_CARRIES: i32 = 10;

/// Pairs of an attacker and a sleeper.
#[derive(Default)]
pub struct Warnings(BTreeSet<(CreatureId, CreatureId)>);

impl Warnings {
    pub fn add(&mut self, sleeper: CreatureId, attackers: impl IntoIterator<Item = CreatureId>) {
        self.0.extend(attackers.into_iter().map(|attacker| (attacker, sleeper)));
    }
}

/// The squares, nearest first, that a wizard has not seen today or under Detect, and from which a monster would smell them in this bed.
pub fn blind_spots(world: &World, id: CreatureId, bed: Pos) -> Vec<Pos> {
    let scent = scent(world, bed);
    let detected = world.living(id).map_or(0, |body| body.power_of(Condition::Detecting));
    let is_seen = |pos: Pos| {
        pos.distance(bed) <= detected || world.watches.get(&id).is_some_and(|watch| watch.seen.contains(pos))
    };
    let could_hold_one =
        |terrain: Terrain| terrain.is_walkable() && terrain != Terrain::Sanctuary || terrain == Terrain::Chasm;
    scent.squares.into_iter().filter(|&pos| !is_seen(pos) && could_hold_one(world.map.at(pos))).collect()
}

pub fn scent(world: &World, bed: Pos) -> Flood {
    Flood::new(bed, SCENT, |pos| match world.map.at(pos) {
        Terrain::Door | Terrain::LockedDoor => Some(DOOR_SCENT),
        terrain => (terrain.is_walkable() || terrain == Terrain::Chasm).then_some(1),
    })
}

/// Whether a monster will give away a wizard who stands there.
pub fn would_shriek_at(world: &World, monster: &Creature, wizard: &Creature) -> bool {
    let is_able = monster.has(Habit::Shrieks) && monster.is_wild() && !monster.is_helpless();
    is_able
        && !wizard.is_hidden()
        && !world.is_sheltered(wizard)
        && world.is_in_line(monster.pos, wizard.pos, SHRIEK_SIGHT)
}

pub fn roused_by<'a>(world: &'a World, shrieker: &Creature) -> impl Iterator<Item = CreatureId> + use<'a> {
    let near = world.creatures_around(shrieker.pos, SHRIEK_CARRIES);
    near.filter(|(_, other)| other.is_wild() && other.post.is_none()).map(|(id, _)| id)
}

fn met(world: &World, id: CreatureId) -> impl Iterator<Item = (CreatureId, &Creature)> {
    let met = world.watches.get(&id).into_iter().flat_map(|watch| &watch.met);
    met.filter_map(|&other| Some((other, world.living(other).filter(|body| body.is_wild())?)))
}

/// A monster met today that can reach a wizard's bed, or will shriek at it.
pub fn known_threat(world: &World, config: &Config, id: CreatureId) -> Option<CreatureId> {
    let wizard = world.living(id)?;
    let reaches = |monster| Reach::of(world, config, monster, id).is_some_and(|reach| reach.attacks_at(wizard.pos) > 0);
    met(world, id)
        .find(|(_, monster)| would_shriek_at(world, monster, wizard) || reaches(monster))
        .map(|(other, _)| other)
}

/// The monsters that may go for a wizard tonight. Once one can get there the rest may follow, through a door that it opens.
pub fn hunters(world: &World, config: &Config, id: CreatureId) -> Vec<CreatureId> {
    let Some(wizard) = world.living(id).filter(|body| !world.is_sheltered(body)) else { return Vec::new() };
    let strays = blind_spots(world, id, wizard.pos).into_iter().filter_map(|pos| world.creature_at(pos));
    let strays: Vec<_> = strays.filter(|(other, body)| body.is_wild() && !world.has_met(id, *other)).collect();
    if strays.is_empty() && known_threat(world, config, id).is_none() {
        return Vec::new();
    }
    let aware: Vec<_> = met(world, id).chain(strays).collect();
    let shriekers = aware.iter().filter(|(_, monster)| would_shriek_at(world, monster, wizard));
    let roused = shriekers.flat_map(|(_, shrieker)| roused_by(world, shrieker));
    aware.iter().map(|&(other, _)| other).chain(roused).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    Staff,
    Bounty,
    Feud,
    Grudge,
    Sport,
}

/// Why a rival would attack this wizard at the next dawn, if it would.
pub fn motive(world: &World, rival: CreatureId, id: CreatureId) -> Option<Motive> {
    let (hunter, target) = world.wizards.get(&rival).filter(|hunter| hunter.is_rival()).zip(world.wizards.get(&id))?;
    let nemesis = target.nemesis.as_ref().filter(|nemesis| nemesis.rival == rival);
    let is_truce = hunter.protection > 0 || target.protection > 0 || world.are_allies(rival, id);
    let is_new_victim = !hunter.victims.contains_key(&id);
    match nemesis {
        _ if rival == id => None,
        _ if world.living(id)?.bears_staff() => Some(Motive::Staff),
        _ if is_truce => None,
        Some(nemesis) if nemesis.feud != Feud::Open => None,
        Some(nemesis) if world.calendar.day <= nemesis.hunts_until => Some(Motive::Feud),
        _ if target.studies.bounty > 0 => Some(Motive::Bounty),
        _ if is_new_victim && world.living(rival)?.grudge == Some(id) => Some(Motive::Grudge),
        _ => (is_new_victim && hunter.prowling && 3 * target.renown > 2 * hunter.renown).then_some(Motive::Sport),
    }
}

/// The rivals who mean a wizard harm and are within earshot of this bed, nearest first, with how far each is.
pub fn stalkers(world: &World, id: CreatureId, bed: Pos) -> Vec<(CreatureId, Motive, i32)> {
    // Whoever has not called today has had no warning.
    let is_fair_game = world.wizards.get(&id).is_some_and(|wizard| wizard.absences == 0);
    let near = world
        .living_wizards()
        .map(|(other, body)| (other, body.pos.distance(bed)))
        .filter(|&(_, steps)| is_fair_game && steps <= EARSHOT);
    let mut stalkers: Vec<_> =
        near.filter_map(|(other, steps)| Some((other, motive(world, other, id)?, steps))).collect();
    stalkers.sort_by_key(|&(.., steps)| steps);
    stalkers
}

impl Play<'_> {
    /// Whether the victim is awake, or was warned. The Staff is a warning of everything.
    pub fn may_disturb(&self, attacker: CreatureId, victim: CreatureId) -> bool {
        let is_sleeper = |body: &Creature| body.is_wizard() && !body.bears_staff() && self.actor != Some(victim);
        let Some(warnings) = self.warnings.as_ref().filter(|_| self.world.living(victim).is_some_and(is_sleeper))
        else {
            return true;
        };
        let attacker = self.world.patron(attacker).unwrap_or(attacker);
        attacker == victim || warnings.0.contains(&(attacker, victim))
    }
}
