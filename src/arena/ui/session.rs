//! One wizard's time in the arena: what they know, and the road from a command to the screen.

use std::cell::LazyCell;
use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use super::narration::Narrator;
use super::scene::Camera;
use crate::arena::content::{District, Spell};
use crate::arena::dice::Dice;
use crate::arena::keeper::Keeper;
use crate::arena::rules::{Command, Play, Refusal};
use crate::arena::world::{Area, Creature, CreatureId, Event, Hint, Plot, Pos, Wizard, World};
use crate::door::{Call, Setting, Stop, Woken};
use crate::term::{Colour, Key, Text};

const MESSAGES_KEPT: usize = 200;

pub struct Session<'a> {
    pub call: &'a mut Call,
    pub keeper: Keeper,
    pub dice: Dice,
    pub me: CreatureId,
    /// Copies of this wizard's rows, as of the last look at the world.
    pub wizard: Wizard,
    pub body: Creature,
    pub sight: Area,
    /// The ground to draw: all that is remembered, or with MAPPING off just what is in sight.
    pub known: Area,
    /// What has been in sight since entering this plot. Dimming only at its edge keeps a step to a few bytes.
    pub lit: Area,
    pub camera: Camera,
    pub shows_danger: bool,
    pub hint: Option<Hint>,
    pub last_spell: Option<Spell>,
    pub unfinished_walk: Option<Pos>,
    /// The furthest in that the wizard has been today. Going further is announced.
    pub deepest: District,
    /// The wizard whom the caller has already agreed to attack.
    pub opponent: Option<CreatureId>,
    /// This wizard's death, until its screen has been shown.
    pub unmourned: Option<Event>,
    pub messages: VecDeque<Text>,
    /// How many of the latest messages came since the last key.
    pub fresh_messages: usize,
    /// The season and day last woken into.
    pub today: (u32, u32),
    lit_plot: Plot,
    heard: i64,
    /// A key that cut an animation short, and is still to be obeyed.
    typed_ahead: Option<Key>,
}

impl<'a> Session<'a> {
    pub fn new(call: &'a mut Call, keeper: Keeper, me: CreatureId) -> Self {
        Self {
            heard: keeper.store.state().happenings.latest(),
            call,
            keeper,
            dice: Dice::unpredictable(),
            me,
            wizard: Wizard::default(),
            body: Creature::default(),
            sight: Area::default(),
            known: Area::default(),
            lit: Area::default(),
            camera: Camera::default(),
            shows_danger: false,
            hint: None,
            last_spell: None,
            unfinished_walk: None,
            deepest: District::default(),
            opponent: None,
            unmourned: None,
            messages: VecDeque::new(),
            fresh_messages: 0,
            today: (0, 0),
            lit_plot: Plot::default(),
            typed_ahead: None,
        }
    }

    pub fn world(&self) -> &World {
        self.keeper.store.state()
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator { world: self.world(), me: self.me }
    }

    pub fn is_solo(&self) -> bool {
        self.call.setting() == Setting::Solo
    }

    pub fn is_alive(&self) -> bool {
        self.body.hp > 0
    }

    pub fn noticed(&self) -> Vec<(CreatureId, &Creature)> {
        self.world().noticed(self.me, &self.sight)
    }

    /// Runs rules in one transaction, and returns their result with the events that followed.
    pub fn transact<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> Result<(T, Vec<Event>), Stop> {
        let (seats, config, me) = (self.keeper.store.seats(), self.call.config(), self.me);
        let (dice, heard, owner) = (&mut self.dice, self.heard, &self.call.player().identity);
        let acted = self.keeper.store.act(|world| {
            // After a restore or a reset, this id may be somebody else's.
            world.wizards.get(&me).filter(|wizard| wizard.is_played_by(owner))?;
            let missed: Vec<Event> = world.happenings.since(heard).flatten().cloned().collect();
            let online = LazyCell::new(|| seats.online::<CreatureId>().unwrap_or_else(|_| BTreeSet::new()));
            let is_online = |id| id == me || online.contains(&id);
            let mut play = Play::new(world, config, dice, &is_online);
            let result = rules(&mut play);
            play.look_around(me);
            Some((result, missed, play.publish()))
        })?;
        let (result, missed, events) = acted.ok_or_else(wizard_gone)?;
        self.overhear(missed);
        let sight_before = self.sight.clone();
        self.take_stock()?;
        Ok((
            result,
            events
                .into_iter()
                .filter(|event| event.reaches(me, &sight_before) || event.reaches(me, &self.sight))
                .collect(),
        ))
    }

    /// Carries out a command and tells what came of it. Returns whether it was allowed.
    pub fn perform(&mut self, command: Command) -> Result<bool, Stop> {
        let (me, hint) = (self.me, self.hint);
        let (outcome, events) = self.transact(|play| {
            play.perform(me, command)?;
            if let Some(hint) = hint {
                play.world.alter_wizard(me, |wizard| wizard.hints_seen.push(hint));
            }
            Ok::<(), Refusal>(())
        })?;
        if let Err(refusal) = outcome {
            self.refuse(refusal);
            return Ok(false);
        }
        self.hint = None;
        self.animate(&events)?;
        self.recount(&events);
        Ok(true)
    }

    pub fn refuse(&mut self, why: impl ToString) {
        let message = Text::from((Colour::Yellow, why.to_string()));
        // Leaning on a key fills neither the history nor a slow line.
        if self.messages.back() == Some(&message) && !self.call.is_plain() {
            self.fresh_messages = self.fresh_messages.max(1);
        } else {
            self.note(message);
        }
    }

    pub fn note(&mut self, message: impl Into<Text>) {
        let message = message.into();
        if self.call.is_plain() {
            self.call.say(&message);
        }
        self.messages.push_back(message);
        self.fresh_messages += 1;
        if self.messages.len() > MESSAGES_KEPT {
            self.messages.pop_front();
        }
    }

    /// Tells events as one paragraph.
    fn recount(&mut self, events: &[Event]) {
        self.unmourned = events.iter().find(|event| event.is_death_of(self.me)).cloned().or(self.unmourned.take());
        let narrator = self.narrator();
        let sentences = events.iter().filter_map(|event| narrator.tell(event)).map(Text::from);
        if let Some(paragraph) = sentences.reduce(|paragraph, sentence| paragraph.plain(" ").append(sentence)) {
            self.note(paragraph);
        }
    }

    /// Tells what could be seen of other callers' actions.
    fn overhear(&mut self, mut events: Vec<Event>) {
        events.retain(|event| event.reaches(self.me, &self.sight));
        self.recount(&events);
    }

    /// Brings the copies and the view up to date with the world in memory.
    pub fn take_stock(&mut self) -> Result<(), Stop> {
        let world = self.keeper.store.state();
        let wizard = world.wizards.get(&self.me).filter(|wizard| wizard.is_played_by(&self.call.player().identity));
        let (wizard, body) = wizard.zip(world.creatures.get(&self.me)).ok_or_else(wizard_gone)?;
        (self.wizard, self.body, self.heard) = (wizard.clone(), body.clone(), world.happenings.latest());
        self.sight = world.sight(self.me);
        let maps = self.call.config().mapping;
        self.known = if maps { world.known_ground(self.me) } else { Area::default() };
        self.known.include(&self.sight);
        if std::mem::replace(&mut self.lit_plot, Plot::of(body.pos)) != self.lit_plot || !maps || body.hp == 0 {
            self.lit = Area::default();
        }
        self.lit.include(&self.sight);
        Ok(())
    }

    /// Waits a moment for a key, and takes in what other nodes have done, so that a key acts on the world as it is.
    pub fn poll(&mut self) -> Result<Polled, Stop> {
        let minutes = self.call.minutes_left();
        let time_to_night = self.keeper.time_to_night(self.call.clock().now());
        let key = match self.typed_ahead.take() {
            None => match self.call.wait(self.keeper.store.listener(), time_to_night)? {
                Woken::Key(key) => Some(key),
                Woken::Change | Woken::Deadline => None,
            },
            typed => typed,
        };
        if key.is_some() {
            self.fresh_messages = 0;
        }
        let had_night = self.keeper.night_if_due(self.call.clock().now());
        self.call.log().errors(self.keeper.take_notices());
        let changed = had_night? | self.keeper.store.refresh()?;
        if changed {
            self.overhear(self.world().happenings.since(self.heard).flatten().cloned().collect());
            self.take_stock()?;
        }
        Ok(match key {
            Some(key) => Polled::Key(key),
            None if changed || minutes != self.call.minutes_left() => Polled::Change,
            None => Polled::Nothing,
        })
    }

    pub fn is_a_new_day(&self) -> bool {
        self.today != (self.world().calendar.season, self.world().calendar.day)
    }

    /// Shows what `draw` draws, again whenever the world changes, until a key comes.
    pub fn key_after(&mut self, mut draw: impl FnMut(&mut Self)) -> Result<Key, Stop> {
        draw(self);
        loop {
            match self.poll()? {
                Polled::Key(key) => return Ok(key),
                Polled::Change if !self.call.is_plain() => draw(self),
                Polled::Change | Polled::Nothing => {}
            }
        }
    }

    /// Holds a frame of animation. Returns false if a key cut it short; that key is then the next one read.
    pub fn hold(&mut self, milliseconds: u64) -> Result<bool, Stop> {
        if self.typed_ahead.is_none() {
            self.typed_ahead = self.call.key_within(Duration::from_millis(milliseconds))?;
        }
        Ok(self.typed_ahead.is_none())
    }

    pub fn forget_typed_ahead(&mut self) {
        self.typed_ahead = None;
    }

    /// "2 north 1 west", from where the wizard stands.
    pub fn bearing(&self, pos: Pos) -> String {
        let leg = |offset: i32, back: &str, forward: &str| {
            (offset != 0).then(|| format!("{} {}", offset.abs(), if offset < 0 { back } else { forward }))
        };
        let legs: Vec<String> =
            [leg(pos.y - self.body.pos.y, "north", "south"), leg(pos.x - self.body.pos.x, "west", "east")]
                .into_iter()
                .flatten()
                .collect();
        if legs.is_empty() { "here".into() } else { legs.join(" ") }
    }
}

pub enum Polled {
    Key(Key),
    Change,
    Nothing,
}

fn wizard_gone() -> anyhow::Error {
    anyhow::anyhow!("the sysop has changed the world, and your wizard is not in it. Please call again")
}
