//! The arithmetic of the game.
//!
//! A blow or missile hits on 72%, plus half the difference in Agility, plus the weapon's accuracy, less the
//! defender's block and dodging; never under 15% or over 95%. It does the weapon's roll plus a sixth of
//! Physique, less armour, and at least 1. A spell works on 50% plus half its proficiency, less heavy gear; it
//! then never misses and ignores armour, though dodging takes its share off the damage.

use strum::IntoEnumIterator;

use crate::arena::content::{Class, District, Habit, Spell, Spread};
use crate::arena::world::{Condition, Creature, CreatureId, Orders, World};
use crate::config::Config;

pub const STARTING_CHARACTERISTIC: i32 = 30;
pub const HIGHEST_CHARACTERISTIC: i32 = 99;
pub const MASTERY: i32 = 100;
pub const BLOW_AP: i32 = 2;
pub const BLOW_FP: i32 = 3;
pub const COUNTER_FP: i32 = 2;
pub const STUDY_AP: i32 = 4;
pub const STAFF_NIGHTS: u32 = 5;
/// What a monster pays from its budget for each AP that a wizard would pay.
pub const MONSTER_PRICE: i32 = 5;
const DEAREST_TRAINING: u64 = 20_000;
const ENCOUNTER_XP_PERCENT: i32 = 50;
const BARE_HANDS: Spread = Spread(1, 3);

/// Agility up to 15 counts in full; the rest is scaled by APMULT / APDIV.
pub fn daily_action_points(agility: i32, config: &Config) -> i32 {
    agility.min(15) + (agility - 15).max(0) * config.ap_mult as i32 / config.ap_div as i32
}

/// A monster pays the player's cost × 5 / (speed + 1). Scaling its AP by the divisor instead keeps the fractions.
pub fn monster_budget(monster: &Creature, config: &Config) -> i32 {
    let budget = daily_action_points(monster.agility, config) * (config.monster_speed as i32 + 1);
    if monster.is(Condition::Chilled) { budget / 2 } else { budget }
}

/// TRAINCOST, times TRAINSLOPE percent for each earlier training, rounded down at each step.
pub fn training_cost(times_trained: u32, config: &Config) -> i32 {
    let steeper = |cost: u64, _| (cost * u64::from(config.train_slope) / 100).clamp(1, DEAREST_TRAINING);
    (0..times_trained.min(20_000)).fold(u64::from(config.train_cost).min(DEAREST_TRAINING), steeper) as i32
}

pub fn crypt_opening_day(config: &Config) -> u32 {
    config.season_days.div_ceil(3)
}

/// The deepest open district that a wizard is equal to, if they need `ambition` percent of its measure. Strength is
/// roughly the trainings that they have had, and everyone grows bolder as the season runs out.
pub fn suited_district(world: &World, config: &Config, id: CreatureId, ambition: i32) -> District {
    let Some((body, wizard)) = world.creatures.get(&id).zip(world.wizards.get(&id)) else { return District::Cellars };
    let strength = (body.physique + body.agility + body.intellect - 3 * STARTING_CHARACTERISTIC) / 3
        + wizard.spells.values().sum::<i32>() / 120
        + (world.calendar.day * 20 / config.season_days) as i32;
    let is_open = |district| district != District::Crypt || world.calendar.crypt_open;
    District::iter()
        .rfind(|&district| is_open(district) && 100 * strength >= district.measure * ambition)
        .unwrap_or_default()
}

/// Off the map, with no hit points yet.
pub fn starting_body() -> Creature {
    let level = STARTING_CHARACTERISTIC;
    Creature { physique: level, agility: level, intellect: level, ..Creature::default() }
}

pub fn starting_xp(config: &Config) -> i32 {
    8 * config.train_cost as i32
}

/// What a characteristic becomes with one training.
pub fn trained(value: i32) -> i32 {
    let gain = match value {
        ..50 => 3,
        50..70 => 2,
        _ => 1,
    };
    (value + gain).min(HIGHEST_CHARACTERISTIC)
}

/// By its bulk. A phased monster has paid two thirds already, and an encounter pays a prize besides.
pub fn xp_for(monster: &Creature) -> i32 {
    let percent = match monster.band {
        Some(_) => ENCOUNTER_XP_PERCENT,
        None if monster.has(Habit::Phased) => 34,
        None => 100,
    };
    monster.species().map_or(0, |species| species.xp * monster.physique / species.hp * percent / 100)
}

pub fn nightly_healing(wizard: &Creature) -> i32 {
    wizard.physique / 2
}

/// Points off attackers' chance to hit a wizard out of turn: spare AP are spent on it.
pub fn dodging(wizard: &Creature, orders: Orders) -> i32 {
    if wizard.fp == 0 {
        return 0;
    }
    (2 * wizard.ap).min(20) + if orders == Orders::Dodge { 15 } else { 0 }
}

pub fn block(defender: &Creature) -> i32 {
    let enchantment = defender.worn(Class::Shield).map_or(0, |shield| 3 * shield.plus);
    defender.gear().map(|item| item.kind.block).sum::<i32>() + enchantment
}

pub fn armour(defender: &Creature) -> i32 {
    let worn = defender.worn(Class::Armour).map_or(0, |armour| (armour.kind.armour + armour.plus).max(0));
    let shell = if defender.is(Condition::Frozen) { 4 } else { 0 };
    worn + shell + defender.species().map_or(0, |species| species.armour) + defender.power_of(Condition::Stoneskin)
}

/// `edge` is whatever else favours the attacker.
pub fn hit_chance(attacker: &Creature, defender: &Creature, edge: i32) -> i32 {
    if defender.is_helpless() {
        return 95;
    }
    let accuracy = attacker.worn(Class::Weapon).map_or(0, |weapon| weapon.kind.accuracy + 3 * weapon.plus);
    (72 + (attacker.agility - defender.agility) / 2 + accuracy - block(defender) + edge).clamp(15, 95)
}

/// A blow's damage before armour.
pub fn force(attacker: &Creature) -> Spread {
    match (attacker.species(), attacker.worn(Class::Weapon)) {
        (Some(species), _) => species.damage.map(|damage| damage + (attacker.physique - species.hp).max(0) / 12),
        (None, Some(weapon)) => weapon.kind.damage.map(|damage| damage + weapon.plus + attacker.physique / 6),
        (None, None) => BARE_HANDS.map(|damage| damage + attacker.physique / 6),
    }
}

pub fn damage(attacker: &Creature, defender: &Creature) -> Spread {
    let surprise = if defender.is(Condition::Asleep) { 2 } else { 1 };
    force(attacker).map(|force| (force * surprise - armour(defender)).max(1))
}

/// The mean damage of an attack, misses included.
pub fn expected_damage(attacker: &Creature, defender: &Creature, edge: i32) -> f32 {
    damage(attacker, defender).mean() * hit_chance(attacker, defender, edge) as f32 / 100.0
}

pub fn casting_chance(caster: &Creature, proficiency: i32) -> i32 {
    (50 + proficiency / 2 - caster.gear().map(|item| item.kind.hinders).sum::<i32>()).clamp(5, 100)
}

/// The mean damage of a casting, fizzles included.
pub fn expected_spell_damage(caster: &Creature, spell: Spell, proficiency: i32) -> f32 {
    Strength::of(caster, proficiency).apply(spell.power()).mean() * casting_chance(caster, proficiency) as f32 / 100.0
}

/// A casting's power, as a percentage of the figures in the spell book.
#[derive(Clone, Copy, Debug)]
pub struct Strength(pub i32);

impl Strength {
    pub const FULL: Self = Self(100);

    pub fn of(caster: &Creature, proficiency: i32) -> Self {
        let talent = if caster.is_wizard() { caster.intellect - STARTING_CHARACTERISTIC } else { 0 };
        Self((50 + proficiency / 2 + talent + caster.gear().map(|item| item.kind.focus).sum::<i32>()).max(25))
    }

    pub fn apply(self, power: Spread) -> Spread {
        power.map(|power| (power * self.0 + 50) / 100)
    }

    /// The chance that a creature shrugs off a spell on its mind or its place.
    pub fn resisted_by(self, target: &Creature) -> i32 {
        (target.intellect * 3 / 2 + 35 - self.0 / 2).clamp(5, 90)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costs(train_cost: u32, train_slope: u32) -> [i32; 4] {
        [0, 1, 2, 3].map(|times| training_cost(times, &Config { train_cost, train_slope, ..Config::default() }))
    }

    #[test]
    fn agility_47_at_two_thirds_earns_15_plus_21() {
        let config = Config { ap_mult: 2, ap_div: 3, ..Config::default() };
        assert_eq!([5, 15, 47].map(|agility| daily_action_points(agility, &config)), [5, 15, 36]);
        assert_eq!(daily_action_points(STARTING_CHARACTERISTIC, &Config::default()), 22);
    }

    #[test]
    fn training_costs_follow_the_manual() {
        assert_eq!(costs(50, 250), [50, 125, 312, 780]);
        assert_eq!(costs(50, 110), [50, 55, 60, 66]);
        assert_eq!(costs(100, 100), [100; 4]);
        assert_eq!(costs(5000, 250), [5000, 12_500, 20_000, 20_000]);
    }
}
