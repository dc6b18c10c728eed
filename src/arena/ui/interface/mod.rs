//! The interface's state: what several screens share, and the world does not store.

mod camera;
mod keys;
mod messages;

use std::time::Instant;

use super::knowledge::routes::Destination;
use crate::arena::content::District;
use crate::arena::world::{CreatureId, Event, Hint};
use crate::term::Key;
use camera::Camera;
pub use keys::{
    ButtonPlace, HelpRow, KeyButton, KeyList, Label, UNKNOWN_KEY, Urgency, asks_again, digit_of, direction_of,
    draw_key_line, key_line,
};
pub use messages::Messages;

/// What only one screen needs belongs in that screen's own type.
#[derive(Default)]
pub struct Interface {
    pub keys: KeyList,
    pub messages: Messages,
    pub camera: Camera,
    pub shows_danger: bool,
    /// The hint on show. It counts as seen once a command is carried out.
    pub hint: Option<Hint>,
    /// Shown as a hint is, in the Examination's first paper.
    pub coaching: Option<&'static str>,
    pub unfinished_walk: Option<Destination>,
    /// The key that last made a menu close by itself, and when. One press too many must not reach the map.
    pub closing_key: Option<(Key, Instant)>,
    /// The furthest in that the wizard has been today. Going further is announced.
    pub deepest_district: District,
    /// The wizard whom the caller has already agreed to attack.
    pub opponent: Option<CreatureId>,
    /// Whom the last wounding spell was aimed at. The next one starts there.
    pub quarry: Option<CreatureId>,
    /// This wizard's death, until its screen has been shown.
    pub unshown_death: Option<Event>,
}

impl Interface {
    pub fn new(keys: KeyList) -> Self {
        Self { keys, ..Self::default() }
    }
}
