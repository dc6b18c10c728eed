//! The last line of a scrolling screen: a prompt and what is being typed after it, which may span rows.

use super::Cell;
use super::dialect::Dialect;
use super::pen::Pen;

#[derive(Clone, Debug, Default)]
pub(super) struct OpenLine {
    pub cells: Vec<Cell>,
    pub cursor: usize,
}

impl OpenLine {
    /// Rewrites only what differs.
    pub fn change(&mut self, pen: &mut Pen, width: usize, wanted: &Self) {
        let alike = self.cells.iter().zip(&wanted.cells).take_while(|(old, new)| old == new).count();
        if pen.dialect == Dialect::Plain {
            return self.change_plainly(pen, width, wanted, alike.min(wanted.cursor));
        }
        if self.cells != wanted.cells {
            self.move_to(pen, width, alike);
            let old_length = self.cells.len();
            self.cells.clone_from(&wanted.cells);
            self.move_to(pen, width, wanted.cells.len());
            self.erase_up_to(pen, width, old_length);
        }
        self.move_to(pen, width, wanted.cursor);
        self.cells.truncate(wanted.cells.len());
    }

    /// With no way to go up, nothing is written below the cursor's row.
    fn change_plainly(&mut self, pen: &mut Pen, width: usize, wanted: &Self, alike: usize) {
        let same_row = [alike, wanted.cursor].iter().all(|index| index / width == self.cursor / width);
        self.move_to(pen, width, alike);
        let old = std::mem::replace(&mut self.cells, wanted.cells.clone());
        self.move_to(pen, width, wanted.cursor);

        let rest_of_row = |cells: &[Cell]| -> Vec<Cell> {
            cells.iter().skip(self.cursor).take(width - self.cursor % width).copied().collect()
        };
        let (shown, mut rest) = (if same_row { rest_of_row(&old) } else { Vec::new() }, rest_of_row(&self.cells));
        if shown != rest {
            rest.resize(rest.len().max(shown.len()), Cell::BLANK);
            rest.iter().for_each(|cell| pen.write(*cell));
            pen.out.push_str(&back_plainly(self.cursor % width, rest.len()));
        }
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
        if (end - 1) / width == self.cursor / width {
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
            if pen.dialect != Dialect::Plain {
                let across = column as i32 - (self.cursor % width) as i32;
                pen.step(-(rows as i32), 'A', 'B');
                pen.step(across, 'D', 'C');
            } else if rows == 0 {
                pen.out.push_str(&back_plainly(column, self.cursor - target));
            } else {
                pen.new_line();
                self.cells[target - column..target].iter().for_each(|cell| pen.write(*cell));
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

fn back_plainly(to_column: usize, distance: usize) -> String {
    if to_column == 0 { "\r".into() } else { "\x08".repeat(distance) }
}
