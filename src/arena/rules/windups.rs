//! Attacks that a monster marks out by day. They land at nightfall, on whatever is there by then.

use super::Play;
use super::threat::{interest, would_run};
use crate::arena::content::{Habit, Move, Shape};
use crate::arena::world::{Creature, CreatureId, Deed, Dir, Means, Pos, Terrain, Windup, World};

const CROSS_ARM: usize = 3;
const BURST_RADIUS: i32 = 2;

/// None, while it is asleep, frozen, frightened or controlled.
pub fn marked_squares(world: &World, monster: &Creature) -> Vec<Pos> {
    let is_able = monster.is_wild() && !monster.is_helpless() && !would_run(monster);
    let Some((windup, attack)) = monster.windup.zip(monster.wound_up_move()).filter(|_| is_able) else {
        return Vec::new();
    };
    let from = monster.pos;
    let target = Pos::new(from.x + windup.aim.x, from.y + windup.aim.y);
    let is_open = |pos: &Pos| !world.map.at(*pos).is_opaque();
    let mut squares = match attack.shape {
        Shape::Line => world.map.ray(from, target).take(attack.range as usize).take_while(is_open).collect(),
        Shape::Burst => world.burst(from, BURST_RADIUS),
        Shape::Ring => world.burst(from, attack.range).into_iter().filter(|pos| pos.distance(from) > 1).collect(),
        _ if !is_open(&target) || !world.map.is_clear_between(from, target) => Vec::new(),
        Shape::Smash => world.burst(target, 1),
        Shape::Cross => {
            let arm = |dir: Dir| {
                std::iter::successors(Some(target + dir), move |&pos| Some(pos + dir))
                    .take(CROSS_ARM)
                    .take_while(is_open)
            };
            [Dir::North, Dir::East, Dir::South, Dir::West].into_iter().flat_map(arm).chain([target]).collect()
        }
    };
    squares.retain(|pos| *pos != from && is_open(pos) && world.map.at(*pos) != Terrain::Sanctuary);
    squares
}

/// It cannot miss, and armour does not help. A bigger or smaller monster is half as much stronger or weaker.
pub fn power(monster: &Creature) -> i32 {
    let full = monster.wound_up_move().zip(monster.species());
    full.map_or(0, |(attack, species)| attack.power * (monster.physique + species.hp) / (2 * species.hp))
}

/// Only a guardian has anything left for the rest of the night.
pub fn takes_the_night(monster: &Creature) -> bool {
    monster.windup.is_some() && monster.is_wild() && !monster.has(Habit::Guardian)
}

impl Play<'_> {
    /// A monster winds up once a day, on the first wizard to come within range.
    pub fn draw_windups(&mut self, id: CreatureId) {
        let world = &*self.world;
        let Some(wizard) = world.living(id).filter(|body| !world.is_sheltered(body)) else { return };
        let is_drawn = |monster: &Creature| {
            let is_ready =
                monster.windup.is_none() && monster.is_wild() && !monster.is_helpless() && !would_run(monster);
            let is_in_range = |attack: &Move| world.is_in_line(monster.pos, wizard.pos, attack.range);
            is_ready && monster.wound_up_move().is_some_and(is_in_range) && interest(monster, id, wizard).is_some()
        };
        let here = wizard.pos;
        let drawn = world.creatures_around(here, Move::FURTHEST).filter(|(_, other)| is_drawn(other));
        for (monster, from) in drawn.map(|(monster, body)| (monster, body.pos)).collect::<Vec<_>>() {
            let windup = Windup { aim: Pos::new(here.x - from.x, here.y - from.y), meant_for: id };
            self.world.alter(monster, |body| body.windup = Some(windup));
            self.tell(monster, Deed::WoundUp);
        }
    }

    /// They land together: one that another has just killed still strikes.
    pub fn land_windups(&mut self) {
        let world = &*self.world;
        let wound_up = world.population().filter(|(_, body)| body.windup.is_some());
        let moves: Vec<_> = wound_up.map(|(id, body)| (id, body.clone(), marked_squares(world, body))).collect();
        for (id, _, squares) in moves.iter().filter(|(.., squares)| !squares.is_empty()) {
            self.tell(*id, Deed::Unleashed(squares.clone()));
        }
        for (id, body, squares) in moves.into_iter().filter(|(.., squares)| !squares.is_empty()) {
            let meant_for = body.windup.map(|windup| windup.meant_for);
            for pos in squares {
                match self.world.creature_at(pos) {
                    Some((victim, other)) if other.is_wild() => {
                        self.wound(meant_for, victim, power(&body), Means::WoundUp);
                    }
                    Some((victim, other)) if !other.is_wizard() || self.world.has_met(victim, id) => {
                        self.wound(Some(id), victim, power(&body), Means::WoundUp);
                    }
                    _ => {}
                }
            }
            if body.wound_up_move().is_some_and(|attack| attack.shape == Shape::Burst) {
                self.vanish(id);
            }
        }
    }
}
