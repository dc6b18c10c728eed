//! Colossal Cave: the 350-point Adventure as a door.
//!
//! From the top down: `ui` puts a `visit` on a call and keeps it in the `ledger`; a visit passes the gate and plays
//! the `rules`; these read the `wizardry` settings and the cave's `data`, by the `names`, and answer in `speech`.

mod data;
mod ledger;
mod names;
#[cfg(test)]
mod reference;
mod rules;
mod speech;
mod ui;
mod visit;
mod wizardry;

use crate::door::{self, Program};

pub use ledger::{DATABASE, DataFile, Ledger, WHERE_TO_GET_IT};
pub use ui::high_score_lines;
pub use wizardry::{Challenge, Holiday, MINIMUM_LATENCY, MessageOfTheDay, PrimeTime, Settings};

/// The `advent` program.
pub fn main() -> std::process::ExitCode {
    door::run(Program::Advent, ui::play)
}
