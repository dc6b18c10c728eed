//! A menu on an upright screen: one column across it, in which a label that is too long wraps.

use super::grid::{self, Page};
use super::{KEY_WIDTH, List};
use crate::arena::ui::scene::{self, Overlay};
use crate::arena::ui::view::Context;
use crate::arena::ui::widgets::page_size::PageSize;
use crate::arena::ui::widgets::page_turning::draw_turning;
use crate::term::{Canvas, Text, draw_border, title_rows};

/// Left under the box for the result of a choice.
const FEWEST_ROWS_BELOW: usize = 4;
const FEWEST_LINES: i32 = 4;
const TOP: i32 = 1;

impl List {
    pub(super) fn draw_upright(&mut self, context: Context, canvas: &mut Canvas) {
        let width = canvas.width();
        let labels = self.wrapped_labels(PageSize::of(canvas).width);
        let details = self.rows.iter().map(|row| row.detail.wrap(width as usize - 1).len());
        let below = 1 + details.max().unwrap_or(0).max(FEWEST_ROWS_BELOW) as i32;
        let frame = title_rows(canvas, &self.title) + 1;
        let lines = (canvas.height() - TOP - frame - below).max(FEWEST_LINES) as usize;
        let heights: Vec<usize> = labels.iter().map(Vec::len).collect();
        self.rearrange(Page { columns: 1, lines }, grid::stack(&self.rows, &heights, lines));

        let height = frame + self.places.iter().map(|place| place.line + heights[place.row]).max().unwrap_or(0) as i32;
        scene::draw(context, &Overlay { covered_rows: TOP + height, ..self.overlay() }, canvas);
        let top = draw_border(canvas, (0, TOP), (width, height), &self.title);
        draw_turning(canvas, (width, TOP + height), self.page_shown(), self.page_count());
        for place in self.places.iter().filter(|place| place.page == self.page_shown()) {
            self.draw_row(canvas, place.row, (2, top + place.line as i32), &labels[place.row], width - 3);
        }
    }

    /// Every label gives up as much padding as the longest needs to, so that figures stay in line.
    fn wrapped_labels(&self, width: usize) -> Vec<Vec<Text>> {
        let labels = self.rows.iter().map(|row| {
            let room = if row.key().is_some() { width - KEY_WIDTH } else { width };
            (row.prefix.clone().append(row.label.clone()), room)
        });
        let excess = labels.clone().map(|(label, room)| label.width().saturating_sub(room)).max().unwrap_or(0);
        labels.map(|(label, room)| label.squeezed(excess).wrap(room)).collect()
    }
}
