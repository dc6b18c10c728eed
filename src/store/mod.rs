//! One SQLite file a game, shared by one process a caller.

mod table;

pub use table::{Ring, Rows, Single, State, Table};
