//! Choosing a wizard's encounter, fitting it to their strength, and setting it out.

use crate::arena::content::{District, EncounterKind, Goal, Habit, Part, Prop, Spot};
use crate::arena::generate::stock::{self, MAX_CREATURES};
use crate::arena::rules::movement::passage;
use crate::arena::rules::odds::{Odds, odds};
use crate::arena::rules::{Play, formulas};
use crate::arena::world::{
    Alteration, Band, Condition, Creature, CreatureId, Deed, Dir, Encounter, Flood, Pos, Status, Terrain, World,
};

const STEPS_AWAY: std::ops::RangeInclusive<i32> = 3..=8;
/// A wizard's last so many encounters are not repeated, and no new one is set where they were.
const REMEMBERED: usize = 14;
const REMEMBERED_SITES: usize = 3;
const SITE_RADIUS: i32 = 3;
/// Of the 25 squares about its centre.
const LEAST_ROOM: usize = 11;
/// Nothing is put this near to any wizard.
const ELBOW_ROOM: i32 = 1;
/// Percentages of a monster's natural bulk. Below `PUNY`, an easier district's monsters are used if there is one.
const SIZES: [i32; 9] = [240, 200, 170, 140, 120, 100, 80, 60, 40];
const PUNY: i32 = 60;
/// Of a wizard's day, what the whole cast should take to kill one by one.
const EFFORT_PERCENT: i32 = 75;
const HARM_PERCENT: i32 = 60;
/// How much likelier a fight is than a choice, and a pedlar to someone with a parcel waiting.
const FIGHT_WEIGHT: u32 = 5;
const PEDLAR_WEIGHT: u32 = 16;

fn monster(part: &Part, tier: District, size: i32) -> Creature {
    let species = part.species(tier);
    let size = if species.has(Habit::Bystander) { 100 + 50 * tier.depth() } else { size };
    let physique = (species.hp * size / 100).max(1);
    let sleep = Status { condition: Condition::Asleep, power: 0, nights: 1, source: None };
    Creature {
        physique,
        hp: physique,
        rank: part.rank,
        statuses: Vec::from_iter(part.asleep.then_some(sleep)),
        ..Creature::monster(species, Pos::default())
    }
}

fn is_free(world: &World, pos: Pos) -> bool {
    let is_crowded = || world.creatures_around(pos, ELBOW_ROOM).any(|(_, other)| other.is_wizard());
    world.occupant(pos).is_none()
        && !world.piles.contains_key(&pos)
        && !world.hazards.contains_key(&pos)
        && !is_crowded()
}

/// The ground about an encounter's centre, and the way that its wizard will come in.
struct Stage {
    centre: Pos,
    onward: Dir,
    squares: Vec<Pos>,
}

impl Stage {
    fn new(world: &World, centre: Pos, entrance: Pos) -> Self {
        let is_floor = |pos| !matches!(world.map.at(pos), Terrain::Sanctuary | Terrain::OpenDoor);
        let squares =
            Flood::new(centre, 3, |pos| world.map.at(pos).walking_cost().filter(|_| is_floor(pos)).map(|_| 1)).squares;
        Self { centre, onward: entrance.towards(centre).unwrap_or(Dir::East), squares }
    }

    fn find(&self, spot: Spot, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let (dx, dy) = self.onward.offset();
        let (dx, dy) = match spot {
            Spot::Centre => (0, 0),
            Spot::Front => (-dx, -dy),
            Spot::Behind => (dx, dy),
            Spot::Left => (dy, -dx),
            Spot::Right => (-dy, dx),
        };
        let focus = Pos::new(self.centre.x + dx, self.centre.y + dy);
        // Of two as near to the focus, the one further out that way.
        let nearness = |pos: &Pos| (pos.distance_squared(focus), -(pos.x * dx + pos.y * dy));
        self.squares.iter().copied().filter(|&pos| suits(pos)).min_by_key(nearness)
    }
}

impl Play<'_> {
    /// Does nothing for a wizard who has one, or who wakes where they woke when they last found one.
    pub fn lay_out_encounter(&mut self, id: CreatureId) {
        let Some((body, wizard)) = self.world.living(id).zip(self.world.wizards.get(&id)) else { return };
        let bed = body.pos;
        if !self.config.encounters || self.world.encounters.contains_key(&id) || wizard.studies.last_bed == Some(bed) {
            return;
        }
        let Some((stage, walk)) = self.choose_site(id) else { return };
        let Some(kind) = self.choose_kind(id, stage.centre.district()) else { return };
        let district = stage.centre.district();
        let suited = formulas::suited_district(self.world, self.config, id, 100);
        let hardest = if suited.outer() > district { suited.outer() } else { district };
        let (tier, size) = self.fit(id, &kind.cast, hardest, walk);
        let is_solid = |prop: Prop| !matches!(prop, Prop::Oil | Prop::Water);
        let reserved = (kind.symbol.is_some() || kind.goal == Goal::Take).then_some(stage.centre);
        for solid in [true, false] {
            for &(prop, count, spot) in kind.props.iter().filter(|&&(prop, ..)| is_solid(prop) == solid) {
                (0..count).for_each(|_| self.set_prop(id, &stage, prop, spot, reserved));
            }
        }
        let cast = self.cast_parts(id, &stage, &kind.cast, (tier, size), reserved);
        let object = kind.prize.object.filter(|_| kind.goal == Goal::Take);
        let object = object.and_then(|class| stock::prize(self.world, class, tier, self.dice));
        let encounter = Encounter {
            kind,
            pos: stage.centre,
            tier,
            found: false,
            principal: cast.first().copied(),
            object: object.as_ref().map(|object| object.id),
            ending: None,
        };
        let steals = |&id: &CreatureId| {
            self.world.living(id).and_then(Creature::species).is_some_and(|species| species.steals())
        };
        match encounter.principal.filter(steals) {
            Some(thief) => drop(self.world.alter(thief, |thief| thief.pack.extend(object))),
            None => self.world.put_down(stage.centre, object),
        }
        self.world.encounters.insert(id, encounter);
        self.world.alter_studies(id, |studies| {
            studies.recent_encounters.push((kind, stage.centre));
            studies.recent_encounters.drain(..studies.recent_encounters.len().saturating_sub(REMEMBERED));
        });
    }

    /// An open place, by preference towards the district that suits the wizard. Gives the AP of the walk too.
    fn choose_site(&mut self, id: CreatureId) -> Option<(Stage, i32)> {
        let world = &*self.world;
        let (body, wizard) = world.living(id).zip(world.wizards.get(&id))?;
        let keyless = Creature { pack: Vec::new(), ..body.clone() };
        let ways =
            Flood::new(body.pos, *STEPS_AWAY.end() + 2, |pos| passage(world, &keyless, pos).filter(|&ap| ap <= 2));
        let suited = formulas::suited_district(world, self.config, id, 100);
        let heading = (suited.depth() - body.pos.district().depth()).signum();
        let is_fit = |pos: &Pos| {
            let is_near =
                STEPS_AWAY.contains(&pos.distance(body.pos)) && STEPS_AWAY.contains(&(ways.path(*pos).len() as i32));
            is_near && stock::is_vacant(world, *pos) && is_free(world, *pos)
        };
        let weigh = |pos: Pos| {
            let room = world.burst(pos, 2).into_iter().filter(|&near| stock::is_vacant(world, near)).count();
            let mut sites = wizard.studies.recent_encounters.iter().rev().take(REMEMBERED_SITES);
            let is_stale = sites.any(|(_, site)| site.distance(pos) <= SITE_RADIUS);
            let mut others = world.creatures_around(pos, 3).filter(|&(other, _)| other != id);
            let is_crowded = others.any(|(_, other)| other.is_wizard() || other.post.is_some() || other.band.is_some());
            let is_too_deep = pos.district() > suited.max(body.pos.district());
            let headway = (heading * (pos.x - body.pos.x)).max(0) as u32;
            let weight = if room < LEAST_ROOM || is_stale || is_crowded || is_too_deep { 1 } else { 20 * room as u32 };
            (pos, if room < 4 { 0 } else { weight * (1 + 2 * headway) })
        };
        let sites = ways.squares.iter().copied().filter(is_fit).map(weigh);
        let (centre, _) = self.dice.pick_weighted(sites, |&(_, weight)| weight)?;
        let entrance = ways.path(centre).into_iter().rev().nth(2).unwrap_or(body.pos);
        Some((Stage::new(world, centre, entrance), ways.cost(centre)?))
    }

    fn choose_kind(&mut self, id: CreatureId, district: District) -> Option<EncounterKind> {
        let studies = &self.world.wizards.get(&id)?.studies;
        let may_have_monsters = self.config.monster_prob > 0 && self.world.creatures.len() < MAX_CREATURES;
        let kinds =
            EncounterKind::all().filter(|kind| kind.from <= district && (may_have_monsters || !kind.has_monsters()));
        let weight = |kind: &EncounterKind| {
            let is_recent = studies.recent_encounters.iter().any(|(recent, _)| recent == kind);
            let weight = match kind.goal {
                _ if kind.pedlar && !studies.parcels.is_empty() => return 100 * PEDLAR_WEIGHT,
                Goal::Choose => 1,
                _ => FIGHT_WEIGHT,
            };
            if is_recent { weight } else { 100 * weight }
        };
        self.dice.pick_weighted(kinds, weight)
    }

    /// The hardest district and the greatest size at which the wizard could beat the whole cast in a day.
    fn fit(&self, id: CreatureId, cast: &[Part], district: District, walk: i32) -> (District, i32) {
        let Some(body) = self.world.living(id) else { return (District::Cellars, 100) };
        let ap = formulas::daily_action_points(body.agility, self.config) - walk;
        let fits = |&(tier, size): &(District, i32)| {
            let foes =
                cast.iter().flat_map(|part| vec![monster(part, tier, size); part.count]).filter(Creature::is_wild);
            let all: Odds = foes.map(|foe| odds(self.world, self.config, id, &foe)).sum();
            100 * all.ap <= EFFORT_PERCENT * ap
                && 100 * all.fp <= EFFORT_PERCENT * body.max_fp()
                && 100 * all.harm as i32 <= HARM_PERCENT * body.max_hp()
        };
        let tiers = std::iter::successors(Some(district), |&tier| Some(tier.outer()).filter(|&outer| outer < tier));
        let mut trials =
            tiers.flat_map(|tier| SIZES.into_iter().filter(|&size| size >= PUNY).map(move |size| (tier, size)));
        trials.find(fits).unwrap_or((District::Cellars, SIZES[SIZES.len() - 1]))
    }

    /// A solid one goes only where it can be walked round.
    fn set_prop(&mut self, id: CreatureId, stage: &Stage, prop: Prop, spot: Spot, reserved: Option<Pos>) {
        let terrain = match prop {
            Prop::Oil => Terrain::Oil,
            Prop::Water => Terrain::Water,
            Prop::Cask => Terrain::Cask,
            Prop::Brazier => Terrain::Brazier,
            Prop::Shelf => Terrain::Shelf,
            Prop::Chasm => Terrain::Chasm,
        };
        let world = &*self.world;
        let is_bypassed = |pos: Pos| Dir::STRAIGHT_FIRST[..4].iter().all(|&dir| world.map.at(pos + dir).is_walkable());
        let suits = |pos: Pos| {
            let is_bare = world.map.at(pos) == Terrain::Floor && Some(pos) != reserved && is_free(world, pos);
            is_bare && (terrain.is_walkable() || is_bypassed(pos))
        };
        if let Some(pos) = stage.find(spot, suits) {
            self.world.alterations.insert(pos, Alteration { was: Terrain::Floor, caster: id, nights: 1 });
            self.world.map.set(pos, terrain);
        }
    }

    fn cast_parts(
        &mut self,
        id: CreatureId,
        stage: &Stage,
        cast: &[Part],
        (tier, size): (District, i32),
        reserved: Option<Pos>,
    ) -> Vec<CreatureId> {
        let mut placed = Vec::new();
        for part in cast.iter().flat_map(|part| std::iter::repeat_n(part, part.count)) {
            let body = Creature { band: Some(Band { wizard: id, feuds: part.feuds }), ..monster(part, tier, size) };
            let world = &*self.world;
            let suits = |pos| Some(pos) != reserved && is_free(world, pos) && world.map.at(pos).is_walkable();
            if let Some(pos) = stage.find(part.at, suits) {
                placed.push(self.world.add_creature(Creature { pos, ..body }));
            }
        }
        placed
    }

    /// Brings monsters about a wizard, and wakes any that were there.
    pub(super) fn spring_trap(&mut self, id: CreatureId, cast: &[Part], tier: District) {
        let Some(here) = self.world.living(id).map(|body| body.pos) else { return };
        for sleeper in self.world.band(id).map(|(sleeper, _)| sleeper).collect::<Vec<_>>() {
            self.world.alter(sleeper, |body| body.lose(Condition::Asleep));
        }
        let fitted = self.fit(id, cast, tier, *STEPS_AWAY.end());
        for monster in self.cast_parts(id, &Stage::new(self.world, here, here), cast, fitted, None) {
            self.tell(monster, Deed::Appeared);
            self.world.meet(id, monster);
        }
    }
}
