//! The map screen: a header, the view, a sidebar, messages and a line of keys.

use super::session::Session;
use super::{hints, sidebar};
use crate::arena::content::Spell;
use crate::arena::tiles::{self, Light, Tile};
use crate::arena::world::{Area, Condition, Creature, CreatureId, Figure, Form, HEIGHT, Plot, Pos, Terrain, WIDTH};
use crate::term::{Canvas, Colour, Style, Text};

pub const MESSAGE_ROWS: i32 = 4;
pub const FRAME: Colour = Colour::Blue;
const SIDEBAR_WIDTH: i32 = 28;
const MAP_KEYS: &str = "C)ast G)et I)tems L)ook W)alk M)ap T)rain S)tudy O)rders P)eople ?)Help Q)uit";
const SOLO_KEYS: &str = "C)ast G)et I)tems L)ook W)alk M)ap T)rain S)tudy O)rders Z)Sleep ?)Help Q)uit";

/// The square at the view's top left.
#[derive(Clone, Copy, Default)]
pub struct Camera(Option<Pos>);

impl Camera {
    /// A move redraws the whole view, so it waits until the subject nears an edge, and then looks well ahead.
    fn follow(&mut self, subject: Pos, columns: i32, rows: i32) -> Pos {
        let across = Axis { at: subject.x, span: columns, margin: 5, extent: WIDTH };
        let down = Axis { at: subject.y, span: rows, margin: 3, extent: HEIGHT };
        let (x, y) = self.0.map(|corner| (corner.x, corner.y)).unzip();
        let steady = self.0.filter(|corner| across.excess(corner.x) == 0 && down.excess(corner.y) == 0);
        *self.0.insert(steady.unwrap_or_else(|| Pos::new(across.aim(x), down.aim(y))))
    }
}

/// One direction of the view: where the subject is, how much is shown, and how much map there is.
struct Axis {
    at: i32,
    span: i32,
    margin: i32,
    extent: i32,
}

impl Axis {
    /// How far a view that begins at `start` should move, at the least.
    fn excess(&self, start: i32) -> i32 {
        let least = self.at + self.margin + 1 - self.span;
        self.within_map(start.max(least).min(self.at - self.margin)) - start
    }

    fn aim(&self, start: Option<i32>) -> i32 {
        let heading = start.map_or(0, |start| self.excess(start).signum());
        self.within_map(self.at - self.span / 2 + heading * (self.span / 2 - self.margin - 2).max(0))
    }

    fn within_map(&self, start: i32) -> i32 {
        start.min(self.extent - self.span).max(0)
    }
}

/// What a particular screen puts over the usual scene.
#[derive(Default)]
pub struct Overlay<'a> {
    /// A square to keep in view and mark.
    pub cursor: Option<Pos>,
    /// Squares that a spell or a walk would cover.
    pub preview: &'a [Pos],
    pub flashes: &'a [(Pos, Tile)],
    /// In place of the messages.
    pub caption: Option<Text>,
    /// In place of the usual keys.
    pub keys: Option<Text>,
    pub past: Option<Past<'a>>,
}

/// The night as it is replayed, in place of the present.
pub struct Past<'a> {
    pub bed: Pos,
    pub hp: i32,
    pub sight: &'a Area,
    pub figures: &'a [Figure],
}

/// Keys written as `C)ast`, with the key brighter than the rest.
pub fn key_line(keys: &str) -> Text {
    keys.split_inclusive(' ').fold(Text::default(), |line, word| match word.split_once(')') {
        Some((key, rest)) => line.with(Colour::HiCyan, key).with(Colour::Cyan, ")").with(Colour::Cyan, rest),
        None => line.with(Colour::Cyan, word),
    })
}

impl Session<'_> {
    pub fn show(&mut self, overlay: &Overlay) {
        let canvas = self.scene(overlay);
        self.call.show(&canvas);
    }

    pub fn scene(&mut self, overlay: &Overlay) -> Canvas {
        let mut canvas = self.call.canvas();
        let (width, divider) = (canvas.width(), canvas.height() - MESSAGE_ROWS - 2);
        let (columns, rows) = ((width - SIDEBAR_WIDTH - 1) / 2, divider - 1);
        let subject = overlay.cursor.or(overlay.past.as_ref().map(|past| past.bed)).unwrap_or(self.body.pos);
        let corner = self.camera.follow(subject, columns, rows);
        let mut paint = |pos: Pos, tile: Tile| {
            let (column, row) = (pos.x - corner.x, pos.y - corner.y);
            if (0..columns).contains(&column) && (0..rows).contains(&row) {
                canvas.put(1 + 2 * column, 1 + row, tile.marks[0], tile.style);
                canvas.put(2 + 2 * column, 1 + row, tile.marks[1], tile.style);
            }
        };
        let (figures, threats) = (self.figures(overlay), if self.shows_danger { self.threats() } else { Vec::new() });
        for pos in (0..rows).flat_map(|row| (0..columns).map(move |column| Pos::new(corner.x + column, corner.y + row)))
        {
            let figure = figures.iter().chain(overlay.flashes).rfind(|(at, _)| *at == pos).map(|&(_, tile)| tile);
            let perilous =
                || self.is_bare_ground(pos) && threats.iter().any(|(_, reach)| reach.attacks_at(self.world(), pos) > 0);
            let tile = figure
                .or_else(|| (!threats.is_empty() && perilous()).then(|| Tile::new("x ", Colour::HiRed)))
                .or_else(|| self.ground(pos, overlay));
            match tile {
                _ if overlay.cursor == Some(pos) => {
                    paint(pos, cursor(tile.filter(|_| figure.is_some() || !self.is_bare_ground(pos))))
                }
                Some(_) if overlay.preview.contains(&pos) && figure.is_none() && self.is_bare_ground(pos) => {
                    paint(pos, Tile::new("* ", Colour::Yellow))
                }
                Some(tile) if overlay.preview.contains(&pos) => {
                    paint(pos, Tile { style: Style::new(Colour::White, Colour::Brown), ..tile })
                }
                Some(tile) => paint(pos, tile),
                None => {}
            }
        }

        // A blinking cursor finds the wizard on any terminal, with or without colour.
        canvas.set_cursor(1 + 2 * (subject.x - corner.x), 1 + subject.y - corner.y);
        self.draw_header(&mut canvas, subject);
        let edge = width - SIDEBAR_WIDTH;
        (1..divider).for_each(|y| canvas.put(edge, y, '│', FRAME));
        sidebar::draw(self, &mut canvas, edge + 2, divider - 1, overlay.past.as_ref().map(|past| past.hp));
        match self.hint.filter(|_| overlay.keys.is_none()) {
            Some(hint) => drop(canvas.text(
                0,
                divider,
                &format!(" {:<1$}", hints::advice(hint, self.is_solo()), width as usize - 1),
                Style::new(Colour::White, Colour::Green),
            )),
            None => (0..width).for_each(|x| canvas.put(x, divider, if x == edge { '┴' } else { '─' }, FRAME)),
        }
        for (y, row) in (divider + 1..).zip(self.message_rows(overlay.caption.as_ref(), width as usize - 1)) {
            canvas.write(1, y, &row);
        }
        let keys = overlay.keys.clone().unwrap_or_else(|| key_line(if self.is_solo() { SOLO_KEYS } else { MAP_KEYS }));
        canvas.write(1, canvas.height() - 1, &keys);
        canvas
    }

    fn is_bare_ground(&self, pos: Pos) -> bool {
        self.known.contains(pos) && self.world().map.at(pos).is_walkable() && self.world().pile(pos).is_empty()
    }

    fn figures(&self, overlay: &Overlay) -> Vec<(Pos, Tile)> {
        if let Some(past) = &overlay.past {
            return past
                .figures
                .iter()
                .filter(|figure| past.sight.contains(figure.pos))
                .map(|figure| (figure.pos, self.figure_tile(figure.id, figure.form)))
                .collect();
        }
        let world = self.world();
        let bearer = world.bearer().and_then(|id| Some((id, world.living(id)?)));
        let everyone = self.noticed().into_iter().chain(bearer).chain(self.is_alive().then_some((self.me, &self.body)));
        everyone.map(|(id, body)| (body.pos, self.creature_tile(id, body))).collect()
    }

    fn figure_tile(&self, id: CreatureId, form: Form) -> Tile {
        let tile = tiles::creature(self.world(), id, form);
        match form {
            _ if id == self.me => Tile { style: Style::new(Colour::Black, Colour::Dingy), ..tile },
            _ if self.world().patron(id).is_some() && self.world().are_allies(self.me, id) => {
                Tile { style: Style::new(Colour::White, Colour::Green), ..tile }
            }
            _ => tile,
        }
    }

    pub fn creature_tile(&self, id: CreatureId, body: &Creature) -> Tile {
        let tile = self.figure_tile(id, body.form);
        match body {
            _ if body.bears_staff() => Tile { style: Style::new(Colour::Yellow, Colour::Magenta), ..tile },
            _ if body.is(Condition::Frozen) => Tile { style: Style::new(Colour::White, Colour::Cyan), ..tile },
            _ => tile,
        }
    }

    /// A rune shows to its caster's side, and to Detect.
    pub fn visible_hazard(&self, pos: Pos) -> Option<Spell> {
        let hazard = self.world().hazards.get(&pos)?;
        let is_ours = self.world().are_allies(self.me, hazard.caster);
        (is_ours || self.body.detects(pos) || hazard.spell != Spell::named("rune") && self.sight.contains(pos))
            .then_some(hazard.spell)
    }

    fn ground(&self, pos: Pos, overlay: &Overlay) -> Option<Tile> {
        let world = self.world();
        let (lit, here) = overlay.past.as_ref().map_or((&self.lit, self.body.pos), |past| (past.sight, past.bed));
        let light = match lit.contains(pos) {
            true if light_reaches(Plot::of(here), pos) => Light::Full,
            true => Light::Faint,
            false if self.known.contains(pos) => Light::Remembered,
            false => return None,
        };
        if overlay.past.is_none() {
            let pile = tiles::top(world.pile(pos)).filter(|item| light > Light::Remembered || item.is_staff());
            if let Some(tile) = self.visible_hazard(pos).map(tiles::hazard).or(pile.map(tiles::item)) {
                return Some(tile);
            }
        }
        let terrain = world.map.at(pos);
        Some(tiles::terrain(if terrain == Terrain::SecretDoor { Terrain::Wall } else { terrain }, pos, light))
    }

    fn draw_header(&self, canvas: &mut Canvas, subject: Pos) {
        let bar = |ink| Style::new(ink, Colour::Blue);
        canvas.text(0, 0, &" ".repeat(canvas.width() as usize), bar(Colour::White));
        canvas.text(1, 0, "WIZARD'S ARENA", bar(Colour::Yellow));
        let landmark = self.world().landmark_at(subject).filter(|_| self.known.contains(subject));
        canvas.text(
            18,
            0,
            landmark.map_or(&subject.district().data().name, |landmark| &landmark.data().name),
            bar(Colour::White),
        );
        canvas.text(
            canvas.width() - SIDEBAR_WIDTH + 2,
            0,
            &format!("Day {}", self.world().calendar.day),
            bar(Colour::White),
        );
        let time = self.call.minutes_left().map_or_else(
            || format!("Season {}", self.world().calendar.season),
            |minutes| format!("{minutes} min left"),
        );
        canvas.text(canvas.width() - 1 - time.len() as i32, 0, &time, bar(Colour::White));
    }

    /// The last rows of the messages, with those from before the last key dimmed.
    fn message_rows(&self, caption: Option<&Text>, width: usize) -> Vec<Text> {
        if let Some(caption) = caption {
            return caption.wrap(width).into_iter().take(MESSAGE_ROWS as usize).collect();
        }
        let shade = |(age, message): (usize, &Text)| {
            if age < self.fresh_messages.max(1) { message.clone() } else { (Colour::Gray, message.to_string()).into() }
        };
        let latest_first = self
            .messages
            .iter()
            .rev()
            .enumerate()
            .map(shade)
            .flat_map(|message: Text| message.wrap(width).into_iter().rev());
        let mut rows: Vec<Text> = latest_first.take(MESSAGE_ROWS as usize).collect();
        rows.reverse();
        rows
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
