//! Keys in, screens out. Games reach all of it through `door::Call`; these are the types that they hand it.
//!
//! ```text
//! let mut canvas = call.canvas();                        // 79 x 24, or more on a large console
//! canvas.text(1, 0, "WIZARD'S ARENA", Colour::Yellow);   // a Colour is a Style on black
//! canvas.put(x, y, '▓', Style::new(Colour::Brown, Colour::Blue));
//! editor.draw(&mut canvas, 8, 22, 30, Colour::White);    // a LineEditor's field, and the cursor
//! call.show(&canvas);                                    // sends only what changed
//!
//! call.say(Text::from("You see ").with(Colour::HiRed, "a ghoul").plain("."));
//! ```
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
