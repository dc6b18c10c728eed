//! A caller who rings back takes over from their old call, which a board may have left running.

use super::{Call, Stop};
use crate::store::{Seat, State, Store};
use crate::term::Colour;

impl Call {
    /// Takes the seat of the caller's own character, ending any call that has it. Refresh the store afterwards.
    pub fn take_seat<S: State>(&mut self, store: &Store<S>, id: impl Into<i64> + Copy) -> Result<Seat, Stop> {
        if let Some(seat) = self.take_free_seat(store, id)? {
            return Ok(seat);
        }
        self.say((Colour::Yellow, "Your last call is still open. Ending it..."));
        self.flush();
        let seat = store.seats().take_over(id)?;
        self.log.error("a caller rang back, and took over from a call that was still open");
        self.seat = seat.watch();
        Ok(seat)
    }

    /// Gives `None` if the character is being played on another node.
    pub fn take_free_seat<S: State>(&mut self, store: &Store<S>, id: impl Into<i64>) -> Result<Option<Seat>, Stop> {
        Ok(store.seats().claim(id)?.inspect(|seat| self.seat = seat.watch()))
    }
}
