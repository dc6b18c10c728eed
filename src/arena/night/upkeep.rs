//! The night's housekeeping: spells run out, wounds heal, things come and go.

use crate::arena::content::Habit;
use crate::arena::generate::stock;
use crate::arena::rules::{Play, formulas};
use crate::arena::world::{Area, Condition, Creature, CreatureId, Fate, Item, Pos, Wizard, World};

/// Things are generated within this many squares of a wizard. Monsters further off are lonely.
const NEAR: i32 = 12;
const MONSTER_HEALING_PERCENT: i32 = 20;
/// A bounty shrinks each night by a tenth, and by this at least.
const BOUNTY_DECAY: i32 = 3;
/// However long the board was down, this many days heal anything.
const FULL_RECOVERY_DAYS: u32 = 30;
/// Days without a night are days when nobody called, and so probably nobody could. No more than this count as absences.
const LONGEST_OUTAGE_DAYS: u32 = 7;

/// Heals, and grants the new day's AP. Corpses rot, and what was seen and marked out yesterday is forgotten.
pub fn daybreak(play: &mut Play, days: u32) {
    let (config, days) = (play.config, days.min(FULL_RECOVERY_DAYS) as i32);
    for id in play.world.ids_of(|body| body.is_wizard() || body.hp < body.max_hp() || body.windup.is_some()) {
        play.world.alter(id, |body| {
            let nightly = match body.is_wizard() {
                true => formulas::nightly_healing(body),
                false if body.has(Habit::Regenerates) => body.max_hp(),
                false => (body.max_hp() * MONSTER_HEALING_PERCENT / 100).max(1),
            };
            body.heal(nightly * (days - i32::from(body.is(Condition::Poisoned))));
            body.windup = None;
            if body.is_wizard() {
                let change = body.power_of(Condition::Hasted) - body.power_of(Condition::Chilled);
                body.ap = (formulas::daily_action_points(body.agility, config) + change).max(1);
            }
        });
        play.world.alter_wizard(id, |wizard| {
            (wizard.protection, wizard.drank_today) = ((wizard.protection - 1).max(0), false);
            wizard.studies.bounty = (wizard.studies.bounty - BOUNTY_DECAY.max(wizard.studies.bounty / 10)).max(0);
        });
    }
    play.world.watches.clear();
    sift_piles(
        play.world,
        |item| item.remains.is_some(),
        |item| item.remains.as_mut().is_none_or(|remains| count_down(&mut remains.nights_left)),
    );
}

/// Counts a night off all that was cast by those whose day now begins. `None` stands for whoever is no wizard.
pub fn wear_off(play: &mut Play, begins_day: impl Fn(&World, Option<CreatureId>) -> bool) {
    let is_due = |world: &World, caster: Option<CreatureId>| {
        begins_day(world, caster.filter(|id| world.wizards.contains_key(id)))
    };
    for id in play.world.ids_of(|body| body.statuses.iter().any(|status| is_due(play.world, status.source))) {
        let Some(mut statuses) = play.world.living(id).map(|body| body.statuses.clone()) else { continue };
        let was_conjured = statuses.iter().any(|status| status.condition == Condition::Conjured);
        statuses.retain_mut(|status| !is_due(play.world, status.source) || count_down(&mut status.nights));
        if was_conjured && statuses.iter().all(|status| status.condition != Condition::Conjured) {
            play.vanish(id);
        } else {
            play.world.alter(id, |body| body.statuses = statuses);
        }
    }
    let hazards = play.world.hazards.iter().filter(|(_, hazard)| is_due(play.world, Some(hazard.caster)));
    for pos in hazards.map(|(&pos, _)| pos).collect::<Vec<_>>() {
        if !play.world.hazards.get_mut(&pos).is_some_and(|hazard| count_down(&mut hazard.nights)) {
            play.world.hazards.remove(&pos);
        }
    }
    let alterations = play.world.alterations.iter().filter(|(_, altered)| is_due(play.world, Some(altered.caster)));
    for pos in alterations.map(|(&pos, _)| pos).collect::<Vec<_>>() {
        let lasts = play.world.alterations.get_mut(&pos).is_some_and(|alteration| count_down(&mut alteration.nights));
        if !lasts && play.world.is_restorable(pos) {
            play.restore_terrain(pos);
        }
    }
}

/// Returns whether any nights are left.
fn count_down(nights: &mut i32) -> bool {
    *nights = nights.saturating_sub(1);
    *nights > 0
}

/// Keeps what `keep` accepts, touching only the piles that hold something `concerned`. Returns how many things went.
fn sift_piles(world: &mut World, concerned: impl Fn(&Item) -> bool, mut keep: impl FnMut(&mut Item) -> bool) -> usize {
    let places: Vec<Pos> =
        world.piles.iter().filter(|(_, pile)| pile.iter().any(&concerned)).map(|(&pos, _)| pos).collect();
    let mut gone = 0;
    for pos in places {
        let mut pile = world.piles.remove(&pos).unwrap_or_default();
        let before = pile.len();
        pile.retain_mut(|item| !concerned(item) || keep(item));
        gone += before - pile.len();
        if !pile.is_empty() {
            world.piles.insert(pos, pile);
        }
    }
    gone
}

/// Restores fatigue and reactions, and lets the fallen return.
pub fn ready_for_the_day(play: &mut Play, includes: impl Fn(&Wizard) -> bool) {
    let world = &mut *play.world;
    for id in world.ids_of(|creature| creature.reacted > 0 || creature.fp != creature.max_fp()) {
        if world.wizards.get(&id).is_none_or(&includes) {
            world.alter(id, |body| (body.reacted, body.fp) = (0, body.max_fp()));
        }
    }
    for id in world.ids_of(|body| body.is(Condition::Unassailable)) {
        world.alter(id, |body| body.lose(Condition::Unassailable));
    }
    for (id, fate) in world.wizards.iter().map(|(&id, wizard)| (id, wizard.fate)).collect::<Vec<_>>() {
        if let Fate::Fallen(district) = fate {
            world.alter_wizard(id, |wizard| wizard.fate = Fate::Returning(district));
        }
    }
}

pub fn near_wizards(world: &World) -> Area {
    let surroundings = |pos: Pos| pos.around(NEAR).filter(move |&near| world.is_same_side_of_gates(pos, near));
    world.living_wizards().flat_map(|(_, wizard)| surroundings(wizard.pos)).collect()
}

/// Returns how many monsters and objects appeared.
pub fn generate(play: &mut Play, near: &Area) -> (usize, usize) {
    let Play { world, config, dice, .. } = play;
    let (mut monsters, mut objects) = (0, 0);
    for pos in near.squares() {
        if !stock::is_vacant(world, pos) {
            continue;
        }
        if dice.chance(config.monster_prob, 10_000) {
            monsters += usize::from(stock::spawn_monster(world, pos, dice).is_some());
        } else if dice.chance(config.object_prob, 10_000) {
            let Some(item) = stock::object(world, pos.district(), dice) else { continue };
            let item = if dice.chance(config.magic_prob, 10_000) {
                stock::enchanted(item, pos.district(), dice)
            } else {
                item
            };
            world.put_down(pos, [item]);
            objects += 1;
        }
    }
    (monsters, objects)
}

pub fn exterminate(play: &mut Play, near: &Area) -> usize {
    let exempt = |monster: &Creature| !monster.statuses.is_empty() || monster.pack.iter().any(Item::is_interesting);
    let mut doomed =
        play.world.ids_of(|creature| creature.species().is_some() && !near.contains(creature.pos) && !exempt(creature));
    doomed.retain(|_| play.dice.chance(play.config.extermination, 1000));
    for &id in &doomed {
        if let Some(body) = play.world.remove_creature(id) {
            play.world.put_down(body.pos, body.pack);
        }
    }
    doomed.len()
}

pub fn collect_garbage(play: &mut Play) -> usize {
    let Play { world, config, dice, .. } = play;
    sift_piles(world, |item| config.garbage > 0 && !item.is_interesting(), |_| !dice.chance(config.garbage, 100))
}

/// Returns how many wizards were away too long.
pub fn count_absences(play: &mut Play, days: u32) -> usize {
    let away: Vec<_> = play
        .world
        .wizards
        .iter()
        .filter(|&(&id, wizard)| !wizard.is_rival() && !(play.is_online)(id))
        .map(|(&id, _)| id)
        .collect();
    let mut removed = 0;
    for id in away {
        let absences = play.world.alter_wizard(id, |wizard| {
            wizard.absences = wizard.absences.saturating_add(days.min(LONGEST_OUTAGE_DAYS));
            wizard.absences
        });
        if absences > Some(play.config.absences) {
            play.die_of_absence(id);
            removed += 1;
        } else if absences > Some(super::dusk::DAYS_BEFORE_INFIRMARY) {
            play.admit(id);
        }
    }
    removed
}
