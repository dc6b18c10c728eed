//! A DOS screen with no bottom, on which a file is played.

use super::colours::Brush;
use super::sauce::Sauce;
use super::tokens::{Token, tokens};
use super::{Art, ArtError, MOST_COLUMNS, MOST_ROWS};
use crate::term::Cell;
use crate::term::glyphs::printable;

/// What a PC shows for the bytes below 0x20.
const PICTURES: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const TAB_STOP: usize = 8;

/// When the cursor leaves a full row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wrap {
    AtOnce,
    AtNextGlyph,
}

pub(super) struct Easel {
    rows: Vec<Vec<Cell>>,
    columns: usize,
    /// What the screen was last cleared to.
    ground: Cell,
    /// `x` is `columns` while a wrap is put off.
    x: usize,
    y: usize,
    saved: (usize, usize),
    brush: Brush,
    has_ice: bool,
    /// An art editor means a picture by the bytes that ring, rub out and feed paper.
    is_from_editor: bool,
    wrap: Wrap,
    may_wrap: bool,
    /// Whether the last glyph filled its row.
    is_after_full_row: bool,
    leaves_rows_to_wrap: bool,
}

impl Easel {
    pub fn new(sauce: Option<Sauce>, wrap: Wrap) -> Self {
        Self {
            rows: Vec::new(),
            columns: sauce.map(|sauce| sauce.columns).filter(|&columns| columns > 0).unwrap_or(MOST_COLUMNS),
            ground: Cell::BLANK,
            x: 0,
            y: 0,
            saved: (0, 0),
            brush: Brush::default(),
            has_ice: sauce.is_some_and(|sauce| sauce.has_ice),
            is_from_editor: sauce.is_some(),
            wrap,
            may_wrap: true,
            is_after_full_row: false,
            leaves_rows_to_wrap: false,
        }
    }

    /// What is left on the screen at the end, and whether the file counted on a full row to wrap.
    pub fn draw(mut self, text: &str) -> Result<(Art, bool), ArtError> {
        for token in tokens(text) {
            match token {
                Token::Character(character) => self.take(character)?,
                Token::Sequence { parameters, command } => self.obey(parameters, command),
                Token::NoPartOfThePicture => {}
            }
        }
        for row in &mut self.rows {
            while row.pop_if(|cell| *cell == Cell::BLANK).is_some() {}
        }
        while self.rows.pop_if(|row| row.is_empty()).is_some() {}
        Ok((Art { rows: self.rows }, self.leaves_rows_to_wrap))
    }

    fn take(&mut self, character: char) -> Result<(), ArtError> {
        match character {
            '\r' => self.x = 0,
            '\n' => (self.x, self.y) = (0, self.y + 1),
            '\t' => self.move_by(TAB_STOP as isize - (self.x % TAB_STOP) as isize, 0),
            '\x07' | '\x0c' if !self.is_from_editor => {}
            '\x08' if !self.is_from_editor => self.move_by(-1, 0),
            '\0'..='\x1f' => self.put(PICTURES.chars().nth(character as usize).unwrap_or(' '))?,
            '\x7f' => self.put('⌂')?,
            '\u{a0}' => self.put(' ')?,
            _ => self.put(printable(character))?,
        }
        Ok(())
    }

    fn put(&mut self, glyph: char) -> Result<(), ArtError> {
        self.finish_wrap();
        let cell = self.brush.paint(glyph, self.has_ice);
        let (x, y) = (self.x, self.y);
        match self.row(y).and_then(|row| row.get_mut(x)) {
            Some(place) => *place = cell,
            None if cell == Cell::BLANK => {}
            None if y >= MOST_ROWS => return Err(ArtError::TooTall),
            None => return Err(ArtError::TooWide(self.columns)),
        }
        self.x = (x + 1).min(self.columns - usize::from(!self.may_wrap));
        self.is_after_full_row = self.x == self.columns;
        if self.wrap == Wrap::AtOnce {
            self.finish_wrap();
        }
        Ok(())
    }

    fn finish_wrap(&mut self) {
        if self.x == self.columns {
            (self.x, self.y) = (0, self.y + 1);
            self.leaves_rows_to_wrap = true;
        }
    }

    fn row(&mut self, y: usize) -> Option<&mut Vec<Cell>> {
        if (self.rows.len()..MOST_ROWS).contains(&y) {
            self.rows.resize(y + 1, vec![self.ground; self.columns.min(MOST_COLUMNS)]);
        }
        self.rows.get_mut(y)
    }

    fn move_by(&mut self, across: isize, down: isize) {
        // TheDraw breaks a long line with a line end and a step back up, counting from where the wrap left it.
        self.leaves_rows_to_wrap |= self.is_after_full_row && down < 0;
        self.finish_wrap();
        self.move_to(self.x.saturating_add_signed(across), self.y.saturating_add_signed(down));
    }

    fn move_to(&mut self, x: usize, y: usize) {
        (self.x, self.y) = (x.min(self.columns - 1), y.min(MOST_ROWS));
        self.is_after_full_row = false;
    }

    fn obey(&mut self, parameters: &str, command: char) {
        let is_private = parameters.starts_with(['?', '=', '<', '>']);
        // One that is no number must match no code.
        let number = |text: &str| if text.is_empty() { 0 } else { text.parse().unwrap_or(u16::MAX).into() };
        let numbers: Vec<usize> = parameters[usize::from(is_private)..].split(';').map(number).collect();
        let place = |index: usize| numbers.get(index).map_or(0, |number| number.saturating_sub(1));
        let count = place(0) as isize + 1;
        match command {
            'h' | 'l' if numbers.contains(&7) => self.may_wrap = command == 'h',
            'h' | 'l' if numbers.contains(&33) => self.has_ice = command == 'h',
            _ if is_private || parameters.contains(' ') => {}
            'm' => self.brush.select(&numbers),
            't' => self.brush.mix(&numbers),
            'A' => self.move_by(0, -count),
            'B' => self.move_by(0, count),
            'C' => self.move_by(count, 0),
            'D' => self.move_by(-count, 0),
            'E' => self.move_to(0, self.y.saturating_add_signed(count)),
            'F' => self.move_to(0, self.y.saturating_add_signed(-count)),
            'G' => self.move_to(place(0), self.y),
            'H' | 'f' => self.move_to(place(1), place(0)),
            's' => self.saved = (self.x, self.y),
            'u' => (self.x, self.y) = self.saved,
            'J' if numbers == [2] => {
                self.rows.clear();
                self.ground = self.brush.paint(' ', self.has_ice);
                self.move_to(0, 0);
            }
            'J' if numbers == [0] => {
                self.rows.truncate(self.y + 1);
                self.erase_in_row(0);
            }
            'K' => self.erase_in_row(numbers[0]),
            _ => {}
        }
    }

    /// 0 is from the cursor, 1 up to it, and 2 all.
    fn erase_in_row(&mut self, part: usize) {
        let blank = self.brush.paint(' ', self.has_ice);
        let (from, to) = (if part == 0 { self.x } else { 0 }, if part == 1 { self.x + 1 } else { self.columns });
        self.row(self.y).into_iter().flatten().take(to).skip(from).for_each(|cell| *cell = blank);
    }
}
