//! What the wizard knows, and all that can be worked out from it. Nothing here changes the world or touches the line.

pub mod assignments;
pub mod creatures;
pub mod describe;
pub mod encounters;
pub mod examination;
pub mod hints;
mod item_uses;
pub mod outlook;
pub mod routes;
pub mod surroundings;
mod viewpoint;

pub use viewpoint::{Knowledge, Viewpoint};
