//! Creatures' tiles, marked to show what each is to the wizard.

use crate::arena::tiles::{self, Tile};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::world::{Condition, Creature, CreatureId, Form};
use crate::term::{Colour, Style};

/// From the little that an event records.
pub fn figure_tile(pov: Viewpoint, id: CreatureId, form: Form) -> Tile {
    let tile = tiles::creature(pov.world, id, form);
    if id == pov.me {
        Tile { style: Style::new(Colour::Black, Colour::Dingy), ..tile }
    } else if pov.world.patron(id).is_some() && pov.world.are_allies(pov.me, id) {
        Tile { style: Style::new(Colour::White, Colour::Green), ..tile }
    } else {
        tile
    }
}

pub fn creature_tile(pov: Viewpoint, id: CreatureId, body: &Creature) -> Tile {
    let tile = figure_tile(pov, id, body.form);
    if body.bears_staff() {
        Tile { style: Style::new(Colour::Yellow, Colour::Magenta), ..tile }
    } else if body.is(Condition::Frozen) {
        Tile { style: Style::new(Colour::White, Colour::Cyan), ..tile }
    } else {
        tile
    }
}
