//! One caller's row in the ledger, which the sysop may rename or remove while they play.

use crate::cave::ledger::{Adventurer, AdventurerId, Entrant, Ledger};
use crate::door::{Arrival, Call, RefusedNames, Stop};
use crate::store::{self, Store};
use crate::term::{Colour, safe_text};

pub struct Seat {
    pub store: Store<Ledger>,
    refused: RefusedNames,
    /// As the call began.
    removals: u32,
    _seat: store::Seat,
}

fn entrant<'a>(call: &'a Call, refused: &'a RefusedNames) -> Entrant<'a> {
    Entrant { identity: &call.player().identity, alias: call.player().alias.as_deref(), refused }
}

impl Seat {
    pub fn take(call: &mut Call, mut store: Store<Ledger>) -> Result<Self, Stop> {
        let known = store.state().find(&call.player().identity).map(|(_, row)| row.name.clone());
        if known.is_none() {
            call.tell_of_namesake(store.state().characters());
        }
        let refused = call.refused_names()?;
        let online = store.seats().online()?;
        let id = store.act(|ledger| ledger.admit(&entrant(call, &refused), &online))?;
        let Adventurer { name, removals, .. } = store.state().adventurers[&id].clone();
        let is_new = known.is_none_or(|name| name.is_empty());
        call.play_as(&name, if is_new { Arrival::New } else { Arrival::Returning });
        if is_new && call.player().alias.as_ref().is_some_and(|alias| *alias != name) {
            call.say((Colour::Cyan, format!("Your alias is not free here, so you are {}.\n", safe_text(&name))));
        }
        let seat = call.take_seat(&mut store, id)?;
        Ok(Self { store, refused, removals, _seat: seat })
    }

    pub fn adventurer(&self, call: &Call) -> Option<(AdventurerId, &Adventurer)> {
        self.store.state().find(&call.player().identity)
    }

    /// Takes in what others have done, and ends the call of a caller who has been removed.
    pub fn refresh(&mut self, call: &mut Call) -> Result<(), Stop> {
        self.store.refresh()?;
        match self.adventurer(call).map(|(_, row)| (row.removals, row.name.clone())) {
            Some((removals, _)) if removals > self.removals => return Err(end_removed_call(call)),
            Some((_, name)) => call.play_as(&name, Arrival::Returning),
            None => {}
        }
        Ok(())
    }

    /// Going by identity each time keeps a game out of a stranger's row when a restore or a reset renumbers them.
    pub fn act<T>(&mut self, call: &mut Call, change: impl FnOnce(&mut Ledger, AdventurerId) -> T) -> Result<T, Stop> {
        let entrant = entrant(call, &self.refused);
        let seats = self.store.seats();
        let outcome = self.store.act(|ledger| {
            let id = match ledger.find(entrant.identity) {
                Some((_, row)) if row.removals > self.removals => return None,
                Some((id, row)) if !row.is_gone() => id,
                _ => ledger.admit(&entrant, &seats.online().unwrap_or_default()),
            };
            Some(change(ledger, id))
        })?;
        outcome.ok_or_else(|| end_removed_call(call))
    }

    pub fn update(&mut self, call: &mut Call, change: impl FnOnce(&mut Adventurer)) -> Result<(), Stop> {
        self.act(call, |ledger, id| ledger.adventurers.get_mut(&id).map(change)).map(drop)
    }

    /// Gives false if the name is refused, or would pass for another's.
    pub fn choose_name(&mut self, call: &mut Call, name: &str) -> Result<bool, Stop> {
        let is_refused = entrant(call, &call.refused_names()?).may_not_be(name);
        let is_taken_up = self.act(call, |ledger, id| {
            let is_fit = ledger.adventurers[&id].name == name || (!is_refused && ledger.namesake(name, id).is_none());
            if let Some(row) = ledger.adventurers.get_mut(&id).filter(|row| is_fit && !row.is_named_by_sysop) {
                row.name = name.into();
            }
            is_fit
        })?;
        self.refresh(call).map(|()| is_taken_up)
    }
}

fn end_removed_call(call: &mut Call) -> Stop {
    call.note_removal();
    call.say((Colour::Yellow, "The sysop has removed you from the cave, with your game and your score."));
    call.linger();
    Stop::Left
}
