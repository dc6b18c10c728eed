//! A canvas is painted only when output is taken, so one that is replaced before then is never sent.

use super::Screen;
use crate::term::TerminalKind;
use crate::term::paint::{Manner, paint};

impl Screen {
    pub fn shows_canvas(&self) -> bool {
        self.canvas.is_some()
    }

    pub fn is_behind(&self) -> bool {
        self.shows_canvas() && (self.is_stale || self.shown.as_ref().is_some_and(|shown| !shown.is_whole))
    }

    /// Whether it would be worth learning if the terminal can insert and delete.
    pub fn could_use_shifts(&self) -> bool {
        !self.shifts && self.canvas.as_ref().is_some_and(|canvas| canvas.view.is_some())
    }

    pub fn allow_shifts(&mut self) {
        self.shifts = true;
    }

    pub(super) fn repaint(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn paint(&mut self, most_bytes: Option<usize>) {
        let Some(canvas) = self.canvas.as_ref().filter(|_| self.is_behind() && most_bytes != Some(0)) else { return };
        let mut canvas = canvas.clipped(self.window.0, self.window.1);
        self.draw_banner(&mut canvas);
        self.hide_cursor(canvas.cursor.is_none());
        let manner = Manner { shifts: self.shifts, carries_on: !std::mem::take(&mut self.is_stale), most_bytes };
        self.shown = Some(paint(&mut self.pen, self.shown.take(), &canvas, manner));
    }

    pub(super) fn hide_cursor(&mut self, hidden: bool) {
        if self.kind != TerminalKind::Bbs && hidden != self.cursor_hidden {
            self.pen.control("?25", if hidden { 'l' } else { 'h' });
            self.cursor_hidden = hidden;
        }
    }
}
