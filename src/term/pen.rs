//! Writes cells and escape codes, and remembers the colours that it has set.

use std::fmt::{Display, Write};

use super::dialect::Dialect;
use super::glyphs::printable;
use super::{Cell, Style, Text};

#[derive(Clone, Debug)]
pub(super) struct Pen {
    pub dialect: Dialect,
    pub out: String,
    /// `None` until we have set it: the board may have left any colour.
    style: Option<Style>,
}

impl Pen {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, out: String::new(), style: None }
    }

    pub fn style(&self) -> Option<Style> {
        self.style
    }

    pub fn forget_style(&mut self) {
        self.style = None;
    }

    /// Leaves no colour of the old one set.
    pub fn change_dialect(&mut self, dialect: Dialect) {
        if self.style.take().is_some() {
            self.control("0", 'm');
        }
        self.dialect = dialect;
    }

    /// Whether `cell` can be written with no change of colour.
    pub fn suits(&self, cell: Cell) -> bool {
        self.style.is_some_and(|style| cell.can_be_written_in(style))
    }

    pub fn write(&mut self, cell: Cell) {
        self.prepare_for(cell);
        self.out.push(printable(cell.glyph));
    }

    /// Erasing and scrolling fill with the current paper on some terminals, so they first prepare for a blank.
    pub fn prepare_for(&mut self, cell: Cell) {
        if !self.suits(cell) {
            self.set_style(cell.style);
        }
    }

    pub fn set_style(&mut self, wanted: Style) {
        if self.style != Some(wanted) {
            let codes = self.dialect.codes(self.style, wanted);
            self.control(codes, 'm');
            self.style = Some(wanted);
        }
    }

    pub fn control(&mut self, parameters: impl Display, command: char) {
        if self.dialect != Dialect::Plain {
            // Writing to a string cannot fail.
            let _ = write!(self.out, "\x1b[{parameters}{command}");
        }
    }

    /// A command that takes a count, such as a move of the cursor: `back` or `forward` is its letter.
    pub fn step(&mut self, distance: i32, back: char, forward: char) {
        let command = if distance < 0 { back } else { forward };
        match distance.abs() {
            0 => {}
            1 => self.control("", command),
            cells => self.control(cells, command),
        }
    }

    pub fn new_line(&mut self) {
        if self.style.is_some() {
            self.prepare_for(Cell::BLANK);
        }
        self.out.push_str("\r\n");
    }

    /// Some terminals home the cursor on a clear and some do not, so both are asked for.
    pub fn clear_screen(&mut self) {
        self.forget_style();
        self.set_style(Style::PLAIN);
        self.control("2", 'J');
        self.control("", 'H');
    }
}

impl Text {
    /// With ANSI-BBS colour codes and CR LF, for a file that a board shows.
    pub fn to_ansi_bbs(&self) -> String {
        self.written(Dialect::AnsiBbs)
    }

    /// With the colour codes of today's consoles.
    pub fn to_console(&self) -> String {
        self.written(Dialect::Console)
    }

    fn written(&self, dialect: Dialect) -> String {
        let mut pen = Pen::new(dialect);
        self.0.iter().for_each(|&cell| if cell.glyph == '\n' { pen.new_line() } else { pen.write(cell) });
        pen.control("0", 'm');
        pen.out
    }
}

#[inline]
pub(super) fn digits(number: i32) -> usize {
    1 + usize::from(number > 9) + usize::from(number > 99)
}
