//! Wizard's Arena.

mod bulletins;
mod content;
mod creation;
mod dice;
mod door;
mod exam;
mod forecast;
mod generate;
mod keeper;
mod lettering;
mod moderation;
mod night;
mod prowl;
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
