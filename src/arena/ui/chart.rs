//! The whole remembered map on one screen.

use super::popup::frame;
use super::scene::key_line;
use super::session::Session;
use crate::arena::world::{Plot, Pos, Terrain};
use crate::door::Stop;
use crate::term::{Canvas, Colour, Style, Text};

/// Where each of a plot's ten columns and rows lands. Neighbouring plots share their outer walls, and a row is half a cell.
const COLUMNS: [i32; 10] = [0, 1, 2, 2, 3, 4, 5, 5, 6, 7];
const ROWS: [i32; 10] = [0, 1, 2, 3, 4, 4, 5, 6, 7, 8];
const WIDTH: usize = 71;
const HALF_ROWS: usize = 42;

fn shrink(pos: Pos) -> (i32, i32) {
    let along = |at: i32, places: [i32; 10]| at / Plot::SIDE * places[9] + places[at.rem_euclid(Plot::SIDE) as usize];
    (along(pos.x, COLUMNS), along(pos.y, ROWS))
}

impl Session<'_> {
    pub fn chart(&mut self) -> Result<(), Stop> {
        if !self.call.config().mapping {
            self.refuse("Mapping is switched off on this board.");
            return Ok(());
        }
        if self.call.is_plain() {
            return self.page("The map", self.chart_in_words(), "").map(drop);
        }
        let mut canvas = self.call.canvas();
        frame(
            &mut canvas,
            (0, 0),
            (79, 23),
            &format!("The arena, as you know it: {}% explored", self.explored_percent()),
        );
        self.draw_ground(&mut canvas);
        let world = self.world();
        let landmarks = world.rooms.iter().filter(|room| room.landmark.is_some() && self.knows(room.plot));
        let marks = landmarks.map(|room| {
            (
                room.plot.centre(),
                if room.landmark.is_some_and(|landmark| landmark.guardian.is_some()) {
                    ('!', Colour::Red)
                } else {
                    ('S', Colour::Blue)
                },
            )
        });
        let fellows = world
            .house_of(self.me)
            .into_iter()
            .flat_map(|(_, house)| &house.members)
            .filter_map(|&id| world.living(id))
            .map(|body| (body.pos, ('f', Colour::Green)));
        let staff = world.staff_in_play().map(|pos| (pos, ('Φ', Colour::Magenta)));
        for (pos, (mark, paper)) in marks.chain(fellows).chain(staff).chain([(self.body.pos, ('@', Colour::Black))]) {
            let (x, half_row) = shrink(pos);
            canvas.put(4 + x, 1 + half_row / 2, mark, Style::new(Colour::White, paper));
        }
        canvas.write(1, 23, &key_line("@) you   S) sanctuary   !) guardian's post   f) fraternity   Φ) the Staff"));
        self.key_after(|session| session.call.show(&canvas)).map(drop)
    }

    fn knows(&self, plot: Plot) -> bool {
        plot.centre().around(3).any(|pos| self.known.contains(pos))
    }

    fn explored_percent(&self) -> usize {
        let open = || Pos::all().filter(|&pos| self.world().map.at(pos).is_walkable());
        100 * open().filter(|&pos| self.known.contains(pos)).count() / open().count().max(1)
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let mut dots = [[None; WIDTH]; HALF_ROWS];
        for pos in Pos::all().filter(|&pos| self.known.contains(pos)) {
            let colour = match self.world().map.at(pos) {
                Terrain::Water | Terrain::Sanctuary => Colour::Blue,
                terrain if terrain.is_thoroughfare() && terrain != Terrain::SecretDoor => pos.district().wall,
                _ => continue,
            };
            let (x, half_row) = shrink(pos);
            dots[half_row as usize][x as usize] = Some(colour);
        }
        for (y, pair) in (1..).zip(dots.chunks(2)) {
            for (x, halves) in (4..).zip(pair[0].into_iter().zip(pair[1])) {
                match halves {
                    (Some(upper), Some(lower)) if upper == lower => canvas.put(x, y, '█', upper),
                    (Some(upper), lower) => canvas.put(x, y, '▀', Style::new(upper, lower.unwrap_or(Colour::Black))),
                    (None, Some(lower)) => canvas.put(x, y, '▄', lower),
                    (None, None) => {}
                }
            }
        }
    }

    fn chart_in_words(&self) -> Text {
        let (world, district) = (self.world(), self.body.pos.district());
        let landmarks = world
            .rooms
            .iter()
            .filter(|room| self.knows(room.plot))
            .filter_map(|room| Some((room.landmark?.name.clone(), room.plot.centre())));
        let fellows =
            world.house_of(self.me).into_iter().flat_map(|(_, house)| &house.members).filter(|&&id| id != self.me);
        let fellows = fellows.filter_map(|&id| Some((world.wizard_name(id).to_owned(), world.living(id)?.pos)));
        let places = landmarks.chain(fellows).chain(world.staff_in_play().map(|pos| ("The Staff".to_owned(), pos)));
        let opening = format!(
            "{}. {} You have seen {}% of the arena. East is further in.",
            district.name,
            district.about,
            self.explored_percent()
        );
        [opening]
            .into_iter()
            .chain(places.map(|(name, pos)| format!("{name}, {}.", self.bearing(pos))))
            .map(Text::from)
            .collect()
    }
}
