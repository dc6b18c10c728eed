//! Wizard's Arena.

pub mod admin;
pub mod bulletins;
pub mod content;
pub mod dice;
mod generate;
pub mod keeper;
pub mod night;
mod rivals;
mod rules;
pub mod simulation;
#[cfg(test)]
mod tests;
pub mod tiles;
mod ui;
pub mod validate;
pub mod world;

pub use ui::main;
