//! What differs between two screens, as runs of one colour, and a cheap order to paint them in.

use super::cursor::{Place, move_cost};
use crate::term::canvas::trimmed;
use crate::term::dialect::Dialect;
use crate::term::{Canvas, Cell, Colour, Style};

const ERASE_COST: usize = 3;
/// Writing so many cells again is no longer than jumping over them.
pub const LONGEST_BRIDGE: i32 = 3;
/// A new stroke is tried after so many of the latest, and so many before those that have its colours.
const LATEST: usize = 6;
const LATEST_ALIKE: usize = 4;
/// Any before these are too far up the screen to be cheap.
const RECENT: usize = 60;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub start: Place,
    /// With none, it erases the rest of the row.
    pub cells: i32,
    /// Spaces have none.
    ink: Option<Colour>,
    paper: Colour,
}

impl Stroke {
    /// `before` gives the ink, if it needs none.
    pub fn style(self, before: Style) -> Style {
        Style::new(self.ink.unwrap_or(before.ink), self.paper)
    }

    /// Whether any of it is within so many columns and rows of a place.
    pub fn is_within(self, (columns, rows): Place, (x, y): Place) -> bool {
        let (left, row) = self.start;
        let right = if self.cells == 0 { x } else { left + self.cells - 1 };
        (y - row).abs() <= rows && (left - columns..=right + columns).contains(&x)
    }

    fn end(self) -> Place {
        (self.start.0 + self.cells, self.start.1)
    }

    fn extend(&mut self, x: i32, cell: Cell) -> bool {
        let ink = (cell.glyph != ' ').then_some(cell.style.ink);
        let fits = self.end().0 == x
            && self.paper == cell.style.paper
            && self.ink.zip(ink).is_none_or(|(ours, its)| ours == its);
        if fits {
            (self.cells, self.ink) = (self.cells + 1, self.ink.or(ink));
        }
        fits
    }
}

/// In reading order.
pub fn between(old: &Canvas, new: &Canvas) -> Vec<Stroke> {
    let mut strokes: Vec<Stroke> = Vec::new();
    for ((old, new), y) in old.rows().zip(new.rows()).zip(0..) {
        let (old_length, new_length) = (trimmed(old).len(), trimmed(new).len());
        for x in (0..old_length.max(new_length)).filter(|&x| old[x] != new[x]) {
            let mut stroke = Stroke { start: (x as i32, y), cells: 0, ink: None, paper: new[x].style.paper };
            if x >= new_length && old_length - x > ERASE_COST {
                strokes.push(stroke);
                break;
            }
            if !strokes.last_mut().is_some_and(|last| last.start.1 == y && last.extend(x as i32, new[x])) {
                stroke.extend(x as i32, new[x]);
                strokes.push(stroke);
            }
        }
    }
    strokes
}

/// Where the cursor is, and in what colours.
pub type Brush = (Place, Style);

/// Puts each stroke where it adds the fewest bytes of moves and colour changes, between `first` and the `last` place.
pub fn in_cheap_order(strokes: &[Stroke], new: &Canvas, dialect: Dialect, first: Brush, last: Place) -> Vec<Stroke> {
    /// A stroke, the brush that it leaves, and what follows it at what cost.
    struct Link {
        stroke: Stroke,
        brush: Brush,
        next: usize,
        onward: usize,
    }
    const FIRST: usize = 0;
    const LAST: usize = 1;
    let cost = |(from, before): Brush, stroke: Stroke| {
        let after = stroke.style(before);
        let bridged =
            bridge(new, from, stroke.start).filter(|cells| is_all_in(before, cells) || is_all_in(after, cells));
        bridged.map_or_else(|| move_cost(from, stroke.start), <[Cell]>::len) + dialect.change_cost(before, after)
    };
    let ending = Stroke { start: last, cells: 0, ink: None, paper: Colour::Black };
    let mut links = Vec::with_capacity(strokes.len() + 2);
    links.push(Link { stroke: ending, brush: first, next: LAST, onward: cost(first, ending) });
    links.push(Link { stroke: ending, brush: first, next: LAST, onward: 0 });
    let mut last_link = FIRST;
    for &stroke in strokes {
        let mut best = (isize::MAX, FIRST, first, 0, 0);
        let [recent, latest] = [RECENT, LATEST].map(|count| links.len().saturating_sub(count).max(LAST + 1));
        let is_alike = |&at: &usize| links[at].stroke.ink == stroke.ink && links[at].stroke.paper == stroke.paper;
        let alike = (recent..latest).rev().filter(is_alike).take(LATEST_ALIKE);
        for at in (latest..links.len()).rev().chain(alike).chain([last_link]) {
            let link = &links[at];
            let brush = (stroke.end(), stroke.style(link.brush.1));
            let (there, onward) = (cost(link.brush, stroke), cost(brush, links[link.next].stroke));
            let added = (there + onward) as isize - link.onward as isize;
            if added < best.0 {
                best = (added, at, brush, there, onward);
            }
        }
        let (_, at, brush, there, onward) = best;
        links.push(Link { stroke, brush, next: links[at].next, onward });
        (links[at].next, links[at].onward) = (links.len() - 1, there);
        if at == last_link {
            last_link = links.len() - 1;
        }
    }
    let order = std::iter::successors(Some(links[FIRST].next), |&at| Some(links[at].next));
    order.take_while(|&at| at != LAST).map(|at| links[at].stroke).collect()
}

/// The cells from one place up to another, if it is just along the row.
pub fn bridge(canvas: &Canvas, from: Place, to: Place) -> Option<&[Cell]> {
    let is_near = from.1 == to.1 && (0..=LONGEST_BRIDGE).contains(&(to.0 - from.0));
    is_near.then(|| &canvas.row(to.1)[from.0 as usize..to.0 as usize])
}

fn is_all_in(style: Style, cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.can_be_written_in(style))
}
