//! Colossal Cave: the 350-point Adventure as a door.
//!
//! From the top down: `ui` puts a `visit` on a call and keeps it in the `ledger`; a visit passes the gate and plays
//! the `rules`; these read the `wizardry` settings and the cave's `data`, by the `names`, and answer in `speech`.

mod data;
mod door;
mod ledger;
mod moderation;
mod names;
#[cfg(test)]
mod reference;
mod rules;
mod speech;
mod sysop;
mod ui;
mod visit;
mod wizardry;

pub use door::ColossalCave;
