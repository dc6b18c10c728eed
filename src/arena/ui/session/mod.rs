//! Joins the seat, the wizard's knowledge and the interface to the call. Screens use it, and add nothing to it.

mod autosave;
mod seat;
mod telling;
mod wizard_seat;

use std::time::Duration;

use super::interface::Interface;
use super::knowledge::{Knowledge, Viewpoint};
use super::scene::{self, Overlay, animation};
use super::view::{Context, Input, Next, Renderer, View};
use crate::arena::exam::desk::Desk;
use crate::arena::rules::{Command, Play};
use crate::arena::world::{Deed, Event};
use crate::door::{Arrival, Call, Stop};
use crate::term::{Colour, Key, Text};
pub use autosave::autosave;
pub use seat::Seat;
use telling::KnownNames;
use wizard_seat::Committed;
pub use wizard_seat::{WizardGone, WizardSeat};

/// What a key of the map opens. It shows views, and turns their outcomes into commands.
pub trait Screen {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop>;
}

pub struct Session<'a> {
    pub call: &'a mut Call,
    pub seat: Seat,
    pub interface: Interface,
    knowledge: Knowledge,
    names: KnownNames,
    /// A key that cut an animation short, and is still to be obeyed.
    typed_ahead: Option<Key>,
}

impl<'a> Session<'a> {
    pub fn new(call: &'a mut Call, seat: Seat, interface: Interface) -> Self {
        Self {
            call,
            knowledge: Knowledge::new(seat.me()),
            names: KnownNames::default(),
            seat,
            interface,
            typed_ahead: None,
        }
    }

    pub fn pov(&self) -> Viewpoint<'_> {
        self.knowledge.viewpoint(self.seat.world(), self.seat.config())
    }

    pub fn renderer(&self) -> Renderer {
        Renderer::of(self.call)
    }

    /// Brings the wizard's knowledge up to date with the world in memory.
    pub fn refresh_view(&mut self) -> Result<(), Stop> {
        let (wizard, body) = self.seat.own_rows()?;
        self.knowledge.refresh(self.seat.world(), self.seat.config(), wizard, body);
        if self.seat.wizard().is_some() {
            self.call.play_as(&wizard.name, Arrival::Returning);
            self.names.follow(self.seat.world(), self.seat.me(), &mut self.interface.messages, self.call);
        }
        Ok(())
    }

    /// Runs rules in one transaction, and returns their result with the events that the wizard saw.
    pub fn transact<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> Result<(T, Vec<Event>), Stop> {
        let committed = self.seat.transact(rules)?;
        self.take_in(committed)
    }

    /// Moves to another paper, or another point in this one.
    pub fn take_desk(&mut self, desk: Desk) -> Result<(), Stop> {
        self.seat = Seat::Desk(Box::new(desk));
        self.knowledge = Knowledge::new(self.seat.me());
        self.refresh_view()
    }

    fn take_in<T>(&mut self, mut committed: Committed<T>) -> Result<(T, Vec<Event>), Stop> {
        let sight_before = self.pov().sight.clone();
        self.apply_missed(committed.missed)?;
        let Viewpoint { me, sight, .. } = self.pov();
        committed.events.retain(|event| event.reaches(me, &sight_before) || event.reaches(me, sight));
        Ok((committed.result, committed.events))
    }

    /// Carries out a command and tells what came of it. Returns whether it was allowed.
    pub fn perform(&mut self, command: Command) -> Result<bool, Stop> {
        let committed = self.seat.perform(command, self.interface.hint)?;
        let (outcome, events) = self.take_in(committed)?;
        if let Err(refusal) = outcome {
            self.refuse(refusal);
            return Ok(false);
        }
        self.interface.hint = None;
        if self.renderer().animates() {
            self.animate(&events)?;
        }
        self.narrate(&events);
        Ok(true)
    }

    /// Tells the caller something, under the map.
    pub fn note(&mut self, message: impl Into<Text>) {
        let message = message.into();
        self.renderer().announce(self.call, &message);
        self.interface.messages.push(message);
    }

    pub fn refuse(&mut self, why: impl ToString) {
        let message = Text::from((Colour::Yellow, why.to_string()));
        if self.renderer().announce(self.call, &message) {
            self.interface.messages.push(message);
        } else {
            self.interface.messages.push_unless_repeated(message);
        }
    }

    /// Shows a view, in the form that the caller needs, until it closes.
    pub fn show<V: View>(&mut self, view: &mut V) -> Result<V::Outcome, Stop> {
        let mut input = None;
        loop {
            let (context, call) = self.split();
            if let Next::Close(outcome) = Renderer::of(call).update(view, input, context, call)? {
                return Ok(outcome);
            }
            input = Some(if view.reads_lines() { self.wait_for_editor()? } else { self.wait()? });
        }
    }

    /// Waits for a key or a change. It takes in what other nodes have done first, so a key acts on the world as it is.
    pub fn wait(&mut self) -> Result<Input, Stop> {
        match self.wait_for_editor()? {
            // Others' doings may have been taken in with it.
            Input::Key(Key::LineEnd) => Ok(Input::Change),
            input => Ok(input),
        }
    }

    fn wait_for_editor(&mut self) -> Result<Input, Stop> {
        loop {
            let surroundings = self.call.surroundings();
            let key = match self.typed_ahead.take() {
                Some(key) => Some(key),
                None => self.seat.wait_for_key(self.call)?,
            };
            if key.is_some_and(|key| key != Key::LineEnd) {
                self.interface.messages.mark_read();
            }
            let missed = self.seat.catch_up(self.call)?;
            let changed = match missed {
                Some(missed) => self.apply_missed(missed)? || self.seat.wizard_mut().is_none_or(WizardSeat::may_redraw),
                None => false,
            };
            match key {
                Some(key) => return Ok(Input::Key(key)),
                None if changed || surroundings != self.call.surroundings() => return Ok(Input::Change),
                None => {}
            }
        }
    }

    /// Draws one frame of animation. Only for callers whose [`Renderer::animates`].
    pub fn draw_frame(&mut self, overlay: &Overlay) {
        let (context, call) = self.split();
        let mut canvas = call.canvas();
        scene::draw(context, overlay, &mut canvas);
        call.show(&canvas);
    }

    /// Returns false if a key cut the pause short; that key is then the next one read.
    pub fn pause(&mut self, duration: Duration) -> Result<bool, Stop> {
        if self.typed_ahead.is_none() {
            self.typed_ahead = self.call.key_within(duration)?;
        }
        Ok(self.typed_ahead.is_none())
    }

    /// Whether a key is waiting to be read.
    pub fn is_typed_ahead(&mut self) -> Result<bool, Stop> {
        Ok(self.typed_ahead.is_some() || self.call.typed_ahead()?.is_some())
    }

    pub fn discard_typed_ahead(&mut self) {
        self.typed_ahead = None;
    }

    /// What a view reads, apart from the call that it writes to.
    fn split(&mut self) -> (Context<'_>, &mut Call) {
        let context = Context {
            pov: self.knowledge.viewpoint(self.seat.world(), self.seat.config()),
            interface: &self.interface,
            desk: self.seat.desk(),
            is_solo: self.seat.is_solo(),
            minutes_left: self.call.minutes_left(),
        };
        (context, self.call)
    }

    fn animate(&mut self, events: &[Event]) -> Result<(), Stop> {
        for mut frame in events.iter().flat_map(animation::frames) {
            frame.flashes.retain(|&(pos, _)| self.pov().sight.contains(pos));
            self.draw_frame(&Overlay { flashes: &frame.flashes, ..Overlay::default() });
            if !self.pause(frame.lasts)? {
                break;
            }
        }
        Ok(())
    }

    /// Tells what could be seen of other callers' actions, and then looks at the world that they left. Returns whether
    /// there was anything to tell.
    fn apply_missed(&mut self, mut missed: Vec<Event>) -> Result<bool, Stop> {
        let Viewpoint { me, sight, world, .. } = self.pov();
        missed.retain(|event| event.reaches(me, sight) && !(event.is_chatter() && world.ignores(me, event.who.id)));
        self.narrate(&missed);
        self.refresh_view()?;
        Ok(!missed.is_empty())
    }

    /// Tells events as one paragraph, except that each speech stands alone.
    fn narrate(&mut self, events: &[Event]) {
        if let Some(death) = events.iter().find(|event| event.is_death_of(self.seat.me())) {
            self.interface.unshown_death = Some(death.clone());
        }
        let is_news =
            |event: &&Event| !matches!(event.deed, Deed::Completed(_) | Deed::Paid { .. }) || !self.pov().is_novice();
        let events: Vec<Event> = events.iter().filter(is_news).cloned().collect();
        let is_speech = |event: &Event| matches!(event.deed, Deed::Said(_) | Deed::Unsaid);
        for events in events.chunk_by(|one, next| !is_speech(one) && !is_speech(next)) {
            if let [Event { who, deed: Deed::Unsaid }] = events {
                self.interface.messages.forget_speech_of(who.id);
            } else if let Some(paragraph) = telling::paragraph(&self.pov().narrator(), events, self.call) {
                self.renderer().announce(self.call, &paragraph);
                self.interface.messages.push_told(paragraph, events.to_vec(), self.seat.me());
            }
        }
    }
}
