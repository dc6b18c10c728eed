//! This process's hold on the shared world: its seat, its transactions, and its place in the ring of notices.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::door::{Call, Clock, RefusedNames, Stop};
use crate::dropfile::Identity;
use crate::mud::accounts;
use crate::mud::object::Id;
use crate::mud::password::FinishedJobs;
use crate::mud::rules::{self, Context, Outcome, Request, Tuning};
use crate::mud::text::{Ink, Phrase, phrase};
use crate::mud::world::{NOTICES_KEPT, Notice, Presence, Time, World};
use crate::store::{Seat, Store};

/// Why a call ends against the caller's will.
#[derive(Clone, Copy)]
pub enum Parting {
    Shut,
    /// Turned into a toad, or absent from a world that was restored or imported.
    Gone,
}

impl Parting {
    pub fn words(self) -> &'static str {
        match self {
            Parting::Shut => "A wizard has shut TinyMUD. It stays shut until the sysop runs \"wa-util mud open\".",
            Parting::Gone => "Your character is no longer in this world. Call again to start afresh.",
        }
    }
}

pub struct Node {
    pub store: Store<World>,
    cursor: NoticeCursor,
    claim: Claim,
    clock: Clock,
    seat: Seat,
}

/// A caller's right to a character, which any other node's action may end.
struct Claim {
    me: Id,
    caller: Identity,
    /// The sysop plays the first wizard without holding it, so that a caller can hold it too.
    as_sysop: bool,
}

impl Claim {
    fn parting(&self, world: &World) -> Option<Parting> {
        let stands = match self.as_sysop {
            true => accounts::sysop_character(world) == Some(self.me),
            false => world.holders.get(&self.me).is_some_and(|holder| holder.caller.same_caller(&self.caller)),
        };
        if world.status.shut { Some(Parting::Shut) } else { (!stands).then_some(Parting::Gone) }
    }
}

/// The number of the last notice read.
struct NoticeCursor(i64);

impl NoticeCursor {
    fn catch_up(&mut self, world: &World, me: Id) -> Vec<Phrase> {
        let last = std::mem::replace(&mut self.0, world.notices.latest());
        let missed = (self.0 - last > NOTICES_KEPT).then(|| Ink::Faint.on("(You have missed some of what went on.)"));
        missed.into_iter().chain(world.notices.since(last).flat_map(|notices| addressed_to(me, notices))).collect()
    }
}

fn addressed_to(player: Id, notices: &[Notice]) -> impl Iterator<Item = Phrase> {
    notices.iter().filter(move |notice| notice.to.contains(&player)).map(|notice| notice.text.clone())
}

impl Node {
    /// Ends any call that is playing the character on another node.
    pub fn seated(mut store: Store<World>, me: Id, call: &mut Call) -> Result<Node, Stop> {
        let seat = call.take_seat(&mut store, me)?;
        let world = store.state();
        let caller = call.player().identity.clone();
        let as_sysop = call.is_sysop() && accounts::sysop_character(world) == Some(me);
        let cursor = NoticeCursor(world.notices.latest());
        let claim = Claim { me, caller, as_sysop };
        Ok(Node { store, cursor, claim, clock: call.clock(), seat })
    }

    pub fn parting(&self) -> Option<Parting> {
        self.claim.parting(self.store.state())
    }

    /// The character's name and number, as its player might type them.
    pub fn own_names(&self) -> Vec<String> {
        let (world, me) = (self.store.state(), self.claim.me);
        if world.has(me) { vec![world[me].name.clone(), me.to_string()] } else { Vec::new() }
    }

    /// `None` once the character is no longer this caller's.
    pub fn name(&self) -> Option<&str> {
        self.parting().is_none().then(|| self.store.state()[self.claim.me].name.as_str())
    }

    pub fn wake(&mut self) -> Result<Vec<Phrase>> {
        Ok(self.act(&FinishedJobs::default(), &RefusedNames::default(), rules::wake)?.0)
    }

    /// Unless another call is playing the character by now.
    pub fn sleep(&mut self) -> Result<()> {
        if self.seat.watch().is_lost() {
            return Ok(());
        }
        let me = self.claim.me;
        let now = self.now();
        Ok(self.store.act(|world| put_to_sleep(world, me, now))?)
    }

    /// What other nodes have said to this player since last time.
    pub fn listen(&mut self) -> Result<Vec<Phrase>> {
        self.store.refresh()?;
        let world = self.store.state();
        // A restored world may not know that this player is awake.
        if !world.is_awake(self.claim.me) && self.parting().is_none() {
            return Ok(self.act(&FinishedJobs::default(), &RefusedNames::default(), |_, _, _| Outcome::default())?.0);
        }
        Ok(self.cursor.catch_up(world, self.claim.me))
    }

    pub fn perform(&mut self, line: &str, refused: &RefusedNames) -> Result<(Vec<Phrase>, Vec<Request>)> {
        let mut jobs = FinishedJobs::default();
        let mut seen = Vec::new();
        loop {
            let (more, requests) =
                self.act(&jobs, refused, |world, me, context| rules::perform(world, me, line, context))?;
            seen.extend(more);
            let [Request::Work(job)] = requests.as_slice() else { return Ok((seen, requests)) };
            jobs.work(job.clone())?;
        }
    }

    /// Leaves this character asleep and wakes another, unless that one is being played on another node.
    pub fn switch_to(&mut self, player: Id, call: &mut Call) -> Result<Option<Vec<Phrase>>, Stop> {
        let Some(seat) = call.take_free_seat(&self.store, player)? else { return Ok(None) };
        let old = self.claim.me;
        let now = self.now();
        let news = self.store.act(|world| {
            put_to_sleep(world, old, now);
            world.carry_rations(old, player, now);
            accounts::hold(world, &self.claim.caller, player);
            let name = |id: Id| Ink::Player.on(&world[id].name);
            phrase!["You are now ", name(player), ". You leave ", name(old), " asleep."]
        })?;
        self.claim.me = player;
        self.claim.as_sysop = false;
        self.seat = seat;
        Ok(Some([vec![news, Phrase::default()], self.wake()?].concat()))
    }

    fn now(&self) -> Time {
        Time(self.clock.moment().timestamp())
    }

    /// Applies a rule in one transaction, and returns what this player is to see: others' news first, then its own.
    fn act(
        &mut self,
        jobs: &FinishedJobs,
        refused: &RefusedNames,
        rule: impl FnOnce(&mut World, Id, Context) -> Outcome,
    ) -> Result<(Vec<Phrase>, Vec<Request>)> {
        self.put_dropped_calls_to_sleep()?;
        let me = self.claim.me;
        let now = self.now();
        Ok(self.store.act(|world| {
            let mut seen = self.cursor.catch_up(world, me);
            if self.claim.parting(world).is_some() {
                return (seen, Vec::new());
            }
            if !world.is_awake(me) {
                world.awake.insert(me, Presence { since: now, last_command: now });
            }
            let outcome =
                rule(world, me, Context { now, rng: &mut rand::rng(), tuning: Tuning::STANDARD, jobs, refused });
            seen.extend(addressed_to(me, &outcome.notices));
            post(world, me, outcome.notices);
            self.cursor.0 = world.notices.latest();
            (seen, outcome.requests)
        })?)
    }

    /// A killed process cannot say goodbye, but its seat shows that it has gone.
    fn put_dropped_calls_to_sleep(&mut self) -> Result<()> {
        let seats = self.store.seats();
        let now = self.now();
        let dropped = |world: &World| -> Result<Vec<Id>> {
            let online: BTreeSet<Id> = seats.online()?;
            Ok(world.awake.keys().copied().filter(|player| !online.contains(player)).collect())
        };
        self.store.refresh()?;
        if !dropped(self.store.state())?.is_empty() {
            // Ask again under the lock: the player may have called back meanwhile.
            self.store
                .act(|world| dropped(world).map(|ids| ids.into_iter().for_each(|id| put_to_sleep(world, id, now))))??;
        }
        Ok(())
    }
}

fn put_to_sleep(world: &mut World, player: Id, now: Time) {
    let context = Context {
        now,
        rng: &mut rand::rng(),
        tuning: Tuning::STANDARD,
        jobs: &FinishedJobs::default(),
        refused: &RefusedNames::default(),
    };
    let outcome = rules::sleep(world, player, context);
    post(world, player, outcome.notices);
}

/// Leaves for the other nodes whatever is not for the actor alone.
fn post(world: &mut World, actor: Id, mut notices: Vec<Notice>) {
    notices.retain(|notice| notice.to != [actor]);
    if !notices.is_empty() {
        world.notices.push(notices);
    }
}
