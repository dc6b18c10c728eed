//! A box with a title.

use crate::arena::ui::interface::key_line;
use crate::term::{Button, Canvas, Colour, Text};

const BORDER: Colour = Colour::Cyan;

/// Returns the first free row inside it.
pub fn draw_border(canvas: &mut Canvas, (left, top): (i32, i32), (width, height): (i32, i32), title: &str) -> i32 {
    let inner = (width - 2).max(0) as usize;
    canvas.text(left, top, &format!("╔{}╗", "═".repeat(inner)), BORDER);
    for y in top + 1..top + height - 1 {
        canvas.text(left, y, &format!("║{}║", " ".repeat(inner)), BORDER);
    }
    canvas.text(left, top + height - 1, &format!("╚{}╝", "═".repeat(inner)), BORDER);
    for (y, row) in (top..).zip(wrapped(canvas, title)) {
        canvas.text(left + 2, y, &format!(" {row} "), Colour::Yellow);
    }
    top + title_rows(canvas, title)
}

/// On an upright screen a long title runs on inside the box.
fn wrapped(canvas: &Canvas, title: &str) -> Vec<Text> {
    let title = Text::from(title);
    if canvas.is_upright() { title.wrap(canvas.width() as usize - 5) } else { vec![title] }
}

pub fn title_rows(canvas: &Canvas, title: &str) -> i32 {
    wrapped(canvas, title).len() as i32
}

/// For a box of several pages that `>` and `<` turn. The box ends just before `right` and `bottom`.
pub fn draw_turning(canvas: &mut Canvas, (right, bottom): (i32, i32), page: usize, count: usize) {
    if count > 1 {
        let turning = key_line(&format!(" Page {} of {count}   >) next   <) back ", page + 1));
        canvas.write_keys(right - 2 - turning.width() as i32, bottom - 1, &turning);
    }
}

pub fn turning_buttons(page_count: usize) -> Vec<Button> {
    if page_count > 1 { vec![Button::new('>', "Next page"), Button::new('<', "Previous page")] } else { Vec::new() }
}
