//! Which part of the map is in view.

use std::cell::Cell;

use crate::arena::world::{HEIGHT, Pos, WIDTH};

/// The square at the view's top left. It is in a `Cell` because drawing moves it, and changes nothing else.
#[derive(Default)]
pub struct Camera(Cell<Option<Pos>>);

impl Camera {
    /// A move redraws the whole view, so it waits until the subject nears an edge, and then looks well ahead.
    pub fn follow(&self, subject: Pos, columns: i32, rows: i32) -> Pos {
        let across = Axis { at: subject.x, span: columns, margin: 5, extent: WIDTH };
        let down = Axis { at: subject.y, span: rows, margin: 3, extent: HEIGHT };
        let before = self.0.get();
        let (x, y) = before.map(|corner| (corner.x, corner.y)).unzip();
        let steady = before.filter(|corner| across.excess(corner.x) == 0 && down.excess(corner.y) == 0);
        let corner = steady.unwrap_or_else(|| Pos::new(across.aim(x), down.aim(y)));
        self.0.set(Some(corner));
        corner
    }
}

/// One direction of the view: where the subject is, how much is shown, and how much map there is.
struct Axis {
    at: i32,
    span: i32,
    margin: i32,
    extent: i32,
}

impl Axis {
    /// How far a view that begins at `start` should move, at the least.
    fn excess(&self, start: i32) -> i32 {
        let least = self.at + self.margin + 1 - self.span;
        self.within_map(start.max(least).min(self.at - self.margin)) - start
    }

    fn aim(&self, start: Option<i32>) -> i32 {
        let heading = start.map_or(0, |start| self.excess(start).signum());
        self.within_map(self.at - self.span / 2 + heading * (self.span / 2 - self.margin - 2).max(0))
    }

    fn within_map(&self, start: i32) -> i32 {
        start.min(self.extent - self.span).max(0)
    }
}
