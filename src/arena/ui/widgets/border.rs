//! A box with a title.

use crate::term::{Canvas, Colour};

const BORDER: Colour = Colour::Cyan;

pub fn draw_border(canvas: &mut Canvas, (left, top): (i32, i32), (width, height): (i32, i32), title: &str) {
    let inner = (width - 2).max(0) as usize;
    canvas.text(left, top, &format!("╔{}╗", "═".repeat(inner)), BORDER);
    for y in top + 1..top + height - 1 {
        canvas.text(left, y, &format!("║{}║", " ".repeat(inner)), BORDER);
    }
    canvas.text(left, top + height - 1, &format!("╚{}╝", "═".repeat(inner)), BORDER);
    canvas.text(left + 2, top, &format!(" {title} "), Colour::Yellow);
}
