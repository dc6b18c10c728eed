//! The squares in view, two cells to each.

use super::creatures::{creature_tile, figure_tile};
use super::overlay::Overlay;
use crate::arena::rules::threat::Reach;
use crate::arena::tiles::{self, Light, Tile};
use crate::arena::ui::knowledge::{Viewpoint, outlook};
use crate::arena::ui::view::Context;
use crate::arena::world::{CreatureId, Plot, Pos, Terrain};
use crate::term::{Canvas, Colour, Style};

pub fn draw(context: Context, overlay: &Overlay, subject: Pos, (columns, rows): (i32, i32), canvas: &mut Canvas) {
    let Context { pov, interface, .. } = context;
    let corner = interface.camera.follow(subject, columns, rows);
    let cell_of = |pos: Pos| (1 + 2 * (pos.x - corner.x), 1 + pos.y - corner.y);
    let threats = if interface.shows_danger { outlook::threats(pov) } else { Vec::new() };
    let layers = Layers { pov, overlay, figures: figures(pov, overlay), threats };
    for pos in (0..rows).flat_map(|row| (0..columns).map(move |column| Pos::new(corner.x + column, corner.y + row))) {
        let Some(tile) = layers.tile(pos) else { continue };
        let (x, y) = cell_of(pos);
        canvas.put(x, y, tile.marks[0], tile.style);
        canvas.put(x + 1, y, tile.marks[1], tile.style);
    }
    // A blinking cursor finds the wizard on any terminal, with or without colour.
    let (x, y) = cell_of(subject);
    canvas.set_cursor(x, y);
}

fn figures(pov: Viewpoint, overlay: &Overlay) -> Vec<(Pos, Tile)> {
    if let Some(past) = &overlay.past {
        let seen = past.figures.iter().filter(|figure| past.sight.contains(figure.pos));
        return seen.map(|figure| (figure.pos, figure_tile(pov, figure.id, figure.form))).collect();
    }
    let bearer = pov.world.bearer().and_then(|id| Some((id, pov.world.living(id)?)));
    let everyone = pov.noticed().into_iter().chain(bearer).chain(pov.is_alive().then_some((pov.me, pov.body)));
    everyone.map(|(id, body)| (body.pos, creature_tile(pov, id, body))).collect()
}

/// All that may show on a square.
struct Layers<'a> {
    pov: Viewpoint<'a>,
    overlay: &'a Overlay<'a>,
    figures: Vec<(Pos, Tile)>,
    threats: Vec<(CreatureId, Reach)>,
}

impl Layers<'_> {
    fn tile(&self, pos: Pos) -> Option<Tile> {
        let figure = self.figures.iter().chain(self.overlay.flashes).rfind(|(at, _)| *at == pos).map(|&(_, tile)| tile);
        let tile = figure.or_else(|| self.danger_mark(pos)).or_else(|| self.ground(pos));
        let is_empty = || figure.is_none() && self.is_bare_ground(pos);
        match tile {
            _ if self.overlay.cursor == Some(pos) => Some(cursor(tile.filter(|_| !is_empty()))),
            _ if !self.overlay.preview.contains(&pos) => tile,
            Some(_) if is_empty() => Some(Tile::new("* ", Colour::Yellow)),
            Some(tile) => Some(Tile { style: Style::new(Colour::White, Colour::Brown), ..tile }),
            None => None,
        }
    }

    fn is_bare_ground(&self, pos: Pos) -> bool {
        let Viewpoint { world, known, .. } = self.pov;
        known.contains(pos) && world.map.at(pos).is_walkable() && world.pile(pos).is_empty()
    }

    fn danger_mark(&self, pos: Pos) -> Option<Tile> {
        let reaches = |reach: &Reach| self.is_bare_ground(pos) && reach.attacks_at(self.pov.world, pos) > 0;
        self.threats.iter().any(|(_, reach)| reaches(reach)).then(|| Tile::new("x ", Colour::HiRed))
    }

    fn ground(&self, pos: Pos) -> Option<Tile> {
        let pov = self.pov;
        let past = self.overlay.past.as_ref();
        let lit = past.map_or(pov.lit, |past| past.sight);
        let here = past.map_or(pov.body.pos, |past| past.bed);
        let light = match lit.contains(pos) {
            true if light_reaches(Plot::of(here), pos) => Light::Full,
            true => Light::Faint,
            false if pov.known.contains(pos) => Light::Remembered,
            false => return None,
        };
        if past.is_none() {
            let pile = tiles::top(pov.world.pile(pos)).filter(|item| light > Light::Remembered || item.is_staff());
            if let Some(tile) = pov.visible_hazard(pos).map(tiles::hazard).or(pile.map(tiles::item)) {
                return Some(tile);
            }
        }
        let terrain = pov.world.map.at(pos);
        Some(tiles::terrain(if terrain == Terrain::SecretDoor { Terrain::Wall } else { terrain }, pos, light))
    }
}

/// A pool of light fills the middle of the plot, and falls off towards its corners and beyond.
fn light_reaches(plot: Plot, pos: Pos) -> bool {
    let (dx, dy) = (2 * (pos.x - plot.centre().x) + 1, 2 * (pos.y - plot.centre().y) + 1);
    dx * dx + dy * dy <= 115
}

fn cursor(under: Option<Tile>) -> Tile {
    Tile { style: Style::new(Colour::Black, Colour::Cyan), ..under.unwrap_or(Tile::new("><", Colour::Black)) }
}
