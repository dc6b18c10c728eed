//! The keys of a sitting.

use super::help::Help;
use crate::arena::ui::interface::ButtonPlace::{Leading, Passing};
use crate::arena::ui::interface::Urgency::{Always, IfRoom, Pressing};
use crate::arena::ui::keymap::{Action, Binding, Keymap, open};
use crate::arena::ui::screens::{cast, get, look, settings, shut_door};
use crate::arena::ui::urgency;
use crate::arena::world::{Paper, Terrain};

/// What a sitting's loop does itself.
#[derive(Clone, Copy)]
pub enum Order {
    Undo,
    Restart,
    HandIn,
    Answer,
    Leave,
}

pub fn keymap(paper: &Paper, shows_answer: bool) -> Keymap<Order> {
    let has_doors = paper.squares().any(|(_, terrain)| terrain.is_shut_door() || terrain == Terrain::OpenDoor);
    let own = |keys, order| Binding::new(keys, Action::Own(order));
    Keymap::of(vec![
        Binding::new("123456789", Action::Move).help("Step 1 AP, hit 2 AP").label("Go", |_| IfRoom),
        open("G", get::Get)
            .help("Get the tome, 1 AP")
            .label("Get", urgency::get)
            .placed(Passing)
            .enabled_if(paper.tome.is_some()),
        open("X", shut_door::ShutDoor)
            .help("Shut a door, 1 AP")
            .label("Shut", urgency::shut)
            .placed(Passing)
            .enabled_if(has_doors),
        open("C", cast::Cast::default()).help("Cast a spell").label("Cast", |_| Always).placed(Leading),
        open("L", look::LookOnly).help("Look at anything").label("Look", |_| Pressing).placed(Leading),
        own("U", Order::Undo).help("Undo a move").label("Undo", |_| Always).placed(Leading),
        own("R", Order::Restart).help("Restart").label("Restart", |_| IfRoom),
        own("H", Order::HandIn).help("Hand in").label("Hand in", |_| Always).placed(Leading),
        own("A", Order::Answer).help("Play the answer").label("Answer", |_| Pressing).enabled_if(shows_answer),
        open("?", Help).label("Help", |_| Always),
        open("=", settings::Settings).help("Terminal settings").button("Terminal"),
        own("Q", Order::Leave).help("Quit to the hall").label("Quit", |_| Always),
    ])
}
