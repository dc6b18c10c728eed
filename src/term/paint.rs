//! Turns one canvas into another on the caller's screen, in few bytes.

use super::pen::{Dialect, Pen, step};
use super::{Canvas, Cell};

const ERASE_COST: usize = 3;
/// Below this many bytes, clearing the screen first is not worth its flicker.
const SMALL_UPDATE: usize = 300;

/// What the terminal shows, and where its cursor is.
pub(super) struct Shown {
    canvas: Canvas,
    cursor: (i32, i32),
}

impl Shown {
    pub fn height(&self) -> i32 {
        self.canvas.height()
    }
}

pub(super) fn paint(pen: &mut Pen, shown: Option<Shown>, canvas: Canvas) -> Shown {
    let earlier = std::mem::take(&mut pen.out);
    let afresh = || {
        let mut painter = Painter { pen: pen.clone(), cursor: (0, 0) };
        painter.pen.clear_screen();
        painter.update(&Canvas::new(canvas.width(), canvas.height()), &canvas)
    };
    let same_size = |shown: &Shown| (shown.canvas.width(), shown.height()) == (canvas.width(), canvas.height());
    let painter = match shown.filter(same_size) {
        None => afresh(),
        Some(shown) => {
            let onward = Painter { pen: pen.clone(), cursor: shown.cursor }.update(&shown.canvas, &canvas);
            let cleared = (onward.pen.out.len() > SMALL_UPDATE).then(afresh);
            cleared.filter(|cleared| cleared.pen.out.len() < onward.pen.out.len()).unwrap_or(onward)
        }
    };
    *pen = painter.pen;
    pen.out.insert_str(0, &earlier);
    Shown { canvas, cursor: painter.cursor }
}

struct Painter {
    pen: Pen,
    cursor: (i32, i32),
}

impl Painter {
    fn update(mut self, old: &Canvas, new: &Canvas) -> Self {
        for ((old, new), y) in old.rows().zip(new.rows()).zip(0..).filter(|((old, new), _)| old != new) {
            self.update_row(old, new, y);
        }
        // A console hides its cursor instead.
        let corner = (self.pen.dialect != Dialect::Console).then(|| (new.width() - 1, new.height() - 1));
        if let Some((x, y)) = new.cursor().or(corner) {
            self.pen.out.push_str(&self.route_to(x, y));
            self.cursor = (x, y);
        }
        self
    }

    fn update_row(&mut self, old: &[Cell], new: &[Cell], y: i32) {
        let length = |row: &[Cell]| row.iter().rposition(|cell| *cell != Cell::BLANK).map_or(0, |last| last + 1);
        let (old_length, new_length) = (length(old), length(new));
        for x in (0..new.len()).filter(|x| old[*x] != new[*x]) {
            if x >= new_length && old_length - x > ERASE_COST {
                let x = if self.cursor.1 == y && (new_length..x).contains(&(self.cursor.0 as usize)) {
                    self.cursor.0
                } else {
                    x as i32
                };
                self.go_to(x, y, new);
                self.pen.prepare_for(Cell::BLANK);
                self.pen.control("", 'K');
                return;
            }
            self.go_to(x as i32, y, new);
            self.pen.write(new[x]);
            self.cursor.0 += 1;
        }
    }

    /// Writing the cells on the way again is often shorter than jumping over them.
    fn go_to(&mut self, x: i32, y: i32, row: &[Cell]) {
        if self.cursor == (x, y) {
            return;
        }
        let route = self.route_to(x, y);
        let (lead, start) = match y - self.cursor.1 {
            0 if self.cursor.0 < x => ("", self.cursor.0),
            1 => ("\r\n", 0),
            _ => ("", x),
        };
        let between = &row[start as usize..x as usize];
        if !between.is_empty()
            && lead.len() + between.len() < route.len()
            && between.iter().all(|cell| self.pen.suits(*cell))
        {
            self.pen.out.push_str(lead);
            between.iter().for_each(|cell| self.pen.write(*cell));
        } else {
            self.pen.out.push_str(&route);
        }
        self.cursor = (x, y);
    }

    fn route_to(&self, x: i32, y: i32) -> String {
        let (across, down) = (x - self.cursor.0, y - self.cursor.1);
        let absolute = match (x, y) {
            (0, 0) => "\x1b[H".into(),
            (0, _) => format!("\x1b[{}H", y + 1),
            _ => format!("\x1b[{};{}H", y + 1, x + 1),
        };
        let relative = step(down, 'A', 'B') + &step(across, 'D', 'C');
        let to_margin =
            if (1..=2).contains(&down) { "\r\n".repeat(down as usize) } else { step(down, 'A', 'B') + "\r" };
        [relative, to_margin + &step(x, 'D', 'C')]
            .into_iter()
            .fold(absolute, |best, other| if other.len() < best.len() { other } else { best })
    }
}
