//! Choosing a fight, and how to fight it.

use super::Rival;
use super::tricks::Moment;
use crate::arena::content::{Aim, Effect, Element, Habit, Spell};
use crate::arena::rules::encounters::obstacles;
use crate::arena::rules::formulas::{self, BLOW_AP, BLOW_FP};
use crate::arena::rules::phases::{REBUKE_PERCENT, hp_at_stake};
use crate::arena::rules::threat::{attack_range, reactions_left};
use crate::arena::rules::warnings::{Motive, motive};
use crate::arena::rules::weakness::toll;
use crate::arena::rules::{Command, blaze, is_immune, magic};
use crate::arena::world::{Condition, Creature, CreatureId, Form, Means, Pos, Task, Term, Terrain, Way};

/// How far it will walk to start a fight.
const LONGEST_APPROACH: i32 = 10;
/// What a wizard can be expected to do about being attacked.
const EXPECTED_DODGING: i32 = 15;

/// For sport or a grudge it leaves a sleeping person at this percentage of their health: they cannot run.
const FIRST_BLOOD: i32 = 55;

/// One way of hurting a foe.
struct Method {
    command: Command,
    spell: Option<Spell>,
    ap: i32,
    fp: i32,
    damage: f32,
    uses: i32,
}

impl Method {
    fn range(&self) -> i32 {
        self.spell.map_or(1, |spell| if spell.range > 0 { spell.range } else { spell.radius })
    }
}

struct Plan {
    foe: Pos,
    approach: Vec<Pos>,
    command: Command,
    merit: f32,
    /// It does not expect to finish the foe today.
    outmatched: bool,
}

impl Rival<'_, '_> {
    fn is_foe(&self, id: CreatureId, other: &Creature) -> bool {
        let world = &*self.play.world;
        if other.is_wild() {
            return !other.is(Condition::Unassailable);
        }
        let Some(wizard) = world.patron(id).filter(|_| other.is_wizard() || matches!(other.form, Form::Decoy(_)))
        else {
            return false;
        };
        let has_cause = match motive(world, self.id, wizard) {
            Some(Motive::Sport | Motive::Grudge) if world.is_person(wizard) => other.health_percent() > FIRST_BLOOD,
            motive => motive.is_some() || other.bears_staff(),
        };
        has_cause && world.may_harm(self.id, id).is_ok() && self.play.may_disturb(self.id, wizard)
    }

    pub(super) fn fight(&mut self) -> bool {
        let foes: Vec<_> = self.noticed().into_iter().filter(|&(id, other)| self.is_foe(id, other)).take(4).collect();
        if foes.is_empty() || !self.can_spare(2, 2) {
            return false;
        }
        let (ways, threats) = (self.ways(LONGEST_APPROACH.min(self.walking_ap())), self.threats());
        let mut plans = Vec::new();
        for (id, foe) in foes {
            for method in self.methods(id, foe) {
                let Some(&from) = ways.squares.iter().find(|&&from| self.works_from(from, &method, foe.pos)) else {
                    continue;
                };
                let ap = self.body.ap - if self.moves_freely() { 0 } else { ways.cost(from).unwrap_or(0) };
                let attacks = (ap / method.ap).min((self.body.fp - 1) / method.fp.max(1)).min(method.uses) as f32;
                let hp = hp_at_stake(foe) as f32;
                let needed = (hp / method.damage.max(0.1)).ceil();
                let outmatched = attacks < needed;
                let tonight: f32 = threats
                    .reaches
                    .iter()
                    .filter(|(pos, _)| outmatched || *pos != foe.pos)
                    .map(|(_, reach)| reach.damage_at(from))
                    .sum();
                let risk = self.retaliation(foe, from, needed.min(attacks), method.damage) + tonight * 0.5;
                let desperate = foe.bears_staff() || from == self.body.pos && !outmatched;
                let futile = outmatched
                    && (foe.has(Habit::Regenerates) || attacks * method.damage < hp / 3.0 && !foe.bears_staff());
                if attacks >= 1.0 && !futile && (risk < self.stake() || desperate && risk < 2.0 * self.stake()) {
                    let effort = needed * (method.ap as f32 + method.fp as f32 / 2.0) + (self.body.ap - ap) as f32;
                    let saving = self.others_caught(from, &method, foe.pos) as f32 * (method.ap + method.fp / 2) as f32;
                    let merit =
                        saving + if foe.bears_staff() { 100.0 } else { 0.0 } + self.priority(id, foe, method.spell)
                            - effort
                            - risk / 3.0
                            - if outmatched { 15.0 } else { 0.0 };
                    plans.push(Plan {
                        foe: foe.pos,
                        approach: ways.path(from),
                        command: method.command,
                        merit,
                        outmatched,
                    });
                }
            }
        }
        let Some(plan) = plans.into_iter().max_by(|one, other| one.merit.total_cmp(&other.merit)) else { return false };
        self.route.clear();
        match plan.approach.first() {
            Some(&next) => self.step_to(next),
            None => {
                self.try_tricks(&Moment::Fight { foe: plan.foe, outmatched: plan.outmatched }) || self.act(plan.command)
            }
        }
    }

    /// How many more monsters a spell would catch, if it can be cast without moving.
    fn others_caught(&self, from: Pos, method: &Method, foe: Pos) -> usize {
        let spell = method.spell.filter(|_| from == self.body.pos);
        let squares =
            spell.and_then(|spell| magic::footprint(self.play.world, self.id, spell, foe).ok()).unwrap_or_default();
        self.noticed()
            .iter()
            .filter(|(_, other)| other.is_wild() && other.pos != foe && squares.contains(&other.pos))
            .count()
    }

    /// What Look and the University say of a target: helpers first, then what an encounter or assignment asks for.
    fn priority(&self, id: CreatureId, foe: &Creature, spell: Option<Spell>) -> f32 {
        let is_obstacle =
            foe.band.is_some() && obstacles(self.play.world, self.id).iter().any(|&(other, _)| other == id);
        let is_set = match self.assignment(Term::Today).map(|today| today.task) {
            Some(Task::Slay(species, _)) => foe.species() == Some(species),
            Some(Task::KillWith(Way::Spell(set))) => spell == Some(set),
            Some(Task::KillWith(way)) => {
                spell.map_or(Some(Element::Blows), |spell| spell.element()).map(Way::Element) == Some(way)
            }
            _ => false,
        };
        [foe.rank.is_some(), is_obstacle, is_set].into_iter().filter(|&applies| applies).count() as f32 * 6.0
    }

    fn methods(&self, id: CreatureId, foe: &Creature) -> Vec<Method> {
        let edge = if foe.is_wizard() { -EXPECTED_DODGING } else { 0 };
        let share = |means: Means| toll(self.play.world, foe, means).0 as f32 / 100.0;
        let damage = formulas::expected_damage(&self.body, foe, edge) * share(Means::Blow);
        let mut methods = vec![Method {
            command: Command::Attack(foe.pos),
            spell: None,
            ap: BLOW_AP,
            fp: BLOW_FP,
            damage,
            uses: i32::MAX,
        }];
        let bites = |spell: Spell| {
            let world = &*self.play.world;
            spell.wounds() && !is_immune(world, self.id, spell, foe) && !world.are_allies(self.id, id)
        };
        for (&spell, &proficiency) in self.wizard.spells.iter().filter(|(spell, _)| bites(**spell)) {
            let damage = formulas::expected_spell_damage(&self.body, spell, proficiency) * share(Means::Spell(spell));
            methods.push(Method {
                command: Command::Cast(spell, foe.pos),
                spell: Some(spell),
                ap: spell.ap,
                fp: spell.fp,
                damage,
                uses: i32::MAX,
            });
        }
        for item in &self.body.pack {
            if let Some(spell) = item.kind.casts.filter(|&spell| bites(spell)) {
                methods.push(Method {
                    command: Command::Use(item.id, foe.pos),
                    spell: Some(spell),
                    ap: item.kind.ap(),
                    fp: 0,
                    damage: spell.power().mean() * share(Means::Spell(spell)),
                    uses: item.uses_left(),
                });
            }
        }
        methods
    }

    fn works_from(&self, from: Pos, method: &Method, foe: Pos) -> bool {
        let world = &*self.play.world;
        let standable =
            world.map.at(from) != Terrain::Sanctuary && (from == self.body.pos || world.has_room(&self.body, from));
        if !standable || !world.is_in_line(from, foe, method.range()) {
            return false;
        }
        match method.spell {
            None => true,
            Some(spell) if from == self.body.pos => magic::footprint(world, self.id, spell, foe).is_ok_and(|squares| {
                let burns_itself = || squares.iter().any(|&pos| blaze(world, pos).contains(&from));
                squares.contains(&foe) && !squares.contains(&from) && !(spell.scorches() && burns_itself())
            }),
            Some(spell) if spell.aim == Aim::Burst => from.distance(foe) > spell.radius,
            Some(spell) if spell.aim == Aim::Bolt => world
                .map
                .ray(from, foe)
                .take_while(|&pos| pos != foe)
                .take(spell.range as usize + 1)
                .all(|pos| world.occupant(pos).is_none_or(|id| id == self.id)),
            Some(_) => true,
        }
    }

    /// The damage to expect from the foe's answers to so many attacks.
    fn retaliation(&self, foe: &Creature, from: Pos, attacks: f32, damage: f32) -> f32 {
        let answers = if foe.is_wizard() { foe.fp / formulas::COUNTER_FP } else { reactions_left(foe) };
        let on_death = foe.species().map_or(&[][..], |species| &species.data().on_death);
        let blast = on_death.iter().filter_map(Effect::power).map(|power| power.mean());
        let burst = if from.distance(foe.pos) == 1 { blast.sum() } else { 0.0 };
        let in_reach = from.distance(foe.pos) <= attack_range(foe);
        let is_rebuked = foe.has(Habit::Phased) && from.distance(foe.pos) > 1;
        burst
            + if is_rebuked { attacks * damage * REBUKE_PERCENT as f32 / 100.0 } else { 0.0 }
            + if in_reach {
                (answers as f32).min(attacks - 0.5) * formulas::expected_damage(foe, &self.body, 0)
            } else {
                0.0
            }
    }
}
