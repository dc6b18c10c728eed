//! What monsters do with their night: servants first, then the wild ones, each in one go.

use super::idling::idle;
use super::moving::{nearest, open_ground, walk};
use crate::arena::content::{Aim, Effect, Habit, Spell};
use crate::arena::rules::formulas::{self, MONSTER_PRICE};
use crate::arena::rules::threat::{attack_range, interest, would_run};
use crate::arena::rules::warnings::{roused_by, would_shriek_at};
use crate::arena::rules::windups::takes_the_night;
use crate::arena::rules::{Command, Play, magic};
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Duty, Flood, Form, Pos, World};

/// A servant further from its master than this is left behind.
const HEEL_RANGE: i32 = 30;
const GUARDING_RANGE: i32 = 4;
/// Nothing further off than this can interest a monster.
const FURTHEST_QUARRY: i32 = 30;
/// How often a monster may choose a new quarry or a new way to it.
const PLANS_A_NIGHT: usize = 4;

pub fn take_turns(play: &mut Play) {
    let monsters = |world: &World, wild: bool| -> Vec<CreatureId> {
        world
            .population()
            .filter(|(_, body)| body.species().is_some() && body.is_wild() == wild && !body.has(Habit::Bystander))
            .map(|(id, _)| id)
            .collect()
    };
    for servant in monsters(play.world, false) {
        join_master(play, servant);
        let Some(pos) = play.world.living(servant).map(|body| body.pos) else { continue };
        let wild = play
            .world
            .population()
            .filter(|(_, other)| other.is_wild() && !other.lurking && other.pos.distance(pos) <= FURTHEST_QUARRY);
        let wild: Vec<CreatureId> = wild.map(|(id, _)| id).collect();
        take_turn(play, servant, &wild);
    }
    let prey: Vec<(CreatureId, Pos)> =
        play.world.population().filter(|(_, body)| !body.is_wild()).map(|(id, body)| (id, body.pos)).collect();
    let wild = monsters(play.world, true);
    for &id in &wild {
        shriek(play, id);
    }
    for id in wild {
        let Some(body) = play.world.living(id) else { continue };
        let nearby = prey.iter().filter(|(_, other)| other.distance(body.pos) <= FURTHEST_QUARRY).map(|&(id, _)| id);
        let band = body.band.into_iter().flat_map(|band| play.world.band(band.wizard));
        let nearby: Vec<CreatureId> =
            nearby.chain(band.filter(|(_, other)| body.feuds_with(other)).map(|(id, _)| id)).collect();
        take_turn(play, id, &nearby);
    }
}

fn duty(world: &World, servant: &Creature) -> Option<Duty> {
    world.wizards.get(&servant.master()?).map(|master| master.duty)
}

/// The spell that binds a follower draws it to its master's side at nightfall.
fn join_master(play: &mut Play, id: CreatureId) {
    let world = &*play.world;
    let Some(body) =
        world.living(id).filter(|body| duty(world, body) == Some(Duty::Follow) && !body.has(Habit::Rooted))
    else {
        return;
    };
    let Some(master) = body
        .master()
        .and_then(|master| world.living(master))
        .filter(|master| (2..=HEEL_RANGE).contains(&master.pos.distance(body.pos)))
    else {
        return;
    };
    if let Some(side) = world.nearest(master.pos, |pos| pos == body.pos || world.has_room(body, pos)) {
        play.tell(id, Deed::Moved(side));
        play.world.relocate(id, side);
    }
}

fn shriek(play: &mut Play, id: CreatureId) {
    let world = &*play.world;
    let Some(body) = world.living(id).filter(|body| body.has(Habit::Shrieks)) else { return };
    let is_spotted = |&(wizard, other): &(CreatureId, &Creature)| {
        would_shriek_at(world, body, other) && play.may_disturb(id, wizard)
    };
    let Some((wizard, _)) = world.living_wizards().find(is_spotted) else { return };
    let roused: Vec<_> = roused_by(world, body).collect();
    play.tell(id, Deed::Shrieked);
    for monster in roused {
        play.world.alter(monster, |body| body.grudge = body.grudge.or(Some(wizard)));
    }
}

fn take_turn(play: &mut Play, id: CreatureId, others: &[CreatureId]) {
    let is_up = |body: &&Creature| !body.is_helpless() && !body.lurking && !takes_the_night(body);
    let Some(body) = play.world.living(id).filter(is_up) else { return };
    let budget = formulas::monster_budget(body, play.config);
    play.world.alter(id, |body| body.ap = budget);
    for plan in 0..PLANS_A_NIGHT {
        let Some(body) = play.world.living(id).filter(|body| body.ap >= MONSTER_PRICE && !body.is_helpless()) else {
            break;
        };
        if would_run(body) {
            let (ap, threat) = (body.ap / MONSTER_PRICE, nearest(play.world, body.pos, others));
            if let Some(threat) = threat.filter(|threat| threat.distance(body.pos) <= GUARDING_RANGE) {
                play.flee(id, threat, ap.min(6));
            }
            break;
        }
        let Some((quarry, path)) = choose_quarry(play, id, body, others) else {
            if plan == 0 {
                idle(play, id, others);
            }
            break;
        };
        if !walk(play, id, &path) {
            break;
        }
        while attack(play, id, quarry) {}
    }
    play.world.alter(id, |body| (body.ap, body.grudge) = (0, None));
}

/// Control can change a monster's side in the middle of its turn.
fn is_fair_prey(play: &Play, id: CreatureId, other: CreatureId) -> bool {
    let Some((body, prey)) = play.world.living(id).zip(play.world.living(other)) else { return false };
    let is_foe = body.is_wild() != prey.is_wild() || body.is_wild() && body.feuds_with(prey);
    is_foe && play.world.may_attack(id, other).is_ok() && play.may_disturb(id, other)
}

/// A decoy or an old enemy before all else, then whoever it has a score to settle with, then the nearest.
fn choose_quarry(
    play: &Play,
    id: CreatureId,
    body: &Creature,
    others: &[CreatureId],
) -> Option<(CreatureId, Vec<Pos>)> {
    let world = &*play.world;
    let range = attack_range(body);
    let quarries: Vec<(u8, CreatureId, Pos, i32)> = others
        .iter()
        .filter_map(|&other_id| {
            let other = world.living(other_id)?;
            let senses = interest(body, other_id, other)?;
            let senses = match duty(world, body) {
                None => senses,
                Some(Duty::Hunt) => 2 * senses,
                Some(Duty::Follow | Duty::Guard) => senses.min(GUARDING_RANGE),
            };
            let rank = if body.has(Habit::Besieges) {
                u8::from(!other.bears_staff())
            } else if matches!(other.form, Form::Decoy(_)) || body.feuds_with(other) {
                0
            } else if body.grudge == Some(other_id) {
                1
            } else {
                2
            };
            (other.pos.distance(body.pos) <= senses + range && is_fair_prey(play, id, other_id))
                .then_some((rank, other_id, other.pos, senses))
        })
        .collect();
    let furthest = quarries.iter().map(|&(.., senses)| senses).max()?;
    let first_rank = quarries.iter().map(|&(rank, ..)| rank).min()?;
    let in_reach = |from: Pos| quarries.iter().filter(move |&&(_, _, pos, _)| world.is_in_line(from, pos, range));
    let sure = |from: Pos| in_reach(from).any(|&(rank, _, _, senses)| rank == first_rank && senses == furthest);
    let (flood, _) = Flood::until(body.pos, furthest, |pos| open_ground(world, body, pos), sure);
    let chances = flood.squares.iter().flat_map(|&from| {
        let cost = flood.cost(from).unwrap_or(0);
        in_reach(from)
            .filter(move |&&(.., senses)| cost <= senses)
            .map(move |&(rank, quarry, ..)| (rank, cost, quarry, from))
    });
    chances.min_by_key(|&(rank, cost, ..)| (rank, cost)).map(|(_, _, quarry, from)| (quarry, flood.path(from)))
}

/// One spell or blow. Returns whether it may be worth trying another.
fn attack(play: &mut Play, id: CreatureId, quarry: CreatureId) -> bool {
    let world = &*play.world;
    let is_willing = |body: &&Creature| !would_run(body) && !body.is_helpless() && is_fair_prey(play, id, quarry);
    let Some((body, target)) = world.living(id).filter(is_willing).zip(world.living(quarry)) else {
        return false;
    };
    let is_rested = body.fp >= body.max_fp();
    let is_wasted = |effect: &Effect| match *effect {
        Effect::Summon { .. } => {
            world.creatures_around(body.pos, 8).any(|(_, other)| other.is_wild() && other.is(Condition::Conjured))
        }
        Effect::Dispel => target.statuses.iter().all(|status| status.condition.is_affliction()),
        Effect::Chill { .. } => target.is(Condition::Chilled),
        Effect::Inflict { condition, .. } => target.is(condition) || !is_rested,
        _ => false,
    };
    let aim = |spell: Spell| {
        if spell.effects.iter().all(is_wasted) || spell.aim == Aim::Around && !is_rested {
            None
        } else if spell.aim == Aim::Ground {
            let beside = body.pos.neighbours().into_iter();
            let free = beside.filter(|&pos| magic::footprint(world, id, spell, pos).is_ok());
            free.min_by_key(|pos| pos.distance_squared(target.pos))
        } else {
            magic::threatens(world, id, spell, target.pos).then_some(target.pos)
        }
    };
    let spells = body.species().map_or(&[][..], |species| &species.data().spells);
    let casts =
        spells.iter().filter(|spell| spell.fp <= body.fp).filter_map(|&spell| Some(Command::Cast(spell, aim(spell)?)));
    let commands: Vec<Command> = casts.chain([Command::Attack(target.pos)]).collect();
    commands.into_iter().any(|command| play.perform(id, command).is_ok())
}
