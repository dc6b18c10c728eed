//! The views that screens are made of. Each is a box or a line over the map, or prose with the same keys.

mod border;
mod line_input;
mod menu;
mod page_size;
mod pager;
mod pointer;
mod question;

pub use border::{draw_border, draw_turning, turning_buttons};
pub use line_input::ask_line;
pub use menu::{COLUMN_HEIGHT, Menu, Row, hotkey, long_list_hotkey};
pub use page_size::PageSize;
pub use pager::Pager;
pub use pointer::{Pointing, Purpose, pick_square};
pub use question::Question;
