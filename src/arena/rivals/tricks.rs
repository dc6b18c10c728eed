//! When a rival reaches for a spell that is not simply damage.

use super::Rival;
use crate::arena::content::{Aim, Class, Spell, Use};
use crate::arena::rules::threat::{attack_range, reactions_left};
use crate::arena::rules::{Command, magic};
use crate::arena::world::{Condition, Pos, Terrain};

pub enum Moment {
    Hurt,
    /// About to attack.
    Fight {
        foe: Pos,
        outmatched: bool,
    },
    /// About to take the next step of its route.
    Road,
    /// Settled for the night, with the monster that worries it most.
    Bed {
        worst: Option<Pos>,
    },
}

/// A spell may fizzle, so it gets a second go.
const GOES_A_DAY: usize = 2;

impl Rival<'_, '_> {
    /// Casts one spell that suits the moment, from memory or else from a scroll or wand. Returns whether it did.
    pub(super) fn try_tricks(&mut self, moment: &Moment) -> bool {
        let known =
            self.wizard.spells.keys().filter(|spell| self.can_spare(spell.ap, spell.fp)).map(|&spell| (spell, None));
        let carried = self.body.pack.iter().filter_map(|item| match item.kind.effect {
            Some(Use::Cast(spell)) if self.can_spare(2, 0) => Some((spell, Some(item.id))),
            _ => None,
        });
        let choice = known.chain(carried).find_map(|(spell, item)| {
            let fresh = self.tried.iter().filter(|&&tried| tried == spell).count() < GOES_A_DAY;
            let target = self
                .occasion(spell, moment)
                .filter(|&target| fresh && magic::footprint(self.play.world, self.id, spell, target).is_ok())?;
            Some((spell, item.map_or(Command::Cast(spell, target), |item| Command::Use(item, target))))
        });
        choice.is_some_and(|(spell, command)| {
            self.tried.push(spell);
            self.act(command)
        })
    }

    fn occasion(&self, spell: Spell, moment: &Moment) -> Option<Pos> {
        match *moment {
            Moment::Hurt => (spell == Spell::Heal).then_some(self.body.pos),
            Moment::Fight { foe, outmatched } => self.in_a_fight(spell, foe, outmatched),
            Moment::Road => self.on_the_road(spell),
            Moment::Bed { worst: Some(threat) } => {
                self.against_the_night(spell, threat).or_else(|| self.at_leisure(spell))
            }
            Moment::Bed { worst: None } => self.at_leisure(spell),
        }
    }

    fn unless(&self, condition: Condition) -> Option<Pos> {
        (!self.body.is(condition)).then_some(self.body.pos)
    }

    /// The nearest square to `near` at which the spell can be cast.
    fn spot_for(&self, spell: Spell, near: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let castable = |&pos: &Pos| {
            self.sight.contains(pos) && suits(pos) && magic::footprint(self.play.world, self.id, spell, pos).is_ok()
        };
        self.body.pos.around(spell.range.min(3)).filter(castable).min_by_key(|pos| pos.distance_squared(near))
    }

    fn in_a_fight(&self, spell: Spell, foe: Pos, outmatched: bool) -> Option<Pos> {
        let (world, here) = (&*self.play.world, self.body.pos);
        let (_, target) = world.creature_at(foe)?;
        let formidable = outmatched || target.hp > 70;
        let beyond = world.map.ray(here, foe).nth(here.distance(foe) as usize)?;
        match spell {
            Spell::Gust if world.map.at(beyond) == Terrain::Chasm => Some(foe),
            Spell::Quake
                if world.creatures_around(here, spell.radius).filter(|(_, other)| other.is_wild()).count() > 1 =>
            {
                Some(here)
            }
            Spell::Freeze | Spell::WallOfFlame if outmatched => Some(foe),
            Spell::Sleep if target.hp == target.max_hp() && here.distance(foe) == 1 && !target.is_helpless() => {
                Some(foe)
            }
            Spell::Control if target.hp > 25 => Some(foe),
            Spell::Chill if formidable && reactions_left(target) > 2 && here.distance(foe) <= attack_range(target) => {
                Some(foe)
            }
            Spell::Dispel
                if [Condition::Warded, Condition::Stoneskin, Condition::Reflecting, Condition::Conjured]
                    .iter()
                    .any(|&shield| target.is(shield)) =>
            {
                Some(foe)
            }
            Spell::DelayedBlast if formidable && here.distance(foe) > spell.radius => Some(foe),
            Spell::Stoneskin if formidable => self.unless(Condition::Stoneskin),
            Spell::Reflect if attack_range(target) > 1 => self.unless(Condition::Reflecting),
            _ => None,
        }
    }

    fn on_the_road(&self, spell: Spell) -> Option<Pos> {
        let (world, here, end) = (&*self.play.world, self.body.pos, *self.route.first()?);
        let rested = self.body.fp > self.body.max_fp() * 2 / 3 && !self.tried.contains(&spell);
        match spell {
            Spell::Blink if rested => self
                .route
                .iter()
                .rev()
                .take(spell.range as usize)
                .skip(4)
                .copied()
                .rfind(|&pos| self.sight.contains(pos)),
            Spell::Swap if !self.tried.contains(&spell) => {
                let is_well_ahead = |pos: &Pos| pos.distance(end) + 2 < here.distance(end);
                self.noticed().into_iter().map(|(_, other)| other.pos).find(is_well_ahead)
            }
            Spell::Knock => {
                self.spot_for(spell, here, |pos| matches!(world.map.at(pos), Terrain::LockedDoor | Terrain::SealedDoor))
            }
            Spell::Dig if rested && self.route.len() as i32 > here.distance(end) + 8 => Some(here + here.towards(end)?),
            _ => None,
        }
    }

    fn against_the_night(&self, spell: Spell, threat: Pos) -> Option<Pos> {
        let (world, here) = (&*self.play.world, self.body.pos);
        let (apart, grave) = (here.distance(threat), self.danger_here() > self.stake() / 2.0);
        let (_, monster) = world.creature_at(threat)?;
        match spell {
            Spell::Ward => self.unless(Condition::Warded),
            Spell::Stoneskin => self.unless(Condition::Stoneskin),
            Spell::Invisibility if grave => self.unless(Condition::Invisible),
            Spell::Reflect if attack_range(monster) > 1 => self.unless(Condition::Reflecting),
            Spell::Recall if grave => self.wizard.mark.map(|_| here),
            Spell::Sleep | Spell::Fear | Spell::Freeze | Spell::Control => Some(threat),
            Spell::Chill if !monster.is(Condition::Chilled) => Some(threat),
            Spell::Gust if apart == 1 => Some(threat),
            Spell::DelayedBlast if apart > spell.radius => Some(threat),
            _ if self.tried.contains(&spell) => None,
            Spell::Decoy => self.spot_for(spell, threat, |_| true),
            Spell::WallOfFlame => {
                Some(threat).filter(|_| apart == 1).or_else(|| self.spot_for(spell, threat, |_| true))
            }
            Spell::Rune | Spell::RaiseWall if apart > 1 => self.spot_for(spell, threat, |pos| pos.distance(here) == 1),
            Spell::SealDoor => self.spot_for(spell, threat, |_| true),
            _ => None,
        }
    }

    /// Fatigue left at bedtime is better spent than kept, beyond what standing orders need.
    fn at_leisure(&self, spell: Spell) -> Option<Pos> {
        let (world, here) = (&*self.play.world, self.body.pos);
        let (once, hunted) = (!self.tried.contains(&spell), self.body.bears_staff());
        let uneasy = hunted || self.body.health_percent() < 60;
        let target = match spell {
            Spell::Heal if self.body.health_percent() < 70 => Some(here),
            Spell::Ward if uneasy => self.unless(Condition::Warded),
            Spell::Stoneskin if uneasy => self.unless(Condition::Stoneskin),
            Spell::Reflect if hunted => self.unless(Condition::Reflecting),
            Spell::Haste => self.unless(Condition::Hasted),
            Spell::Enchant => Some(here),
            Spell::Summon => self.spot_for(spell, here, |_| true),
            Spell::AnimateCorpse => {
                self.spot_for(spell, here, |pos| world.pile(pos).iter().any(|item| item.kind.class == Class::Corpse))
            }
            Spell::SealDoor | Spell::Rune | Spell::Decoy if uneasy && once => self.spot_for(spell, here, |_| true),
            Spell::Recall if self.wizard.mark.is_none() && self.danger_here() == 0.0 => Some(here),
            Spell::Detect if once && self.temperament.syllabus.contains(&spell) => Some(here),
            Spell::Scry if once => {
                Some(Pos::new((here.x + 14).min(92), here.y)).filter(|&ahead| !self.known.contains(ahead))
            }
            _ => None,
        };
        target.filter(|_| spell.aim == Aim::Caster || self.body.fp > spell.fp + 2)
    }
}
