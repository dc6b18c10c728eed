//! Where each part of the scene goes.

use super::overlay::{Foot, Overlay};
use super::{desk, map, sidebar, upright};
use crate::arena::ui::interface::draw_key_line;
use crate::arena::ui::knowledge::hints;
use crate::arena::ui::view::Context;
use crate::arena::world::Pos;
use crate::term::{Canvas, Colour, Style, Text};

pub const MESSAGE_ROWS: i32 = 4;
pub const SIDEBAR_WIDTH: i32 = 28;
pub const RULES: Colour = Colour::Blue;
pub const BANNER: Style = Style::new(Colour::White, Colour::Green);

pub fn draw(context: Context, overlay: &Overlay, canvas: &mut Canvas) {
    let subject = overlay.cursor.or(overlay.past.as_ref().map(|past| past.bed)).unwrap_or(context.pov.body.pos);
    if canvas.is_upright() {
        upright::draw(context, overlay, subject, canvas);
    } else {
        draw_sideways(context, overlay, subject, canvas);
    }
}

/// A hint, or the Examination's coaching, unless something else is being asked.
pub fn advice(context: Context, overlay: &Overlay) -> Option<&'static str> {
    let hint = context.interface.hint.map(|hint| hints::advice(hint, context.is_solo));
    hint.or(context.interface.coaching).filter(|_| overlay.foot.is_none())
}

fn draw_sideways(context: Context, overlay: &Overlay, subject: Pos, canvas: &mut Canvas) {
    let Context { pov, interface, .. } = context;
    let width = canvas.width();
    let divider = canvas.height() - MESSAGE_ROWS - 2;
    let edge = width - SIDEBAR_WIDTH;

    draw_header(Header::of(context, overlay, subject), canvas);
    map::draw(context, overlay, subject, 1, ((edge - 1) / 2, divider - 1), canvas);
    (1..divider).for_each(|y| canvas.put(edge, y, '│', RULES));
    context.desk.into_iter().for_each(|desk| desk::draw_margins(pov, desk, (edge, divider), canvas));
    sidebar::draw(context, canvas, edge + 2, divider - 1, overlay.past.as_ref().map(|past| past.hp));
    match advice(context, overlay) {
        Some(advice) => {
            let rows = Text::from(advice).wrap(width as usize - 1);
            for (y, row) in (0..=divider).rev().zip(rows.iter().rev()) {
                let banner = format!(" {:<1$}", row.to_string(), width as usize - 1);
                canvas.text(0, y, &banner, BANNER);
            }
        }
        None => (0..width).for_each(|x| canvas.put(x, divider, if x == edge { '┴' } else { '─' }, RULES)),
    }
    let messages = match &overlay.caption {
        Some(caption) => caption.wrap(width as usize - 1),
        None => interface.messages.last_rows(MESSAGE_ROWS as usize, width as usize - 1),
    };
    for (y, row) in (divider + 1..=divider + MESSAGE_ROWS).zip(messages) {
        canvas.write(1, y, &row);
    }
    let y = canvas.height() - 1;
    match overlay.foot {
        None => {
            draw_key_line(canvas, 1, &interface.keys.line(pov, width as usize - 2));
            canvas.offer(interface.keys.buttons(pov));
        }
        Some(Foot::Keys(keys)) => draw_key_line(canvas, 1, keys),
        Some(Foot::Question { words, keys }) => {
            let end = canvas.text(1, y, words, Colour::White);
            draw_key_line(canvas, end + 2, keys);
        }
        Some(Foot::Input { prompt, editor }) => {
            let x = canvas.text(1, y, prompt, Colour::White) + 1;
            editor.draw(canvas, x, y, width - x, Colour::Yellow);
        }
    }
}

pub struct Header<'a> {
    game: &'static str,
    pub place: &'a str,
    pub day: String,
    /// Shown where the call has no time limit.
    pub season: String,
    pub minutes_left: Option<u32>,
}

impl<'a> Header<'a> {
    pub fn of(Context { pov, desk, minutes_left, .. }: Context<'a>, overlay: &Overlay, subject: Pos) -> Self {
        let calendar = &pov.world.calendar;
        let is_gone = overlay.past.as_ref().is_some_and(|past| past.old_map.is_some());
        let place = if is_gone { "The season's last night" } else { pov.place_name(subject) };
        let (game, place, day, season) = match desk {
            Some(desk) => ("EXAMINATION", desk.paper.room.as_str(), desk.label.clone(), String::new()),
            None => ("WIZARD'S ARENA", place, format!("Day {}", calendar.day), format!("Season {}", calendar.season)),
        };
        Self { game, place, day, season, minutes_left }
    }
}

pub fn bar(ink: Colour) -> Style {
    Style::new(ink, Colour::Blue)
}

fn draw_header(Header { game, place, day, season, minutes_left }: Header, canvas: &mut Canvas) {
    let width = canvas.width();
    let time = minutes_left.map_or(season, |left| format!("{left} min left"));
    canvas.text(0, 0, &" ".repeat(width as usize), bar(Colour::White));
    canvas.text(1, 0, game, bar(Colour::Yellow));
    canvas.text(18, 0, place, bar(Colour::White));
    canvas.text(width - SIDEBAR_WIDTH + 2, 0, &day, bar(Colour::White));
    canvas.text(width - 1 - time.len() as i32, 0, &time, bar(Colour::White));
}
