//! The world's map, live.

use crate::door::{Stop, WorldMap};
use crate::doors::DOORS;
use crate::sysop::desk::browser::{Depth, browse};
use crate::sysop::desk::console::{Console, HEADING_ROWS};
use crate::sysop::desk::sheet::Told;
use crate::sysop::desk::tabs::Tab;
use crate::sysop::season;
use crate::term::{Canvas, Colour, Key, Text};

const KEYS: &str = "Arrows) scroll  N)ext wizard  E)nd the season  Tab) next page  Q)uit";
/// Squares that an arrow moves the view by.
const STRIDE: i32 = 5;

#[derive(Default)]
struct View {
    /// The square in the middle.
    centre: (i32, i32),
    /// The player that it was last put on.
    player: Option<usize>,
}

pub fn show(console: &mut Console) -> Result<Option<Tab>, Stop> {
    let read = |console: &Console| DOORS[0].map(&console.board);
    let mut view = View::default();
    let mut map = read(console);
    loop {
        let Ok(world) = &map else {
            return browse(console, Depth::Top, &|console| read(console).map(|_| Default::default()));
        };
        let mut canvas = console.page(world.summary.trim_end_matches('.'), KEYS);
        view.draw(world, &mut canvas);
        let (x, y) = view.centre;
        match console.show(canvas)?.map(Key::upper) {
            Some(Key::Left) => view.centre.0 = x - STRIDE,
            Some(Key::Right) => view.centre.0 = x + STRIDE,
            Some(Key::Up) => view.centre.1 = y - STRIDE,
            Some(Key::Down) => view.centre.1 = y + STRIDE,
            Some(Key::Char('N')) if !world.players.is_empty() => {
                let next = view.player.map_or(0, |last| last + 1) % world.players.len();
                view = View { centre: world.players[next].0, player: Some(next) };
            }
            Some(Key::Char('E')) => {
                console.perform(end_season)?;
                map = read(console);
            }
            Some(Key::Char('Q')) => return Ok(None),
            Some(key) if console.tab.after_key(key).is_some() => return Ok(console.tab.after_key(key)),
            Some(_) => {}
            None => map = read(console),
        }
    }
}

fn end_season(console: &mut Console) -> Told {
    let is_confirmed = console.confirm("End the season now?", season::WARNING)?;
    Ok(is_confirmed.then(|| season::end(&console.board)).transpose()?)
}

impl View {
    /// It also keeps the view on the map.
    fn draw(&mut self, map: &WorldMap, canvas: &mut Canvas) {
        let foot = canvas.height() - 2;
        let (columns, rows) = ((canvas.width() - 2) / 2, foot - HEADING_ROWS - 1);
        let (width, height) = (map.rows.first().map_or(0, Text::width) as i32 / 2, map.rows.len() as i32);
        let west = (self.centre.0 - columns / 2).min(width - columns).max(0);
        let north = (self.centre.1 - rows / 2).min(height - rows).max(0);
        self.centre = (west + columns / 2, north + rows / 2);
        for (y, row) in (HEADING_ROWS + 1..foot).zip(map.rows.iter().skip(north as usize)) {
            canvas.write(1, y, &row.clone().skipping(west as usize * 2).clipped(columns as usize * 2));
        }
        let place =
            format!(" x {west}-{}  y {north}-{} ", (west + columns).min(width) - 1, (north + rows).min(height) - 1);
        let place_at = canvas.width() - 2 - place.len() as i32;
        canvas.text(place_at, foot, &place, Colour::Cyan);
        if let Some((_, line)) = self.player.and_then(|player| map.players.get(player)) {
            let line = Text::from(" ").append(line.clone().squeezed(usize::MAX)).plain(" ");
            canvas.write(2, foot, &line.clipped(place_at as usize - 3));
        }
    }
}
