//! `wa-util map`: the whole arena, as it really is.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use clap::ColorChoice;

use crate::arena::keeper::Keeper;
use crate::arena::tiles;
use crate::arena::world::{HEIGHT, Pos, WIDTH, World};
use crate::door::{Board, WorldMap};
use crate::term::{Colour, Text};

const MARGIN: i32 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// With auto, a terminal gets colour unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

pub fn run(board: &Board, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let keeper = Keeper::of_board(board)?;
    let terminal = io::stdout().is_terminal();
    let colour = match arguments.color {
        ColorChoice::Auto => terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        choice => choice == ColorChoice::Always,
    };
    let columns = terminal.then(crossterm::terminal::size).and_then(Result::ok).map(|(columns, _)| i32::from(columns));
    for line in lines(keeper.store.state(), columns.filter(|&columns| columns > 0)) {
        writeln!(out, "{}", if colour { line.to_console() } else { line.to_string() })?;
    }
    Ok(())
}

/// A terminal too narrow for the whole map gets it in strips, from west to east.
fn lines(world: &World, columns: Option<i32>) -> Vec<Text> {
    let fitting = columns.map_or(WIDTH, |columns| ((columns - MARGIN) / 2).clamp(1, WIDTH));
    let strips = (WIDTH + fitting - 1) / fitting;
    let width = (WIDTH + strips - 1) / strips;
    let map = whole(world);
    let mut lines = Vec::new();
    for west in (0..WIDTH).step_by(width as usize) {
        let strip = west..WIDTH.min(west + width);
        let ruler: String = strip.clone().map(|x| if x % 5 == 0 { format!("{x:<2}") } else { "  ".into() }).collect();
        lines.push((Colour::Gray, format!("   {ruler}")).into());
        lines.extend(
            (0..HEIGHT).map(|y| Text::from((Colour::Gray, format!("{y:2} "))).append(squares(world, y, strip.clone()))),
        );
        lines.push(Text::default());
    }
    lines.push(map.summary.into());
    lines.extend(map.players.into_iter().map(|(_, line)| line));
    lines
}

fn squares(world: &World, y: i32, columns: Range<i32>) -> Text {
    columns.fold(Text::default(), |line, x| line.append(tiles::overview(world, Pos::new(x, y)).into()))
}

pub fn whole(world: &World) -> WorldMap {
    let (calendar, monsters, objects) = (&world.calendar, world.monster_count(), world.items().count());
    let players = world.living_wizards().map(|(id, body)| {
        let (tile, Pos { x, y }) = (tiles::creature(world, id, body.form), body.pos);
        let whereabouts =
            format!(" {:20} x={x:<2} y={y:<2}  {}", world.wizard_name(id), body.pos.district().data().name);
        ((x, y), Text::from(tile).plain(whereabouts))
    });
    WorldMap {
        summary: format!(
            "Season {}, day {}: {monsters} monsters and {objects} objects.",
            calendar.season, calendar.day
        ),
        rows: (0..HEIGHT).map(|y| squares(world, y, 0..WIDTH)).collect(),
        players: players.collect(),
    }
}
