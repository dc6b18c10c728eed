//! The desk's screen: its heading and tabs, and the dialogs that open over a page.

use std::time::Duration;

use super::TOO_SMALL;
use super::sheet::Told;
use super::tabs::Tab;
use crate::door::{Board, Call, Place, Stop};
use crate::sysop::reports;
use crate::term::{Canvas, Colour, Edit, Key, LineEditor, Style, Text, counted, draw_border, key_line, safe_text};

/// Above a page's box.
pub const HEADING_ROWS: i32 = 2;
const REFRESH: Duration = Duration::from_secs(1);
const WIDEST_DIALOG: i32 = 70;
const FIELD: Style = Style::new(Colour::White, Colour::Blue);

pub struct Console<'a> {
    pub call: &'a mut Call,
    pub place: &'a Place,
    pub board: Board,
    pub tab: Tab,
    /// The page, as it was last shown.
    backdrop: Canvas,
    /// For the heading.
    counts: Text,
    has_asked_for_room: bool,
}

impl<'a> Console<'a> {
    pub fn new(call: &'a mut Call, place: &'a Place, board: Board) -> Self {
        let backdrop = call.canvas();
        let mut console =
            Self { call, place, board, tab: Tab::Who, backdrop, counts: Text::default(), has_asked_for_room: false };
        console.count();
        console
    }

    fn count(&mut self) {
        let online = self.board.online().len();
        self.counts = Text::from((Colour::HiGreen, format!("{online} on")));
        // The Reports page says why, if they cannot be read.
        if let Ok(waiting @ 1..) = reports::waiting(&self.board).map(|waiting| waiting.len()) {
            self.counts = self.counts.clone().plain("  ").with(Colour::HiRed, counted(waiting as u32, "report"));
        }
    }

    /// A canvas with the heading, the tabs and an empty box, above these keys.
    pub fn page(&self, title: &str, keys: &str) -> Canvas {
        let mut canvas = self.call.canvas();
        let (width, height) = (canvas.width(), canvas.height());
        let name = Text::from((Colour::Magenta, " ░▒▓█ "))
            .with(Colour::Yellow, "THE SYSOP'S DESK")
            .with(Colour::Magenta, " █▓▒░  ");
        let name = name.with(Colour::HiMagenta, safe_text(&self.board.config.bbs_name));
        let counts_at = width - 1 - self.counts.width() as i32;
        canvas.write(0, 0, &name.clipped(counts_at as usize - 2));
        canvas.write(counts_at, 0, &self.counts);
        canvas.write(0, 1, &self.tab.bar(width as usize));
        draw_border(&mut canvas, (0, HEADING_ROWS), (width, height - 1 - HEADING_ROWS), title);
        let roomy = key_line(keys);
        canvas.write(
            1,
            height - 1,
            &if roomy.width() < width as usize { roomy } else { key_line(&keys.replace("  ", " ")) },
        );
        canvas
    }

    /// Shows a page, and waits a second at most for a key.
    pub fn show(&mut self, page: Canvas) -> Result<Option<Key>, Stop> {
        self.put_up(&page);
        self.backdrop = page;
        let key = self.call.key_within(REFRESH)?;
        if key.is_none() {
            self.count();
        }
        Ok(key)
    }

    fn put_up(&mut self, canvas: &Canvas) {
        let had_asked = std::mem::replace(&mut self.has_asked_for_room, self.call.is_plain());
        match (self.has_asked_for_room, had_asked) {
            (false, _) => self.call.show(canvas),
            (true, false) => self.call.say(TOO_SMALL),
            (true, true) => {}
        }
    }

    /// Does an act, and tells what came of it.
    pub fn perform(&mut self, act: impl FnOnce(&mut Self) -> Told) -> Result<(), Stop> {
        let told = act(self);
        // An act may have changed the settings, or written a notice to standard error.
        if let Ok((board, _)) = self.place.board_and_warnings() {
            self.board = board;
        }
        self.count();
        if !matches!(told, Ok(None)) {
            self.call.redraw();
        }
        match told {
            Ok(None) => Ok(()),
            Ok(Some(told)) => self.tell("Done", (Colour::White, at_the_desk(&told))),
            Err(Stop::Failed(error)) => self.tell("Not done", (Colour::HiRed, as_sentence(&format!("{error:#}")))),
            Err(stop) => Err(stop),
        }
    }

    /// The page with a box of these rows over it, and where the box's last row begins.
    fn dialog(&self, title: &str, rows: &[Text], keys: &str) -> (Canvas, (i32, i32)) {
        let size = |canvas: &Canvas| (canvas.width(), canvas.height());
        let is_resized = size(&self.backdrop) != size(&self.call.canvas());
        let mut canvas = if is_resized { self.page(&self.tab.to_string(), "") } else { self.backdrop.clone() };
        canvas.dim();
        let (width, height) = (self.dialog_width() as i32 + 4, rows.len() as i32 + 2);
        let (left, top) = ((canvas.width() - width) / 2, (canvas.height() - height) / 2);
        draw_border(&mut canvas, (left, top), (width, height), &safe_text(title));
        canvas.write_rows(left + 2, top + 1, rows);
        canvas.write(0, canvas.height() - 1, &key_line(&format!(" {keys}")).padded(canvas.width() as usize));
        (canvas, (left + 2, top + height - 2))
    }

    fn dialog_width(&self) -> usize {
        (self.call.canvas().width() - 8).min(WIDEST_DIALOG) as usize
    }

    /// With a blank row above and below.
    fn framed(&self, text: &Text) -> Vec<Text> {
        [vec![Text::default()], text.wrap(self.dialog_width()), vec![Text::default()]].concat()
    }

    pub fn tell(&mut self, title: &str, text: impl Into<Text>) -> Result<(), Stop> {
        let text = text.into();
        let mut page = 0;
        loop {
            let rows = self.framed(&text);
            let mut pages = rows.chunks(self.call.canvas().height() as usize - 6);
            let is_last = page + 1 >= pages.len();
            let keys = if is_last { "Enter) closes" } else { "Enter) turns the page  Esc) closes" };
            let (canvas, _) = self.dialog(title, pages.nth(page).unwrap_or_default(), keys);
            self.put_up(&canvas);
            match self.call.key_or_change()? {
                Some(Key::Enter | Key::Char(' ') | Key::Down | Key::PageDown) if !is_last => page += 1,
                Some(Key::Up | Key::PageUp) => page = page.saturating_sub(1),
                Some(Key::Enter | Key::Escape | Key::Char(' ' | 'q' | 'Q')) => return Ok(()),
                // It is meant for the page, and so is whatever is typed after it.
                Some(key) => {
                    self.call.put_back(key);
                    return Ok(());
                }
                None => {}
            }
        }
    }

    pub fn confirm(&mut self, title: &str, question: impl Into<Text>) -> Result<bool, Stop> {
        let question = question.into();
        loop {
            let (canvas, _) = self.dialog(title, &self.framed(&question), "Y)es  N)o");
            self.put_up(&canvas);
            match self.call.key_or_change()?.map(Key::upper) {
                Some(Key::Char('Y')) => return Ok(true),
                Some(Key::Char('N' | 'Q') | Key::Escape | Key::Enter) => return Ok(false),
                _ => {}
            }
        }
    }

    /// The answer may be empty. Escape gives `None`.
    pub fn ask(
        &mut self,
        title: &str,
        question: impl Into<Text>,
        mut editor: LineEditor,
    ) -> Result<Option<String>, Stop> {
        let question = question.into();
        loop {
            let rows = [self.framed(&question), vec![Text::default(); 2]].concat();
            let (mut canvas, (x, y)) = self.dialog(title, &rows, "Enter) goes on  Esc) cancels");
            editor.draw(&mut canvas, x, y - 1, self.dialog_width() as i32, FIELD);
            self.put_up(&canvas);
            match self.call.key_or_change()?.map(|key| editor.press(key)) {
                Some(Edit::Done(answer)) => return Ok(Some(answer.trim().to_owned())),
                Some(Edit::Cancelled) => return Ok(None),
                Some(Edit::Editing) | None => {}
            }
        }
    }

    /// The same, where an empty answer cancels too.
    pub fn ask_for(
        &mut self,
        title: &str,
        question: impl Into<Text>,
        editor: LineEditor,
    ) -> Result<Option<String>, Stop> {
        Ok(self.ask(title, question, editor)?.filter(|answer| !answer.is_empty()))
    }
}

fn at_the_desk(told: &str) -> String {
    told.split_once("To undo this:").map_or(told.into(), |(what, _)| format!("{what}To undo this, press U in the Log."))
}

fn as_sentence(error: &str) -> String {
    let mut letters = error.chars();
    let stop = if error.ends_with(['.', '?']) { "" } else { "." };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop.chars()).collect()
}
