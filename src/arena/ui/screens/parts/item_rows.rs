//! Objects as the rows of a menu.

use crate::arena::tiles;
use crate::arena::ui::knowledge::{Viewpoint, describe};
use crate::arena::ui::widgets::{Row, hotkey};
use crate::arena::world::{Item, ItemId, capitalised};
use crate::term::{Colour, Text};

pub fn item_rows<'a>(pov: Viewpoint, items: impl IntoIterator<Item = &'a Item>) -> Vec<Row<ItemId>> {
    let row = |(index, item): (usize, &Item)| {
        let label = Text::from(item.name()).with(Colour::HiGreen, if item.worn { " (in use)" } else { "" });
        item_row(pov, index, item.id, item, label)
    };
    items.into_iter().enumerate().map_while(row).collect()
}

/// `None` if no key is left for it.
pub fn item_row<T>(pov: Viewpoint, index: usize, value: T, item: &Item, label: Text) -> Option<Row<T>> {
    let tile = tiles::item(item);
    let row = Row::new(hotkey(index)?, value, label, comparison(pov, item));
    Some(row.holding_players_text(item.remains.is_some()).with_prefix((tile.style, format!("{} ", tile.marks[0]))))
}

/// What an object does, beside what it would replace.
pub fn comparison(pov: Viewpoint, item: &Item) -> Text {
    let worn = pov.body.worn(item.kind.class).filter(|worn| worn.id != item.id);
    let replaced = worn.map(|worn| format!("\nYour {}: {}", worn.name(), describe::item(worn))).unwrap_or_default();
    Text::from((Colour::White, capitalised(&item.name()) + ": "))
        .plain(describe::item(item))
        .with(Colour::Cyan, replaced)
}
