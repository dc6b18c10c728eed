//! Moves what is on the screen already, by inserting and deleting lines and characters.

use std::ops::Range;

use super::Painter;
use crate::term::{Canvas, Cell};

/// The most rows that are looked for a little way up or down the screen.
const FURTHEST_SCROLL: i32 = 3;
/// About what one deletion and one insertion cost, with the moves to them, in cells painted.
const SHIFT_COST: usize = 12;

impl Painter<'_> {
    /// Follows a view that has moved. Rows go up or down whole, so whatever is beside the view must be painted again.
    pub(super) fn follow_view(&mut self) {
        let Some((old, new)) = self.shown.view.zip(self.wanted.view).filter(|(old, new)| old.area() == new.area())
        else {
            return;
        };
        let (columns, rows) = new.area();
        self.scroll_rows(rows.clone(), new.origin.1 - old.origin.1);
        rows.for_each(|y| self.shift_row(y, columns.clone(), new.origin.0 - old.origin.0));
    }

    /// Follows rows that have gone up or down together, as messages and pages do.
    pub(super) fn follow_rows(&mut self) {
        let (old, new) = (&self.shown, self.wanted);
        let stale = Vec::from_iter(old.rows().zip(new.rows()).map(|(old, new)| differences(old, new)));
        let mut best = (SHIFT_COST, 0..0, 0);
        for up in (-FURTHEST_SCROLL..=FURTHEST_SCROLL).filter(|&up| up != 0) {
            let rows = (-up).max(0)..new.height() - up.max(0);
            let (mut top, mut saved) = (rows.start, 0);
            for y in rows {
                if new.row(y) != old.row(y + up) {
                    (top, saved) = (y + 1, 0);
                    continue;
                }
                saved += stale[y as usize];
                if saved > best.0 {
                    best = (saved, top + up.min(0)..y + 1 + up.max(0), up);
                }
            }
        }
        self.scroll_rows(best.1, best.2);
    }

    fn scroll_rows(&mut self, rows: Range<i32>, up: i32) {
        if let Some((delete_at, insert_at)) = ends(&rows, up) {
            self.edit((0, delete_at), up.abs(), 'M');
            self.edit((0, insert_at), up.abs(), 'L');
            let width = self.shown.width();
            shift(self.shown.cells_of(rows), up * width);
        }
    }

    fn shift_row(&mut self, y: i32, columns: Range<i32>, left: i32) {
        let Some((delete_at, insert_at)) = ends(&columns, left) else { return };
        let mut shifted = self.shown.row(y).to_vec();
        shift(&mut shifted[columns.start as usize..columns.end as usize], left);
        let wanted = self.wanted.row(y);
        if differences(&shifted, wanted) + SHIFT_COST < differences(self.shown.row(y), wanted) {
            self.edit((delete_at, y), left.abs(), 'P');
            self.edit((insert_at, y), left.abs(), '@');
            self.shown.cells_of(y..y + 1).copy_from_slice(&shifted);
        }
    }

    fn edit(&mut self, at: (i32, i32), count: i32, command: char) {
        self.jump_to(at);
        self.pen.prepare_for(Cell::BLANK);
        // SyncTERM can be set to take an M with no count for music.
        if command == 'M' { self.pen.control(count, command) } else { self.pen.step(count, command, command) }
    }
}

/// Where to delete and then where to insert, so that all beyond `range` ends where it began.
fn ends(range: &Range<i32>, back: i32) -> Option<(i32, i32)> {
    let far = range.end - back.abs();
    (back != 0 && far > range.start).then_some(if back > 0 { (range.start, far) } else { (far, range.start) })
}

fn shift(cells: &mut [Cell], back: i32) {
    let (count, length) = (back.unsigned_abs() as usize, cells.len());
    if back > 0 {
        cells.copy_within(count.., 0);
        cells[length - count..].fill(Cell::BLANK);
    } else {
        cells.copy_within(..length - count, count);
        cells[..count].fill(Cell::BLANK);
    }
}

fn differences(old: &[Cell], new: &[Cell]) -> usize {
    old.iter().zip(new).filter(|(old, new)| old != new).count()
}

impl Canvas {
    fn cells_of(&mut self, rows: Range<i32>) -> &mut [Cell] {
        let width = self.width() as usize;
        &mut self.cells[rows.start as usize * width..rows.end as usize * width]
    }
}
