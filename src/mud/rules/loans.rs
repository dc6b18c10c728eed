//! Things with the `loan` flag, such as a puzzle's, which nobody can keep from the next player.

use super::limits::wait_in_words;
use super::{Done, Turn};
use crate::mud::conduct::Loan;
use crate::mud::object::{Flag, Id, Kind};
use crate::mud::text::{Ink, phrase};
use crate::mud::world::Notice;

const LOAN_SECONDS: i64 = 10 * 60;
/// After a recall, how long the others have it to themselves.
const TURN_SECONDS: i64 = 5 * 60;
/// After this, taking the same thing again is a new loan.
const FORGOTTEN_SECONDS: i64 = 60 * 60;

impl Turn<'_> {
    fn own_loan(&self, thing: Id) -> Option<&Loan> {
        self.world.loans.get(&thing).filter(|loan| loan.borrower == self.me)
    }

    pub(super) fn require_turn_with(&self, thing: Id) -> Done {
        let recalled = self.world.conduct.get(&self.me).and_then(|conduct| conduct.recalls.get(&thing));
        match recalled.filter(|_| self.is_limited()).map(|&when| TURN_SECONDS - self.context.now.seconds_since(when)) {
            Some(left @ 1..) => {
                Err(format!("It is somebody else's turn. Try again in {}.", wait_in_words(left)).into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn note_loan(&mut self, thing: Id) {
        let now = self.context.now;
        let runs_on = |loan: &Loan| now.seconds_since(loan.since) < FORGOTTEN_SECONDS;
        if self.is_limited() && self.world[thing].is(Flag::Loan) && !self.own_loan(thing).is_some_and(runs_on) {
            self.world.loans.insert(thing, Loan { borrower: self.me, since: now });
        }
    }

    /// The room's things that other players hold, with the seconds that each loan has left.
    fn loans_from(&self, room: Id) -> Vec<(Id, i64)> {
        let is_out = |(thing, loan): &(&Id, &Loan)| {
            let thing = &self.world[**thing];
            let is_held = thing.place == Some(loan.borrower) && loan.borrower != self.me;
            is_held && thing.kind == Kind::Thing && thing.is(Flag::Loan) && thing.home() == room
        };
        let left = |loan: &Loan| LOAN_SECONDS - self.context.now.seconds_since(loan.since);
        self.world.loans.iter().filter(is_out).map(|(&thing, loan)| (thing, left(loan))).collect()
    }

    /// A loan that has run out ends only when somebody else comes for the thing.
    pub(super) fn recall_loans(&mut self, room: Id) {
        for (thing, _) in self.loans_from(room).into_iter().filter(|&(_, left)| left <= 0) {
            let text = phrase!["Somebody else wants ", self.name(thing), ", which goes back where it belongs."];
            let (borrower, now) = (self.world.room_of(thing), self.context.now);
            self.outcome.notices.push(Notice { to: vec![borrower], text, ..Notice::default() });
            self.world.put(thing, room);
            self.world.loans.remove(&thing);
            self.world.edit_conduct(borrower, |conduct| conduct.recalls.insert(thing, now));
        }
    }

    pub(super) fn show_loans(&mut self, room: Id) {
        let seen = self.loans_from(room).into_iter().filter(|&(thing, _)| self.can_see(thing, room));
        let entry =
            |(thing, left)| phrase![self.name(thing), Ink::Faint.on(format!(" (due in {})", wait_in_words(left)))];
        self.reply_list("On loan: ", seen.map(entry).reduce(|list, entry| phrase![list, ", ", entry]));
    }

    pub(super) fn return_loans(&mut self) {
        let loans: Vec<Id> = self.world.contents(self.me).filter(|&id| self.world[id].is(Flag::Loan)).collect();
        for thing in loans {
            self.world.put(thing, self.world[thing].home());
        }
    }
}
