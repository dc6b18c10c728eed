//! Wizard's Arena, Colossal Cave and TinyMUD as BBS doors, and the sysop's utility.
//!
//! The programs are the product; this library holds only their entry points.

mod arena;
mod cave;
mod config;
mod door;
mod dropfile;
mod line;
mod mud;
mod store;
mod sysop;
mod term;

pub use arena::main as wizard;
pub use cave::main as advent;
pub use mud::main as tinymud;
pub use sysop::main as wa_util;
