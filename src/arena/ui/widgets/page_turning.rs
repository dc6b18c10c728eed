//! Turning the pages of a box.

use crate::term::{Button, Canvas, key_line};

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
