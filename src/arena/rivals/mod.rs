//! Computer-played wizards. They act through the same commands as people, and on what they can see or remember.

mod bedtime;
mod errands;
mod fighting;
mod housekeeping;
mod roaming;
mod society;
mod tricks;

use super::content::{Spell, Temperament};
use super::forecast::Beds;
use super::rules::names::TakenNames;
use super::rules::{Command, Play, can_afford, lowest_rival, suggest_symbol};
use super::world::{Area, Creature, CreatureId, Fate, Player, Pos, Wizard};

/// Enough for any day's AP, and an end to a day of free movement.
const MOST_DECISIONS: usize = 90;
/// The chance each day of letting a grudge go. Without it, two rivals feud for a whole season.
const FORGIVENESS_PERCENT: i32 = 20;

/// Brings the number of rivals to RIVALS, as far as people leave room. Those who gave way come back first.
pub fn match_rival_count(play: &mut Play) {
    let serving = |play: &Play, kind: Option<Temperament>| {
        let counts = |temperament: Temperament| kind.map_or(!temperament.trial, |kind| kind == temperament);
        play.world.wizards.values().filter(|wizard| wizard.temperament().is_some_and(counts)).count()
    };
    while let Some(lowest) = lowest_rival(play.world).filter(|_| serving(play, None) > play.config.rivals as usize) {
        play.delete_wizard(lowest);
    }
    while serving(play, None) < play.config.rivals as usize && play.make_place_for_rival() {
        let world = &*play.world;
        let gave_way = world.absentees.iter().filter(|(_, gone)| gone.wizard.is_rival() && gone.can_be_revived(world));
        if let Some((&id, _)) = gave_way.max_by_key(|(_, gone)| gone.wizard.renown)
            && play.revive(id).is_ok()
        {
            continue;
        }
        let taken = TakenNames::for_caller(play.world, None);
        let free_names =
            |temperament: Temperament| temperament.data().names.iter().filter(|(name, _)| !taken.has(name));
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

pub fn in_order_of_play(play: &mut Play) -> Vec<CreatureId> {
    let mut order = rivals(play);
    play.dice.shuffle(&mut order);
    order
}

/// A rival's day. At its end it makes up its mind about tomorrow, so that sleepers nearby can be warned.
pub fn take_turn(play: &mut Play, id: CreatureId) {
    let Some(temperament) = play.world.wizards.get(&id).and_then(Wizard::temperament) else { return };
    if play.world.living(id).is_none() {
        return;
    }
    play.enter(id);
    play_day(play, id, temperament);
    let prowling = play.dice.percent(temperament.spite);
    play.world.alter_wizard(id, |wizard| wizard.prowling = prowling);
    if play.dice.percent(FORGIVENESS_PERCENT) {
        play.world.alter(id, |body| body.grudge = None);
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
    /// The squares still to be stepped on, last first.
    route: Vec<Pos>,
    /// Spells that it has had a go at today, other than in attack.
    tried: Vec<Spell>,
    /// The squares stepped on since it last did anything else.
    trodden: Vec<Pos>,
    /// On its encounter and its quarry, for today.
    has_given_up: bool,
    spending: Spending,
}

impl<'p, 'w> Rival<'p, 'w> {
    fn wake(play: &'p mut Play<'w>, id: CreatureId, temperament: Temperament) -> Option<Self> {
        let wizard = play.world.wizards.get(&id)?.clone();
        let body = play.world.living(id)?.clone();
        let sight = play.look_around(id);
        let known = play.world.known_ground(id);
        let (route, tried, trodden, spending) = Default::default();
        Some(Self {
            play,
            id,
            temperament,
            wizard,
            body,
            sight,
            known,
            route,
            tried,
            trodden,
            has_given_up: false,
            spending,
        })
    }

    fn live_a_day(&mut self) {
        self.socialise();
        self.shop();
        self.train();
        if self.wizard.protection == 0 && self.danger_here() == 0.0 {
            for _ in 0..self.temperament.studies {
                self.study();
            }
        }
        for _ in 0..MOST_DECISIONS {
            if self.body.hp == 0 || !self.do_the_next_thing() {
                break;
            }
        }
        self.train();
        self.go_to_bed();
    }

    /// Returns whether there was anything to do.
    fn do_the_next_thing(&mut self) -> bool {
        if self.tend_wounds() || self.sort_pack() || self.homework() {
            true
        } else if self.is_dithering() {
            self.attend() || self.fight() || self.roam()
        } else {
            self.fight() || self.loot() || self.attend() || self.ride_onward() || self.roam()
        }
    }

    /// Something that is in sight from one square and not from the next can draw it to and fro all day.
    fn is_dithering(&self) -> bool {
        self.trodden.iter().any(|pos| self.trodden.iter().filter(|&other| other == pos).count() > 2)
    }

    /// Returns whether the command was carried out.
    fn act(&mut self, command: Command) -> bool {
        let walks = matches!(command, Command::Step(_) | Command::Slip(_) | Command::Ride(_));
        if self.play.perform(self.id, command).is_err() {
            return false;
        }
        let ap_before = self.body.ap;
        self.body = self.play.world.creatures.get(&self.id).cloned().unwrap_or_default();
        let spent = if self.body.hp > 0 { (ap_before - self.body.ap).max(0) } else { 0 };
        self.spending.total += spent;
        self.spending.walking += if walks { spent } else { 0 };
        if walks {
            self.trodden.push(self.body.pos);
        } else {
            self.trodden.clear();
            self.wizard = self.play.world.wizards.get(&self.id).cloned().unwrap_or_default();
        }
        self.sight = self.play.look_around(self.id);
        self.known.include(&self.sight);
        true
    }

    /// It never spends its last fatigue point, which would leave it helpless.
    fn can_spare(&self, ap: i32, fp: i32) -> bool {
        can_afford(&self.body, ap, fp + 1).is_ok()
    }

    fn noticed(&self) -> Vec<(CreatureId, &Creature)> {
        self.play.world.noticed(self.id, &self.sight)
    }

    fn threats(&self) -> Beds<'_> {
        Beds::new(self.play.world, self.play.config, self.id, &self.sight)
    }

    fn danger_here(&self) -> f32 {
        self.threats().damage_at(self.body.pos)
    }

    /// The damage that it is willing to risk.
    fn stake(&self) -> f32 {
        (self.body.hp * self.temperament.nerve) as f32 / 100.0
    }
}
