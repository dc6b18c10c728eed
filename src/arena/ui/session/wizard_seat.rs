//! One wizard's hold on the store, and the transactions made in their name.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::autosave;
use crate::arena::dice::Dice;
use crate::arena::keeper::Keeper;
use crate::arena::night;
use crate::arena::rules::Play;
use crate::arena::world::{Creature, CreatureId, Event, Fate, Moment, Rate, Ration, Wizard, World};
use crate::config::Config;
use crate::door::{Call, Clock, Setting, Stop, Woken};
use crate::dropfile::Identity;
use crate::store;
use crate::term::Key;

/// With FREEMOVE nothing limits others' steps, so this limits how often they are shown.
const REDRAWS: Rate = Rate { at_once: 60, seconds: 1 };

/// The sysop has removed the wizard, or put another world in place of theirs.
#[derive(Debug, thiserror::Error)]
#[error("The sysop has changed the world, and your wizard is not in it. Please call again.")]
pub struct WizardGone;

pub struct WizardSeat {
    keeper: Keeper,
    config: Config,
    clock: Clock,
    dice: Dice,
    me: CreatureId,
    owner: Identity,
    is_solo: bool,
    /// The last of the world's happenings to have been passed on.
    last_seen: i64,
    redraws: Ration,
    /// A change has been taken in, and not shown yet.
    is_behind: bool,
    /// It is made while the caller reads their first screen, before any key is obeyed.
    owes_autosave: bool,
    _lock: store::Seat,
}

/// What came of a transaction.
pub struct Committed<T> {
    pub result: T,
    /// What other nodes had done before it.
    pub missed: Vec<Event>,
    pub events: Vec<Event>,
}

impl WizardSeat {
    /// Ends any call that is playing the wizard on another node.
    pub fn take(call: &mut Call, mut keeper: Keeper, me: CreatureId) -> Result<Self, Stop> {
        let lock = call.take_seat(&mut keeper.store, me)?;
        Ok(Self {
            last_seen: keeper.store.state().happenings.latest(),
            keeper,
            config: call.config().clone(),
            clock: call.clock(),
            redraws: Ration::default(),
            is_behind: false,
            dice: Dice::unpredictable(),
            me,
            owner: call.player().identity.clone(),
            is_solo: call.setting() == Setting::Solo,
            owes_autosave: true,
            _lock: lock,
        })
    }

    pub fn me(&self) -> CreatureId {
        self.me
    }

    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    pub fn online(&self) -> Result<BTreeSet<CreatureId>, Stop> {
        Ok(self.keeper.store.seats().online()?)
    }

    /// For what is done in the caller's name, not the wizard's. A transaction afterwards catches up.
    pub fn keeper(&mut self) -> &mut Keeper {
        &mut self.keeper
    }

    pub(super) fn config(&self) -> &Config {
        &self.config
    }

    pub(super) fn world(&self) -> &World {
        self.keeper.store.state()
    }

    pub(super) fn own_rows(&self) -> Result<(&Wizard, &Creature), Stop> {
        let wizard = own_wizard(self.world(), self.me, &self.owner);
        Ok(wizard.zip(self.world().creatures.get(&self.me)).ok_or(WizardGone)?)
    }

    pub(super) fn transact<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> Result<Committed<T>, Stop> {
        let me = self.me;
        let seats = self.keeper.store.seats();
        let committed = self.keeper.store.act(|world| {
            own_wizard(world, me, &self.owner)?;
            let missed = happenings_since(world, self.last_seen);
            let online = LazyCell::new(|| seats.online::<CreatureId>().unwrap_or_default());
            let is_online = |id| id == me || online.contains(&id);
            let mut play = Play::new(world, &self.config, &mut self.dice, &is_online);
            play.now = Some(now(self.clock));
            let result = rules(&mut play);
            play.look_around(me);
            Some(Committed { result, missed, events: play.publish() })
        })?;
        self.mark_seen();
        Ok(committed.ok_or(WizardGone)?)
    }

    /// Sleeps until a key comes, another node acts, the caller's minutes change or the night is due.
    pub(super) fn wait_for_key(&mut self, call: &mut Call) -> Result<Option<Key>, Stop> {
        if std::mem::take(&mut self.owes_autosave) {
            call.flush();
            self.is_behind |= autosave(call, &mut self.keeper)?;
        }
        let time_to_night = self.keeper.time_to_night(call.clock().now());
        let next_redraw = self.is_behind.then(|| Duration::from_secs(REDRAWS.seconds.into()));
        Ok(match call.wait(self.keeper.store.listener(), time_to_night.into_iter().chain(next_redraw).min())? {
            Woken::Key(key) => Some(key),
            Woken::Change | Woken::Deadline => None,
        })
    }

    /// Runs the night if it is due, and reads what other nodes have done. Gives `None` if nothing has changed.
    pub(super) fn catch_up(&mut self, call: &Call) -> Result<Option<Vec<Event>>, Stop> {
        let had_night = self.keeper.night_if_due(call.clock().now());
        call.log().errors(self.keeper.take_notices());
        let has_changed = had_night? | self.keeper.store.refresh()? | std::mem::take(&mut self.is_behind);
        // A restore can bring back a time when they were in the Infirmary.
        if self.own_rows().is_ok_and(|(wizard, _)| wizard.fate == Fate::Infirmary) {
            let me = self.me;
            return Ok(Some(self.transact(|play| play.discharge(me))?.missed));
        }
        if !has_changed {
            return Ok(None);
        }
        let missed = happenings_since(self.world(), self.last_seen);
        self.mark_seen();
        Ok(Some(missed))
    }

    /// For a change that brought nothing to tell. If it must wait, `catch_up` gives it again.
    pub(super) fn may_redraw(&mut self) -> bool {
        self.is_behind = self.config.free_move && !self.redraws.draw(REDRAWS, 1, now(self.clock));
        !self.is_behind
    }

    /// In the solo game the player ends each day.
    pub fn run_solo_night(&mut self) -> Result<(), Stop> {
        self.keeper.store.act(|world| night::run(world, &self.config, &mut self.dice, 1, &|_| true))?;
        self.keeper.store.prune()?;
        self.mark_seen();
        Ok(())
    }

    fn mark_seen(&mut self) {
        self.last_seen = self.world().happenings.latest();
    }
}

/// After a restore or a reset, the id may be somebody else's.
fn own_wizard<'a>(world: &'a World, id: CreatureId, owner: &Identity) -> Option<&'a Wizard> {
    world.wizards.get(&id).filter(|wizard| wizard.is_played_by(owner))
}

fn happenings_since(world: &World, last_seen: i64) -> Vec<Event> {
    world.happenings.since(last_seen).flatten().cloned().collect()
}

fn now(clock: Clock) -> Moment {
    Moment(clock.moment().timestamp_millis())
}
