//! What tonight holds, as marks on the ground.

use crate::arena::forecast::{Beds, Plan};
use crate::arena::tiles::Tile;
use crate::arena::ui::knowledge::{Viewpoint, outlook};
use crate::arena::world::{Area, Pos, Terrain, Verdict};
use crate::term::Colour;

#[derive(Default)]
pub struct Intents<'a> {
    /// By wound-up moves.
    pub marked: Area,
    /// The ways by which monsters will come for the wizard.
    footsteps: Vec<(Pos, Tile)>,
    /// Only while D is on.
    beds: Option<Beds<'a>>,
}

impl<'a> Intents<'a> {
    pub fn new(pov: Viewpoint<'a>, shows_beds: bool) -> Self {
        let intents = &pov.forecast().intents;
        let coming = intents.iter().filter_map(|intent| match intent.plan {
            Plan::Attacks { victim, .. } if victim.id == pov.me || pov.world.is_examination() => Some((intent, victim)),
            _ => None,
        });
        let footsteps = coming.flat_map(|(intent, victim)| {
            let onward = intent.path.iter().copied().skip(1).chain([victim.pos]);
            intent.path.iter().zip(onward).map(|(&pos, next)| (pos, arrow(pos, next)))
        });
        Self {
            marked: intents.iter().flat_map(|intent| intent.marked.iter().copied()).collect(),
            footsteps: footsteps.collect(),
            beds: shows_beds.then(|| outlook::beds(pov)),
        }
    }

    /// For a square with nothing on it.
    pub fn tile(&self, pov: Viewpoint, pos: Pos) -> Option<Tile> {
        let bed = || match self.beds.as_ref()?.verdict_at(pos) {
            Verdict::Danger => Some(Tile::new("x ", Colour::HiRed)),
            Verdict::Safe => Some(Tile::new("z ", Colour::HiGreen)),
            Verdict::Risky => None,
        };
        let is_floor = !matches!(pov.world.map.at(pos), Terrain::OpenDoor | Terrain::Oil | Terrain::Water);
        self.footsteps.iter().find(|&&(at, _)| at == pos && is_floor).map(|&(_, tile)| tile).or_else(bed)
    }
}

pub fn arrow(from: Pos, to: Pos) -> Tile {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let mark = match (dx.abs() >= dy.abs(), dx > 0, dy > 0) {
        (true, true, _) => "> ",
        (true, false, _) => "< ",
        (false, _, true) => "v ",
        (false, _, false) => "^ ",
    };
    Tile::new(mark, Colour::Red)
}
