//! A sysop's art, which alone may use the terminal's last column.

use super::Screen;
use crate::term::art::on_dark_paper;
use crate::term::dialect::Dialect;
use crate::term::{Art, Cell};

/// More blanks than this are stepped over.
const STEP_COST: usize = 4;

impl Screen {
    pub fn has_room_across(&self, art: &Art) -> bool {
        !self.is_plain() && art.width() <= self.window.0 as usize + 1
    }

    /// Clears the screen for the rows from `top`, and leaves the cursor below them. Returns how many there were.
    ///
    /// The bottom row is never drawn on, so a terminal that wraps at once does not scroll.
    pub fn show_art(&mut self, art: &Art, top: usize) -> usize {
        self.clear();
        let columns = self.window.0 as usize + 1;
        let rows = art.rows().iter().skip(top).take(self.height().saturating_sub(1));
        for (row, next_row) in rows.clone().zip(2..) {
            let row = &row[..row.len().min(columns)];
            let row = if self.pen.dialect == Dialect::AnsiBbs { on_dark_paper(row) } else { row.to_vec() };
            for run in row.chunk_by(|one, other| one == other) {
                if run[0] == Cell::BLANK && run.len() > STEP_COST {
                    self.pen.step(run.len() as i32, 'D', 'C');
                } else {
                    run.iter().for_each(|&cell| self.pen.write(cell));
                }
            }
            if row.len() == columns {
                // Terminals disagree about where the cursor is now.
                self.pen.control(next_row, 'H');
            } else {
                self.pen.new_line();
            }
        }
        self.pen.prepare_for(Cell::BLANK);
        rows.len()
    }
}
