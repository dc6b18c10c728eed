//! One SQLite file a game, shared by one process a caller. `door/example.rs` shows it in use.
//!
//! Each process keeps the game's [`State`] in memory. Read it freely, change it only inside [`Store::act`], and draw
//! after that returns, never inside it.
//!
//! - Any `act` or `refresh` can bring in a different world, after a restore or a reset. So check in each action
//!   that the caller's entity is still theirs, and take any [`Ring`] cursor from `latest()`, which can go down.
//! - Deleted rows leave tombstones. Call [`Store::prune`] about once a day.
//! - [`Store::back_up`], [`Store::restore`] and [`Store::replace`] are safe with callers online.
//! - [`Store::seats`] say who is online and whether a call crashed. The [`Semaphore`] keeps callers and maintenance apart.
//! - An older file is upgraded by [`State::MIGRATIONS`]. A newer one, or one that names unknown content, is refused.

mod backups;
mod changes;
mod contents;
mod database;
mod drafts;
mod error;
mod format;
mod live;
mod lock;
mod nodes;
mod recovery;
mod seats;
mod table;
#[cfg(test)]
mod tests;
mod upgrade;
#[cfg(test)]
mod upgrade_tests;

pub use backups::{Backups, Reason, make_private, peek};
pub use changes::{Doorbell, Listener};
pub use contents::{Contents, Migration, State};
pub use drafts::Publisher;
pub use error::{At, Result, check_access, unless_gone};
pub use format::Format;
pub use live::Store;
pub use lock::{Pass, Semaphore};
pub use nodes::Nameplate;
pub use seats::{Seat, SeatWatch};
pub(crate) use table::row_id;
pub use table::{Ring, Rows, Single, Table};
