//! The cheapest ways out from one square. Monsters, rivals and the danger warnings all ask for many
//! destinations at once, so this fills a grid instead of searching for one path.

use super::geometry::{Dir, Pos, SQUARES};

const UNREACHED: i16 = -1;
/// Tried already, and impassable or too dear.
const BARRED: i16 = -2;

pub struct Flood {
    costs: Vec<i16>,
    arrivals: Vec<Dir>,
    /// The squares reached, cheapest first, starting with the origin.
    pub squares: Vec<Pos>,
}

impl Flood {
    /// `entry` gives the cost of stepping onto a square, at least 1.
    pub fn new(origin: Pos, limit: i32, entry: impl Fn(Pos) -> Option<i32>) -> Self {
        Self::until(origin, limit, entry, |_| false).0
    }

    /// Stops at the cheapest square that `is_goal` accepts, and returns it too.
    pub fn until(
        origin: Pos,
        limit: i32,
        entry: impl Fn(Pos) -> Option<i32>,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> (Self, Option<Pos>) {
        let mut flood =
            Self { costs: vec![UNREACHED; SQUARES], arrivals: vec![Dir::North; SQUARES], squares: Vec::new() };
        let Some(start) = origin.index() else { return (flood, None) };
        flood.costs[start] = 0;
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
                for dir in Dir::STRAIGHT_FIRST {
                    let Some(index) = (pos + dir).index().filter(|&index| flood.costs[index] == UNREACHED) else {
                        continue;
                    };
                    let Some(total) = entry(pos + dir).map(|step| cost as i32 + step).filter(|&total| total <= limit)
                    else {
                        flood.costs[index] = BARRED;
                        continue;
                    };
                    (flood.costs[index], flood.arrivals[index]) = (total as i16, dir);
                    by_cost.resize_with(by_cost.len().max(total as usize + 1), Vec::new);
                    by_cost[total as usize].push(pos + dir);
                }
            }
            cost += 1;
        }
        (flood, None)
    }

    pub fn cost(&self, pos: Pos) -> Option<i32> {
        pos.index().map(|index| self.costs[index]).filter(|&cost| cost >= 0).map(i32::from)
    }

    /// The squares to step on, in order, to get to a square that was reached.
    pub fn path(&self, mut to: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        while let Some(index) = to.index().filter(|&index| self.costs[index] > 0) {
            path.push(to);
            let (dx, dy) = self.arrivals[index].offset();
            to = Pos::new(to.x - dx, to.y - dy);
        }
        path.reverse();
        path
    }
}
