//! When a rival reaches for a spell that is not simply damage. It judges a spell by its effects.

use super::Rival;
use crate::arena::content::{Aim, Class, Effect, HazardKind, Spell};
use crate::arena::rules::threat::{attack_range, reactions_left};
use crate::arena::rules::warnings::blind_spots;
use crate::arena::rules::{Command, blaze, is_prop_for, magic, toppled_onto};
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
        let at_hand = self.body.pack.iter().filter(|item| self.can_spare(item.kind.ap(), 0));
        let carried = at_hand.filter_map(|item| Some((item.kind.casts?, Some(item.id))));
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
        spell.effects.iter().find_map(|effect| match *moment {
            Moment::Hurt => matches!(effect, Effect::Heal(_)).then_some(self.body.pos),
            Moment::Fight { foe, outmatched } => self.in_a_fight(spell, effect, foe, outmatched),
            Moment::Road => self.on_the_road(spell, effect),
            Moment::Bed { worst } => worst
                .and_then(|threat| self.against_the_night(spell, effect, threat))
                .or_else(|| self.at_leisure(spell, effect)),
        })
    }

    fn unless(&self, condition: Condition) -> Option<Pos> {
        (!self.body.is(condition)).then_some(self.body.pos)
    }

    /// The nearest square to `near` at which the spell can be cast.
    pub(super) fn spot_for(&self, spell: Spell, near: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let castable = |&pos: &Pos| {
            self.sight.contains(pos) && suits(pos) && magic::footprint(self.play.world, self.id, spell, pos).is_ok()
        };
        self.body.pos.around(spell.range.min(3)).filter(castable).min_by_key(|pos| pos.distance_squared(near))
    }

    fn in_a_fight(&self, spell: Spell, effect: &Effect, foe: Pos, outmatched: bool) -> Option<Pos> {
        let world = &*self.play.world;
        let here = self.body.pos;
        let (_, target) = world.creature_at(foe)?;
        let formidable = outmatched || target.hp > 70;
        let beyond = world.map.ray(here, foe).nth(here.distance(foe) as usize)?;
        match *effect {
            Effect::Push { .. } if matches!(world.map.at(beyond), Terrain::Chasm | Terrain::Brazier) => Some(foe),
            Effect::Push { .. } => self.prop_near(spell, foe, |prop| toppled_onto(world, here, prop)),
            Effect::Scorch if spell.aim != Aim::Burst => self.prop_near(spell, foe, |prop| blaze(world, prop)),
            Effect::Damage(_)
                if spell.aim == Aim::Around
                    && world.creatures_around(here, spell.radius).filter(|(_, other)| other.is_wild()).count() > 1 =>
            {
                Some(here)
            }
            Effect::Inflict { condition: Condition::Frozen, .. } | Effect::Lay { hazard: HazardKind::Flames, .. }
                if outmatched =>
            {
                Some(foe)
            }
            Effect::Inflict { condition: Condition::Asleep, .. }
                if target.hp == target.max_hp() && here.distance(foe) == 1 && !target.is_helpless() =>
            {
                Some(foe)
            }
            Effect::Control { .. } if target.hp > 25 => Some(foe),
            Effect::Chill { .. }
                if formidable && reactions_left(target) > 2 && here.distance(foe) <= attack_range(target) =>
            {
                Some(foe)
            }
            Effect::Dispel
                if [Condition::Warded, Condition::Stoneskin, Condition::Reflecting, Condition::Conjured]
                    .iter()
                    .any(|&shield| target.is(shield)) =>
            {
                Some(foe)
            }
            Effect::Lay { hazard: HazardKind::Ember, .. } if formidable && here.distance(foe) > spell.radius => {
                Some(foe)
            }
            Effect::Grant { condition: Condition::Stoneskin, .. } if formidable => self.unless(Condition::Stoneskin),
            Effect::Grant { condition: Condition::Reflecting, .. } if attack_range(target) > 1 => {
                self.unless(Condition::Reflecting)
            }
            _ => None,
        }
    }

    /// Something beside the foe that the spell would bring down on it, and on nobody but monsters.
    fn prop_near(&self, spell: Spell, foe: Pos, reach: impl Fn(Pos) -> Vec<Pos>) -> Option<Pos> {
        let world = &*self.play.world;
        let mut props = foe.around(1).filter(|&pos| is_prop_for(spell, world.map.at(pos)));
        props.find(|&prop| {
            let squares = reach(prop);
            let are_all_wild =
                squares.iter().filter_map(|&pos| world.creature_at(pos)).all(|(_, other)| other.is_wild());
            squares.contains(&foe) && are_all_wild && magic::threatens(world, self.id, spell, prop)
        })
    }

    fn on_the_road(&self, spell: Spell, effect: &Effect) -> Option<Pos> {
        let world = &*self.play.world;
        let here = self.body.pos;
        let end = *self.route.first()?;
        let rested = self.body.fp > self.body.max_fp() * 2 / 3 && !self.tried.contains(&spell);
        match *effect {
            Effect::Teleport if rested => self
                .route
                .iter()
                .rev()
                .take(spell.range as usize)
                .skip(4)
                .copied()
                .rfind(|&pos| self.sight.contains(pos)),
            Effect::Swap if !self.tried.contains(&spell) => {
                let is_well_ahead = |pos: &Pos| pos.distance(end) + 2 < here.distance(end);
                self.noticed().into_iter().map(|(_, other)| other.pos).find(is_well_ahead)
            }
            Effect::OpenDoor => {
                self.spot_for(spell, here, |pos| matches!(world.map.at(pos), Terrain::LockedDoor | Terrain::SealedDoor))
            }
            Effect::Dig if rested && self.route.len() as i32 > here.distance(end) + 8 => {
                Some(here + here.towards(end)?)
            }
            _ => None,
        }
    }

    fn against_the_night(&self, spell: Spell, effect: &Effect, threat: Pos) -> Option<Pos> {
        let world = &*self.play.world;
        let here = self.body.pos;
        let apart = here.distance(threat);
        let grave = || self.danger_here() > self.stake() / 2.0;
        let (_, monster) = world.creature_at(threat)?;
        match *effect {
            Effect::Grant { condition: Condition::Warded, .. } => self.unless(Condition::Warded),
            Effect::Grant { condition: Condition::Stoneskin, .. } => self.unless(Condition::Stoneskin),
            Effect::Grant { condition: Condition::Invisible, .. } if grave() => self.unless(Condition::Invisible),
            Effect::Grant { condition: Condition::Reflecting, .. } if attack_range(monster) > 1 => {
                self.unless(Condition::Reflecting)
            }
            Effect::Recall if grave() => self.wizard.mark.map(|_| here),
            Effect::Inflict { condition: Condition::Asleep | Condition::Afraid | Condition::Frozen, .. }
            | Effect::Control { .. } => Some(threat),
            Effect::Chill { .. } if !monster.is(Condition::Chilled) => Some(threat),
            Effect::Push { .. } if apart == 1 => Some(threat),
            Effect::Lay { hazard: HazardKind::Ember, .. } if apart > spell.radius => Some(threat),
            _ if self.tried.contains(&spell) => None,
            Effect::Decoy { .. } => self.spot_for(spell, threat, |_| true),
            Effect::Lay { hazard: HazardKind::Flames, .. } => {
                Some(threat).filter(|_| apart == 1).or_else(|| self.spot_for(spell, threat, |_| true))
            }
            Effect::Lay { hazard: HazardKind::Rune, .. } | Effect::RaiseWall { .. } if apart > 1 => {
                self.spot_for(spell, threat, |pos| pos.distance(here) == 1)
            }
            Effect::SealDoor { .. } => self.spot_for(spell, threat, |_| true),
            _ => None,
        }
    }

    /// Fatigue left at bedtime is better spent than kept, beyond what standing orders need.
    fn at_leisure(&self, spell: Spell, effect: &Effect) -> Option<Pos> {
        let world = &*self.play.world;
        let here = self.body.pos;
        let once = !self.tried.contains(&spell);
        let hunted = self.body.bears_staff();
        let uneasy = hunted || self.body.health_percent() < 60;
        let target = match *effect {
            Effect::Heal(_) if self.body.health_percent() < 70 => Some(here),
            Effect::Grant { condition: Condition::Warded, .. } if uneasy => self.unless(Condition::Warded),
            Effect::Grant { condition: Condition::Stoneskin, .. } if uneasy => self.unless(Condition::Stoneskin),
            Effect::Grant { condition: Condition::Reflecting, .. } if hunted => self.unless(Condition::Reflecting),
            Effect::Grant { condition: Condition::Hasted, .. } => self.unless(Condition::Hasted),
            Effect::Enchant => Some(here),
            Effect::Summon { .. } => self.spot_for(spell, here, |_| true),
            Effect::Animate { .. } => {
                self.spot_for(spell, here, |pos| world.pile(pos).iter().any(|item| item.kind.class == Class::Corpse))
            }
            Effect::SealDoor { .. } | Effect::Lay { hazard: HazardKind::Rune, .. } | Effect::Decoy { .. }
                if uneasy && once =>
            {
                self.spot_for(spell, here, |_| true)
            }
            Effect::Recall if self.wizard.mark.is_none() && self.danger_here() == 0.0 => Some(here),
            Effect::Detect { .. } if !blind_spots(world, self.id, here).is_empty() => Some(here),
            Effect::Scry { .. } if once => {
                Some(Pos::new((here.x + 14).min(92), here.y)).filter(|&ahead| !self.known.contains(ahead))
            }
            _ => None,
        };
        target.filter(|_| spell.aim == Aim::Caster || self.body.fp > spell.fp + 2)
    }
}
