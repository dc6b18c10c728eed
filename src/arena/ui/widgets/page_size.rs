//! How much room a page has.

use crate::term::Canvas;

/// Of a page's border.
pub const WIDEST: i32 = 79;

#[derive(Clone, Copy)]
pub struct PageSize {
    /// Inside the border and its margins.
    pub width: usize,
    pub is_upright: bool,
}

impl PageSize {
    pub fn of(canvas: &Canvas) -> Self {
        Self { width: canvas.width().min(WIDEST) as usize - 4, is_upright: canvas.is_upright() }
    }

    /// Of a border round the whole screen. An upright one has no line of keys under it.
    pub fn border(canvas: &Canvas) -> (i32, i32) {
        (canvas.width().min(WIDEST), canvas.height() - i32::from(!canvas.is_upright()))
    }
}
