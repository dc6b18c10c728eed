//! The arena's file with its upkeep, as both `wizard` and `wa-util` need it.

use std::time::Duration;

use chrono::{NaiveDate, NaiveDateTime};

use super::dice::Dice;
use super::night::{self, Summary};
use super::world::{CreatureId, World};
use super::{bulletins, exam, validate};
use crate::config::{Config, GameDir};
use crate::door::{Board, Clock};
use crate::store::{Pass, Publisher, Reason, Result, Semaphore, Store};

pub const DATABASE: &str = "arena.db";
const SOLO_DATABASE: &str = "solo.db";

/// Dates further apart than this may be a wrong clock rather than time passing.
const PLAUSIBLE_DAYS: i64 = 2;
/// One repair can uncover the need for another.
const REPAIR_PASSES: usize = 3;

pub struct Keeper {
    pub store: Store<World>,
    dir: GameDir,
    config: Config,
    /// The solo game keeps its own calendar, and has no semaphore or bulletins.
    solo: bool,
    /// As of the last thing done. After a wrong clock, later dates may have papers, which the bulletins leave out.
    today: NaiveDate,
    notices: Vec<String>,
}

pub struct Night {
    pub days: u32,
    pub summary: Summary,
}

/// What the calendar needs on some date.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Due {
    Night {
        days: u32,
    },
    /// The last night is dated far ahead, or not at all.
    NewDate,
}

fn due(world: &World, today: NaiveDate) -> Option<Due> {
    match world.calendar.last_night.map(|last| (today - last).num_days()) {
        _ if !world.exists() => None,
        Some(days @ 1..) => Some(Due::Night { days: days.try_into().unwrap_or(u32::MAX) }),
        Some(days) if days >= -PLAUSIBLE_DAYS => None,
        _ => Some(Due::NewDate),
    }
}

/// A world on its first day.
pub fn new_world(config: &Config, seed: Option<u64>, today: NaiveDate) -> World {
    let mut world = World::create(config, seed.unwrap_or_else(rand::random));
    world.calendar.last_night = Some(today);
    world
}

impl Keeper {
    /// Opens the board's world, creating it on the first start.
    pub fn open(dir: &GameDir, config: &Config, now: NaiveDateTime) -> Result<Self> {
        Self::open_seeded(dir, config, now, None)
    }

    /// For a command of wa-util, which is told of any upgrade or recovery.
    pub fn of_board(board: &Board) -> anyhow::Result<Self> {
        let mut keeper = Self::open(&board.dir, &board.config, Clock::from_env()?.now())?;
        board.report(keeper.take_notices());
        Ok(keeper)
    }

    pub fn open_seeded(dir: &GameDir, config: &Config, now: NaiveDateTime, seed: Option<u64>) -> Result<Self> {
        let keeper = Self::open_file(dir, config, false, || new_world(config, seed, now.date()))?;
        Ok(Self { today: now.date(), ..keeper })
    }

    pub fn open_solo(dir: &GameDir, config: &Config) -> Result<Self> {
        Store::<World>::begin_if_missing(&dir.file(SOLO_DATABASE))?;
        Self::open_file(dir, config, true, || World::create(config, rand::random()))
    }

    fn open_file(dir: &GameDir, config: &Config, solo: bool, create: impl FnOnce() -> World) -> Result<Self> {
        let mut store = Store::<World>::open(&dir.file(if solo { SOLO_DATABASE } else { DATABASE }), config.cache)?;
        if !store.state().exists() {
            store.act(|world| {
                if !world.exists() && world.creatures.is_empty() {
                    *world = create();
                }
            })?;
            store.fall_back("it has lost its calendar", World::exists)?;
        }
        Ok(Self { store, dir: dir.clone(), config: config.clone(), solo, today: NaiveDate::MAX, notices: Vec::new() })
    }

    /// Recoveries, repairs and warnings, for ERRORS.OUT.
    pub fn take_notices(&mut self) -> Vec<String> {
        [self.store.take_notices(), std::mem::take(&mut self.notices)].concat()
    }

    /// A caller's hold on the semaphore, to keep for the whole call. `None` while wa-util has it: try again soon.
    pub fn try_enter(&self) -> Result<Option<Pass>> {
        if self.config.semaphore && !self.solo {
            Semaphore::new(&self.dir.file(DATABASE)).try_enter()
        } else {
            Ok(Some(Pass::default()))
        }
    }

    /// All that comes before a call: validation after a crash, and the night if it is due.
    pub fn prepare_call(&mut self, now: NaiveDateTime) -> Result<()> {
        let crashed = self.store.seats().crashed()?;
        if crashed {
            self.notices.push("an earlier call crashed, so the world is being validated".into());
        }
        if crashed || self.config.autovalidate {
            let repairs = self.repair()?;
            self.notices.extend(repairs.iter().map(|repair| format!("repaired: {repair}")));
        }
        self.calls_night(now).map(drop)
    }

    /// Validates the file and the world, and returns a line for each repair. If repair fails, a backup takes over.
    pub fn repair(&mut self) -> Result<Vec<String>> {
        let is_sound = |world: &World| world.exists() && validate::faults(world).is_empty();
        let _turn = self.store.upkeep_lock()?;
        self.store.check_file()?;
        self.store.refresh()?;
        let mut repairs = Vec::new();
        if self.store.state().exists() && !is_sound(self.store.state()) {
            self.store.back_up(Reason::Undo)?;
            match self.store.try_act(repair_world)? {
                Ok(made) => repairs = made,
                Err(fault) => self.store.fall_back(&fault, is_sound)?,
            }
        }
        self.store.seats().forget_crash()?;
        Ok(repairs)
    }

    /// Runs a night that falls due during a call, and says whether it did. Cheap when there is none to run.
    ///
    /// It never turns the calendar back, or a call on an older clock would have the same nights run again.
    pub fn night_if_due(&mut self, now: NaiveDateTime) -> Result<bool> {
        Ok(matches!(due(self.store.state(), now.date()), Some(Due::Night { .. })) && self.calls_night(now)?)
    }

    /// How long until the clock next reaches MIDNIGHT, when a night may fall due. Never, in the solo game.
    pub fn time_to_night(&self, now: NaiveDateTime) -> Option<Duration> {
        let day = if now.time() < self.config.midnight { now.date() } else { now.date().succ_opt()? };
        (day.and_time(self.config.midnight) - now).to_std().ok().filter(|_| !self.solo)
    }

    /// The night as a call may run it: not before MIDNIGHT.
    fn calls_night(&mut self, now: NaiveDateTime) -> Result<bool> {
        if self.solo || now.time() < self.config.midnight || self.night(now.date())?.is_none() {
            return Ok(false);
        }
        // The night is safely stored, so the caller can play whatever becomes of these.
        let failures = [self.store.back_up(Reason::Nightly), self.publish()].into_iter().filter_map(Result::err);
        self.notices.extend(failures.map(|error| format!("after the night: {error}")));
        Ok(true)
    }

    /// Runs the night that leads to `today`, unless some node has.
    pub fn night(&mut self, today: NaiveDate) -> Result<Option<Night>> {
        self.today = today;
        if due(self.store.state(), today).is_none() {
            return Ok(None);
        }
        let _turn = self.store.upkeep_lock()?;
        self.store.refresh()?;
        match due(self.store.state(), today) {
            Some(Due::Night { days }) if i64::from(days) > PLAUSIBLE_DAYS => {
                let backup = self.store.back_up(Reason::Undo)?;
                self.notices
                    .push(format!("{days} days have passed; if the clock is wrong, restore {}", backup.display()));
            }
            Some(Due::NewDate) => self.notices.extend(self.store.state().calendar.last_night.map(|last| {
                format!("warning: the last night is dated {last}, ahead of the clock, and now counts as {today}'s")
            })),
            _ => {}
        }
        let config = &self.config;
        let online = self.store.seats().online::<CreatureId>()?;
        let night = self.store.act(|world| {
            let due = due(world, today)?;
            world.calendar.last_night = Some(today);
            let Due::Night { days } = due else { return None };
            let summary = night::run(world, config, &mut Dice::unpredictable(), days, &|id| online.contains(&id));
            Some(Night { days, summary })
        })?;
        if night.is_some() {
            self.store.prune()?;
        }
        Ok(night)
    }

    /// Gives today its paper, if it has none. That is made before the writer lock is taken, and so holds nobody up.
    pub fn set_paper(&mut self, date: NaiveDate) -> Result<()> {
        self.today = date;
        self.store.refresh()?;
        if self.store.state().examination(date).is_none() {
            let paper = exam::paper_for(date);
            self.store.act(|world| exam::register::set_paper(world, date, paper))?;
            self.publish_in_passing();
        }
        Ok(())
    }

    /// For a change that is safely stored, whatever becomes of the bulletins.
    pub fn publish_in_passing(&mut self) {
        if let Some(Err(error)) = (!self.solo).then(|| self.publish()) {
            self.notices.push(format!("the bulletins were not written: {error}"));
        }
    }

    /// Writes the bulletins, and returns their directory.
    pub fn publish(&self) -> Result<std::path::PathBuf> {
        bulletins::publish(
            self.store.state(),
            self.today,
            &Publisher::new(&self.dir.file(DATABASE))?,
            &self.dir,
            &self.config,
        )
    }
}

/// The repairs made, or a fault that they do not cure.
fn repair_world(world: &mut World) -> std::result::Result<Vec<String>, String> {
    let repairs = (0..REPAIR_PASSES).flat_map(|_| validate::repair(world)).collect();
    validate::faults(world).into_iter().next().map_or(Ok(repairs), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cache_sizes_sqlites_page_cache() {
        let home = tempfile::tempdir().unwrap();
        for cache in [0, 40, 300] {
            let config = Config { cache, ..Config::default() };
            let keeper = Keeper::open(&GameDir::new(home.path()), &config, NaiveDateTime::default()).unwrap();
            assert_eq!(keeper.store.sqlite_cache_pages(), cache);
        }
    }
}
