//! What breaks into a game: a notice over its screen, or something that takes the screen for a while.

use super::Screen;
use crate::term::controls::Controls;
use crate::term::scroll::OpenLine;
use crate::term::{Canvas, Colour, Style, Text};

const NOTICE: Style = Style::new(Colour::Yellow, Colour::Red);

/// What a screen showed before something interrupted it.
pub struct Saved(Option<Canvas>, OpenLine, Controls);

impl Screen {
    pub(super) fn draw_banner(&self, canvas: &mut Canvas) {
        if let Some(banner) = &self.banner {
            let width = canvas.width() as usize;
            for (y, row) in (0..).zip(Text::from(banner).wrap(width)) {
                canvas.text(0, y, &format!("{:^width$}", row.to_string()), NOTICE);
            }
        }
    }

    /// Gets the caller's attention without disturbing the game. Over a canvas it stays until `dismiss_notice`.
    pub fn notice(&mut self, message: &str) {
        self.pen.out.push('\x07');
        if self.canvas.is_none() {
            return self.interject(&(NOTICE, message).into());
        }
        self.banner = Some(message.into());
        self.repaint();
    }

    pub fn has_notice(&self) -> bool {
        self.banner.is_some()
    }

    pub fn dismiss_notice(&mut self) {
        if self.banner.take().is_some() {
            self.repaint();
        }
    }

    pub fn save(&self) -> Saved {
        Saved(self.canvas.clone(), self.open.clone(), self.controls.clone())
    }

    pub fn restore(&mut self, Saved(canvas, open, controls): Saved) {
        self.close_line();
        self.set_open_line(&open);
        self.canvas = canvas;
        self.controls = controls;
        self.repaint();
    }
}
