//! Keys in, screens out. Games reach all of it through `door::Call`; these are the types that they hand it.
//!
//! A full screen is drawn on a [`Canvas`], and scrolling output is a [`Text`]. `door/example.rs` uses both.
//!
//! Cells hold Unicode; a character that the caller's set lacks gets a stand-in, and a control character can never
//! reach the line. Pass what a player typed through [`safe_text`] before storing it.

mod canvas;
mod editor;
mod glyphs;
mod keys;
mod paint;
mod pen;
mod safe;
mod screen;
mod scroll;
mod text;

pub use canvas::{Canvas, Cell, Style};
pub use editor::{Edit, LineEditor};
pub use glyphs::Encoder;
pub use keys::{Key, Keyboard};
pub use safe::safe_text;
pub use screen::Screen;
pub use text::Text;

pub use crate::config::{Charset, Colour};
