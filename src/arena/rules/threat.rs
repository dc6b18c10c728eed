//! How far one monster can get tonight, and whom it cares about.

use std::cell::OnceCell;

use super::combat::weapon_range;
use super::formulas::{self, BLOW_AP, MONSTER_PRICE, Strength};
use super::magic::MONSTER_PROFICIENCY;
use super::movement::passage;
use super::windups::takes_the_night;
use crate::arena::content::Habit;
use crate::arena::world::{Condition, Creature, CreatureId, Flood, Pos, Terrain, World};
use crate::config::Config;

pub use super::reactions::{can_prepare, reactions_left};

const LEASH: i32 = 4;
const ANGRY_LEASH: i32 = 9;

/// How far it can attack from, with its weapon or with a spell that it has the fatigue for.
pub fn attack_range(monster: &Creature) -> i32 {
    let spells = monster.species().map_or(&[][..], |species| &species.data().spells);
    spells
        .iter()
        .filter(|spell| spell.wounds() && spell.fp <= monster.fp)
        .map(|spell| spell.range)
        .fold(weapon_range(monster), i32::max)
}

/// How many AP of walking it will spend to get at this creature; `None` if it will leave them alone.
pub fn interest(monster: &Creature, id: CreatureId, quarry: &Creature) -> Option<i32> {
    let senses = monster.species()?.senses;
    let unseen = quarry.is(Condition::Invisible) && !monster.has(Habit::Keen);
    let eager = monster.grudge == Some(id) || quarry.bears_staff();
    (!unseen && !monster.fears(id)).then_some(if eager && senses > 0 { (2 * senses).max(10) } else { senses })
}

/// Thieves with their loot, hurt cowards and the frightened run instead of fighting.
pub fn would_run(monster: &Creature) -> bool {
    !monster.pack.is_empty() && monster.species().is_some_and(|species| species.steals())
        || monster.has(Habit::Coward) && monster.health_percent() < 40
        || monster.is(Condition::Afraid)
}

/// Like `passage`, but a guardian keeps near its post.
pub fn monster_passage(world: &World, monster: &Creature, pos: Pos) -> Option<i32> {
    let leash = if monster.grudge.is_some() { ANGRY_LEASH } else { LEASH };
    passage(world, monster, pos)
        .filter(|_| monster.post.is_none_or(|post| post.distance(pos) <= leash.max(post.distance(monster.pos))))
}

/// One monster's reach against one wizard, wherever the wizard may choose to sleep.
pub struct Reach<'a> {
    world: &'a World,
    monster: &'a Creature,
    /// The most AP that it will walk, and where to. Most beds are too far off for that to be worked out.
    limit: i32,
    ways: OnceCell<Flood>,
    ap: i32,
    range: i32,
    damage: f32,
}

impl<'a> Reach<'a> {
    pub fn of(world: &'a World, config: &Config, monster: &'a Creature, id: CreatureId) -> Option<Self> {
        let (species, quarry) = (monster.species()?, world.living(id)?);
        // Flames wake a sleeper at nightfall.
        let lies_still = monster.is(Condition::Frozen) || monster.is_helpless() && !monster.is(Condition::Burning);
        if !monster.is_wild() || monster.lurking || lies_still || takes_the_night(monster) || would_run(monster) {
            return None;
        }
        let ap = formulas::monster_budget(monster, config) / MONSTER_PRICE;
        let limit = interest(monster, id, quarry)?.min(ap - BLOW_AP);
        let strength = Strength::of(monster, MONSTER_PROFICIENCY);
        let spells = species.spells.iter().filter(|spell| spell.wounds());
        let spell_damage = spells.map(|spell| strength.apply(spell.power()).mean() * BLOW_AP as f32 / spell.ap as f32);
        let damage = spell_damage.fold(formulas::expected_damage(monster, quarry, 0), f32::max);
        let rested = Creature { fp: monster.max_fp(), pack: Vec::new(), ..monster.clone() };
        let range = attack_range(&rested);
        (limit >= 0).then(|| Self { world, monster, limit, ways: OnceCell::new(), ap, range, damage })
    }

    /// How many attacks it can make on a wizard who sleeps here.
    pub fn attacks_at(&self, bed: Pos) -> i32 {
        let Self { world, monster, limit, range, .. } = *self;
        if world.map.at(bed) == Terrain::Sanctuary || monster.pos.distance(bed) > limit + range {
            return 0;
        }
        let ways = self.ways.get_or_init(|| Flood::new(monster.pos, limit, |pos| monster_passage(world, monster, pos)));
        let walk = if range == 1 {
            bed.neighbours().into_iter().filter_map(|pos| ways.cost(pos)).min()
        } else {
            ways.squares.iter().find(|&&pos| world.is_in_line(pos, bed, range)).and_then(|&pos| ways.cost(pos))
        };
        walk.map_or(0, |walk| (self.ap - walk) / BLOW_AP)
    }

    /// The damage to expect there, before dodging and standing orders.
    pub fn damage_at(&self, bed: Pos) -> f32 {
        self.attacks_at(bed) as f32 * self.damage
    }
}
