//! Encounters: each lasts a day and a night, and belongs to one wizard.

mod choices;
mod placing;

use super::Play;
use super::effects::{Cause, Source};
use super::movement::passage;
use super::odds::{Odds, odds};
use super::university::Feat;
use crate::arena::content::{District, Goal, Prize};
use crate::arena::generate::stock;
use crate::arena::world::{Area, Creature, CreatureId, Deed, Encounter, Ending, Flood, Pos, World};
use crate::config::Config;
pub use choices::{SPELL_PRICE, check_price, hp_price};

const VIGIL_RADIUS: i32 = 2;
/// The ground that a wizard is told of.
const SURROUNDINGS: i32 = 3;
const FURTHEST_WAY: i32 = 16;
/// A wizard further off than this gets no prize.
const ATTENDANCE: i32 = 12;

pub fn xp_of(prize: &Prize, tier: District) -> i32 {
    prize.xp * (2 + tier.depth()) / 2
}

pub fn is_keeping_vigil(world: &World, id: CreatureId, bed: Pos) -> bool {
    world
        .open_encounter(id)
        .is_some_and(|vigil| vigil.kind.goal == Goal::Vigil && vigil.pos.distance(bed) <= VIGIL_RADIUS)
}

/// The monsters that must be dealt with, one way or another.
pub fn obstacles(world: &World, id: CreatureId) -> Vec<(CreatureId, &Creature)> {
    let Some((encounter, heart)) = world.open_encounter(id).zip(world.heart_of(id)) else { return Vec::new() };
    let band = world.band(id).filter(|(_, body)| body.is_wild());
    match encounter.kind.goal {
        Goal::Clear => band.collect(),
        Goal::Rescue => band.filter(|(_, body)| body.pos.distance(heart) == 1 && !body.is_helpless()).collect(),
        Goal::Slay | Goal::Take | Goal::Choose => band.filter(|(_, body)| body.pos == heart).collect(),
        Goal::Vigil => Vec::new(),
    }
}

/// The true way to a square's side, and its AP.
fn way_to(world: &World, body: &Creature, goal: Pos, limit: i32) -> Option<(Vec<Pos>, i32)> {
    let (flood, end) = Flood::until(body.pos, limit, |pos| passage(world, body, pos), |pos| pos.distance(goal) <= 1);
    Some((flood.path(end?), flood.cost(end?)?))
}

/// The AP to come beside a square, if today's are enough.
pub fn ap_to_reach(world: &World, body: &Creature, goal: Pos) -> Option<i32> {
    way_to(world, body, goal, body.ap).map(|(_, ap)| ap)
}

/// Whether what is left of today can finish a wizard's encounter, with average luck.
pub fn is_in_reach(world: &World, config: &Config, id: CreatureId) -> bool {
    let Some(((encounter, body), heart)) = world.open_encounter(id).zip(world.living(id)).zip(world.heart_of(id))
    else {
        return false;
    };
    let fights: Odds = obstacles(world, id).into_iter().map(|(_, foe)| odds(world, config, id, foe)).sum();
    let can_choose = encounter.kind.choices.iter().any(|choice| check_price(world, id, choice.price).is_ok());
    (can_choose || encounter.kind.goal != Goal::Choose)
        && ap_to_reach(world, body, heart).is_some_and(|walk| fights.fits_today(body, walk + 2))
}

fn ending(world: &World, id: CreatureId, encounter: &Encounter) -> Option<Ending> {
    let wizard = world.living(id)?;
    let principal = encounter.principal.and_then(|principal| world.living(principal));
    let is_won = match encounter.kind.goal {
        Goal::Clear => obstacles(world, id).is_empty(),
        Goal::Slay => principal.is_none_or(|principal| !principal.is_wild()),
        Goal::Take => encounter.object.is_some_and(|object| wizard.item(object).is_some()),
        Goal::Rescue => match principal {
            Some(captive) => captive.pos.distance(wizard.pos) == 1 && obstacles(world, id).is_empty(),
            None => return Some(Ending::Lost),
        },
        Goal::Vigil | Goal::Choose => false,
    };
    is_won.then_some(if wizard.pos.distance(encounter.pos) <= ATTENDANCE { Ending::Won } else { Ending::Lost })
}

impl Play<'_> {
    /// The wizard hears of it and of the way there, and its monsters of them.
    pub(super) fn find_encounter(&mut self, id: CreatureId) {
        let Some(encounter) = self.world.encounters.get_mut(&id) else { return };
        encounter.found = true;
        let centre = encounter.pos;
        let bed = self.world.living(id).map(|body| body.pos);
        self.world.alter_studies(id, |studies| studies.last_bed = bed);
        let way = self.world.living(id).and_then(|body| way_to(self.world, body, centre, FURTHEST_WAY));
        let way = way.map(|(path, _)| path).unwrap_or_default();
        let mut ground: Area =
            self.world.burst(centre, SURROUNDINGS).into_iter().chain(way).flat_map(|pos| pos.around(1)).collect();
        for (monster, pos) in self.world.band(id).map(|(monster, body)| (monster, body.pos)).collect::<Vec<_>>() {
            self.world.meet(id, monster);
            ground.insert(pos);
        }
        self.remember(id, &ground);
    }

    pub(super) fn review_encounter(&mut self, id: CreatureId) {
        let open = self.world.open_encounter(id).filter(|encounter| encounter.found);
        if let Some(ending) = open.and_then(|encounter| ending(self.world, id, encounter)) {
            self.end_encounter(id, ending);
        }
    }

    fn end_encounter(&mut self, id: CreatureId, ending: Ending) {
        let Some(encounter) = self.world.encounters.get_mut(&id) else { return };
        encounter.ending = Some(ending);
        let Encounter { kind, tier, principal, .. } = *encounter;
        self.tell(id, Deed::Ended(kind, ending));
        let prize = match ending {
            Ending::Won => &kind.data().prize,
            Ending::Chose(choice) => &kind.data().choices[choice].prize,
            Ending::Lost | Ending::MovedOn | Ending::Worsened => return,
        };
        match kind.goal {
            Goal::Slay => self.disband(id),
            Goal::Rescue => principal.into_iter().for_each(|captive| self.vanish(captive)),
            _ => {}
        }
        if let Some(class) = prize.object.filter(|_| kind.goal != Goal::Take) {
            let object = stock::prize(self.world, class, tier, self.dice);
            object.into_iter().for_each(|object| self.hand_over(id, object));
        }
        if let Some(here) = self.world.living(id).map(|body| body.pos) {
            let cause = Cause { actor: id, from: here, target: here, source: Source::Object };
            self.apply_to_squares(&cause, &prize.effects, &[here]);
        }
        self.reward(id, xp_of(prize, tier));
        self.pay_marks(id, prize.marks, 0);
        self.credit(id, Feat::Settled);
    }

    /// Its monsters go, with whatever they were given to carry.
    fn disband(&mut self, id: CreatureId) {
        let object = self.world.encounters.get(&id).and_then(|encounter| encounter.object);
        for monster in self.world.band(id).map(|(monster, _)| monster).collect::<Vec<_>>() {
            object.map(|object| self.world.unpack(monster, object));
            self.vanish(monster);
        }
    }

    /// Takes away all that is left of an encounter, without a word.
    pub fn withdraw_encounter(&mut self, id: CreatureId) {
        let heart = self.world.heart_of(id);
        self.disband(id);
        if let Some(encounter) = self.world.encounters.remove(&id).filter(|encounter| encounter.ending.is_none()) {
            encounter.object.map(|object| self.world.pick_up(heart.unwrap_or(encounter.pos), object));
        }
    }

    /// At daybreak. One that was left alone moves on, or its monsters stay and grow.
    pub fn close_encounter(&mut self, id: CreatureId) {
        self.review_encounter(id);
        if let Some(encounter) = self.world.open_encounter(id) {
            let bed = self.world.living(id).map(|body| body.pos);
            let ending = match encounter.kind.worsens {
                _ if bed.is_some_and(|bed| is_keeping_vigil(self.world, id, bed)) => Ending::Won,
                true => Ending::Worsened,
                false => Ending::MovedOn,
            };
            let kind = encounter.kind;
            if ending == Ending::Won {
                self.end_encounter(id, ending);
            } else {
                self.tell(id, Deed::Ended(kind, ending));
            }
            let staying = self.world.band(id).filter(|(_, body)| ending == Ending::Worsened && body.is_wild());
            for monster in staying.map(|(monster, _)| monster).collect::<Vec<_>>() {
                self.world.alter(monster, |body| {
                    body.band = None;
                    body.grow();
                });
            }
        }
        self.withdraw_encounter(id);
    }
}
