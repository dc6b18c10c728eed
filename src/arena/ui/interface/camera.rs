//! Which part of the map is in view.

use std::cell::Cell;

use crate::arena::world::{HEIGHT, Pos, WIDTH};

/// The square at the view's top left. It is in a `Cell` because drawing moves it, and changes nothing else.
#[derive(Default)]
pub struct Camera(Cell<Option<Pos>>);

impl Camera {
    /// A move redraws the whole view, so it waits until the subject nears an edge or one of the `sights` is over
    /// it, and then looks well ahead.
    pub fn follow(&self, subject: Pos, sights: &[Pos], (columns, rows): (i32, i32)) -> Pos {
        let across = Axis::new(subject.x, sights.iter().map(|pos| pos.x), columns, 5, WIDTH);
        let down = Axis::new(subject.y, sights.iter().map(|pos| pos.y), rows, 3, HEIGHT);
        let before = self.0.get();
        let (x, y) = before.map(|corner| (corner.x, corner.y)).unzip();
        let steady = before.filter(|corner| across.excess(corner.x) == 0 && down.excess(corner.y) == 0);
        let corner = steady.unwrap_or_else(|| Pos::new(across.aim(x), down.aim(y)));
        self.0.set(Some(corner));
        corner
    }
}

/// One direction of the view.
struct Axis {
    /// The start that would put the subject in the middle, and how far past that it looks ahead.
    centred: i32,
    lead: i32,
    /// The starts that show all that should be shown.
    least: i32,
    most: i32,
    last_start: i32,
}

impl Axis {
    fn new(at: i32, sights: impl Iterator<Item = i32>, span: i32, margin: i32, extent: i32) -> Self {
        let centred = at - span / 2;
        let (low, high) =
            sights.fold((at - margin, at + margin), |(low, high), sight| (low.min(sight), high.max(sight)));
        let (least, most) = if high - low < span { (high + 1 - span, low) } else { (centred, centred) };
        Self { centred, lead: (span / 2 - margin - 2).max(0), least, most, last_start: extent - span }
    }

    fn allowed(&self, start: i32) -> i32 {
        start.clamp(self.least, self.most).min(self.last_start).max(0)
    }

    /// How far a view that begins at `start` should move, at the least.
    fn excess(&self, start: i32) -> i32 {
        self.allowed(start) - start
    }

    fn aim(&self, start: Option<i32>) -> i32 {
        self.allowed(self.centred + start.map_or(0, |start| self.excess(start).signum()) * self.lead)
    }
}
