//! Turns one canvas into another on the caller's screen, in few bytes.

mod cursor;
mod shifts;
mod strokes;

use super::dialect::Dialect;
use super::pen::Pen;
use super::{Canvas, Cell, Style};
use cursor::{Place, move_cost, move_cursor};
use strokes::{Stroke, bridge};

/// Below this many bytes, clearing the screen first is not worth its flicker.
const SMALL_UPDATE: usize = 300;
/// More strokes than this are a picture, whose colours change from cell to cell in any order.
const MOST_STROKES_SORTED: usize = 400;
/// Columns and rows from the cursor that are painted first, when not all can be.
const AT: Place = (1, 0);
const NEAR: Place = (4, 2);

/// What the terminal shows, and where its cursor is.
pub(super) struct Shown {
    canvas: Canvas,
    cursor: Place,
    /// False if some of the canvas is still to be painted.
    pub is_whole: bool,
}

impl Shown {
    pub fn height(&self) -> i32 {
        self.canvas.height()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// Whether the terminal can insert and delete lines and characters.
    pub shifts: bool,
    /// The canvas is the one that was left unfinished. To clear or shift now might undo each slice with the next.
    pub carries_on: bool,
    /// Stop at the first stroke after so many bytes.
    pub most_bytes: Option<usize>,
}

pub(super) fn paint(pen: &mut Pen, shown: Option<Shown>, wanted: &Canvas, manner: Manner) -> Shown {
    let earlier = std::mem::take(&mut pen.out);
    let same_size = |shown: &Shown| (shown.canvas.width(), shown.height()) == (wanted.width(), wanted.height());
    let mut attempts = Vec::new();
    if let Some(Shown { canvas, cursor, .. }) = shown.filter(same_size) {
        let onward = Painter { pen: pen.clone(), cursor, shown: canvas, wanted };
        let may_shift = manner.shifts && !manner.carries_on;
        let shifted = may_shift.then(|| onward.shifted()).filter(|shifted| !shifted.pen.out.is_empty());
        attempts.extend([onward].into_iter().chain(shifted).map(Attempt::new));
    }
    if attempts.iter().all(|attempt| !manner.carries_on && attempt.bytes() > SMALL_UPDATE) {
        let blank = Canvas::new(wanted.width(), wanted.height());
        let mut afresh = Painter { pen: pen.clone(), cursor: (0, 0), shown: blank, wanted };
        afresh.pen.clear_screen();
        attempts.push(Attempt::new(afresh));
    }
    let best = attempts.into_iter().min_by_key(Attempt::bytes).expect("there is an attempt if all the others are long");
    let (mut painter, is_whole) = match manner.most_bytes.filter(|&most| best.bytes() > most) {
        Some(most) => best.cut_short(most),
        None => (best.finished, true),
    };
    *pen = painter.pen;
    pen.out.insert_str(0, &earlier);
    (painter.shown.view, painter.shown.cursor) = (wanted.view, wanted.cursor);
    Shown { canvas: painter.shown, cursor: painter.cursor, is_whole }
}

/// One way to paint all that is wanted.
struct Attempt<'a> {
    before: Painter<'a>,
    strokes: Vec<Stroke>,
    finished: Painter<'a>,
}

impl<'a> Attempt<'a> {
    fn new(before: Painter<'a>) -> Self {
        let mut strokes = strokes::between(&before.shown, before.wanted);
        let resting_place = before.resting_place();
        if strokes.len() <= MOST_STROKES_SORTED {
            let brush = (before.cursor, before.pen.style().unwrap_or(Style::PLAIN));
            let last = resting_place.unwrap_or(before.cursor);
            strokes = strokes::in_cheap_order(&strokes, before.wanted, before.pen.dialect, brush, last);
        }
        let mut finished = before.clone();
        strokes.iter().for_each(|&stroke| finished.paint(stroke));
        resting_place.into_iter().for_each(|place| finished.jump_to(place));
        Self { before, strokes, finished }
    }

    fn bytes(&self) -> usize {
        self.finished.pen.out.len()
    }

    /// The cursor marks where the caller looks. Its old place goes first, or what stood there would be seen twice.
    fn cut_short(self, most_bytes: usize) -> (Painter<'a>, bool) {
        let Self { before: mut painter, mut strokes, .. } = self;
        let (old, new) = (painter.shown.cursor, painter.wanted.cursor);
        let precedence = [(old, AT), (new, AT), (new, NEAR)];
        strokes.sort_by_cached_key(|stroke| {
            let rank =
                precedence.iter().position(|&(place, reach)| place.is_some_and(|it| stroke.is_within(reach, it)));
            rank.unwrap_or(precedence.len())
        });
        let mut strokes = strokes.into_iter();
        for stroke in strokes.by_ref() {
            painter.paint(stroke);
            if painter.pen.out.len() >= most_bytes {
                break;
            }
        }
        let is_whole = strokes.next().is_none();
        painter.resting_place().filter(|_| is_whole).into_iter().for_each(|place| painter.jump_to(place));
        (painter, is_whole)
    }
}

#[derive(Clone)]
struct Painter<'a> {
    pen: Pen,
    cursor: Place,
    shown: Canvas,
    wanted: &'a Canvas,
}

impl Painter<'_> {
    fn shifted(&self) -> Self {
        let mut shifted = self.clone();
        shifted.follow_view();
        shifted.follow_rows();
        shifted
    }

    /// Without a place for the cursor it goes to the corner, except on a console, which hides it.
    fn resting_place(&self) -> Option<Place> {
        let corner = (self.wanted.width() - 1, self.wanted.height() - 1);
        self.wanted.cursor.or((self.pen.dialect != Dialect::Console).then_some(corner))
    }

    fn paint(&mut self, stroke: Stroke) {
        let (x, y) = stroke.start;
        let (row, width) = (self.wanted.row(y), self.wanted.width());
        if stroke.cells == 0 {
            let is_in_the_blank = self.cursor.1 == y
                && self.cursor.0 < x
                && row[self.cursor.0 as usize..].iter().all(|cell| *cell == Cell::BLANK);
            self.jump_to(if is_in_the_blank { self.cursor } else { stroke.start });
            self.pen.prepare_for(Cell::BLANK);
            self.pen.control("", 'K');
            self.shown.cells[(y * width + self.cursor.0) as usize..((y + 1) * width) as usize].fill(Cell::BLANK);
            return;
        }
        let style = stroke.style(self.pen.style().unwrap_or(Style::PLAIN));
        self.write_up_to(stroke.start);
        self.pen.set_style(style);
        self.write_up_to(stroke.start);
        self.jump_to(stroke.start);
        row[x as usize..][..stroke.cells as usize].iter().for_each(|&cell| self.write(cell));
    }

    /// Writes the cells on the way, if that is shorter than jumping over them and needs no change of colour.
    fn write_up_to(&mut self, to: Place) {
        let is_next_row = to.1 == self.cursor.1 + 1;
        let (from, lead) = if is_next_row { ((0, to.1), 2) } else { (self.cursor, 0) };
        let Some(cells) = bridge(self.wanted, from, to) else { return };
        if lead + cells.len() <= move_cost(self.cursor, to) && cells.iter().all(|cell| self.pen.suits(*cell)) {
            self.jump_to(from);
            cells.iter().for_each(|&cell| self.write(cell));
        }
    }

    fn write(&mut self, cell: Cell) {
        self.pen.write(cell);
        let (x, y) = self.cursor;
        self.shown.cells[(y * self.wanted.width() + x) as usize] = cell;
        self.cursor.0 += 1;
    }

    fn jump_to(&mut self, to: Place) {
        move_cursor(&mut self.pen, self.cursor, to);
        self.cursor = to;
    }
}
