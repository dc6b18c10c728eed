//! Wizard's Arena.

mod admin;
mod bulletins;
mod content;
mod dice;
mod door;
mod generate;
mod keeper;
mod night;
mod rivals;
mod rules;
mod simulation;
mod sysop;
#[cfg(test)]
mod tests;
mod tiles;
mod ui;
mod validate;
mod world;

pub use door::Arena;
