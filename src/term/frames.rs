//! A box with a title, and a line of keys, as every full screen draws them.

use super::{Canvas, Colour, Text};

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

/// Keys written as `C)ast`, with the key brighter than the rest.
pub fn key_line(keys: &str) -> Text {
    keys.split_inclusive(' ').fold(Text::default(), |line, word| match word.split_once(')') {
        Some((key, rest)) => line.with(Colour::HiCyan, key).with(Colour::Cyan, ")").with(Colour::Cyan, rest),
        None => line.with(Colour::Cyan, word),
    })
}
