//! Walking, doors and running away.

use super::formulas::crypt_opening_day;
use super::{Outcome, Play, Refusal};
use crate::arena::content::{Habit, HazardKind};
use crate::arena::world::{Creature, CreatureId, Deed, Dir, Flood, MAX_WIZARDS, Pos, Terrain, World};
use crate::config::Config;

pub const SLIP_AP: i32 = 3;
const FOUNTAIN_HP: i32 = 12;
const FOUNTAIN_FP: i32 = 8;

/// The AP that it takes this creature to get such an obstacle out of its way, if it can.
fn forcing(creature: &Creature, terrain: Terrain) -> Option<i32> {
    let (wizard, breaker) = (creature.is_wizard(), creature.has(Habit::Breaker));
    match terrain {
        Terrain::Wall | Terrain::RaisedWall | Terrain::SealedDoor if creature.has(Habit::Besieges) => Some(2),
        Terrain::Door if wizard || creature.has(Habit::Hands) => Some(1),
        Terrain::LockedDoor if wizard && creature.key().is_some() => Some(1),
        Terrain::Door | Terrain::LockedDoor if breaker => Some(3),
        Terrain::SealedDoor if wizard => Some(6),
        Terrain::RaisedWall if wizard || breaker => Some(6),
        _ => None,
    }
}

/// The AP that it would take to get onto a square from beside it, were nobody there.
pub fn passage(world: &World, creature: &Creature, pos: Pos) -> Option<i32> {
    let terrain = world.map.at(pos);
    let cost = creature.footing(terrain).or_else(|| forcing(creature, terrain).map(|ap| ap + 1))?;
    let is_open = pos.is_inside() && (!is_aflame(world, pos) || creature.has(Habit::Besieges));
    (is_open && world.is_same_side_of_gates(creature.pos, pos)).then_some(cost)
}

pub fn moves_freely(body: &Creature, config: &Config) -> bool {
    config.free_move && body.is_wizard() && !body.bears_staff()
}

/// Where slipping past whoever stands in this direction would end.
pub fn square_beyond(world: &World, body: &Creature, dir: Dir) -> Option<Pos> {
    let blocker = body.pos + dir;
    let beyond =
        blocker.neighbours().into_iter().filter(|&pos| pos.distance(body.pos) == 2 && world.has_room(body, pos));
    beyond.min_by_key(|pos| pos.distance_squared(blocker + dir)).or_else(|| square_beyond_newcomers(world, body, dir))
}

/// Newcomers cannot be fought, so no number of them may bar a way.
fn square_beyond_newcomers(world: &World, body: &Creature, dir: Dir) -> Option<Pos> {
    let is_newcomer = |pos: Pos| {
        let wizard = world.occupant(pos).and_then(|id| world.wizards.get(&id));
        pos != body.pos && wizard.is_some_and(|wizard| wizard.protection > 0 && !wizard.is_rival())
    };
    let blocker = Some(body.pos + dir).filter(|&pos| is_newcomer(pos))?;
    let is_beyond = |pos: Pos| pos.distance(body.pos) >= 2 && world.has_room(body, pos);
    Flood::until(blocker, MAX_WIZARDS as i32, |pos| (is_newcomer(pos) || is_beyond(pos)).then_some(1), is_beyond).1
}

fn is_aflame(world: &World, pos: Pos) -> bool {
    world.hazards.get(&pos).is_some_and(|hazard| hazard.spell.hazard() == Some(HazardKind::Flames))
}

impl Play<'_> {
    pub(super) fn step(&mut self, actor: CreatureId, dir: Dir) -> Outcome {
        let body = self.body(actor)?;
        let (from, to) = (body.pos, body.pos + dir);
        let terrain = self.world.map.at(to);
        let mut displaced = None;
        match self.world.creature_at(to) {
            Some(_) if !body.is_wizard() => return Err(Refusal::Blocked("crowd")),
            Some((id, other)) if other.master() == Some(actor) && other.footing(self.world.map.at(from)).is_some() => {
                displaced = Some(id);
            }
            Some((_, other)) if other.is_wild() => return self.attack(actor, to),
            Some((_, other)) if other.has(Habit::Bystander) => return Err(Refusal::Blocked("fresher")),
            Some((id, _)) => return Err(Refusal::WizardInTheWay(id)),
            None => {}
        }
        if terrain == Terrain::Gate || terrain.is_walkable() && !self.world.is_same_side_of_gates(from, to) {
            return Err(Refusal::CryptShut(crypt_opening_day(self.config)));
        }
        let Some(cost) = body.footing(terrain) else { return self.meet_obstacle(actor, to) };
        self.pay_for_moving(actor, cost)?;
        if self.survives_leaving(actor, to) {
            if let Some(servant) = displaced.filter(|&servant| self.world.living(servant).is_some()) {
                self.world.relocate(servant, from);
            }
            self.arrive(actor, to);
        }
        Ok(())
    }

    fn meet_obstacle(&mut self, actor: CreatureId, pos: Pos) -> Outcome {
        let (body, terrain) = (self.body(actor)?, self.world.map.at(pos));
        let seal_is_friendly =
            self.world.alterations.get(&pos).is_some_and(|seal| self.world.are_allies(seal.caster, actor));
        let cost = match (terrain, forcing(body, terrain)) {
            (Terrain::SealedDoor, Some(_)) if seal_is_friendly => 1,
            (_, Some(cost)) => cost,
            (Terrain::Fountain, _) if body.is_wizard() => return self.drink(actor),
            (Terrain::LockedDoor, _) => return Err(Refusal::Locked),
            (Terrain::Sanctuary, _) => return Err(Refusal::StaffForbids),
            _ => return Err(Refusal::Blocked(terrain.name())),
        };
        let (key, breaker) =
            (body.key().filter(|_| terrain == Terrain::LockedDoor && body.is_wizard()), body.has(Habit::Breaker));
        if cost == 1 { self.pay_for_moving(actor, cost) } else { self.pay(actor, cost, 0) }?;
        if let Some(key) = key {
            self.world.unpack(actor, key);
        }
        self.restore_terrain(pos);
        if terrain.is_shut_door() || terrain == Terrain::Wall {
            self.world.map.set(pos, if breaker { Terrain::Floor } else { Terrain::OpenDoor });
        }
        self.tell(actor, if cost == 1 { Deed::Opened(terrain) } else { Deed::Smashed(terrain) });
        Ok(())
    }

    /// Undoes a spell's passing change to a square, if there is one.
    pub fn restore_terrain(&mut self, pos: Pos) {
        if let Some(alteration) = self.world.alterations.remove(&pos) {
            self.world.map.set(pos, alteration.was);
        }
    }

    fn drink(&mut self, actor: CreatureId) -> Outcome {
        let body = self.body(actor)?;
        if body.hp == body.max_hp() && body.fp == body.max_fp()
            || self.world.wizards.get(&actor).is_none_or(|wizard| wizard.drank_today)
        {
            return Err(Refusal::NotThirsty);
        }
        self.pay(actor, 1, 0)?;
        self.world.alter_wizard(actor, |wizard| wizard.drank_today = true);
        self.restore_hp(actor, FOUNTAIN_HP);
        self.restore_fp(actor, FOUNTAIN_FP);
        Ok(())
    }

    pub(super) fn slip(&mut self, actor: CreatureId, dir: Dir) -> Outcome {
        let body = self.body(actor)?;
        let blocker = body.pos + dir;
        self.world.creature_at(blocker).filter(|(_, other)| !other.is_wild()).ok_or(Refusal::NobodyThere)?;
        let to = square_beyond(self.world, body, dir).ok_or(Refusal::NoWayPast)?;
        self.pay_for_moving(actor, SLIP_AP)?;
        if self.survives_leaving(actor, to) {
            self.arrive(actor, to);
        }
        Ok(())
    }

    pub(super) fn close(&mut self, actor: CreatureId, dir: Dir) -> Outcome {
        let pos = self.body(actor)?.pos + dir;
        if !is_closable(self.world, pos) {
            return Err(Refusal::NothingToClose);
        }
        self.pay_for_moving(actor, 1)?;
        self.world.map.set(pos, Terrain::Door);
        self.tell(actor, Deed::ClosedDoor);
        Ok(())
    }

    pub(super) fn pay_for_moving(&mut self, actor: CreatureId, ap: i32) -> Outcome {
        let free = moves_freely(self.body(actor)?, self.config);
        self.pay(actor, if free { 0 } else { ap }, 0)
    }

    /// Puts a creature on a square, with all that follows from standing there.
    pub(super) fn arrive(&mut self, id: CreatureId, to: Pos) {
        self.tell(id, Deed::Moved(to));
        self.world.relocate(id, to);
        self.trigger_hazard(id, to);
        if self.world.living(id).is_some_and(Creature::is_wizard) {
            for pos in to.neighbours() {
                self.reveal_door(id, pos);
            }
            self.spring_ambushes(id, to);
            self.note_arrival(id, to);
        }
    }

    pub(super) fn reveal_door(&mut self, finder: CreatureId, pos: Pos) {
        if self.world.map.at(pos) == Terrain::SecretDoor {
            self.world.map.set(pos, Terrain::Door);
            self.tell(finder, Deed::FoundDoor);
        }
    }

    /// A dash that costs nothing: to a sanctuary if one is that near, else as far from the threat as can be.
    pub fn flee(&mut self, id: CreatureId, threat: Pos, ap: i32) {
        let Some(body) = self.world.living(id).filter(|body| !body.has(Habit::Rooted) && !body.is_helpless()) else {
            return;
        };
        let open = |pos| passage(self.world, body, pos).filter(|_| self.world.has_room(body, pos));
        let flood = Flood::new(body.pos, ap, open);
        let safety = |pos: &&Pos| (self.world.map.at(**pos) == Terrain::Sanctuary, pos.distance_squared(threat));
        let path = flood.squares.iter().max_by_key(safety).map(|&refuge| flood.path(refuge)).unwrap_or_default();
        if !path.is_empty() {
            self.tell(id, Deed::Fled);
        }
        for pos in path {
            if self.world.living(id).is_some() && self.world.occupant(pos).is_none() {
                self.arrive(id, pos);
            }
        }
    }
}

pub fn is_closable(world: &World, pos: Pos) -> bool {
    world.map.at(pos) == Terrain::OpenDoor
        && world.occupant(pos).is_none()
        && world.pile(pos).is_empty()
        && !world.hazards.contains_key(&pos)
}
