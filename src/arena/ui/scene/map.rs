//! The squares in view, two cells to each.

use super::creatures::{creature_tile, figure_tile};
use super::desk;
use super::intents::Intents;
use super::overlay::Overlay;
use crate::arena::tiles::{self, Light, Tile};
use crate::arena::ui::knowledge::{Viewpoint, encounters};
use crate::arena::ui::view::Context;
use crate::arena::world::{Plot, Pos, Terrain};
use crate::term::{Canvas, Colour, Style, Viewport};

/// In any district. What Scry shows may be further, and is looked at with L.
const FURTHEST_SIGHT: i32 = 8;

pub fn draw(
    context: Context,
    overlay: &Overlay,
    subject: Pos,
    top: i32,
    (columns, rows): (i32, i32),
    canvas: &mut Canvas,
) {
    let Context { pov, interface, .. } = context;
    let intents = if overlay.past.is_none() { Intents::new(pov, interface.shows_danger) } else { Intents::default() };
    let exit = context.desk.and_then(|desk| desk.paper.exit);
    let layers = Layers { pov, overlay, exit, figures: figures(context, overlay), intents };
    let sights = layers.sights(subject);
    let corner = match context.desk {
        Some(desk) => desk::view_corner(&desk.paper, (columns, rows)),
        None => interface.camera.follow(subject, &sights, (columns, rows)),
    };
    canvas.set_view(Viewport { corner: (0, top), size: (1 + 2 * columns, rows), origin: (2 * corner.x, corner.y) });
    let cell_of = |pos: Pos| (1 + 2 * (pos.x - corner.x), top + pos.y - corner.y);
    let mut put = |pos: Pos, tile: Tile| {
        let (x, y) = cell_of(pos);
        canvas.put(x, y, tile.marks[0], tile.style);
        canvas.put(x + 1, y, tile.marks[1], tile.style);
    };
    for pos in (0..rows).flat_map(|row| (0..columns).map(move |column| Pos::new(corner.x + column, corner.y + row))) {
        layers.tile(pos).into_iter().for_each(|tile| put(pos, tile));
    }
    // A screen that is smaller than the wizard's sight shows the rest at its edge, in reverse.
    for &(pos, tile) in layers.figures.iter().filter(|(pos, _)| sights.contains(pos)) {
        let edge =
            Pos::new(pos.x.min(corner.x + columns - 1).max(corner.x), pos.y.min(corner.y + rows - 1).max(corner.y));
        if edge != pos {
            put(edge, Tile { style: Style::new(Colour::Black, Colour::Brown), ..tile });
        }
    }
    // A blinking cursor finds the wizard on any terminal, with or without colour.
    let (x, y) = cell_of(subject);
    canvas.set_cursor(x, y);
}

/// Of two on a square, the later is drawn.
fn figures(Context { pov, desk, .. }: Context, overlay: &Overlay) -> Vec<(Pos, Tile)> {
    let numbered = |id, tile| desk.map_or(tile, |desk| desk::numbered(&desk.paper, id, tile));
    if let Some(past) = &overlay.past {
        let seen = past.figures.iter().filter(|figure| past.sight.contains(figure.pos));
        return seen
            .map(|figure| (figure.pos, numbered(figure.id, figure_tile(pov, figure.id, figure.form, figure.rank))))
            .collect();
    }
    let centre =
        pov.world.encounters.get(&pov.me).filter(|encounter| encounter.ending.is_none() || encounter.kind.pedlar);
    let centre = centre.and_then(|encounter| {
        Some((encounter.pos, Tile::new(encounter.kind.symbol.as_ref()?, Style::new(Colour::White, Colour::Magenta))))
    });
    let heard = pov
        .known_creatures()
        .into_iter()
        .map(|(id, body)| (body.pos, Tile { style: Colour::Gray.into(), ..creature_tile(pov, id, body) }));
    let bearer = pov.world.bearer().and_then(|id| Some((id, pov.world.living(id)?)));
    let seen = pov.noticed().into_iter().chain(bearer).chain(pov.is_alive().then_some((pov.me, pov.body)));
    centre
        .into_iter()
        .chain(heard)
        .chain(seen.map(|(id, body)| (body.pos, numbered(id, creature_tile(pov, id, body)))))
        .collect()
}

/// All that may show on a square.
struct Layers<'a> {
    pov: Viewpoint<'a>,
    overlay: &'a Overlay<'a>,
    /// Where an Examination must be ended.
    exit: Option<Pos>,
    figures: Vec<(Pos, Tile)>,
    intents: Intents<'a>,
}

impl Layers<'_> {
    /// The squares that must be on the screen: whoever and whatever is in sight, and the wizard's encounter.
    fn sights(&self, subject: Pos) -> Vec<Pos> {
        let pov = self.pov;
        let figures = self.figures.iter().map(|&(pos, _)| pos);
        if let Some(past) = &self.overlay.past {
            return figures.filter(|&pos| past.sight.contains(pos)).collect();
        }
        let heart = encounters::open(pov).map(|(_, heart)| heart);
        let things = figures.chain(pov.world.piles.keys().copied()).filter(|&pos| pov.sight.contains(pos));
        things.chain(heart).filter(|pos| pos.distance(subject) <= FURTHEST_SIGHT).collect()
    }

    fn tile(&self, pos: Pos) -> Option<Tile> {
        let figure = self.figures.iter().rfind(|(at, _)| *at == pos).map(|&(_, tile)| self.on_its_ground(pos, tile));
        let mark = || self.is_bare_ground(pos).then(|| self.intents.tile(self.pov, pos))?;
        let tile = match figure.or_else(mark).or_else(|| self.ground(pos)) {
            tile if !self.intents.marked.contains(pos) => tile,
            Some(_) if figure.is_none() && self.is_bare_ground(pos) => Some(self.marked(pos)),
            tile => tile.map(|tile| Tile { style: Style::new(Colour::Yellow, Colour::Red), ..tile }),
        };
        let flash = self.overlay.flashes.iter().rfind(|(at, _)| *at == pos).map(|&(_, tile)| tile);
        let tile = flash.or(tile);
        let is_empty = || figure.is_none() && self.is_bare_ground(pos);
        match tile {
            _ if self.overlay.cursor == Some(pos) => Some(cursor(tile.filter(|_| !is_empty()))),
            _ if !self.overlay.preview.contains(&pos) => tile,
            Some(_) if is_empty() => Some(Tile::new("* ", Colour::Yellow)),
            Some(tile) => Some(Tile { style: Style::new(Colour::White, Colour::Brown), ..tile }),
            None => None,
        }
    }

    /// What oil and water are matters as much as that they will be hit. Most of a small room can be marked, so there
    /// the red is kept for what stands on the marks.
    fn marked(&self, pos: Pos) -> Tile {
        let terrain = self.pov.world.map.at(pos);
        let (mut tile, ground) = (tiles::marked(), tiles::terrain(terrain, pos, Light::Full));
        if matches!(terrain, Terrain::Oil | Terrain::Water | Terrain::OpenDoor) {
            tile.marks[1] = ground.marks[0];
        }
        if self.pov.world.is_examination() {
            tile.style.paper = ground.style.paper;
        }
        tile
    }

    /// A puzzle may turn on what a monster stands in.
    fn on_its_ground(&self, pos: Pos, figure: Tile) -> Tile {
        let world = self.pov.world;
        let style = match world.map.at(pos) {
            _ if !world.is_examination() || figure.style.paper != Colour::Black => return figure,
            Terrain::Water => Style::new(Colour::White, Colour::Blue),
            Terrain::Oil => Style::new(Colour::Yellow, Colour::Brown),
            _ => return figure,
        };
        Tile { style, ..figure }
    }

    fn is_bare_ground(&self, pos: Pos) -> bool {
        let Viewpoint { world, known, .. } = self.pov;
        let is_plain = self.exit != Some(pos) && !(world.is_examination() && world.hazards.contains_key(&pos));
        is_plain && known.contains(pos) && world.map.at(pos).is_walkable() && world.pile(pos).is_empty()
    }

    fn ground(&self, pos: Pos) -> Option<Tile> {
        let pov = self.pov;
        let past = self.overlay.past.as_ref();
        let old_map = past.and_then(|past| past.old_map);
        let lit = past.map_or(pov.lit, |past| past.sight);
        let here = past.map_or(pov.body.pos, |past| past.bed);
        let light = match lit.contains(pos) {
            true if light_reaches(Plot::of(here), pos) => Light::Full,
            true => Light::Faint,
            false if old_map.is_none() && pov.known.contains(pos) => Light::Remembered,
            false => return None,
        };
        if past.is_none() || pov.world.is_examination() {
            let pile = tiles::top(pov.world.pile(pos)).filter(|item| light > Light::Remembered || item.is_staff());
            if let Some(tile) = pov.visible_hazard(pos).map(tiles::hazard).or(pile.map(tiles::item)) {
                return Some(tile);
            }
        }
        let terrain = old_map.unwrap_or(&pov.world.map).at(pos);
        if pov.world.is_examination() {
            return Some(tiles::in_exam_room(terrain, pos, self.exit));
        }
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
