//! How much room a page has.

use crate::term::Canvas;

/// Of a canvas on a screen of 80 columns. No page's border is wider.
pub const FULL_WIDTH: i32 = 79;

#[derive(Clone, Copy)]
pub struct PageSize {
    /// Inside the border and its margins.
    pub width: usize,
    pub is_upright: bool,
}

impl PageSize {
    pub fn of(canvas: &Canvas) -> Self {
        Self { width: canvas.width().min(FULL_WIDTH) as usize - 4, is_upright: canvas.is_upright() }
    }

    /// Of a border round the whole screen. An upright one has no line of keys under it.
    pub fn border(canvas: &Canvas) -> (i32, i32) {
        (canvas.width().min(FULL_WIDTH), canvas.height() - i32::from(!canvas.is_upright()))
    }
}
