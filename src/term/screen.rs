//! The caller's screen, which either shows a canvas or scrolls. It only gathers output; the call sends it.

mod interruptions;
mod painting;
#[cfg(test)]
mod painting_tests;
mod picture;
#[cfg(test)]
mod tests;

use super::canvas::{NARROWEST_SIDEWAYS, trimmed};
use super::controls::{Controls, Report};
use super::dialect::Dialect;
use super::paint::Shown;
use super::pen::Pen;
use super::scroll::OpenLine;
use super::{Button, Canvas, Colour, LineEditor, TerminalKind, Text};

/// Terminals disagree about writing in their last column, so it is never used.
const USUAL_SIZE: (i32, i32) = (79, 24);
/// Any less, and a full screen does not fit.
const SMALLEST_SIZE: (i32, i32) = (NARROWEST_SIDEWAYS, 20);
/// The same for the page on a phone that is held upright, whose buttons stand in for lines of keys.
const SMALLEST_UPRIGHT: (i32, i32) = (43, 26);
const PLAIN_WIDTH: i32 = 39;
const LARGEST_SIZE: (i32, i32) = (319, 120);

/// A screen's size, as far as it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub columns: Option<u16>,
    pub rows: Option<u16>,
}

/// From columns and rows.
impl From<(u16, u16)> for Size {
    fn from((columns, rows): (u16, u16)) -> Self {
        Self { columns: Some(columns), rows: Some(rows) }
    }
}

impl Size {
    /// Boards give a standard size where they know no better, so of two accounts the smaller is believed.
    pub fn within(self, other: Self) -> Self {
        let least = |one: Option<u16>, other: Option<u16>| one.into_iter().chain(other).min();
        Self { columns: least(self.columns, other.columns), rows: least(self.rows, other.rows) }
    }
}

pub struct Screen {
    pen: Pen,
    kind: TerminalKind,
    /// As the caller or the board chose, whatever the window's size.
    wants_plain: bool,
    window: (i32, i32),
    cursor_hidden: bool,
    /// The game's canvas, while one is showing.
    canvas: Option<Canvas>,
    shown: Option<Shown>,
    /// Whether the canvas has changed since any of it was last painted.
    is_stale: bool,
    /// Whether the terminal can insert and delete lines and characters.
    shifts: bool,
    banner: Option<String>,
    open: OpenLine,
    controls: Controls,
    /// What the page was last told of them.
    reported: Option<Report>,
}

impl Screen {
    pub fn new(kind: TerminalKind, plain: bool) -> Self {
        let (canvas, shown, banner, open, controls, reported) = Default::default();
        let pen = Pen::new(dialect(kind, plain));
        Self {
            pen,
            kind,
            wants_plain: plain,
            window: USUAL_SIZE,
            cursor_hidden: false,
            canvas,
            shown,
            is_stale: false,
            shifts: kind == TerminalKind::Page,
            banner,
            open,
            controls,
            reported,
        }
    }

    pub fn take_output(&mut self) -> String {
        self.paint(None);
        self.take_written()
    }

    /// Paints about so many bytes of the canvas, and leaves the rest for next time.
    pub fn take_slice(&mut self, most_bytes: usize) -> String {
        self.paint(Some(most_bytes));
        self.take_written()
    }

    fn take_written(&mut self) -> String {
        if self.kind == TerminalKind::Page {
            let report = Report { plain: self.is_plain(), controls: self.controls.clone() };
            if self.reported.as_ref() != Some(&report) {
                self.pen.out.push_str(&report.to_apc());
                self.reported = Some(report);
            }
        }
        std::mem::take(&mut self.pen.out)
    }

    /// The page's buttons, in place of those that the prompt names. They last until something else is shown.
    pub fn offer(&mut self, buttons: Vec<Button>) {
        self.controls.buttons = buttons;
    }

    pub fn is_plain(&self) -> bool {
        self.pen.dialect == Dialect::Plain
    }

    pub fn is_small(&self) -> bool {
        self.canvas_size() != self.window
    }

    fn canvas_size(&self) -> (i32, i32) {
        let (width, height) = self.window;
        if self.kind == TerminalKind::Page && width >= SMALLEST_UPRIGHT.0 && height >= SMALLEST_UPRIGHT.1 {
            return self.window;
        }
        (width.max(SMALLEST_SIZE.0), height.max(SMALLEST_SIZE.1))
    }

    /// A small screen is plain in any case.
    pub fn set_plain(&mut self, plain: bool) {
        self.wants_plain = plain;
        let dialect = dialect(self.kind, plain || self.is_small());
        if dialect != self.pen.dialect {
            self.start_line();
            self.pen.change_dialect(dialect);
        }
    }

    /// A BBS terminal gets no more than the usual size, because it may claim rows that it keeps for itself.
    pub fn resize(&mut self, size: Size) {
        let largest = if self.kind == TerminalKind::Bbs { USUAL_SIZE } else { LARGEST_SIZE };
        let width = size.columns.map_or(USUAL_SIZE.0, |columns| (i32::from(columns) - 1).clamp(1, largest.0));
        let height = size.rows.map_or(USUAL_SIZE.1, |rows| i32::from(rows).min(largest.1));
        if (width, height) != self.window {
            let open = self.lift_open_line();
            (self.window, self.shown) = ((width, height), None);
            self.set_plain(self.wants_plain);
            self.set_open_line(&open);
            self.repaint();
        }
    }

    pub fn window(&self) -> (i32, i32) {
        self.window
    }

    /// A blank canvas as large as the window.
    pub fn new_canvas(&self) -> Canvas {
        let (width, height) = self.canvas_size();
        Canvas::new(width, height)
    }

    /// Columns of scrolling text.
    pub fn width(&self) -> usize {
        let widest = match (self.wants_plain, self.kind) {
            // The browser wraps it, and a screen reader is not stopped in the middle of a sentence.
            (true, TerminalKind::Page) => LARGEST_SIZE.0,
            // A plain terminal may be narrower than it is said to be.
            (true, _) => PLAIN_WIDTH,
            (false, _) => USUAL_SIZE.0,
        };
        self.window.0.min(widest) as usize
    }

    pub fn height(&self) -> usize {
        self.window.1 as usize
    }

    /// In plain mode, where nothing can be drawn in place, the canvas's rows are printed.
    pub fn show(&mut self, canvas: &Canvas) {
        if self.is_plain() {
            let rows = canvas.rows().map(|row| Text(row.to_vec()).to_string().trim().to_string());
            self.say(&rows.filter(|row| !row.is_empty()).map(Text::from).collect());
            return self.offer(canvas.controls.buttons.clone());
        }
        self.controls.clone_from(&canvas.controls);
        (self.canvas, self.open) = (Some(canvas.clone()), OpenLine::default());
        self.repaint();
    }

    /// Draws everything again, after line noise.
    pub fn redraw(&mut self) {
        let open = self.open.clone();
        self.close_line();
        self.pen.forget_style();
        self.set_open_line(&open);
        self.shown = None;
        self.repaint();
    }

    /// A blank scrolling screen; in plain mode, a blank line.
    pub fn clear(&mut self) {
        if self.is_plain() {
            return self.say(&Text::default());
        }
        (self.canvas, self.shown, self.banner, self.open, self.controls) = Default::default();
        self.hide_cursor(false);
        self.pen.clear_screen();
    }

    fn start_line(&mut self) {
        if self.canvas.is_some() {
            self.clear();
        }
        self.close_line();
    }

    /// What Enter does to the line being typed, even an empty one with no prompt.
    pub fn end_line(&mut self) {
        if self.open.cells.is_empty() {
            self.pen.new_line();
        }
        self.close_line();
        self.controls = Controls::default();
    }

    fn close_line(&mut self) {
        let width = self.width();
        self.open.close(&mut self.pen, width);
    }

    pub fn say(&mut self, text: &Text) {
        for row in text.wrap(self.width()) {
            self.say_unwrapped(&row);
        }
    }

    /// Says something while a question still stands, so that its controls stay.
    pub fn say_aside(&mut self, text: &Text) {
        let controls = Controls { spots: Vec::new(), ..std::mem::take(&mut self.controls) };
        self.say(text);
        self.controls = controls;
    }

    pub fn say_unwrapped(&mut self, row: &Text) {
        self.start_line();
        self.controls = Controls::default();
        trimmed(&row.0).iter().for_each(|cell| self.pen.write(*cell));
        self.pen.new_line();
    }

    /// Prints the prompt, leaving the cursor after it. Returns its last row, which is what `edit` needs.
    /// Keys that it writes as `C)ast` become the page's buttons.
    pub fn prompt(&mut self, text: &Text) -> Text {
        self.start_line();
        let mut rows = text.wrap(self.width());
        let last = rows.pop().unwrap_or_default();
        rows.iter().for_each(|row| self.say_unwrapped(row));
        self.set_open_line(&OpenLine { cursor: last.0.len(), cells: last.0.clone() });
        self.controls = Controls { buttons: Button::listed_in(&text.to_string()), ..Controls::default() };
        last
    }

    /// Makes the last line show this prompt and the editor's text.
    pub fn edit(&mut self, prompt: &Text, editor: &LineEditor) {
        if self.canvas.is_some() {
            self.clear();
        }
        let cells = prompt.clone().with(Colour::White, editor.visible()).0;
        self.set_open_line(&OpenLine { cells, cursor: prompt.0.len() + editor.cursor() });
        self.controls = Controls { typing: Some(editor.typing()), ..Controls::default() };
    }

    fn set_open_line(&mut self, wanted: &OpenLine) {
        let width = self.width();
        self.open.change(&mut self.pen, width, wanted);
    }

    fn lift_open_line(&mut self) -> OpenLine {
        let open = self.open.clone();
        self.set_open_line(&OpenLine::default());
        open
    }

    pub fn erase_line(&mut self) {
        self.lift_open_line();
        self.controls = Controls::default();
    }

    /// Prints above the line being typed.
    pub fn interject(&mut self, text: &Text) {
        let open = self.lift_open_line();
        self.say_aside(text);
        self.set_open_line(&open);
    }

    /// Leaves the cursor on a fresh line below everything, and `ink` set.
    pub fn finish(&mut self, ink: Colour) {
        self.paint(None);
        if let Some(shown) = self.shown.take() {
            self.pen.control(shown.height(), 'H');
            self.pen.new_line();
        }
        self.canvas = None;
        self.controls = Controls::default();
        self.close_line();
        self.hide_cursor(false);
        if !self.is_plain() {
            self.pen.out.push_str(&Self::colour_code(ink));
        }
    }

    /// Sets `ink` on the terminal's own background, whatever was set before.
    pub fn colour_code(ink: Colour) -> String {
        let mut pen = Pen::new(Dialect::AnsiBbs);
        pen.set_style(ink.into());
        pen.out
    }
}

fn dialect(kind: TerminalKind, plain: bool) -> Dialect {
    match kind {
        _ if plain => Dialect::Plain,
        TerminalKind::Bbs => Dialect::AnsiBbs,
        TerminalKind::Modern | TerminalKind::Page | TerminalKind::Console => Dialect::Console,
    }
}
