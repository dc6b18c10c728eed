//! The Examination: one puzzle a date, made and marked by the arena's own rules in a room apart.

pub mod desk;
mod first_paper;
pub mod interplay;
pub mod marking;
mod novices;
mod options;
pub mod register;
pub mod results;
pub mod room;
mod setter;
mod solver;
#[cfg(test)]
mod tests;

pub use first_paper::first_paper;
pub use setter::{Difficulty, paper_for};
