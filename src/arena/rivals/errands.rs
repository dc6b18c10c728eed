//! A rival's encounter and its assignments.

use super::Rival;
use crate::arena::content::{Aim, Choice, Goal, Price};
use crate::arena::rules::encounters::{check_price, xp_of};
use crate::arena::rules::warnings::{Motive, motive};
use crate::arena::rules::{Command, magic, university, waiter};
use crate::arena::world::{Assignment, Pos, Task, Term};

/// It gives up on a day's spell after so many goes.
const GOES_AT_HOMEWORK: usize = 4;

impl Rival<'_, '_> {
    pub(super) fn assignment(&self, term: Term) -> Option<&Assignment> {
        if self.temperament.truant {
            return None;
        }
        let assignments = &self.play.world.wizards.get(&self.id)?.studies.assignments;
        assignments.iter().find(|assignment| assignment.term == term && !assignment.is_done())
    }

    /// Casts or studies what today's assignment asks for, if it can be done from here.
    pub(super) fn homework(&mut self) -> bool {
        let spell = match self.assignment(Term::Today).map(|assignment| assignment.task) {
            Some(Task::Study) => return self.danger_here() == 0.0 && self.study(),
            Some(Task::Cast(spell)) => spell,
            _ => return false,
        };
        if !self.can_spare(spell.ap, spell.fp)
            || self.tried.iter().filter(|&&tried| tried == spell).count() >= GOES_AT_HOMEWORK
        {
            return false;
        }
        let (world, here) = (&*self.play.world, self.body.pos);
        let mut foes = self.noticed().into_iter().filter(|(_, other)| other.is_wild()).map(|(_, other)| other.pos);
        let spares_itself =
            |target| magic::footprint(world, self.id, spell, target).is_ok_and(|squares| !squares.contains(&here));
        let target = match spell.aim {
            Aim::Caster => Some(here),
            Aim::Around => foes.any(|foe| foe.distance(here) <= spell.radius).then_some(here),
            _ if spell.is_hostile() || spell.aim == Aim::Burst => {
                foes.find(|&foe| magic::threatens(world, self.id, spell, foe) && spares_itself(foe))
            }
            _ => self.spot_for(spell, foes.next().unwrap_or(here), |pos| pos.distance(here) > 1),
        };
        target.is_some_and(|target| {
            self.tried.push(spell);
            self.act(Command::Cast(spell, target))
        })
    }

    /// Takes a step towards its encounter or today's quarry, or does what is to be done there.
    pub(super) fn attend(&mut self) -> bool {
        let world = &*self.play.world;
        let is_hunting = world.living_wizards().any(|(id, _)| motive(world, self.id, id) == Some(Motive::Feud));
        let is_busy = is_hunting || self.body.bears_staff() || self.is_chasing_staff();
        if self.temperament.truant || self.has_given_up || is_busy || self.is_spent() {
            return false;
        }
        // Trying again from further off would only walk it to and fro.
        self.has_given_up = !self.make_progress();
        !self.has_given_up
    }

    fn make_progress(&mut self) -> bool {
        let world = &*self.play.world;
        let Some((encounter, heart)) = world.open_encounter(self.id).zip(world.heart_of(self.id)) else {
            let quarry =
                self.assignment(Term::Today).and_then(|today| university::whereabouts(world, self.id, today.task));
            return quarry.is_some_and(|quarry| !self.sight.contains(quarry) && self.head_for(quarry));
        };
        let is_foe_in_sight =
            self.sight.contains(heart) && world.creature_at(heart).is_some_and(|(_, body)| body.is_wild());
        let command = match encounter.kind.goal {
            // It has looked at that fight already, and did not like it.
            _ if is_foe_in_sight && world.is_in_line(self.body.pos, heart, 3) => return false,
            _ if self.body.pos != heart => return self.head_for(heart),
            Goal::Take => encounter.object.map(Command::Take),
            Goal::Choose => {
                let choices = encounter.kind.choices.iter().enumerate();
                let open = choices.filter(|(_, choice)| check_price(world, self.id, choice.price).is_ok());
                let valued =
                    open.map(|(index, choice)| (self.worth_of(choice, xp_of(&choice.prize, encounter.tier)), index));
                valued.filter(|&(worth, _)| worth > 0).max().map(|(_, index)| Command::Choose(index))
            }
            _ => None,
        };
        command.is_some_and(|command| self.act(command))
    }

    /// Roughly, in marks.
    fn worth_of(&self, choice: &Choice, xp: i32) -> i32 {
        let prize = &choice.prize;
        let gain = prize.marks + xp / 4 + 16 * (prize.effects.len() as i32 + i32::from(prize.object.is_some()));
        let price = match choice.price {
            Price::Hp(percent) if self.body.health_percent() - percent < 40 => return 0,
            Price::Hp(percent) => percent / 5,
            Price::Fp(fp) => fp / 3,
            Price::Ap(ap) => ap,
            Price::Marks(marks) => marks / 2,
            Price::Object(_) => 6,
            Price::Spell(_) => 4,
        };
        gain - price
    }

    /// One step of the way, unless a monster bars it or it would end the day somewhere too dangerous.
    fn head_for(&mut self, goal: Pos) -> bool {
        let next = self.routes().hopeful_to(goal).and_then(|path| path.first().copied());
        let is_barred = |next| self.play.world.creature_at(next).is_some_and(|(_, other)| other.is_wild());
        next.filter(|&next| !is_barred(next) && self.dares_step(next)).is_some_and(|next| {
            self.route.clear();
            self.step_to(next)
        })
    }

    /// From a sanctuary that it has outgrown, to the furthest that it is equal to.
    pub(super) fn ride_onward(&mut self) -> bool {
        if !self.play.world.is_sheltered(&self.body) {
            return false;
        }
        let onward = self.body.pos.district()..=self.comfort();
        let stops = waiter::stops(self.play.world, self.id).into_iter();
        let stop = stops.rev().find(|(stop, _)| onward.contains(&stop.district) && stop.district != *onward.start());
        stop.is_some_and(|(stop, _)| self.act(Command::Ride(stop)))
    }
}
