//! The night's housekeeping: spells run out, wounds heal, things come and go.

use crate::arena::content::Habit;
use crate::arena::generate::stock;
use crate::arena::rules::{Play, formulas};
use crate::arena::world::{
    Area, Condition, Creature, CreatureId, Deed, Fate, Item, Means, Pos, Terrain, Wizard, World,
};

/// Things are generated within this many squares of a wizard. Monsters further off are lonely.
const NEAR: i32 = 12;
const MONSTER_HEALING_PERCENT: i32 = 20;
/// However long the board was down, this many days heal anything.
const FULL_RECOVERY_DAYS: u32 = 30;
/// Days without a night are days when nobody called, and so probably nobody could. No more than this count as absences.
const LONGEST_OUTAGE_DAYS: u32 = 7;

fn ids(world: &World, wanted: impl Fn(&Creature) -> bool) -> Vec<CreatureId> {
    world.population().filter(|(_, creature)| wanted(creature)).map(|(id, _)| id).collect()
}

pub fn nightfall(play: &mut Play) {
    for id in ids(play.world, Creature::is_wizard) {
        limit_sanctuary(play, id);
    }
    for id in
        ids(play.world, |creature| creature.reacted > 0 || !creature.is_wizard() && creature.fp < creature.max_fp())
    {
        play.world
            .alter(id, |body| (body.reacted, body.fp) = (0, if body.is_wizard() { body.fp } else { body.max_fp() }));
    }
    play.detonate_embers();
    for id in ids(play.world, |creature| creature.is(Condition::Burning)) {
        let Some(fire) = play.world.living(id).and_then(|body| body.status(Condition::Burning)).copied() else {
            continue;
        };
        play.world.alter(id, |body| body.lose(Condition::Burning));
        play.wound(fire.source, id, fire.power, Means::Burning);
    }
}

/// A second night running in a sanctuary is spent outside it.
fn limit_sanctuary(play: &mut Play, id: CreatureId) {
    let world = &mut *play.world;
    let (Some(body), Some(wizard)) = (world.living(id), world.wizards.get(&id)) else { return };
    let inside = world.map.at(body.pos) == Terrain::Sanctuary;
    let outstayed = inside && (wizard.slept_in_sanctuary || body.bears_staff());
    let outside = outstayed
        .then(|| world.nearest(body.pos, |pos| world.map.at(pos) != Terrain::Sanctuary && world.has_room(body, pos)));
    world.alter_wizard(id, |wizard| wizard.slept_in_sanctuary = inside && !outstayed);
    if let Some(outside) = outside.flatten() {
        play.tell(id, Deed::Evicted);
        play.tell(id, Deed::Moved(outside));
        play.world.relocate(id, outside);
    }
}

/// Heals, grants the new day's AP, and counts down everything that lasts so many nights.
pub fn daybreak(play: &mut Play, days: u32) {
    let (config, days) = (play.config, days.min(FULL_RECOVERY_DAYS) as i32);
    for id in ids(play.world, |creature| {
        creature.is_wizard() || creature.hp < creature.max_hp() || !creature.statuses.is_empty()
    }) {
        let bond_ends = |body: &Creature| body.status(Condition::Conjured).is_some_and(|bond| bond.nights <= 1);
        if play.world.living(id).is_some_and(bond_ends) {
            play.release_servant(id);
        }
        play.world.alter(id, |body| {
            let nightly = match body.is_wizard() {
                true => formulas::nightly_healing(body),
                false if body.has(Habit::Regenerates) => body.max_hp(),
                false => (body.max_hp() * MONSTER_HEALING_PERCENT / 100).max(1),
            };
            body.heal(nightly * (days - i32::from(body.is(Condition::Poisoned))));
            if body.is_wizard() {
                let change = body.power_of(Condition::Hasted) - body.power_of(Condition::Chilled);
                body.ap = (formulas::daily_action_points(body.agility, config) + change).max(1);
            }
            body.statuses.retain_mut(|effect| count_down(&mut effect.nights));
        });
        play.world.alter_wizard(id, |wizard| {
            (wizard.protection, wizard.drank_today) = ((wizard.protection - 1).max(0), false)
        });
    }
    let world = &mut *play.world;
    for pos in world.hazards.keys().copied().collect::<Vec<_>>() {
        if !world.hazards.get_mut(&pos).is_some_and(|hazard| count_down(&mut hazard.nights)) {
            world.hazards.remove(&pos);
        }
    }
    sift_piles(
        world,
        |item| item.remains.is_some(),
        |item| item.remains.as_mut().is_none_or(|remains| count_down(&mut remains.nights_left)),
    );
    for pos in play.world.alterations.keys().copied().collect::<Vec<_>>() {
        if !play.world.alterations.get_mut(&pos).is_some_and(|alteration| count_down(&mut alteration.nights)) {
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
    for id in ids(world, |creature| creature.reacted > 0 || creature.fp != creature.max_fp()) {
        if world.wizards.get(&id).is_none_or(&includes) {
            world.alter(id, |body| (body.reacted, body.fp) = (0, body.max_fp()));
        }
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
    for pos in Pos::all().filter(|&pos| near.contains(pos)) {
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
        ids(play.world, |creature| creature.species().is_some() && !near.contains(creature.pos) && !exempt(creature));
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
        }
    }
    removed
}
