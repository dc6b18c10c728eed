//! TinyMUD: a text world that its players build. There is no server: each caller's process applies the rules to the
//! shared store, and leaves what the others should hear in a ring that they are woken to read.

mod accounts;
mod admin;
mod command;
mod conduct;
mod door;
mod dump;
mod guesses;
mod help;
mod impostors;
mod indexes;
mod lock;
mod matching;
mod mimicry;
mod moderation;
mod names;
mod news;
mod object;
mod password;
#[cfg(test)]
mod reference;
mod rules;
mod starter;
mod sysop;
#[cfg(test)]
mod tests;
mod text;
mod ui;
mod vacancies;
mod world;

pub use door::TinyMud;

const DATABASE: &str = "mud.db";
