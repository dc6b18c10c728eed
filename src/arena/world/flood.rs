//! The cheapest ways out from one square. Monsters, rivals and the danger warnings all ask for many
//! destinations at once, so this fills a grid instead of searching for one path.

use super::geometry::{Dir, HEIGHT, Pos, WIDTH};

/// What the grid holds for a square, unless it is a cost and `FIRST_COST` more. Zeroed memory is the quickest to get.
const UNREACHED: u16 = 0;
/// Tried already, and impassable or too dear.
const BARRED: u16 = 1;
const FIRST_COST: u16 = 2;

pub struct Flood {
    window: Window,
    grid: Vec<u16>,
    /// The step that ended on each square, by its place in [`Dir::STRAIGHT_FIRST`].
    arrivals: Vec<u8>,
    /// The squares reached, cheapest first, starting with the origin.
    pub squares: Vec<Pos>,
}

/// The part of the map that is near enough to be reached.
#[derive(Clone, Copy)]
struct Window {
    corner: Pos,
    width: i32,
    height: i32,
}

impl Window {
    fn around(centre: Pos, radius: i32) -> Self {
        let radius = radius.clamp(0, WIDTH);
        let corner = Pos::new((centre.x - radius).max(0), (centre.y - radius).max(0));
        let beyond = Pos::new((centre.x + radius + 1).min(WIDTH), (centre.y + radius + 1).min(HEIGHT));
        Self { corner, width: (beyond.x - corner.x).max(0), height: (beyond.y - corner.y).max(0) }
    }

    fn index(self, pos: Pos) -> Option<usize> {
        let (x, y) = (pos.x - self.corner.x, pos.y - self.corner.y);
        (x >= 0 && x < self.width && y >= 0 && y < self.height).then_some((y * self.width + x) as usize)
    }
}

impl Flood {
    /// `entry` gives the cost of stepping onto a square, at least 1.
    pub fn new(origin: Pos, limit: i32, entry: impl Fn(Pos) -> Option<i32>) -> Self {
        Self::fill(origin, limit, &entry, &mut |_| false).0
    }

    /// Stops at the cheapest square that `is_goal` accepts, and returns it too.
    pub fn until(
        origin: Pos,
        limit: i32,
        entry: impl Fn(Pos) -> Option<i32>,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> (Self, Option<Pos>) {
        Self::fill(origin, limit, &entry, &mut is_goal)
    }

    fn fill(
        origin: Pos,
        limit: i32,
        entry: &dyn Fn(Pos) -> Option<i32>,
        is_goal: &mut dyn FnMut(Pos) -> bool,
    ) -> (Self, Option<Pos>) {
        let window = Window::around(origin, limit);
        let size = (window.width * window.height) as usize;
        let mut flood = Self { window, grid: vec![UNREACHED; size], arrivals: vec![0; size], squares: Vec::new() };
        let Some(start) = window.index(origin) else { return (flood, None) };
        flood.grid[start] = FIRST_COST;
        // The cost of a step depends only on where it ends, so the first way found to a square is the cheapest.
        let mut by_cost = vec![vec![origin]];
        let mut cost = 0;
        while let Some(ring) = by_cost.get_mut(cost).map(std::mem::take) {
            for pos in ring {
                flood.squares.push(pos);
                if is_goal(pos) {
                    return (flood, Some(pos));
                }
                if cost as i32 >= limit {
                    continue;
                }
                for (way, &dir) in Dir::STRAIGHT_FIRST.iter().enumerate() {
                    let next = pos + dir;
                    let Some(index) = window.index(next).filter(|&index| flood.grid[index] == UNREACHED) else {
                        continue;
                    };
                    let Some(total) = entry(next).map(|step| cost as i32 + step).filter(|&total| total <= limit) else {
                        flood.grid[index] = BARRED;
                        continue;
                    };
                    (flood.grid[index], flood.arrivals[index]) = (FIRST_COST + total as u16, way as u8);
                    if by_cost.len() <= total as usize {
                        by_cost.resize_with(total as usize + 1, Vec::new);
                    }
                    by_cost[total as usize].push(next);
                }
            }
            cost += 1;
        }
        (flood, None)
    }

    pub fn cost(&self, pos: Pos) -> Option<i32> {
        self.grid[self.window.index(pos)?].checked_sub(FIRST_COST).map(i32::from)
    }

    /// The squares to step on, in order, to get to a square that was reached.
    pub fn path(&self, mut to: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        while let Some(index) = self.window.index(to).filter(|&index| self.grid[index] > FIRST_COST) {
            path.push(to);
            let (dx, dy) = Dir::STRAIGHT_FIRST[usize::from(self.arrivals[index])].offset();
            to = Pos::new(to.x - dx, to.y - dy);
        }
        path.reverse();
        path
    }
}
