//! What a view can ask the scene to show.

use crate::arena::tiles::Tile;
use crate::arena::world::{Area, Figure, Map, Pos};
use crate::term::{LineEditor, Text};

/// What a particular screen puts over the usual scene.
#[derive(Default)]
pub struct Overlay<'a> {
    /// A square to keep in view and mark.
    pub cursor: Option<Pos>,
    /// Squares that a spell or a walk would cover.
    pub preview: &'a [Pos],
    pub flashes: &'a [(Pos, Tile)],
    /// In place of the messages.
    pub caption: Option<Text>,
    /// In place of the usual keys.
    pub foot: Option<Foot<'a>>,
    /// From the top, by a menu's box. An upright scene keeps its words below them.
    pub covered_rows: i32,
    pub past: Option<Past<'a>>,
}

/// What goes at the foot of the screen. Only `keys` become buttons, because the words may hold a player's.
#[derive(Clone, Copy)]
pub enum Foot<'a> {
    Keys(&'a str),
    Question { words: &'a str, keys: &'a str },
    Input { prompt: &'a str, editor: &'a LineEditor },
}

/// The night as it is replayed, in place of the present.
pub struct Past<'a> {
    pub bed: Pos,
    pub hp: i32,
    pub sight: &'a Area,
    pub figures: &'a [Figure],
    /// Where it happened, if that was last season.
    pub old_map: Option<&'a Map>,
}
