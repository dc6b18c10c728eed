//! The map screen as it is drawn: a header, the map, a sidebar, messages and a line of keys.

pub mod animation;
pub mod creatures;
mod desk;
mod gauges;
pub mod intents;
mod layout;
mod map;
mod overlay;
mod panel;
mod sidebar;
mod upright;

pub use desk::picture;
pub use layout::{MESSAGE_ROWS, SIDEBAR_WIDTH, draw};
pub use overlay::{Foot, Overlay, Past};
