//! What a fight to the finish would cost a wizard, by the best means that they have.

use super::effects::is_immune;
use super::formulas::{self, BLOW_AP, BLOW_FP, COUNTER_FP, MONSTER_PRICE};
use super::phases::{REBUKE_PERCENT, hp_at_stake};
use super::reactions::reactions_left;
use super::threat::attack_range;
use super::weakness::toll;
use crate::arena::content::{Habit, Spell};
use crate::arena::world::{Creature, CreatureId, Means, World};
use crate::config::Config;

#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    /// `None` for blows.
    pub spell: Option<Spell>,
    pub ap: i32,
    pub fp: i32,
    /// The hit points that it would cost, on average.
    pub harm: f32,
}

/// The mean damage of one blow or casting: misses, fizzles and weaknesses included.
fn mean_damage(world: &World, id: CreatureId, foe: &Creature, spell: Option<Spell>) -> f32 {
    let Some((body, wizard)) = world.creatures.get(&id).zip(world.wizards.get(&id)) else { return 0.0 };
    let damage = match spell {
        Some(spell) => formulas::expected_spell_damage(body, spell, wizard.proficiency(spell)),
        None => formulas::expected_damage(body, foe, 0),
    };
    damage * toll(world, foe, spell.map_or(Means::Blow, Means::Spell)).0 as f32 / 100.0
}

/// A monster hits back only so often, and only at what it can reach. A fight too long for one day costs a night too.
pub fn odds(world: &World, config: &Config, id: CreatureId, foe: &Creature) -> Odds {
    let Some((body, wizard)) = world.creatures.get(&id).zip(world.wizards.get(&id)) else { return Odds::default() };
    let daily_ap = formulas::daily_action_points(body.agility, config).max(body.ap);
    let blow = formulas::expected_damage(foe, body, 0);
    let by = |spell: Option<Spell>| {
        let (ap, fp) = spell.map_or((BLOW_AP, BLOW_FP), |spell| (spell.ap, spell.fp));
        let attacks = (hp_at_stake(foe) as f32 / mean_damage(world, id, foe, spell).max(0.1)).ceil().min(999.0) as i32;
        let attacks_a_day = (daily_ap / ap).min((body.max_fp() - 1) / fp).max(1);
        let nights = (attacks - 1) / attacks_a_day;
        let reactions = if foe.is_wizard() { foe.fp / COUNTER_FP / 2 } else { reactions_left(foe) };
        let is_in_reach = spell.is_none_or(|spell| attack_range(foe) >= spell.range.min(4));
        let answers = if is_in_reach { (attacks - 1).min(reactions * (nights + 1)) } else { 0 };
        let attacks_a_night = formulas::monster_budget(foe, config) / MONSTER_PRICE / BLOW_AP;
        let rebukes =
            if spell.is_some() && foe.has(Habit::Phased) { hp_at_stake(foe) * REBUKE_PERCENT / 100 } else { 0 };
        let harm = (answers + nights * attacks_a_night) as f32 * blow + rebukes as f32;
        Odds { spell, ap: attacks * ap, fp: attacks * fp, harm }
    };
    let cost = |odds: &Odds| {
        odds.ap as f32 / daily_ap as f32
            + odds.fp as f32 / body.max_fp() as f32
            + 2.0 * odds.harm / body.hp.max(1) as f32
    };
    let spells = wizard.spells.keys().filter(|&&spell| spell.wounds() && !is_immune(world, id, spell, foe));
    let ways = spells.map(|&spell| Some(spell)).chain([None]).map(by);
    ways.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or_default()
}

impl std::iter::Sum for Odds {
    fn sum<I: Iterator<Item = Self>>(fights: I) -> Self {
        fights.fold(Self::default(), |all, one| Self {
            spell: None,
            ap: all.ap + one.ap,
            fp: all.fp + one.fp,
            harm: all.harm + one.harm,
        })
    }
}

impl Odds {
    /// Whether it can be done with what is left of today, after a walk.
    pub fn fits_today(&self, body: &Creature, walk: i32) -> bool {
        self.ap + walk <= body.ap && self.fp < body.fp
    }
}
