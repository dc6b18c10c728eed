//! What a session plays on: a wizard in the stored arena, or a lent one in an Examination's room.

use super::wizard_seat::{Committed, WizardSeat};
use crate::arena::exam::desk::Desk;
use crate::arena::exam::room::{self, RULES};
use crate::arena::rules::{Command, Play, Refusal};
use crate::arena::world::{Creature, CreatureId, Event, Hint, Wizard, World};
use crate::config::Config;
use crate::door::{Call, Stop};
use crate::term::Key;

pub enum Seat {
    Arena(Box<WizardSeat>),
    Desk(Box<Desk>),
}

impl Seat {
    pub fn me(&self) -> CreatureId {
        self.wizard().map_or_else(room::me, WizardSeat::me)
    }

    pub fn is_solo(&self) -> bool {
        self.wizard().is_some_and(WizardSeat::is_solo)
    }

    pub fn desk(&self) -> Option<&Desk> {
        if let Self::Desk(desk) = self { Some(desk) } else { None }
    }

    pub fn wizard(&self) -> Option<&WizardSeat> {
        if let Self::Arena(seat) = self { Some(seat) } else { None }
    }

    pub fn wizard_mut(&mut self) -> Option<&mut WizardSeat> {
        if let Self::Arena(seat) = self { Some(seat) } else { None }
    }

    pub fn online(&self) -> Result<std::collections::BTreeSet<CreatureId>, Stop> {
        Ok(self.wizard().map(WizardSeat::online).transpose()?.unwrap_or_default())
    }

    pub(super) fn config(&self) -> &Config {
        self.wizard().map_or(&RULES, WizardSeat::config)
    }

    pub(super) fn world(&self) -> &World {
        match self {
            Self::Arena(seat) => seat.world(),
            Self::Desk(desk) => &desk.room.world,
        }
    }

    pub(super) fn own_rows(&self) -> Result<(&Wizard, &Creature), Stop> {
        if let Self::Arena(seat) = self {
            return seat.own_rows();
        }
        let rows = self.world().wizards.get(&self.me()).zip(self.world().creatures.get(&self.me()));
        Ok(rows.ok_or_else(|| anyhow::anyhow!("the Examination's room has no wizard"))?)
    }

    pub(super) fn transact<T>(&mut self, rules: impl FnOnce(&mut Play) -> T) -> Result<Committed<T>, Stop> {
        match self {
            Self::Arena(seat) => seat.transact(rules),
            Self::Desk(desk) => {
                let (result, events) = desk.room.play(rules);
                Ok(Committed { result, missed: Vec::new(), events })
            }
        }
    }

    /// The `hint` on show counts as seen if the command is carried out.
    pub(super) fn perform(
        &mut self,
        command: Command,
        hint: Option<Hint>,
    ) -> Result<Committed<Result<(), Refusal>>, Stop> {
        if let Self::Desk(desk) = self {
            let outcome = desk.perform(&command);
            let events = outcome.clone().unwrap_or_default();
            return Ok(Committed { result: outcome.map(drop), missed: Vec::new(), events });
        }
        let me = self.me();
        self.transact(|play| {
            play.perform(me, command)?;
            if let Some(hint) = hint {
                play.world.alter_wizard(me, |wizard| wizard.hints_seen.push(hint));
            }
            Ok(())
        })
    }

    /// `None` if something else has happened first.
    pub(super) fn wait_for_key(&mut self, call: &mut Call) -> Result<Option<Key>, Stop> {
        match self {
            Self::Arena(seat) => seat.wait_for_key(call),
            Self::Desk(_) => call.key_or_change(),
        }
    }

    /// What others have done, or `None` if nothing has changed.
    pub(super) fn catch_up(&mut self, call: &Call) -> Result<Option<Vec<Event>>, Stop> {
        self.wizard_mut().map_or(Ok(None), |seat| seat.catch_up(call))
    }
}
