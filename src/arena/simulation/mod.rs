//! Whole seasons played by the computer, to measure the balance of a configuration.

mod caller;
mod stunts;

use std::collections::BTreeMap;

use serde::Serialize;

use super::content::{Species, Spell, Temperament};
use super::dice::Dice;
use super::rules::{Play, suggest_symbol};
use super::world::{CreatureId, Deed, Event, Form, Player, World};
use super::{night, validate};
use crate::config::Config;
use caller::Caller;
pub use caller::{Figures, Share};

const NEWCOMER_NIGHTS: u32 = 3;
const RECKLESS_NIGHTS: u32 = 10;
const LATECOMERS_DAY: u32 = 25;

/// One more wizard, beside the rivals.
#[derive(Clone, Copy)]
pub enum Trial {
    Rival(Temperament),
    Caller {
        joins: u32,
    },
    /// Whether a recipe wins, from a configuration and a seed. `None` if that map has no place to try it.
    Stunt(fn(&Config, u64) -> Option<bool>),
}

impl Trial {
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let tricks =
            Temperament::all().filter(|&temperament| temperament.trial && temperament != Caller::temperament());
        tricks.map(|temperament| (temperament.data().key.as_str(), Self::Rival(temperament))).chain([
            ("caller", Self::Caller { joins: 1 }),
            ("latecomer", Self::Caller { joins: LATECOMERS_DAY }),
            ("hermit", Self::Stunt(stunts::hermit)),
            ("bombard", Self::Stunt(stunts::bombard)),
        ])
    }
}

/// Sums over all the seasons played. Its fields are `simulate --json`'s.
#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    pub seasons: u32,
    pub nights: u32,
    pub seasons_finished: u32,
    pub won_by_staff: u32,
    /// The day on which each season won by the Staff ended.
    pub staff_days: Vec<u32>,
    pub temperaments: BTreeMap<String, Record>,
    pub spells_cast: BTreeMap<Spell, u32>,
    /// Attacks between each kind and a wizard or servant.
    pub monsters_met: BTreeMap<String, u32>,
    pub killers: BTreeMap<String, u32>,
    pub most_monsters: usize,
    pub most_objects: usize,
    /// What validation found after any night.
    pub faults: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<Figures>,
    /// How often a stunt came off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stunt: Option<Share>,
}

#[derive(Debug, Default, Serialize)]
pub struct Record {
    pub wizards: u32,
    pub wins: u32,
    pub deaths: u32,
    pub survived_three_nights: u32,
    pub died_within_ten_nights: u32,
    /// As of the last day, like the next.
    pub total_renown: i64,
    pub total_trainings: u32,
}

impl Outcome {
    pub fn new() -> Self {
        Self {
            spells_cast: Spell::all().map(|spell| (spell, 0)).collect(),
            monsters_met: Species::all().map(|species| (species.key.clone(), 0)).collect(),
            ..Self::default()
        }
    }

    /// Plays one season, or its first `days`. A `trial` wizard joins the rivals.
    pub fn play_season(&mut self, config: &Config, seed: u64, days: u32, trial: Option<Trial>) {
        if let Some(Trial::Stunt(stunt)) = trial {
            let share = self.stunt.get_or_insert_default();
            return stunt(config, seed).into_iter().for_each(|came_off| share.count(came_off));
        }
        let (mut world, mut dice) = (World::create(config, seed), Dice::seeded(!seed));
        if let Some(Trial::Rival(trial)) = trial {
            let symbol = suggest_symbol(&world, &trial.key);
            let mut play = Play::new(&mut world, config, &mut dice, &|_| false);
            play.enrol(&trial.key, &symbol, Player::Rival(trial)).ok().and_then(|id| play.enter(id));
        }
        let mut wizards = world.wizards.clone();
        let mut first_deaths: BTreeMap<CreatureId, u32> = BTreeMap::new();
        let mut caller = None;
        let mut figures = self.caller.take().unwrap_or_default();
        let mut last_day = 0;
        for night in 1..=days {
            last_day = night;
            if matches!(trial, Some(Trial::Caller { joins }) if joins == night) {
                caller = Caller::enrol(&mut Play::new(&mut world, config, &mut dice, &|_| false), seed);
            }
            let by_day = caller.as_mut().map(|caller| caller.day(&mut world, config, &mut dice, &mut figures));
            let by_night = night::run(&mut world, config, &mut dice, 1, &|_| false).events;
            if let Some(caller) = &mut caller {
                caller.night(&by_night, &mut figures);
            }
            for event in by_day.into_iter().flatten().chain(by_night) {
                self.count(&event);
                if matches!(event.deed, Deed::Died { .. }) {
                    // A rival plays its first day at the end of the first night.
                    first_deaths.entry(event.who.id).or_insert(night - 1);
                }
            }
            self.nights += 1;
            self.most_monsters = self.most_monsters.max(world.monster_count());
            self.most_objects = self.most_objects.max(world.items().count());
            self.faults.extend(
                validate::repair(&mut world).into_iter().map(|fault| format!("seed {seed}, night {night}: {fault}")),
            );
            if world.calendar.season > 1 {
                self.seasons_finished += 1;
                break;
            }
            wizards = world.wizards.clone();
        }
        if let Some(caller) = caller {
            caller.end_season(&world, last_day, &mut figures);
        }
        self.caller = matches!(trial, Some(Trial::Caller { .. })).then_some(figures);
        self.seasons += 1;
        let champion = world.fame.first();
        self.staff_days.extend(champion.filter(|champion| champion.by_staff).map(|champion| champion.day));
        self.won_by_staff = self.staff_days.len() as u32;
        for (id, wizard) in wizards.iter() {
            let record = self
                .temperaments
                .entry(wizard.temperament().unwrap_or_else(Caller::temperament).key.clone())
                .or_default();
            let first_death = first_deaths.get(id).copied().unwrap_or(u32::MAX);
            record.wizards += 1;
            record.wins += u32::from(champion.is_some_and(|champion| champion.name == wizard.name));
            record.deaths += wizard.deaths;
            record.survived_three_nights += u32::from(first_death > NEWCOMER_NIGHTS);
            record.died_within_ten_nights += u32::from(first_death <= RECKLESS_NIGHTS);
            record.total_renown += i64::from(wizard.renown);
            record.total_trainings += wizard.times_trained;
        }
    }

    fn count(&mut self, event: &Event) {
        let kind = |form: Form| if let Form::Monster(species) = form { Some(species.key.clone()) } else { None };
        match (&event.deed, event.who.form) {
            (&Deed::Cast { spell, .. }, Form::Wizard) => *self.spells_cast.entry(spell).or_default() += 1,
            (Deed::Died { by }, Form::Wizard) => {
                let killer = by.map_or("misadventure".to_owned(), |by| kind(by.form).unwrap_or("wizard".to_owned()));
                *self.killers.entry(killer).or_default() += 1;
            }
            (Deed::Hurt { .. } | Deed::Evaded { .. }, form) => {
                for met in event.other().into_iter().flat_map(|other| [form, other.form]).filter_map(kind) {
                    *self.monsters_met.entry(met).or_default() += 1;
                }
            }
            _ => {}
        }
    }
}
