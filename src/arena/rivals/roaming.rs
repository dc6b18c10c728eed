//! Where a rival goes when there is nothing to fight.

use super::Rival;
use super::tricks::Moment;
use crate::arena::content::{Bedtime, District};
use crate::arena::rules::routes::Routes;
use crate::arena::rules::warnings::{Motive, motive};
use crate::arena::rules::{Command, formulas, movement, university};
use crate::arena::world::{Creature, Dir, Flood, HEIGHT, Plot, Pos, Term, Terrain, WIDTH};

/// AP kept in hand for getting away from whatever the last step reveals.
const RESERVE_AP: i32 = 3;
const FREE_MOVE_RANGE: i32 = 25;
/// How far it will go after a bounty or a feud.
const LONGEST_HUNT: i32 = 30;
const LONGEST_ROUTE: i32 = 160;

impl Rival<'_, '_> {
    pub(super) fn moves_freely(&self) -> bool {
        movement::moves_freely(&self.body, self.play.config)
    }

    pub(super) fn walking_ap(&self) -> i32 {
        if self.moves_freely() { FREE_MOVE_RANGE } else { self.body.ap }
    }

    pub(super) fn routes(&self) -> Routes<'_> {
        Routes::new(self.play.world, self.id, (&self.sight, &self.known), i32::MAX)
    }

    pub(super) fn ways(&self, limit: i32) -> Flood {
        self.routes().sure(limit)
    }

    pub(super) fn step_to(&mut self, next: Pos) -> bool {
        let Some(dir) = self.body.pos.towards(next).filter(|_| self.body.pos.distance(next) == 1) else { return false };
        self.can_spare(0, 0) && (self.act(Command::Step(dir)) || self.act(Command::Slip(dir)))
    }

    pub(super) fn loot(&mut self) -> bool {
        let world = &*self.play.world;
        if let Some(item) = world.pile(self.body.pos).iter().find(|item| self.wants(item)) {
            return self.act(Command::Take(item.id));
        }
        let in_view = |pos: &Pos| self.sight.contains(*pos) && world.occupant(*pos).is_none();
        let tempting: Vec<Pos> = world
            .piles
            .iter()
            .filter(|(pos, pile)| in_view(pos) && pile.iter().any(|item| self.wants(item)))
            .map(|(&pos, _)| pos)
            .collect();
        if tempting.is_empty() || self.body.ap == 0 {
            return false;
        }
        let (ways, threats) = (self.ways(self.temperament.greed.min(self.walking_ap() - 1)), self.threats());
        let prize = ways.squares.iter().find(|pos| tempting.contains(pos) && threats.damage_at(**pos) < self.stake());
        let next = prize.and_then(|&prize| ways.path(prize).first().copied());
        next.is_some_and(|next| {
            self.route.clear();
            self.step_to(next)
        })
    }

    /// The deepest district that it feels equal to.
    pub(super) fn comfort(&self) -> District {
        formulas::suited_district(self.play.world, self.play.config, self.id, self.temperament.ambition)
    }

    /// It leaves its other errands for a Staff that it can get to today, if that is lying loose or all but won.
    pub(super) fn is_chasing_staff(&self) -> bool {
        let world = &*self.play.world;
        let is_all_but_won = world.calendar.staff_nights + 1 >= formulas::STAFF_NIGHTS;
        let is_urgent = world.bearer().is_none_or(|bearer| is_all_but_won && !world.are_allies(self.id, bearer));
        let is_near =
            |staff: Pos| staff.district() <= self.comfort() && 2 * staff.distance(self.body.pos) <= self.body.ap;
        is_urgent && world.staff_in_play().is_some_and(is_near)
    }

    /// Too tired, too hurt or too short of AP to go looking for more.
    pub(super) fn is_spent(&self) -> bool {
        let careless = self.temperament.bedtime == Bedtime::Careless;
        let reserve = if careless {
            0
        } else if self.body.bears_staff() {
            12
        } else {
            RESERVE_AP
        };
        self.body.ap <= reserve || !careless && (self.body.fp < 6 || self.body.health_percent() < 45)
    }

    /// Late in the day it goes nowhere more dangerous than it can bear.
    pub(super) fn dares_step(&self, next: Pos) -> bool {
        self.body.ap >= 12 || {
            let threats = self.threats();
            threats.damage_at(next) <= self.stake().max(threats.damage_at(self.body.pos))
        }
    }

    pub(super) fn roam(&mut self) -> bool {
        if self.is_spent() {
            return false;
        }
        if self.body.bears_staff() && self.errand(self.comfort()).is_some_and(|lair| lair.distance(self.body.pos) <= 3)
        {
            return false;
        }
        if self.route.last() == Some(&self.body.pos) {
            self.route.pop();
        }
        if self.route.last().is_none_or(|next| {
            next.distance(self.body.pos) != 1
                || self.play.world.creature_at(*next).is_some_and(|(_, other)| other.is_wild())
        }) {
            self.route = self.plan_route();
            self.route.reverse();
        }
        let Some(&next) = self.route.last() else { return false };
        self.dares_step(next) && (self.try_tricks(&Moment::Road) || self.step_to(next))
    }

    fn plan_route(&mut self) -> Vec<Pos> {
        let (ways, comfort) = (self.ways(LONGEST_ROUTE), self.comfort());
        let is_frontier = |pos: &Pos| pos.neighbours().iter().any(|&beside| !self.known.contains(beside));
        let cost = |pos: Pos| ways.cost(pos).unwrap_or(0);
        let frontier = ways.squares.iter().copied().skip(1).filter(is_frontier);
        let make_for = |goal: Pos| {
            let arrival =
                goal.around(1).filter(|&pos| ways.cost(pos).is_some()).min_by_key(|&pos| (pos != goal, cost(pos)));
            arrival.or_else(|| frontier.clone().min_by_key(|&pos| cost(pos) + 3 * pos.distance(goal)))
        };
        // Each leans to its own latitude, or they would all tread the same rooms.
        let lane = (i64::from(self.id) * 2 % 5) as i32 * Plot::SIDE + Plot::SIDE / 2;
        let explore = || {
            let within = frontier.clone().filter(|pos| pos.district() <= comfort);
            within.min_by_key(|&pos| {
                cost(pos) + (pos.y - lane).abs() / 2
                    - 15 * pos.district().depth()
                    - if pos.district() < comfort { pos.x } else { pos.x / 2 + 50 }
            })
        };
        let destination = match self.errand(comfort) {
            Some(goal) => make_for(goal),
            None => {
                explore().filter(|pos| pos.district() >= comfort.outer() || self.body.pos.district() < comfort.outer())
            }
        };
        let beat: Vec<Pos> = ways
            .squares
            .iter()
            .copied()
            .filter(|&pos| pos.district() == comfort && (8..30).contains(&cost(pos)))
            .collect();
        let destination =
            destination.filter(|&pos| pos != self.body.pos).or_else(|| self.play.dice.pick(&beat).copied());
        destination.map(|pos| ways.path(pos)).unwrap_or_default()
    }

    /// Somewhere in particular that it wants to be.
    fn errand(&self, comfort: District) -> Option<Pos> {
        let world = &*self.play.world;
        if self.body.bears_staff() {
            // Everyone knows where it is, so it lies up in a far corner, where only the strong dare follow.
            return Some(Pos::new(WIDTH - 5, if self.body.pos.y < HEIGHT / 2 { 4 } else { HEIGHT - 5 }));
        }
        if let Some(staff) = world.staff_in_play().filter(|staff| staff.district() <= comfort) {
            return Some(staff);
        }
        if self.temperament.bedtime == Bedtime::Sanctuary {
            let refuges = self.known.squares().filter(|&pos| world.map.at(pos) == Terrain::Sanctuary);
            return refuges.min_by_key(|pos| pos.distance(self.body.pos));
        }
        let is_quarry = |&(id, body): &(_, &Creature)| {
            body.pos.distance(self.body.pos) <= LONGEST_HUNT
                && body.pos.district() <= comfort
                && matches!(motive(world, self.id, id), Some(Motive::Bounty | Motive::Feud))
        };
        if let Some((_, quarry)) = world.living_wizards().find(is_quarry) {
            return Some(quarry.pos);
        }
        let tomb = world.tomb();
        let is_after_the_founder = comfort == District::Crypt && world.staff_in_play().is_none();
        let week = self.assignment(Term::Week).and_then(|week| university::whereabouts(world, self.id, week.task));
        let week = week.filter(|goal| !self.sight.contains(*goal) && goal.district() >= comfort.outer());
        (is_after_the_founder && tomb.squares().any(|pos| self.known.contains(pos)))
            .then(|| tomb.centre() + Dir::West)
            .or(week)
    }
}
