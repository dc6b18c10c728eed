//! The views that screens are made of. Each is a box or a line over the map, or prose with the same keys.

mod line_input;
mod menu;
mod page_size;
mod page_turning;
mod pager;
mod pointer;
mod question;

pub use line_input::ask_line;
pub use menu::{COLUMN_HEIGHT, Menu, Row, hotkey, long_list_hotkey};
pub use page_size::{FULL_WIDTH, PageSize};
pub use page_turning::{draw_turning, turning_buttons};
pub use pager::Pager;
pub use pointer::{Pointing, pick_square};
pub use question::Question;
