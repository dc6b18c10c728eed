//! The views that screens are made of. Each is a box or a line over the map, or prose with the same keys.

mod border;
mod line_input;
mod menu;
mod pager;
mod pointer;
mod question;

pub use border::draw_border;
pub use line_input::ask_line;
pub use menu::{COLUMN_HEIGHT, Menu, Row, hotkey, long_list_hotkey};
pub use pager::Pager;
pub use pointer::{Pointing, Purpose, pick_square};
pub use question::Question;
