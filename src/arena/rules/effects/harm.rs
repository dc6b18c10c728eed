//! Effects that count as attacks.

use super::{Cause, Source, Touch, Victim};
use crate::arena::content::{Class, Condition, Effect, Habit, Headline, Spell, Spread};
use crate::arena::rules::{Phase, Play};
use crate::arena::world::{Creature, CreatureId, Deed, Means, Status, Terrain, World, indefinite};

/// One who is immune to any of a spell's effects is immune to the spell.
pub fn is_immune(world: &World, caster: CreatureId, spell: Spell, target: &Creature) -> bool {
    let is_any = |habits: &[Habit]| habits.iter().any(|&habit| target.has(habit));
    spell.has(|effect| match effect {
        Effect::Push { .. } => is_any(&[Habit::Guardian, Habit::Rooted]),
        Effect::Inflict { condition: Condition::Asleep, .. } => {
            is_any(&[Habit::Guardian, Habit::Mindless, Habit::Undead])
        }
        Effect::Inflict { condition: Condition::Afraid, .. } | Effect::Flee(_) => {
            is_any(&[Habit::Guardian, Habit::Mindless])
        }
        Effect::Control { .. } => is_any(&[Habit::Guardian, Habit::Mindless]) || !target.is_wild(),
        Effect::Chill { .. } | Effect::Inflict { condition: Condition::Frozen, .. } => target.has(Habit::Phased),
        Effect::Leech(_) => target.has(Habit::Undead),
        Effect::Shake => target.has(Habit::Flies),
        Effect::Swap => {
            let is_stranded = |one: &Creature, other: &Creature| one.footing(world.map.at(other.pos)).is_none();
            is_any(&[Habit::Guardian, Habit::Rooted]) && !target.has(Habit::Bystander)
                || world.living(caster).is_none_or(|body| is_stranded(body, target) || is_stranded(target, body))
        }
        _ => false,
    })
}

impl Cause {
    fn means(&self) -> Means {
        match self.source {
            Source::Spell(spell, _) => Means::Spell(spell),
            Source::Blow => Means::Blow,
            Source::Burst | Source::Object => Means::Burst,
        }
    }
}

impl Play<'_> {
    /// Attacks whoever is on the square, and gives who takes the harm: the caster, if the spell is reflected.
    fn struck(&mut self, cause: &Cause, touch: &mut Touch) -> Option<CreatureId> {
        if let Victim::Undecided = touch.victim {
            touch.victim = match self.world.occupant(touch.pos).filter(|&id| self.is_open_to(cause, id)) {
                None => Victim::Nobody,
                Some(id) => {
                    self.provoke(id, cause.actor);
                    Victim::Struck(if self.reflects(id, cause.actor) { cause.actor } else { id })
                }
            };
        }
        match touch.victim {
            Victim::Undecided | Victim::Nobody => None,
            Victim::Struck(id) | Victim::Resisted(id) | Victim::Overcome(id) => Some(id),
        }
    }

    fn is_open_to(&self, cause: &Cause, id: CreatureId) -> bool {
        let shrugs_it_off = match (cause.source, self.world.living(id)) {
            (Source::Spell(spell, _), Some(target)) => is_immune(self.world, cause.actor, spell, target),
            _ => false,
        };
        !shrugs_it_off && self.is_fair_game(cause.actor, id)
    }

    /// Like `struck`, for harm that Intellect can resist.
    fn overcome(&mut self, cause: &Cause, touch: &mut Touch) -> Option<CreatureId> {
        let victim = self.struck(cause, touch)?;
        if let (Victim::Struck(_), Source::Spell(_, strength)) = (touch.victim, cause.source) {
            touch.victim = Victim::Overcome(victim);
            if self.dice.percent(strength.resisted_by(self.world.living(victim)?)) {
                touch.victim = Victim::Resisted(victim);
                self.tell(victim, Deed::Resisted { by: self.world.figure(cause.actor)? });
            }
        }
        matches!(touch.victim, Victim::Overcome(_)).then_some(victim)
    }

    pub(super) fn damage(&mut self, cause: &Cause, touch: &mut Touch, power: Spread) {
        let Some(victim) = self.struck(cause, touch) else { return };
        let dodged = if let Source::Spell(..) = cause.source { self.dodging(victim) } else { 0 };
        let damage = (self.roll_power(cause, power) * (100 - dodged) + 50) / 100;
        let by = match cause.source {
            Source::Burst => None,
            // A spell that is turned back counts, like a missile, for whoever turned it.
            _ if victim == cause.actor => self.world.occupant(touch.pos),
            _ => Some(cause.actor),
        };
        touch.dealt += self.wound(by, victim, damage, cause.means());
    }

    pub(super) fn ignite(&mut self, cause: &Cause, touch: &mut Touch) {
        if let Some(victim) = self.struck(cause, touch).filter(|_| touch.dealt > 0) {
            self.set_alight(victim, cause.actor, (touch.dealt / 3).max(1));
        }
    }

    pub(super) fn leech(&mut self, cause: &Cause, touch: &mut Touch, percent: i32) {
        let points = touch.dealt * percent / 100;
        if points > 0 && self.struck(cause, touch) != Some(cause.actor) {
            self.restore_hp(cause.actor, points);
        }
    }

    /// A caster who stands in the area is spared.
    pub(super) fn inflict(&mut self, cause: &Cause, touch: &mut Touch, status: Status) {
        if let Some(victim) = (touch.pos != cause.from).then(|| self.overcome(cause, touch)).flatten() {
            self.give_status(victim, status);
        }
    }

    pub(super) fn put_to_flight(&mut self, cause: &Cause, touch: &mut Touch, ap: i32) {
        if let Some(victim) = self.overcome(cause, touch) {
            self.flee(victim, if victim == cause.actor { touch.pos } else { cause.from }, ap);
        }
    }

    /// Nobody is chilled twice in a day.
    pub(super) fn chill(&mut self, cause: &Cause, touch: &mut Touch, power: Spread, nights: i32) {
        let Some(victim) = self.overcome(cause, touch) else { return };
        if self.world.living(victim).is_none_or(|body| body.is(Condition::Chilled)) {
            return;
        }
        let drained = self.roll_power(cause, power);
        let (today, tomorrow) = if self.phase == Phase::Night { (0, drained) } else { (drained, 0) };
        self.world.alter(victim, |body| body.ap = (body.ap - today).max(0));
        self.give_status(victim, cause.status(Condition::Chilled, tomorrow, nights));
    }

    pub(super) fn control(&mut self, cause: &Cause, touch: &mut Touch, nights: i32) {
        if let Some(victim) = self.overcome(cause, touch).filter(|&victim| victim != cause.actor) {
            self.give_status(victim, cause.status(Condition::Controlled, 0, nights));
            self.world.alter(victim, |body| body.grudge = None);
            self.provoked.retain(|&(provoked, _)| provoked != victim);
        }
    }

    pub(super) fn swap(&mut self, cause: &Cause, touch: &mut Touch) {
        let Some(other) = self.overcome(cause, touch).filter(|&other| other != cause.actor) else { return };
        // An earlier effect may have moved or killed either.
        let Some((here, there)) = self.world.living(cause.actor).zip(self.world.living(other)) else { return };
        let (here, there) = (here.pos, there.pos);
        // Both move before either treads on anything, so that neither is ever on an occupied square.
        self.tell(other, Deed::Moved(here));
        self.world.relocate(other, here);
        self.arrive(cause.actor, there);
        self.trigger_hazard(other, here);
    }

    pub(super) fn push(&mut self, cause: &Cause, touch: &mut Touch, squares: i32, power: Spread) {
        let Some(victim) = self.struck(cause, touch) else { return };
        let (from, to) = if victim == cause.actor { (touch.pos, cause.from) } else { (cause.from, touch.pos) };
        let Some(dir) = from.towards(to) else { return };
        for _ in 0..squares {
            let Some(body) = self.world.living(victim) else { return };
            let next = body.pos + dir;
            if self.world.has_room(body, next) {
                self.arrive(victim, next);
                continue;
            }
            // A wizard catches the edge; a monster does not.
            let falls = self.world.map.at(next) == Terrain::Chasm && !body.has(Habit::Flies);
            let (damage, means) = match (falls, body.is_wizard()) {
                (true, false) => (body.hp, Means::Fall),
                (true, true) => (2 * self.roll_power(cause, power), Means::Fall),
                (false, _) if self.world.map.at(next) == Terrain::Brazier => {
                    (2 * self.roll_power(cause, power), Means::Blaze)
                }
                (false, _) => (self.roll_power(cause, power), cause.means()),
            };
            self.wound(Some(cause.actor), victim, damage, means);
            // Whoever it is thrown against takes the same.
            if let Some(other) = self.world.occupant(next).filter(|&other| self.is_fair_game(cause.actor, other)) {
                self.provoke(other, cause.actor);
                self.wound(Some(cause.actor), other, damage, cause.means());
            }
            return;
        }
    }

    pub(super) fn sap(&mut self, cause: &Cause, touch: &mut Touch, points: i32) {
        let Some(victim) = self.struck(cause, touch) else { return };
        let sapped = self.world.living(victim).map_or(0, |body| body.fp.min(points));
        if sapped > 0 {
            self.world.alter(victim, |body| body.fp -= sapped);
            self.tell(victim, Deed::Sapped(sapped));
        }
    }

    pub(super) fn corrode(&mut self, cause: &Cause, touch: &mut Touch, chance: i32) {
        let Some(victim) = self.struck(cause, touch) else { return };
        if self.world.living(victim).is_none() || !self.dice.percent(chance) {
            return;
        }
        let corroded = self.world.alter(victim, |body| {
            let armour = body.pack.iter_mut().find(|item| item.worn && item.kind.class == Class::Armour)?;
            (armour.kind.armour + armour.plus > 0 && !armour.kind.is_unique()).then(|| {
                armour.plus -= 1;
                armour.as_seen()
            })
        });
        if let Some(armour) = corroded.flatten() {
            self.tell(victim, Deed::Corroded(armour));
        }
    }

    pub(super) fn steal(&mut self, cause: &Cause, touch: &mut Touch) {
        let thief = cause.actor;
        let Some(victim) = self.struck(cause, touch) else { return };
        let (Some(by), Some(target)) = (self.world.figure(thief), self.world.living(victim)) else { return };
        let has_hands_free = self.world.living(thief).is_some_and(|thief| thief.pack.is_empty());
        let loose: Vec<_> = target
            .pack
            .iter()
            .filter(|item| has_hands_free && !item.worn && !item.is_staff())
            .map(|item| item.id)
            .collect();
        let Some(item) = self.dice.pick(&loose).and_then(|&item| self.world.unpack(victim, item)) else { return };
        if self.world.wizards.contains_key(&victim) {
            self.file_story_about(victim, Headline::Theft, &indefinite(&item.name()));
        }
        self.tell(victim, Deed::Robbed { by, item: item.as_seen() });
        self.world.alter(thief, |thief| thief.pack.push(item));
    }
}
