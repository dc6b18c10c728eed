//! What a monster does with a night when there is nobody to go for.

use super::moving::{nearest, open_ground, walk};
use crate::arena::content::{Class, Habit};
use crate::arena::rules::threat::monster_passage;
use crate::arena::rules::{Command, Play};
use crate::arena::world::{Creature, CreatureId, Deed, Dir, Flood, Pos};

/// Idle monsters drift towards wizards this near, so that one night's sleep is safer than several in one place.
const DRIFT_RANGE: i32 = 14;
const WANDERING_STEPS: usize = 3;

pub fn idle(play: &mut Play, id: CreatureId, others: &[CreatureId]) {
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
            play.world.alter(id, Creature::grow);
        }
    } else {
        let lure = nearest(world, body.pos, others).filter(|other| other.distance(body.pos) <= DRIFT_RANGE);
        wander(play, id, lure);
    }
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
        // It keeps a step from sleepers, who would otherwise wake to a parting blow that nothing had foretold.
        let is_shy = play.world.creatures_around(next, 1).any(|(_, other)| other.is_wizard());
        if stays_home
            && !is_shy
            && play.world.has_room(body, next)
            && monster_passage(play.world, body, next).is_some()
            && play.perform(id, Command::Step(dir)).is_err()
        {
            return;
        }
    }
}
