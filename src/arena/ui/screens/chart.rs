//! The whole remembered map on one screen.

use crate::arena::content::Landmark;
use crate::arena::ui::interface::key_line;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::ui::widgets::{FULL_WIDTH, Pager};
use crate::arena::world::{CreatureId, Plot, Pos, Terrain};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Style, Text, draw_border};

/// Where each of a plot's ten columns and rows lands. Neighbouring plots share their outer walls, and a row is half a cell.
const COLUMNS: [i32; 10] = [0, 1, 2, 2, 3, 4, 5, 5, 6, 7];
const ROWS: [i32; 10] = [0, 1, 2, 3, 4, 4, 5, 6, 7, 8];
const WIDTH: usize = 71;
const HALF_ROWS: usize = 42;
const FULL_HEIGHT: i32 = 24;
const TOP: i32 = 1;
const LEGEND: &str = "@) you   S) sanctuary   !) guardian's post   f) fraternity   Φ) the Staff";
const LEGEND_GAP: &str = "   ";

pub struct Chart;

impl Screen for Chart {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        if !session.pov().config.mapping {
            session.refuse("Mapping is switched off on this board.");
            return Ok(());
        }
        session.show(&mut ChartView::default())
    }
}

#[derive(Default)]
struct ChartView {
    /// Drawing goes over every square, so it is not done again each time that another caller acts.
    drawn: Option<Canvas>,
    /// An upright screen shows one end at a time, rather than squeeze the walls away.
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum End {
    West,
    East,
}

impl End {
    fn other(self) -> Self {
        if self == Self::West { Self::East } else { Self::West }
    }

    fn key(self) -> char {
        if self == Self::West { '<' } else { '>' }
    }
}

impl ChartView {
    fn draw_upright(&mut self, pov: Viewpoint, canvas: &mut Canvas) {
        let whole = Scale::within(WIDTH as i32, HALF_ROWS as i32 / 2);
        let own_end = if whole.shrink(pov.body.pos).0 < whole.columns / 2 { End::West } else { End::East };
        let end = *self.end.get_or_insert(own_end);
        let width = canvas.width();
        let left = if end == End::West { 1 } else { width - 1 - whole.columns };
        let height = whole.half_rows / 2 + 2;
        draw_border(canvas, (0, 0), (width, height), &format!("{}% explored: the {end} end", explored_percent(pov)));
        let scale = Scale { left, right_border: width - 1, ..whole };
        draw_ground(pov, scale, canvas);
        draw_marks(pov, scale, canvas);
        canvas.write_rows(1, height, &Text::flowed(LEGEND.split(LEGEND_GAP).map(key_line), width as usize - 1));
        canvas.offer(vec![Button::enter("Close"), Button::new(end.other().key(), format!("{} end", end.other()))]);
    }

    fn draw_sideways(&mut self, pov: Viewpoint, canvas: &mut Canvas) {
        self.end = None;
        let title = format!("The arena, as you know it: {}% explored", explored_percent(pov));
        let width = canvas.width().min(FULL_WIDTH);
        let height = canvas.height().min(FULL_HEIGHT) - 1;
        let scale = Scale::within(width - 2, height - 2);
        draw_border(canvas, (0, 0), (width, height), &title);
        draw_ground(pov, scale, canvas);
        draw_marks(pov, scale, canvas);
        canvas.write(
            1,
            height,
            &key_line(&if width < FULL_WIDTH { LEGEND.replace(LEGEND_GAP, "  ") } else { LEGEND.into() }),
        );
        canvas.offer(vec![Button::enter("Close")]);
    }
}

impl View for ChartView {
    type Outcome = ();

    fn draw(&mut self, Context { pov, .. }: Context, canvas: &mut Canvas) {
        let size = |canvas: &Canvas| (canvas.width(), canvas.height());
        if let Some(drawn) = self.drawn.as_ref().filter(|drawn| size(drawn) == size(canvas)) {
            return canvas.clone_from(drawn);
        }
        if canvas.is_upright() {
            self.draw_upright(pov, canvas);
        } else {
            self.draw_sideways(pov, canvas);
        }
        self.drawn = Some(canvas.clone());
    }

    fn describe(&mut self, context: Context, call: &mut Call) -> Result<Next<()>, Stop> {
        Pager::new("The map", in_words(context.pov)).read_out(call).map(Next::Close)
    }

    fn press(&mut self, key: Key) -> Next<()> {
        let end = match key {
            _ if self.end.is_none() => return Next::Close(()),
            Key::Left | Key::Char('<') => End::West,
            Key::Right | Key::Char('>') => End::East,
            _ => return Next::Close(()),
        };
        *self = Self { drawn: None, end: Some(end) };
        Next::Stay
    }
}

/// How much room the chart has. With less than it wants, it is squeezed.
#[derive(Clone, Copy)]
struct Scale {
    left: i32,
    right_border: i32,
    columns: i32,
    half_rows: i32,
}

impl Scale {
    fn within(width: i32, height: i32) -> Self {
        let columns = width.min(WIDTH as i32);
        Self {
            left: 1 + (width - columns) / 2,
            right_border: 1 + width,
            columns,
            half_rows: (2 * height).min(HALF_ROWS as i32),
        }
    }

    fn is_inside_border(self, x: i32) -> bool {
        (1..self.right_border).contains(&x)
    }

    /// A square's column and half row on the chart.
    fn shrink(self, pos: Pos) -> (i32, i32) {
        let along =
            |at: i32, places: [i32; 10]| at / Plot::SIDE * places[9] + places[at.rem_euclid(Plot::SIDE) as usize];
        (along(pos.x, COLUMNS) * self.columns / WIDTH as i32, along(pos.y, ROWS) * self.half_rows / HALF_ROWS as i32)
    }
}

fn explored_percent(pov: Viewpoint) -> usize {
    let open = || Pos::all().filter(|&pos| pov.world.map.at(pos).is_walkable());
    100 * open().filter(|&pos| pov.known.contains(pos)).count() / open().count().max(1)
}

fn known_landmarks(pov: Viewpoint) -> impl Iterator<Item = (Landmark, Pos)> {
    let landmarks = pov.world.rooms.iter().filter_map(|room| Some((room.landmark?, room.plot.centre())));
    landmarks.filter(move |(_, centre)| centre.around(3).any(|pos| pov.known.contains(pos)))
}

/// The other living members of the wizard's fraternity.
fn fellows(pov: Viewpoint) -> impl Iterator<Item = (CreatureId, Pos)> {
    let members = pov.world.house_of(pov.me).into_iter().flat_map(|(_, house)| &house.members);
    members.filter(move |&&id| id != pov.me).filter_map(move |&id| Some((id, pov.world.living(id)?.pos)))
}

fn draw_ground(pov: Viewpoint, scale: Scale, canvas: &mut Canvas) {
    let mut dots = [[None; WIDTH]; HALF_ROWS];
    for pos in pov.known.squares() {
        let colour = match pov.world.map.at(pos) {
            Terrain::Water | Terrain::Sanctuary => Colour::Blue,
            terrain if terrain.is_thoroughfare() && terrain != Terrain::SecretDoor => pos.district().wall,
            _ => continue,
        };
        let (x, half_row) = scale.shrink(pos);
        dots[half_row as usize][x as usize] = Some(colour);
    }
    for (y, pair) in (TOP..).zip(dots.chunks(2)) {
        for (x, halves) in
            (scale.left..).zip(pair[0].into_iter().zip(pair[1])).filter(|&(x, _)| scale.is_inside_border(x))
        {
            match halves {
                (Some(upper), Some(lower)) if upper == lower => canvas.put(x, y, '█', upper),
                (Some(upper), lower) => canvas.put(x, y, '▀', Style::new(upper, lower.unwrap_or(Colour::Black))),
                (None, Some(lower)) => canvas.put(x, y, '▄', lower),
                (None, None) => {}
            }
        }
    }
}

fn draw_marks(pov: Viewpoint, scale: Scale, canvas: &mut Canvas) {
    let mut mark = |pos: Pos, glyph: char, paper: Colour| {
        let (x, half_row) = scale.shrink(pos);
        if scale.is_inside_border(scale.left + x) {
            canvas.put(scale.left + x, TOP + half_row / 2, glyph, Style::new(Colour::White, paper));
        }
    };
    for (landmark, pos) in known_landmarks(pov) {
        match landmark.guardian {
            Some(_) => mark(pos, '!', Colour::Red),
            None => mark(pos, 'S', Colour::Blue),
        }
    }
    for (_, pos) in fellows(pov) {
        mark(pos, 'f', Colour::Green);
    }
    if let Some(pos) = pov.world.staff_in_play() {
        mark(pos, 'Φ', Colour::Magenta);
    }
    mark(pov.body.pos, '@', Colour::Black);
}

fn in_words(pov: Viewpoint) -> Text {
    let district = pov.body.pos.district();
    let opening = format!(
        "{}. {} You have seen {}% of the arena. East is further in.",
        district.name,
        district.about,
        explored_percent(pov)
    );
    let place = |name: &str, pos: Pos| format!("{name}, {}.", pov.bearing(pos));
    let kind = |landmark: Landmark| if landmark.guardian.is_some() { "a lair" } else { "a sanctuary" };
    let landmarks =
        known_landmarks(pov).map(|(landmark, pos)| place(&format!("{}, {}", landmark.name, kind(landmark)), pos));
    let fellows = fellows(pov).map(|(id, pos)| place(pov.world.wizard_name(id), pos));
    let staff = pov.world.staff_in_play().map(|pos| place("The Staff", pos));
    [opening].into_iter().chain(landmarks).chain(fellows).chain(staff).map(Text::from).collect()
}
