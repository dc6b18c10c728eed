//! TinyMUD: a text world that its players build. There is no server: each caller's process applies the rules to the
//! shared store, and leaves what the others should hear in a ring that they poll.

mod accounts;
mod admin;
mod command;
mod dump;
mod help;
mod lock;
mod matching;
mod names;
mod object;
mod password;
#[cfg(test)]
mod reference;
mod rules;
mod starter;
#[cfg(test)]
mod tests;
mod text;
mod ui;
mod world;

pub use dump::read as read_dump;
pub use starter::found_if_empty;
pub use world::World;

pub const DATABASE: &str = "mud.db";

/// Runs `tinymud`.
pub fn main() -> std::process::ExitCode {
    crate::door::run(crate::door::Program::TinyMud, ui::play)
}
