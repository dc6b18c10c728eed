//! A caller who rings back takes over from their old call, which a board may have left running.

use super::{Call, Stop};
use crate::store::{Seat, State, Store};
use crate::term::Colour;

impl Call {
    /// Takes the seat of the caller's own character, ending any call that has it.
    pub fn take_seat<S: State>(&mut self, store: &mut Store<S>, id: impl Into<i64> + Copy) -> Result<Seat, Stop> {
        let seat = match self.take_free_seat(store, id)? {
            Some(seat) => seat,
            None => self.take_over(store, id)?,
        };
        // The other node may have taken one more turn before it left.
        store.refresh()?;
        Ok(seat)
    }

    fn take_over<S: State>(&mut self, store: &Store<S>, id: impl Into<i64> + Copy) -> Result<Seat, Stop> {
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
