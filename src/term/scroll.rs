//! The last line of a scrolling screen: a prompt and what is being typed after it, which may span rows.

use super::Cell;
use super::pen::{Dialect, Pen, step};

#[derive(Clone, Debug, Default)]
pub(super) struct OpenLine {
    pub cells: Vec<Cell>,
    pub cursor: usize,
}

impl OpenLine {
    /// Rewrites only what differs.
    pub fn change(&mut self, pen: &mut Pen, width: usize, wanted: &Self) {
        if self.cells != wanted.cells {
            let alike = self.cells.iter().zip(&wanted.cells).take_while(|(old, new)| old == new).count();
            self.move_to(pen, width, alike);
            let old_length = self.cells.len();
            self.cells.clone_from(&wanted.cells);
            self.move_to(pen, width, wanted.cells.len());
            self.erase_up_to(pen, width, old_length);
        }
        self.move_to(pen, width, wanted.cursor);
        // In plain mode, going back a row has written it only as far as the cursor.
        let unwritten = wanted.cells.iter().take((self.cursor / width + 1) * width).skip(self.cells.len());
        let count = unwritten.map(|cell| pen.write(*cell)).count();
        pen.out.push_str(&"\x08".repeat(count));
        self.cells.clone_from(&wanted.cells);
    }

    /// Leaves the line on the screen, and the cursor below it.
    pub fn close(&mut self, pen: &mut Pen, width: usize) {
        self.move_to(pen, width, self.cells.len());
        if !self.cursor.is_multiple_of(width) {
            pen.new_line();
        }
        *self = Self::default();
    }

    fn erase_up_to(&mut self, pen: &mut Pen, width: usize, end: usize) {
        if end <= self.cursor {
            return;
        }
        if pen.dialect != Dialect::Plain && (end - 1) / width == self.cursor / width {
            pen.prepare_for(Cell::BLANK);
            pen.control("", 'K');
        } else {
            self.cells.resize(end, Cell::BLANK);
            self.move_to(pen, width, end);
        }
    }

    fn move_to(&mut self, pen: &mut Pen, width: usize, target: usize) {
        if target < self.cursor {
            let (rows, column) = (self.cursor / width - target / width, target % width);
            match pen.dialect {
                Dialect::Plain if rows > 0 => {
                    // There is no way up, so the target's row is written again below.
                    pen.new_line();
                    self.cells[target - column..target].iter().for_each(|cell| pen.write(*cell));
                    self.cells.truncate(target);
                }
                Dialect::Plain if column == 0 => pen.out.push('\r'),
                Dialect::Plain => pen.out.push_str(&"\x08".repeat(self.cursor - target)),
                _ => {
                    let across = column as i32 - (self.cursor % width) as i32;
                    pen.out.push_str(&(step(-(rows as i32), 'A', 'B') + &step(across, 'D', 'C')));
                }
            }
        }
        for index in self.cursor..target {
            pen.write(self.cells[index]);
            if (index + 1).is_multiple_of(width) {
                pen.new_line();
            }
        }
        self.cursor = target;
    }
}
