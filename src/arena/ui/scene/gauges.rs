//! The pieces that a sidebar is made of.

use crate::arena::tiles::Tile;
use crate::arena::world::Creature;
use crate::term::{Colour, Text};

pub const WIDTH: usize = 26;
pub const BAR_CELLS: i32 = 10;

pub fn badge(tile: Tile) -> Text {
    Text::from(tile).plain(" ")
}

pub fn gauge(label: &str, now: i32, most: i32, colour: Colour, cells: i32) -> Text {
    let filled = ((now.max(0) * cells + most - 1) / most.max(1)).min(cells) as usize;
    let bar = Text::from(label)
        .plain(" ")
        .with(colour, "■".repeat(filled))
        .with(Colour::Gray, "·".repeat(cells as usize - filled));
    bar.plain(format!(" {now:>3}/{most}"))
}

pub fn hit_points(now: i32, most: i32, cells: i32) -> Text {
    let colour = match 100 * now / most.max(1) {
        ..35 => Colour::HiRed,
        35..70 => Colour::Yellow,
        _ => Colour::HiGreen,
    };
    gauge("HP", now, most, colour, cells)
}

pub fn conditions(body: &Creature) -> Vec<String> {
    body.statuses.iter().map(|status| status.condition.to_string()).collect()
}

/// As much of the end of a name as fits, which says most: "leader", "hound".
pub fn name_within(name: &str, width: usize) -> String {
    let mut ends =
        name.char_indices().filter(|&(at, _)| at == 0 || name[..at].ends_with(' ')).map(|(at, _)| &name[at..]);
    let last_word = name.rsplit(' ').next().unwrap_or_default();
    let end = ends.find(|end| end.len() <= width).unwrap_or(last_word).replace("shield-bearer", "shieldbearer");
    if end.len() > width { format!("{end:.0$}.", width - 1) } else { format!("{end:<width$}") }
}
