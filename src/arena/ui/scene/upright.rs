//! The scene on a phone that is held upright: the map, the panel under it, and the words under that.

use super::layout::{self, BANNER, Header, RULES};
use super::overlay::{Foot, Overlay};
use super::{desk, map, panel};
use crate::arena::ui::view::Context;
use crate::arena::world::Pos;
use crate::term::{Button, Canvas, Colour, Text};

const FEWEST_MESSAGE_ROWS: usize = 2;
/// The panel gives way to so many rows of new messages, and to all of the latest.
const PRESSING_MESSAGE_ROWS: usize = 4;
/// Its gauges and the forecast, which only a caption may displace.
const FEWEST_PANEL_ROWS: i32 = 4;

pub fn draw(context: Context, overlay: &Overlay, subject: Pos, canvas: &mut Canvas) {
    let width = canvas.width() as usize - 1;
    let height = canvas.height();
    draw_header(Header::of(context, overlay, subject), canvas);
    let panel_top = draw_map(context, overlay, subject, canvas);

    let advice = layout::advice(context, overlay).map(|advice| Text::from(advice).wrap(width));
    let caption = overlay.caption.as_ref().map(|caption| caption.wrap(width));
    let foot = foot_rows(overlay.foot, width);
    let foot_top = height - foot.len() as i32;
    let divider_rows = advice.as_ref().map_or(1, Vec::len) as i32;
    let divider_for = |rows: usize| foot_top - rows as i32 - divider_rows;
    // The lowest that the divider may be, and the lowest that would leave room for every word.
    let (lowest, roomy) = match &caption {
        Some(caption) => (divider_for(caption.len()), divider_for(caption.len())),
        None => {
            let heights = context.interface.messages.fresh_heights(width);
            let fresh: usize = heights.iter().sum();
            let latest = heights.first().copied().unwrap_or(0);
            let needed = fresh.clamp(FEWEST_MESSAGE_ROWS, PRESSING_MESSAGE_ROWS).max(latest);
            (divider_for(needed).max(panel_top + FEWEST_PANEL_ROWS), divider_for(fresh))
        }
    };
    let divider = if overlay.covered_rows > panel_top + 1 {
        overlay.covered_rows
    } else {
        let panel = panel::rows(context, overlay, width, (lowest - panel_top).max(0) as usize);
        canvas.write_rows(1, panel_top, &panel);
        // The panel keeps half of the space even when it has less to show, so that messages stay put.
        panel_top.midpoint(height).min(roomy).max(panel_top + panel.len() as i32).min(lowest)
    };

    // A long caption may reach up over the map.
    let blank = " ".repeat(width + 1);
    (divider..height).for_each(|y| canvas.write(0, y, &Text::from(&blank)));
    match advice {
        Some(rows) => (divider..).zip(rows).for_each(|(y, row)| {
            canvas.text(0, y, &format!(" {:<width$}", row.to_string()), BANNER);
        }),
        None => canvas.write(1, divider, &(RULES, "─".repeat(width)).into()),
    }
    let top = divider + divider_rows;
    let words = caption.unwrap_or_else(|| context.interface.messages.last_rows((foot_top - top) as usize, width));
    canvas.write_rows(1, top, &words);
    canvas.write_rows(1, foot_top, &foot);
    match overlay.foot {
        None => canvas.offer(context.interface.keys.buttons(context.pov)),
        Some(Foot::Keys(keys) | Foot::Question { keys, .. }) => canvas.offer(Button::listed_in(keys)),
        Some(Foot::Input { editor, .. }) => editor.draw(canvas, 1, height - 1, width as i32, Colour::Yellow),
    }
}

fn draw_header(Header { place, day, season, minutes_left, .. }: Header, canvas: &mut Canvas) {
    let time = minutes_left.map_or(season, |left| format!("{left} min"));
    let when = format!("{day}  {time}");
    let width = canvas.width() as usize - 1;
    canvas.text(0, 0, &format!("{:>width$} ", when.trim_end()), layout::bar(Colour::White));
    canvas.text(1, 0, place, layout::bar(Colour::Yellow));
}

/// Returns the row after it. A paper's room has its task above it, and only the rows that it needs.
fn draw_map(context: Context, overlay: &Overlay, subject: Pos, canvas: &mut Canvas) -> i32 {
    let half = (canvas.height() - 3) / 2;
    let (top, rows) = match context.desk {
        None => (1, half),
        Some(desk) => {
            let top = desk::draw_task(&desk.paper, 1, canvas.width(), canvas);
            let room = desk.paper.far_corner().y - desk.paper.corner.y + 1;
            (top, if top + room + 2 <= half { room + 2 } else { room })
        }
    };
    map::draw(context, overlay, subject, top, ((canvas.width() - 1) / 2, rows), canvas);
    top + rows
}

/// Keys are left to the buttons, unless they make none. An input has a row for its editor.
fn foot_rows(foot: Option<Foot>, width: usize) -> Vec<Text> {
    let text = match foot {
        None | Some(Foot::Keys(_)) => return Vec::new(),
        Some(Foot::Question { words, keys }) if Button::listed_in(keys).is_empty() => format!("{words} {keys}."),
        Some(Foot::Question { words, .. }) => words.into(),
        Some(Foot::Input { prompt, .. }) => format!("{prompt}\n"),
    };
    Text::from((Colour::White, text)).wrap(width)
}
