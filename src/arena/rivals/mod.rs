//! Computer-played wizards. They act through the same commands as people, and on what they can see or remember.

mod bedtime;
mod fighting;
mod housekeeping;
mod roaming;
mod tricks;

use super::content::{Spell, Temperament};
use super::rules::{Command, Play, can_afford, suggest_symbol, threat::Reach};
use super::world::{Area, Creature, CreatureId, Fate, MAX_WIZARDS, Player, Pos, Wizard};

/// Enough for any day's AP, and an end to a day of free movement.
const MOST_DECISIONS: usize = 90;
/// The chance each day of letting a grudge go. Without it, two rivals feud for a whole season.
const FORGIVENESS_PERCENT: i32 = 20;

/// Brings the number of rivals to RIVALS, as far as people leave room.
pub fn match_rival_count(play: &mut Play) {
    let serving = |play: &Play, kind: Option<Temperament>| {
        let counts = |temperament: Temperament| kind.map_or(!temperament.trial, |kind| kind == temperament);
        play.world.wizards.values().filter(|wizard| wizard.temperament().is_some_and(counts)).count()
    };
    while let Some(lowest) = play.lowest_rival().filter(|_| serving(play, None) > play.config.rivals as usize) {
        play.delete_wizard(lowest);
    }
    while serving(play, None) < play.config.rivals as usize && play.world.wizards.len() < MAX_WIZARDS {
        let free_names = |temperament: Temperament| {
            temperament.data().names.iter().filter(|(name, _)| play.world.wizard_named(name).is_none())
        };
        let mut candidates: Vec<_> = Temperament::rivals()
            .flat_map(|temperament| free_names(temperament).map(move |name| (temperament, name)))
            .collect();
        play.dice.shuffle(&mut candidates);
        let Some((temperament, (name, symbol))) =
            candidates.into_iter().min_by_key(|&(temperament, _)| serving(play, Some(temperament)))
        else {
            break;
        };
        let enrolled = play.enrol(name, symbol, Player::Rival(temperament));
        if enrolled
            .or_else(|_| play.enrol(name, &suggest_symbol(play.world, name), Player::Rival(temperament)))
            .is_err()
        {
            break;
        }
    }
    for id in rivals(play) {
        if play.world.wizards.get(&id).is_some_and(|wizard| wizard.fate != Fate::Alive) {
            play.enter(id);
        }
    }
}

fn rivals(play: &Play) -> Vec<CreatureId> {
    play.world.wizards.iter().filter(|(_, wizard)| wizard.is_rival()).map(|(&id, _)| id).collect()
}

pub fn take_turns(play: &mut Play) {
    let mut order = rivals(play);
    play.dice.shuffle(&mut order);
    for id in order {
        if let Some(temperament) = play.world.wizards.get(&id).and_then(Wizard::temperament) {
            play_day(play, id, temperament);
        }
    }
}

/// Where a day's AP went.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    pub walking: i32,
    pub total: i32,
}

/// Plays any wizard's day as a rival of this temperament would.
pub fn play_day(play: &mut Play, id: CreatureId, temperament: Temperament) -> Spending {
    let Some(mut rival) = Rival::wake(play, id, temperament) else { return Spending::default() };
    rival.live_a_day();
    rival.spending
}

/// Plays only the end of a day: the walk to a bed, and its defences.
pub fn retire(play: &mut Play, id: CreatureId, temperament: Temperament) {
    if let Some(mut rival) = Rival::wake(play, id, temperament) {
        rival.go_to_bed();
    }
}

/// One rival in the course of its day.
struct Rival<'p, 'w> {
    play: &'p mut Play<'w>,
    id: CreatureId,
    temperament: Temperament,
    /// Copies, as of the last command.
    wizard: Wizard,
    body: Creature,
    sight: Area,
    known: Area,
    /// Today it attacks wizards unprovoked.
    spiteful: bool,
    /// The squares still to be stepped on, last first.
    route: Vec<Pos>,
    /// Spells that it has had a go at today, other than in attack.
    tried: Vec<Spell>,
    spending: Spending,
}

impl<'p, 'w> Rival<'p, 'w> {
    fn wake(play: &'p mut Play<'w>, id: CreatureId, temperament: Temperament) -> Option<Self> {
        let wizard = play.world.wizards.get(&id)?.clone();
        let body = play.world.living(id)?.clone();
        let spiteful = play.dice.percent(temperament.spite);
        let sight = play.look_around(id);
        let known = play.world.known_ground(id);
        let (route, tried, spending) = Default::default();
        Some(Self { play, id, temperament, wizard, body, sight, known, spiteful, route, tried, spending })
    }

    fn live_a_day(&mut self) {
        if self.play.dice.percent(FORGIVENESS_PERCENT) {
            self.body.grudge = None;
            self.play.world.alter(self.id, |body| body.grudge = None);
        }
        self.socialise();
        self.train();
        if self.wizard.protection == 0 && self.danger_here() == 0.0 {
            for _ in 0..self.temperament.studies {
                self.study();
            }
        }
        for _ in 0..MOST_DECISIONS {
            if self.body.hp == 0
                || !(self.tend_wounds() || self.sort_pack() || self.fight() || self.loot() || self.roam())
            {
                break;
            }
        }
        self.train();
        self.go_to_bed();
    }

    /// Returns whether the command was carried out.
    fn act(&mut self, command: Command) -> bool {
        let walks = matches!(command, Command::Step(_) | Command::Slip(_));
        if self.play.perform(self.id, command).is_err() {
            return false;
        }
        let (before, ap_before) = (self.body.pos, self.body.ap);
        self.body = self.play.world.creatures.get(&self.id).cloned().unwrap_or_default();
        let spent = if self.body.hp > 0 { (ap_before - self.body.ap).max(0) } else { 0 };
        self.spending.total += spent;
        self.spending.walking += if walks { spent } else { 0 };
        if !walks {
            self.wizard = self.play.world.wizards.get(&self.id).cloned().unwrap_or_default();
        }
        if walks || before != self.body.pos || self.wizard.eye.is_some() {
            self.sight = self.play.look_around(self.id);
            self.known.include(&self.sight);
        }
        true
    }

    /// It never spends its last fatigue point, which would leave it helpless.
    fn can_spare(&self, ap: i32, fp: i32) -> bool {
        can_afford(&self.body, ap, fp + 1).is_ok()
    }

    fn noticed(&self) -> Vec<(CreatureId, &Creature)> {
        self.play.world.noticed(self.id, &self.sight)
    }

    /// The monsters in view that might come tonight, with where each is.
    fn threats(&self) -> Vec<(Pos, Reach)> {
        let reach =
            |monster: &Creature| Some((monster.pos, Reach::of(self.play.world, self.play.config, monster, self.id)?));
        self.noticed().into_iter().filter_map(|(_, other)| reach(other)).collect()
    }

    fn danger_at(&self, threats: &[(Pos, Reach)], bed: Pos) -> f32 {
        threats.iter().map(|(_, reach)| reach.damage_at(self.play.world, bed)).sum()
    }

    fn danger_here(&self) -> f32 {
        self.danger_at(&self.threats(), self.body.pos)
    }

    /// The damage that it is willing to risk.
    fn stake(&self) -> f32 {
        (self.body.hp * self.temperament.nerve) as f32 / 100.0
    }
}
