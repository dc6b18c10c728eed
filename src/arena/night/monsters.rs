//! What monsters do with their night: servants first, then the wild ones, each in one go.

use crate::arena::content::{Aim, Class, Effect, Habit, Spell};
use crate::arena::rules::formulas::{self, MONSTER_PRICE};
use crate::arena::rules::threat::{attack_range, interest, monster_passage, would_run};
use crate::arena::rules::{Command, Play, magic};
use crate::arena::world::{Condition, Creature, CreatureId, Deed, Dir, Duty, Flood, Form, Pos, World};

const SHRIEK_SIGHT: i32 = 6;
const SHRIEK_CARRIES: i32 = 10;
/// A servant further from its master than this is left behind.
const HEEL_RANGE: i32 = 30;
const GUARDING_RANGE: i32 = 4;
/// Idle monsters drift towards wizards this near, so that one night's sleep is safer than several in one place.
const DRIFT_RANGE: i32 = 14;
const WANDERING_STEPS: usize = 3;
/// Nothing further off than this can interest a monster.
const FURTHEST_QUARRY: i32 = 30;
/// How often a monster may choose a new quarry or a new way to it.
const PLANS_A_NIGHT: usize = 4;

pub fn take_turns(play: &mut Play) {
    let monsters = |world: &World, wild: bool| -> Vec<CreatureId> {
        world
            .population()
            .filter(|(_, body)| body.species().is_some() && body.is_wild() == wild)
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
        let Some(pos) = play.world.living(id).map(|body| body.pos) else { continue };
        let nearby: Vec<CreatureId> =
            prey.iter().filter(|(_, other)| other.distance(pos) <= FURTHEST_QUARRY).map(|&(id, _)| id).collect();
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
    let Some(body) = world.living(id).filter(|body| body.has(Habit::Shrieks) && !body.is_helpless()) else { return };
    let is_spotted = |other: &Creature| {
        other.is_wizard()
            && !other.is_hidden()
            && !world.is_sheltered(other)
            && world.map.is_clear_between(body.pos, other.pos)
    };
    let Some((wizard, _)) = world.creatures_around(body.pos, SHRIEK_SIGHT).find(|(_, other)| is_spotted(other)) else {
        return;
    };
    let roused: Vec<_> = world
        .creatures_around(body.pos, SHRIEK_CARRIES)
        .filter(|(_, other)| other.is_wild() && other.post.is_none())
        .map(|(id, _)| id)
        .collect();
    play.tell(id, Deed::Shrieked);
    for monster in roused {
        play.world.alter(monster, |body| body.grudge = body.grudge.or(Some(wizard)));
    }
}

fn take_turn(play: &mut Play, id: CreatureId, others: &[CreatureId]) {
    let Some(body) = play.world.living(id).filter(|body| !body.is_helpless()) else { return };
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
        let Some((quarry, path)) = choose_quarry(play.world, id, body, others) else {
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

fn nearest(world: &World, pos: Pos, others: &[CreatureId]) -> Option<Pos> {
    let noticeable = others.iter().filter_map(|&other| world.living(other)).filter(|other| !other.is_hidden());
    noticeable.map(|other| other.pos).min_by_key(|other| other.distance_squared(pos))
}

fn open_ground(world: &World, body: &Creature, pos: Pos) -> Option<i32> {
    if world.occupant(pos).is_some() { None } else { monster_passage(world, body, pos) }
}

/// Control can change a monster's side in the middle of its turn.
fn is_fair_prey(world: &World, id: CreatureId, other: CreatureId) -> bool {
    let is_wild = |id| world.living(id).is_some_and(Creature::is_wild);
    is_wild(id) != is_wild(other) && world.may_attack(id, other).is_ok()
}

/// A decoy before all else, then whoever it has a score to settle with, then the nearest.
fn choose_quarry(
    world: &World,
    id: CreatureId,
    body: &Creature,
    others: &[CreatureId],
) -> Option<(CreatureId, Vec<Pos>)> {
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
            let rank = if matches!(other.form, Form::Decoy(_)) {
                0
            } else if body.grudge == Some(other_id) {
                1
            } else {
                2
            };
            (other.pos.distance(body.pos) <= senses + range && is_fair_prey(world, id, other_id))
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

/// Returns whether it got to the end of the path.
fn walk(play: &mut Play, id: CreatureId, path: &[Pos]) -> bool {
    path.iter().all(|&square| {
        // A door takes one command to open and another to enter.
        for _ in 0..2 {
            let dir = play.world.living(id).and_then(|body| body.pos.towards(square));
            if dir.is_none_or(|dir| play.perform(id, Command::Step(dir)).is_err()) {
                break;
            }
        }
        play.world.occupant(square) == Some(id)
    })
}

/// One spell or blow. Returns whether it may be worth trying another.
fn attack(play: &mut Play, id: CreatureId, quarry: CreatureId) -> bool {
    let world = &*play.world;
    let is_willing = |body: &&Creature| !would_run(body) && !body.is_helpless() && is_fair_prey(world, id, quarry);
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

fn idle(play: &mut Play, id: CreatureId, others: &[CreatureId]) {
    let world = &*play.world;
    let Some(body) = world.living(id).filter(|body| body.is_wild() && !body.has(Habit::Rooted)) else { return };
    let route = |limit: i32, is_goal: &dyn Fn(Pos) -> bool| {
        let (flood, goal) = Flood::until(body.pos, limit, |pos| open_ground(world, body, pos), is_goal);
        goal.map(|goal| flood.path(goal))
    };
    let corpse_at =
        |pos: Pos| world.pile(pos).iter().find(|item| item.kind.class == Class::Corpse).map(|corpse| corpse.id);
    if body.has(Habit::Ambusher) {
        let unwatched =
            !body.lurking && nearest(world, body.pos, others).is_none_or(|other| other.distance(body.pos) > 2);
        play.world.alter(id, |body| body.lurking |= unwatched);
    } else if let Some(post) = body.post {
        let home = route(20, &|pos| pos == post).unwrap_or_default();
        walk(play, id, &home);
    } else if let Some(path) = body.has(Habit::Scavenges).then(|| route(10, &|pos| corpse_at(pos).is_some())).flatten()
    {
        let spot = path.last().copied().unwrap_or(body.pos);
        let corpse = corpse_at(spot);
        if walk(play, id, &path) && corpse.and_then(|corpse| play.world.pick_up(spot, corpse)).is_some() {
            play.tell(id, Deed::Fed);
            play.world.alter(id, grow);
        }
    } else {
        let lure = nearest(world, body.pos, others).filter(|other| other.distance(body.pos) <= DRIFT_RANGE);
        wander(play, id, lure);
    }
}

/// Each meal adds a quarter to its natural bulk, up to double.
fn grow(body: &mut Creature) {
    let natural = body.species().map_or(body.physique, |species| species.hp);
    body.physique = (body.physique + natural / 4).min(2 * natural);
    body.hp = body.physique;
}

fn wander(play: &mut Play, id: CreatureId, lure: Option<Pos>) {
    for _ in 0..WANDERING_STEPS {
        let Some((body, species)) = play.world.living(id).and_then(|body| Some((body, body.species()?))) else {
            return;
        };
        let drawn = lure.and_then(|lure| body.pos.towards(lure)).filter(|_| play.dice.percent(60));
        let Some(dir) = drawn.or_else(|| play.dice.pick(&Dir::STRAIGHT_FIRST).copied()) else { return };
        let next = body.pos + dir;
        let stays_home = next.district() >= species.district.min(body.pos.district());
        if stays_home
            && play.world.has_room(body, next)
            && monster_passage(play.world, body, next).is_some()
            && play.perform(id, Command::Step(dir)).is_err()
        {
            return;
        }
    }
}
