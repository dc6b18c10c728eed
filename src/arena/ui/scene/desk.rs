//! What the scene has in an Examination: the task above the room, the spells below it, and a sidebar of its own.

use super::creatures::{OWN_STYLE, creature_tile};
use super::gauges::{BAR_CELLS, WIDTH, badge, conditions, hit_points, name_within};
use crate::arena::content::Spell;
use crate::arena::exam::desk::Desk;
use crate::arena::exam::room::{self, Room};
use crate::arena::tiles::{self, Tile};
use crate::arena::ui::knowledge::{Viewpoint, creatures, examination};
use crate::arena::world::{Creature, CreatureId, Foe, Paper, Pos, capitalised};
use crate::term::{Canvas, Colour, Text};

const NAME_WIDTH: usize = 10;
/// Over the figures of those in the room.
pub const COLUMNS: &str = " HP>dawn Intent";

/// Puts the room in the middle of the view.
pub fn view_corner(paper: &Paper, (columns, rows): (i32, i32)) -> Pos {
    let (near, far) = (paper.corner, paper.far_corner());
    Pos::new(near.x - (columns - (far.x - near.x + 1)) / 2, near.y - (rows - (far.y - near.y + 1)) / 2)
}

/// Foes that would look alike are numbered, so that the map and the sidebar can be matched.
pub fn numbered(paper: &Paper, id: CreatureId, tile: Tile) -> Tile {
    let number = paper.foes.iter().enumerate().find(|&(index, _)| room::foe(index) == id).and_then(|(index, foe)| {
        let is_kin = |other: &&Foe| other.species == foe.species;
        let earlier = paper.foes[..index].iter().filter(is_kin).filter(|other| other.rank.is_none()).count();
        let needs_one = foe.rank.is_none() && paper.foes.iter().filter(is_kin).count() > 1;
        char::from_digit(earlier as u32 + 1, 10).filter(|_| needs_one)
    });
    Tile { marks: [tile.marks[0], number.unwrap_or(tile.marks[1])], ..tile }
}

/// A paper's room in rows, for a page that has no map.
pub fn picture(paper: &Paper, Room { world, .. }: &Room) -> Vec<Text> {
    let tile = |pos: Pos| match world.creature_at(pos) {
        Some((id, body)) if id == room::me() => Tile { style: OWN_STYLE, ..tiles::creature(world, id, body.form) },
        Some((id, body)) => tiles::creature(world, id, body.form),
        None => {
            tiles::top(world.pile(pos)).map_or(tiles::in_exam_room(world.map.at(pos), pos, paper.exit), tiles::item)
        }
    };
    let (near, far) = (paper.corner, paper.far_corner());
    let row = |y| (near.x..=far.x).map(move |x| tile(Pos::new(x, y)));
    (near.y..=far.y).map(|y| row(y).map(Text::from).fold(Text::default(), Text::append)).collect()
}

/// `edge` and `divider` are where the map's space ends.
pub fn draw_margins(pov: Viewpoint, Desk { paper, .. }: &Desk, (edge, divider): (i32, i32), canvas: &mut Canvas) {
    // The smallest screen has just two rows on each side of the tallest room.
    let margin = i32::from(divider > 16);
    draw_task(paper, 1 + margin, edge, canvas);
    for (y, pair) in (divider - 2 - margin..).zip(paper.spells.chunks(2)) {
        for (x, spell) in [2, edge / 2 + 1].into_iter().zip(pair) {
            canvas.write(x, y, &lent_spell(pov, *spell));
        }
    }
}

/// Centred in `width`. Returns the row after it.
pub fn draw_task(paper: &Paper, top: i32, width: i32, canvas: &mut Canvas) -> i32 {
    let task = Text::from((Colour::White, examination::task(paper))).wrap(width as usize - 2);
    for (y, row) in (top..).zip(&task) {
        canvas.write((width - row.width() as i32) / 2, y, row);
    }
    top + task.len() as i32
}

pub fn lent_spell(pov: Viewpoint, spell: Spell) -> Text {
    let ink = if spell.ap <= pov.body.ap { Colour::HiCyan } else { Colour::Gray };
    Text::from((ink, &spell.name)).with(Colour::Gray, format!(" {} AP", spell.ap))
}

pub fn sidebar(pov: Viewpoint, desk: &Desk) -> Vec<Text> {
    let mut lines =
        vec![hit_points(pov.body.hp, pov.body.max_hp(), BAR_CELLS), action_points(pov, desk, 14), state(pov)];
    lines.extend(prospect(desk));
    lines.push(Text::default());
    lines.push((Colour::Gray, format!("{COLUMNS:─>WIDTH$}")).into());
    lines.extend(others(pov, desk, NAME_WIDTH));
    lines
}

/// A cell for each point. If they leave room, the number that is left ends `width` cells after the first.
pub fn action_points(Viewpoint { body, .. }: Viewpoint, desk: &Desk, width: usize) -> Text {
    let (left, spent) = (body.ap.max(0) as usize, (desk.paper.ap - body.ap).max(0) as usize);
    let ap = Text::from("AP ").with(Colour::HiCyan, "■".repeat(left)).with(Colour::Gray, "·".repeat(spent));
    ap.plain(format!("{:>1$}/{2}", left, width.saturating_sub(left + spent).max(3), desk.paper.ap))
}

pub fn state(Viewpoint { body, .. }: Viewpoint) -> Text {
    let carried = body.pack.first().map(|_| "has the tome".to_owned());
    (Colour::HiCyan, conditions(body).into_iter().chain(carried).collect::<Vec<_>>().join(", ")).into()
}

/// The grade that dawn would bring, the score or the reason for failing, and par.
pub fn prospect(desk: &Desk) -> [Text; 3] {
    let outcome = desk.outcome();
    let grade = desk.grade();
    [
        Text::from("At dawn: ").with(examination::colour(grade), grade.to_string().to_uppercase()),
        match outcome.failure {
            Some(failure) => (Colour::HiRed, capitalised(&examination::failure(failure, outcome))).into(),
            None => (Colour::White, format!("Score {}", outcome.score())).into(),
        },
        (Colour::Gray, format!("Par {}", desk.paper.par)).into(),
    ]
}

pub fn others(pov: Viewpoint, desk: &Desk, name_width: usize) -> Vec<Text> {
    let others = pov.world.population().filter(|&(id, _)| id != pov.me);
    others.map(|(id, other)| row(pov, desk, id, other, name_width)).collect()
}

fn row(pov: Viewpoint, desk: &Desk, id: CreatureId, other: &Creature, name_width: usize) -> Text {
    let name = name_within(&pov.short_name(id, other), name_width);
    let figures =
        badge(numbered(&desk.paper, id, creature_tile(pov, id, other))).plain(format!("{name}{:>3}", other.hp));
    let dawn = match desk.hp_at_dawn(id) {
        hp if hp == other.hp => Text::from("    "),
        hp => (if other.is_wild() { Colour::HiGreen } else { Colour::HiRed }, format!(">{hp:<3}")).into(),
    };
    let intent = pov
        .forecast()
        .intent_of(id)
        .map(|intent| (creatures::colour(pov, intent), creatures::plan_in_brief(pov, other, intent)));
    figures.append(dawn).append(intent.map(Text::from).unwrap_or_default())
}
