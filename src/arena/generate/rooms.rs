//! One room in each plot.

use crate::arena::content::{Furnishing, Landmark, Spread};
use crate::arena::dice::Dice;
use crate::arena::world::{Map, Plot, Pos, Terrain};

const LONGEST_SIDE: i32 = 8;

/// A room as built: its floor runs from `first` to `last`, inclusive.
pub struct Site {
    pub plot: Plot,
    pub first: Pos,
    pub last: Pos,
    pub landmark: Option<Landmark>,
    pub post: Option<Pos>,
    pub treasures: Vec<Pos>,
}

impl Site {
    fn new(plot: Plot, width: i32, height: i32, dice: &mut Dice) -> Self {
        let mut margin = |side| 1 + dice.roll(Spread(0, LONGEST_SIDE - side));
        let first = Pos::new(plot.corner().x + margin(width), plot.corner().y + margin(height));
        let last = Pos::new(first.x + width - 1, first.y + height - 1);
        Self { plot, first, last, landmark: None, post: None, treasures: Vec::new() }
    }

    fn squares(&self) -> impl Iterator<Item = Pos> {
        (self.first.y..=self.last.y).flat_map(|y| (self.first.x..=self.last.x).map(move |x| Pos::new(x, y)))
    }

    /// How far a square is from the nearer side wall, and from the nearer end wall.
    fn inset(&self, pos: Pos) -> (i32, i32) {
        ((pos.x - self.first.x).min(self.last.x - pos.x), (pos.y - self.first.y).min(self.last.y - pos.y))
    }
}

pub fn build_landmark(map: &mut Map, plot: Plot, landmark: Landmark, dice: &mut Dice) -> Site {
    let mut site = Site { landmark: Some(landmark), ..Site::new(plot, LONGEST_SIDE, LONGEST_SIDE, dice) };
    let upside_down = dice.percent(50);
    for (row, marks) in (0..).zip(landmark.plan.lines()) {
        for (column, mark) in (0..).zip(marks.bytes()) {
            let pos = Pos::new(site.first.x + column, if upside_down { site.last.y - row } else { site.first.y + row });
            match mark {
                b'G' => site.post = Some(pos),
                b'$' => site.treasures.push(pos),
                _ => {}
            }
            map.set(pos, if b"G$".contains(&mark) { Terrain::Floor } else { Terrain::from_mark(mark) });
        }
    }
    site
}

/// The squares along the walls can always be walked, corners aside, so every doorway leads to every other.
pub fn build_room(map: &mut Map, plot: Plot, dice: &mut Dice) -> Site {
    let district = plot.district();
    let side = Spread(district.smallest_room, LONGEST_SIDE);
    let site = Site::new(plot, dice.roll(side), dice.roll(side), dice);
    let furnishing = dice.pick(&district.furnishings).copied().unwrap_or(Furnishing::Bare);
    let corner = match furnishing {
        Furnishing::Pool | Furnishing::Flood | Furnishing::Chasm | Furnishing::Rubble => Terrain::Wall,
        Furnishing::Casks => Terrain::Cask,
        Furnishing::Crates => Terrain::Crate,
        Furnishing::Shelves => Terrain::Desk,
        Furnishing::Bones => Terrain::Bones,
        Furnishing::Pillars | Furnishing::Tombs => Terrain::Brazier,
        Furnishing::Bare => Terrain::Floor,
    };
    let turned = dice.percent(50);
    for pos in site.squares() {
        let terrain = match site.inset(pos) {
            (0, 0) if corner == Terrain::Desk && dice.percent(70) => Terrain::Shelf,
            (0, 0) => corner,
            (0, _) | (_, 0) if furnishing == Furnishing::Flood && dice.percent(45) => Terrain::Water,
            (0, _) | (_, 0) => Terrain::Floor,
            inset => {
                let (x, y) = (pos.x - site.first.x, pos.y - site.first.y);
                furnish(furnishing, inset, if turned { (y, x) } else { (x, y) }, dice)
            }
        };
        map.set(pos, terrain);
    }
    if furnishing == Furnishing::Bare {
        map.set(Pos::new(site.first.x + 2, site.first.y + 2), Terrain::Fountain);
    }
    site
}

fn furnish(furnishing: Furnishing, inset: (i32, i32), (along, across): (i32, i32), dice: &mut Dice) -> Terrain {
    let depth = inset.0.min(inset.1);
    let (terrain, chance) = match furnishing {
        Furnishing::Casks if across % 3 == 1 => (Terrain::Cask, 55),
        Furnishing::Crates if along % 3 != 0 && across % 3 != 0 => (Terrain::Crate, 60),
        Furnishing::Pillars if inset == (1, 1) => (Terrain::Pillar, 100),
        Furnishing::Rubble => (Terrain::Rubble, 35),
        Furnishing::Shelves if across % 2 == 1 => (Terrain::Shelf, 82),
        Furnishing::Pool if inset != (1, 1) => (Terrain::Water, 100),
        Furnishing::Flood if depth == 2 && inset.0 == inset.1 => (Terrain::Pillar, 60),
        Furnishing::Flood => (Terrain::Water, 90),
        Furnishing::Chasm if along != 3 && inset != (1, 1) => (Terrain::Chasm, if depth > 1 { 100 } else { 75 }),
        Furnishing::Bones if inset == (2, 2) => (Terrain::Pillar, 60),
        Furnishing::Bones | Furnishing::Chasm => (Terrain::Bones, 40),
        Furnishing::Tombs if along % 3 != 0 && across % 2 == 1 => (Terrain::Tomb, 100),
        _ => (Terrain::Floor, 100),
    };
    if dice.percent(chance) { terrain } else { Terrain::Floor }
}
