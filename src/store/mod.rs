//! One SQLite file a game, shared by one process a caller.
//!
//! Each process keeps the game's [`State`] in memory. Read it freely, and change it only inside [`Store::act`]:
//!
//! ```text
//! let mut store = Store::<World>::open(&dir.join("game.db"), config.cache)?;   // a new file holds World::default()
//! for notice in store.take_notices() { log(notice) }                           // damage found and mended
//! let id = store.act(|world| world.sign_in(&caller))?;                         // on disk when it returns
//! let Some(_seat) = store.seats().claim(id)? else { return already_playing() };
//! loop {
//!     match key_within(POLL_INTERVAL) {
//!         Some(key) => draw(store.act(|world| rules(world, id, key))?),        // draw after, never inside
//!         None if store.refresh()? => draw(store.state()),                     // another node acted
//!         None => {}
//!     }
//! }
//! ```
//!
//! - Any `act` or `refresh` can bring in a different world, after a restore or a reset. So check in each action
//!   that the caller's entity is still theirs, and take any [`Ring`] cursor from `latest()`, which can go down.
//! - Deleted rows leave tombstones. Call [`Store::prune`] about once a day.
//! - [`Store::back_up`], [`Store::restore`] and [`Store::replace`] are safe with callers online.
//! - [`Store::seats`] say who is online and whether a call crashed. The [`Semaphore`] keeps callers and maintenance apart.

mod backups;
mod database;
mod error;
mod live;
mod lock;
mod recovery;
mod seats;
mod table;
#[cfg(test)]
mod tests;

pub use backups::{Backups, Reason};
pub use database::check_format;
pub use error::{At, Result, check_access};
pub use live::{POLL_INTERVAL, Store};
pub use lock::{Pass, Semaphore};
pub use seats::Seat;
pub(crate) use table::row_id;
pub use table::{Ring, Rows, Single, State, Table};
