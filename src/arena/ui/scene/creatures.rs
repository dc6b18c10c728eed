//! Creatures' tiles, marked to show what each is to the wizard.

use crate::arena::content::Rank;
use crate::arena::tiles::{self, Tile};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::world::{Condition, Creature, CreatureId, Form};
use crate::term::{Colour, Style};

pub const OWN_STYLE: Style = Style::new(Colour::Black, Colour::Dingy);

/// From the little that an event records.
pub fn figure_tile(pov: Viewpoint, id: CreatureId, form: Form, rank: Option<Rank>) -> Tile {
    let tile = tiles::creature(pov.world, id, form);
    let tile = rank.map_or(tile, |rank| tiles::ranked(tile, rank));
    if id == pov.me {
        Tile { style: OWN_STYLE, ..tile }
    } else if pov.world.patron(id).is_some() && pov.world.are_allies(pov.me, id) {
        Tile { style: Style::new(Colour::White, Colour::Green), ..tile }
    } else {
        tile
    }
}

pub fn creature_tile(pov: Viewpoint, id: CreatureId, body: &Creature) -> Tile {
    let tile = figure_tile(pov, id, body.form, body.rank);
    if body.bears_staff() {
        Tile { style: Style::new(Colour::Yellow, Colour::Magenta), ..tile }
    } else if body.is(Condition::Frozen) {
        Tile { style: Style::new(Colour::White, Colour::Cyan), ..tile }
    } else {
        tile
    }
}
