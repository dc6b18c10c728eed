//! A sheet on the screen: a list to move through, the chosen row's detail, and their keys.

use super::console::{Console, HEADING_ROWS};
use super::sheet::{Action, Sheet};
use super::tabs::{HIGHLIGHT, Tab};
use crate::door::Stop;
use crate::term::{Canvas, Colour, Key, LineEditor, Text};

const DETAIL_ROWS: i32 = 4;
const LONGEST_SEARCH: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// A tab's own sheet.
    Top,
    /// One that a key opened, and Escape closes.
    Nested,
}

#[derive(Default)]
struct Browser {
    sheet: Sheet,
    chosen: usize,
    first_shown: usize,
    sought: String,
}

/// Returns the tab to go to, or `None` to leave.
pub fn browse(
    console: &mut Console,
    depth: Depth,
    read: &dyn Fn(&Console) -> anyhow::Result<Sheet>,
) -> Result<Option<Tab>, Stop> {
    let mut browser = Browser::default();
    let mut is_stale = true;
    loop {
        if std::mem::take(&mut is_stale) {
            browser.sheet = read(console).unwrap_or_else(Sheet::unreadable);
        }
        browser.chosen = browser.chosen.min(browser.sheet.rows.len().saturating_sub(1));
        let mut canvas = console.page(&browser.sheet.title, &browser.keys(depth));
        let height = browser.draw(&mut canvas);
        let Some(key) = console.show(canvas)? else {
            is_stale = browser.sheet.is_live;
            continue;
        };
        if let Some(action) = browser.actions().find(|action| action.answers(key)) {
            console.perform(&action.run)?;
            is_stale = true;
            continue;
        }
        match (key.upper(), depth) {
            (Key::Char('Q'), _) | (Key::Escape | Key::Backspace, Depth::Nested) => return Ok(None),
            (Key::Char('/'), _) => browser.find(console)?,
            (key, Depth::Top) if console.tab.after_key(key).is_some() => return Ok(console.tab.after_key(key)),
            (key, _) => browser.move_by(key, height),
        }
    }
}

impl Sheet {
    pub fn unreadable(error: anyhow::Error) -> Self {
        let cause = Text::from((Colour::HiRed, format!("{error:#}")));
        let row = super::sheet::Row::new("This page cannot be read.", cause);
        Self { title: "Trouble".into(), rows: vec![row], ..Self::default() }
    }
}

impl Browser {
    fn actions(&self) -> impl Iterator<Item = &Action> {
        self.sheet.rows.get(self.chosen).into_iter().flat_map(|row| &row.actions).chain(&self.sheet.actions)
    }

    fn keys(&self, depth: Depth) -> String {
        let find = (self.sheet.rows.len() > 1).then_some("/)find");
        let leave = if depth == Depth::Top { "Q)uit" } else { "Esc) back" };
        Vec::from_iter(self.actions().map(|action| action.label).chain(find).chain([leave])).join("  ")
    }

    fn move_by(&mut self, key: Key, height: usize) {
        self.chosen = match key {
            Key::Up => self.chosen.saturating_sub(1),
            Key::Down => self.chosen + 1,
            Key::PageUp => self.chosen.saturating_sub(height),
            Key::PageDown | Key::Char(' ') => self.chosen + height,
            Key::Home => 0,
            Key::End => self.sheet.rows.len(),
            _ => self.chosen,
        };
    }

    fn find(&mut self, console: &mut Console) -> Result<(), Stop> {
        let editor = LineEditor::new(LONGEST_SEARCH).with_text(&self.sought);
        let Some(sought) = console.ask_for("Find", "The next row that has:", editor)? else { return Ok(()) };
        self.sought = sought.to_lowercase();
        let rows = &self.sheet.rows;
        let has_it = |place: &usize| rows[*place].line.to_string().to_lowercase().contains(&self.sought);
        match (1..=rows.len()).map(|step| (self.chosen + step) % rows.len()).find(has_it) {
            Some(place) => self.chosen = place,
            None => console.tell("Find", format!("No row has {sought:?}."))?,
        }
        Ok(())
    }

    /// Returns how many rows fit.
    fn draw(&mut self, canvas: &mut Canvas) -> usize {
        let Sheet { heading, rows, if_empty, .. } = &self.sheet;
        let width = canvas.width() as usize - 4;
        let (top, foot) = (HEADING_ROWS + 2, canvas.height() - 2);
        let rule = foot - DETAIL_ROWS - 1;
        let height = (rule - top) as usize;
        let Some(chosen) = rows.get(self.chosen) else {
            canvas.write(2, (top + foot) / 2 - 1, &Text::from(*if_empty).centred(width));
            return height;
        };
        self.first_shown = self.first_shown.clamp((self.chosen + 1).saturating_sub(height), self.chosen);
        canvas.write(2, top - 1, &Text::from((Colour::HiMagenta, heading)).clipped(width));
        for (y, (place, row)) in (top..).zip(rows.iter().enumerate().skip(self.first_shown).take(height)) {
            let line = row.line.clone().clipped(width);
            if place == self.chosen {
                canvas.text(1, y, &format!(" {:width$} ", line.to_string()), HIGHLIGHT);
            } else {
                canvas.write(2, y, &line);
            }
        }
        canvas.text(0, rule, &format!("╟{}╢", "─".repeat(width + 2)), Colour::Cyan);
        let place = format!(" {} of {} ", self.chosen + 1, rows.len());
        canvas.text(canvas.width() - 2 - place.len() as i32, rule, &place, Colour::Cyan);
        let mut detail = chosen.detail.wrap(width);
        if detail.len() > DETAIL_ROWS as usize {
            detail.truncate(DETAIL_ROWS as usize);
            let last = detail.pop().unwrap_or_default();
            detail.push(last.clipped(width - 4).with(Colour::Cyan, " ..."));
        }
        canvas.write_rows(2, rule + 1, &detail);
        height
    }
}
