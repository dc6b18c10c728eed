//! A whole screen, drawn in memory.

use std::ops::Range;

use super::art::dark_twin;
use super::controls::{Controls, Spot, keys_in};
use super::{Button, Colour, Text};

/// Paper has only the eight dark colours; a bright one shows as its dark twin, except in a sysop's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub ink: Colour,
    pub paper: Colour,
}

impl Style {
    pub const PLAIN: Self = Self::new(Colour::Dingy, Colour::Black);

    pub const fn new(ink: Colour, paper: Colour) -> Self {
        Self { ink, paper }
    }
}

impl From<Colour> for Style {
    fn from(ink: Colour) -> Self {
        Self::new(ink, Colour::Black)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub style: Style,
}

impl Cell {
    pub const BLANK: Self = Self { glyph: ' ', style: Style::PLAIN };

    /// A space shows no ink, so all spaces on one paper are equal.
    pub(super) fn new(glyph: char, style: Style) -> Self {
        let style = Style { paper: dark_twin(style.paper), ..style };
        match glyph {
            ' ' | '\t' => Self { glyph: ' ', style: Style { paper: style.paper, ..Style::PLAIN } },
            _ => Self { glyph, style },
        }
    }

    pub(super) fn can_be_written_in(self, style: Style) -> bool {
        style.paper == self.style.paper && (self.glyph == ' ' || style.ink == self.style.ink)
    }
}

/// A row without the blanks at its end.
pub(super) fn trimmed(row: &[Cell]) -> &[Cell] {
    &row[..row.iter().rposition(|cell| *cell != Cell::BLANK).map_or(0, |last| last + 1)]
}

/// A part of the screen that looks onto something larger, such as a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Its top left cell.
    pub corner: (i32, i32),
    pub size: (i32, i32),
    /// Which cell of the larger thing shows there.
    pub origin: (i32, i32),
}

impl Viewport {
    /// Its columns and its rows.
    pub(super) fn area(self) -> (Range<i32>, Range<i32>) {
        let ((left, top), (width, height)) = (self.corner, self.size);
        (left..left + width, top..top + height)
    }
}

/// The least that has room for a sidebar.
pub(super) const NARROWEST_SIDEWAYS: i32 = 71;

/// A grid of cells, counted from 0 at the top left. Whatever falls outside it is dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: i32,
    height: i32,
    pub(super) cells: Vec<Cell>,
    pub(super) view: Option<Viewport>,
    pub(super) cursor: Option<(i32, i32)>,
    pub(super) controls: Controls,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let cells = vec![Cell::BLANK; width as usize * height as usize];
        Self { width, height, cells, view: None, cursor: None, controls: Controls::default() }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether it is too narrow for things side by side, as only a phone's is.
    pub fn is_upright(&self) -> bool {
        self.width < NARROWEST_SIDEWAYS
    }

    fn contains(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn put(&mut self, x: i32, y: i32, glyph: char, style: impl Into<Style>) {
        if self.contains(x, y) {
            self.cells[(y * self.width + x) as usize] = Cell::new(glyph, style.into());
        }
    }

    /// Writes on one row, and returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: impl Into<Style>) -> i32 {
        let style = style.into();
        text.chars().fold(x, |x, glyph| {
            self.put(x, y, glyph, style);
            x.saturating_add(1)
        })
    }

    /// Writes one row of styled text.
    pub fn write(&mut self, x: i32, y: i32, row: &Text) {
        (x..).zip(&row.0).for_each(|(x, cell)| self.put(x, y, cell.glyph, cell.style));
    }

    pub fn write_rows(&mut self, x: i32, top: i32, rows: &[Text]) {
        (top..).zip(rows).for_each(|(y, row)| self.write(x, y, row));
    }

    /// Greys all that is drawn, for something to stand out over it.
    pub fn dim(&mut self) {
        self.cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.glyph, Colour::Gray.into()));
    }

    /// Shows the cursor here. Without this it is put out of the way.
    pub fn set_cursor(&mut self, x: i32, y: i32) {
        self.cursor = self.contains(x, y).then_some((x, y));
    }

    /// Lets a terminal that can scroll this part of the screen do so when its origin changes.
    pub fn set_view(&mut self, view: Viewport) {
        self.view = Some(view);
    }

    /// The buttons that wa-server's page shows with this canvas, in place of any offered before.
    pub fn offer(&mut self, buttons: Vec<Button>) {
        self.controls.buttons = buttons;
    }

    /// On the page, a tap on this run of a row sends `keys`.
    pub fn add_spot(&mut self, x: i32, y: i32, width: i32, keys: impl Into<String>) {
        if self.contains(x, y) {
            self.controls.spots.push(Spot { x, y, width: width.min(self.width - x), keys: keys.into() });
        }
    }

    /// Writes a row of keys such as `C)ast`, each of which can be tapped.
    pub fn write_keys(&mut self, x: i32, y: i32, row: &Text) {
        self.write(x, y, row);
        for (columns, button) in keys_in(&row.to_string()) {
            self.add_spot(x + columns.start as i32, y, columns.len() as i32, button.keys);
        }
    }

    pub(super) fn row(&self, y: i32) -> &[Cell] {
        &self.cells[(y * self.width) as usize..][..self.width as usize]
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.width as usize)
    }

    /// The part that fits a window of this size.
    pub(super) fn clipped(&self, width: i32, height: i32) -> Self {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let mut cells = Vec::with_capacity((width * height) as usize);
        (0..height).for_each(|y| cells.extend_from_slice(&self.row(y)[..width as usize]));
        let fits = |range: Range<i32>, most| range.start >= 0 && range.end <= most;
        let view = self.view.filter(|view| fits(view.area().0, width) && fits(view.area().1, height));
        let cursor = self.cursor.filter(|(x, y)| *x < width && *y < height);
        Self { width, height, cells, view, cursor, controls: Controls::default() }
    }
}
