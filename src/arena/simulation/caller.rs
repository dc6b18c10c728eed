//! A person's season: a wizard who plays by day, from what the screen shows, and misses some days.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::arena::content::{Spell, Temperament};
use crate::arena::dice::Dice;
use crate::arena::forecast::Forecast;
use crate::arena::rivals;
use crate::arena::rules::{Play, encounters, suggest_symbol, university};
use crate::arena::world::{CreatureId, Deed, Ending, Event, Player, Verdict, World};
use crate::config::Config;
use crate::dropfile::Identity;

const MISSED_WEEKEND_PERCENT: i32 = 25;
const MISSED_DAY_PERCENT: i32 = 7;
const SATURDAY: u32 = 6;

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(into = "f64")]
pub struct Share {
    pub part: u32,
    pub whole: u32,
}

impl Share {
    pub fn count(&mut self, holds: bool) {
        self.part += u32::from(holds);
        self.whole += 1;
    }
}

impl From<Share> for f64 {
    fn from(share: Share) -> Self {
        Self::from(share.part) / Self::from(share.whole.max(1))
    }
}

/// Over all the seasons played. Its fields are those of "caller" in `simulate --json`.
#[derive(Debug, Default, Serialize)]
pub struct Figures {
    /// Of the AP spent.
    pub walking_share: Share,
    /// Of the days played in each season's last third, those with no fight and no encounter.
    pub empty_days: Share,
    /// Of the nights outside a sanctuary that followed a call, those forecast as safe.
    pub safe_nights: Share,
    pub hurt_when_safe: Share,
    /// Of the mornings, those with an assignment or encounter that the day's AP can finish.
    pub goal_in_reach: Share,
    /// Of the days, those on which one was in fact finished.
    pub goal_finished: Share,
    /// Of this wizard's castings.
    pub top_four_spells: Share,
    pub seasons_won: Share,
    pub in_top_three: Share,
    pub dead_after_weekend: Share,
    /// The same, leaving out weekends begun with the Staff, whose bearer the Infirmary does not take.
    pub dead_after_weekend_without_staff: Share,
    #[serde(skip)]
    castings: BTreeMap<Spell, u32>,
}

pub struct Caller {
    pub id: CreatureId,
    /// Its own dice, so that it misses the same days whatever the rules do.
    diary: Dice,
    is_away_for_weekend: bool,
    /// Whether each day played had a fight or an encounter.
    days: Vec<(u32, bool)>,
    was_told_safe: bool,
    deaths_at_last_call: u32,
    bore_staff_at_last_call: bool,
}

impl Caller {
    pub fn temperament() -> Temperament {
        Temperament::named("caller")
    }

    pub fn enrol(play: &mut Play, seed: u64) -> Option<Self> {
        let name = &Self::temperament().data().key;
        let id = play.enrol(name, &suggest_symbol(play.world, name), Player::Person(Identity::local(name))).ok()?;
        let diary = Dice::seeded(seed.rotate_left(17));
        Some(Self {
            id,
            diary,
            is_away_for_weekend: false,
            days: Vec::new(),
            was_told_safe: false,
            deaths_at_last_call: 0,
            bore_staff_at_last_call: false,
        })
    }

    fn calls_on(&mut self, day: u32) -> bool {
        match day % 7 {
            _ if self.days.is_empty() => true,
            SATURDAY => {
                self.is_away_for_weekend = self.diary.percent(MISSED_WEEKEND_PERCENT);
                !self.is_away_for_weekend
            }
            0 => !self.is_away_for_weekend,
            _ => self.is_away_for_weekend || !self.diary.percent(MISSED_DAY_PERCENT),
        }
    }

    /// Calls, unless it misses today, and returns what happened.
    pub fn day(&mut self, world: &mut World, config: &Config, dice: &mut Dice, figures: &mut Figures) -> Vec<Event> {
        let (id, day) = (self.id, world.calendar.day);
        if !self.calls_on(day) {
            return Vec::new();
        }
        let deaths = |world: &World| world.wizards.get(&id).map_or(0, |wizard| wizard.deaths);
        if std::mem::take(&mut self.is_away_for_weekend) {
            let has_died = deaths(world) > self.deaths_at_last_call;
            figures.dead_after_weekend.count(has_died);
            if !self.bore_staff_at_last_call {
                figures.dead_after_weekend_without_staff.count(has_died);
            }
        }
        let is_online = |other| other == id;
        let mut play = Play::new(world, config, dice, &is_online);
        play.enter(id);
        let assignments = play.world.wizards.get(&id).map_or(&[][..], |wizard| &wizard.studies.assignments);
        let has_task = assignments.iter().any(|assignment| university::is_in_reach(play.world, config, id, assignment));
        figures.goal_in_reach.count(has_task || encounters::is_in_reach(play.world, config, id));
        let spending = rivals::play_day(&mut play, id, Self::temperament());
        figures.walking_share.part += spending.walking.unsigned_abs();
        figures.walking_share.whole += spending.total.unsigned_abs();
        let events = play.events;
        self.days.push((day, events.iter().any(|event| self.is_eventful(event))));
        let is_goal = |deed: &Deed| matches!(deed, Deed::Completed(_) | Deed::Ended(_, Ending::Won | Ending::Chose(_)));
        figures.goal_finished.count(events.iter().any(|event| event.who.id == id && is_goal(&event.deed)));
        figures.count_castings(id, &events);
        self.deaths_at_last_call = deaths(world);
        self.bore_staff_at_last_call = world.bearer() == Some(id);
        if world.living(id).is_some_and(|body| !world.is_sheltered(body)) {
            self.was_told_safe = Forecast::of(world, config, id, &world.sight(id)).verdict() == Verdict::Safe;
            figures.safe_nights.count(self.was_told_safe);
        }
        events
    }

    fn is_eventful(&self, event: &Event) -> bool {
        matches!(event.deed, Deed::Hurt { .. } | Deed::Evaded { .. } | Deed::Ended(..)) && event.involves(self.id)
    }

    pub fn night(&mut self, events: &[Event], figures: &mut Figures) {
        if std::mem::take(&mut self.was_told_safe) {
            figures.hurt_when_safe.count(events.iter().any(|event| event.hp_lost_by(self.id) > 0));
        }
    }

    pub fn end_season(&self, world: &World, last_day: u32, figures: &mut Figures) {
        for &(_, was_eventful) in self.days.iter().filter(|&&(day, _)| 3 * day > 2 * last_day) {
            figures.empty_days.count(!was_eventful);
        }
        let has_won = world.fame.first().is_some_and(|champion| champion.name == world.wizard_name(self.id));
        figures.seasons_won.count(has_won);
        let mut best = world.gazette.final_standings.iter().take(3);
        figures.in_top_three.count(has_won || best.any(|standing| standing.wizard == self.id));
    }
}

impl Figures {
    fn count_castings(&mut self, id: CreatureId, events: &[Event]) {
        for event in events.iter().filter(|event| event.who.id == id) {
            if let Deed::Cast { spell, .. } = event.deed {
                *self.castings.entry(spell).or_default() += 1;
            }
        }
        let mut counts: Vec<u32> = self.castings.values().copied().collect();
        counts.sort_unstable();
        self.top_four_spells = Share { part: counts.iter().rev().take(4).sum(), whole: counts.iter().sum() };
    }
}
