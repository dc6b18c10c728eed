//! Keys in, screens out. Games reach all of it through `door::Call`; these are the types that they hand it.
//!
//! A full screen is drawn on a [`Canvas`], and scrolling output is a [`Text`]. `door/example.rs` uses both.
//!
//! Cells hold Unicode; a character that the caller's set lacks gets a stand-in, and a control character can never
//! reach the line. Pass what a player typed through [`safe_text`] before storing it.

mod art;
mod canvas;
mod codes;
mod controls;
mod dialect;
mod editor;
mod frames;
mod glyphs;
mod html;
mod keyboard;
mod keys;
mod kind;
mod lookalike;
mod paint;
mod pen;
mod safe;
mod screen;
mod scroll;
mod sequences;
mod text;
mod wording;

pub use art::Art;
pub use canvas::{Canvas, Cell, Style, Viewport};
pub use controls::Button;
pub use editor::{Edit, LineEditor};
pub use frames::{draw_border, key_line, title_rows};
pub use glyphs::{Encoder, ascii_stand_in, is_printable};
pub use html::{Escaped, PAGE_STYLE};
pub use keyboard::Keyboard;
pub use keys::Key;
pub use kind::TerminalKind;
pub use lookalike::{Looks, look_alike};
pub use safe::{safe_name, safe_text};
pub use screen::{Screen, Size};
pub use sequences::{ASK_FOR_MODEL, ASK_FOR_RECEIPT};
pub use text::Text;
pub use wording::counted;

pub use crate::config::{Charset, Colour};
