//! A menu without its values: how it is drawn and described, and what keys do to it.

mod grid;
mod upright;

use super::row::Entry;
use crate::arena::ui::scene::{self, Foot, MESSAGE_ROWS, Overlay, SIDEBAR_WIDTH};
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::ui::widgets::page_size::FULL_WIDTH;
use crate::arena::ui::widgets::page_turning::{draw_turning, turning_buttons};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Style, Text, draw_border};
pub use grid::COLUMN_HEIGHT;
use grid::{Page, Place};

const KEYS: &str = "Letter) chooses   Arrows) and Enter) also choose   Q) goes back";
const HIGHLIGHT: Style = Style::new(Colour::Black, Colour::Cyan);
/// A menu that is narrower than the map is centred on it.
const MAP_WIDTH: i32 = 50;
/// For short labels. Two such columns leave the sidebar in view, and three fit the screen.
const NARROW_COLUMN: i32 = 25;
/// A key and two spaces, before a label.
const KEY_WIDTH: usize = 3;
/// With a space after it.
const LABEL_MARGINS: usize = KEY_WIDTH + 1;

/// What is to be said before the next prompt.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    Labels,
    Details,
    Nothing,
}

pub struct List {
    title: String,
    rows: Vec<Entry>,
    page: Page,
    places: Vec<Place>,
    /// `None` only if there is nothing to choose.
    highlight: Option<Place>,
    listing: Listing,
    /// The result of the last choice stays in view until the next key.
    shows_messages: bool,
}

impl List {
    pub(super) fn new(title: String, rows: Vec<Entry>) -> Self {
        let page = Page::FULL;
        let places = grid::arrange(&rows, page);
        let highlight = places.iter().copied().find(|place| rows[place.row].key().is_some());
        Self { title, rows, page, places, highlight, listing: Listing::Labels, shows_messages: false }
    }

    pub fn starting_at(self, key: Option<char>) -> Self {
        let start = self.choices().find(|place| self.rows[place.row].key() == key);
        Self { highlight: start.or(self.highlight), ..self }
    }

    /// For a list that is offered again, after the choice that has this key.
    pub fn repeated_after(self, key: char) -> Self {
        Self { listing: Listing::Nothing, shows_messages: true, ..self.starting_at(Some(key)) }
    }

    fn choices(&self) -> impl Iterator<Item = Place> {
        self.places.iter().copied().filter(|place| self.rows[place.row].key().is_some())
    }

    fn column_count(&self) -> usize {
        self.places.last().map_or(1, |place| place.column + 1)
    }

    fn page_count(&self) -> usize {
        self.column_count().div_ceil(self.page.columns)
    }

    /// A capital stands for its small letter unless it is a key itself, for those who play with Caps Lock on.
    fn row_with_key(&self, typed: char) -> Option<usize> {
        let find = |key| self.rows.iter().position(|row| row.key() == Some(key));
        find(typed).or_else(|| find(typed.to_ascii_lowercase()))
    }

    fn choose(&self, row: Option<usize>) -> Next<Option<(char, usize)>> {
        row.and_then(|row| Some((self.rows[row].key()?, row))).map_or(Next::Stay, |chosen| Next::Close(Some(chosen)))
    }

    /// Where a key takes the highlight, if anywhere.
    fn moved(&self, from: Place, key: Key) -> Option<Place> {
        let nearest_in = |column: usize| {
            self.choices().filter(|place| place.column == column).min_by_key(|place| place.line.abs_diff(from.line))
        };
        let first_on = |page: usize| self.choices().find(|place| place.page == page % self.page_count());
        let is_elsewhere = |place: &Place| place.row != from.row;
        match key {
            Key::Up => self.choices().take_while(is_elsewhere).last().or_else(|| self.choices().last()),
            Key::Down | Key::Tab => self.choices().skip_while(is_elsewhere).nth(1).or_else(|| self.choices().next()),
            Key::Left => nearest_in(from.column.checked_sub(1)?),
            Key::Right => nearest_in(from.column + 1),
            _ if self.page_count() == 1 => None,
            Key::PageDown | Key::Char('>') => first_on(from.page + 1),
            Key::PageUp | Key::Char('<') => first_on(from.page + self.page_count() - 1),
            _ => None,
        }
    }

    /// A screen that is short of the usual size gets shorter columns, or fewer to a page.
    fn fit(&mut self, canvas: &Canvas) {
        let page = Page {
            columns: Page::FULL.columns - usize::from(canvas.width() < FULL_WIDTH),
            lines: Page::FULL.lines.min((canvas.height() - MESSAGE_ROWS - 3) as usize),
        };
        if page != self.page {
            self.rearrange(page, grid::arrange(&self.rows, page));
        }
    }

    fn rearrange(&mut self, page: Page, places: Vec<Place>) {
        self.highlight = self.highlight.and_then(|old| places.iter().copied().find(|place| place.row == old.row));
        self.page = page;
        self.places = places;
    }

    fn page_shown(&self) -> usize {
        self.highlight.map_or(0, |place| place.page)
    }

    fn overlay(&self) -> Overlay<'static> {
        let caption = self.highlight.filter(|_| !self.shows_messages).map(|place| self.rows[place.row].detail.clone());
        Overlay { caption, foot: Some(Foot::Keys(KEYS)), ..Overlay::default() }
    }

    /// The page that has the highlight. Every page has the same box.
    fn draw_box(&self, canvas: &mut Canvas) {
        let columns = self.column_count().min(self.page.columns) as i32;
        let widest_row = self.rows.iter().map(|row| row.prefix.width() + row.label.width() + LABEL_MARGINS).max();
        let full_width = widest_row.unwrap_or(0).max(self.title.chars().count() + 3) as i32;
        let hides_sidebar = columns * full_width + 3 > canvas.width() - SIDEBAR_WIDTH;
        let shortens = hides_sidebar && self.rows.iter().any(|row| row.short_label.is_some());
        let column_width = if shortens { NARROW_COLUMN } else { full_width }.min((canvas.width() - 3) / columns);
        let least_width = if columns == Page::FULL.columns as i32 { FULL_WIDTH } else { 0 };
        let width = (columns * column_width + 3).max(least_width);
        let height = self.places.iter().map(|place| place.line as i32 + 1).max().unwrap_or(0) + 2;
        let left = (MAP_WIDTH.min(canvas.width() - SIDEBAR_WIDTH) - width).max(0) / 2;
        let top = ((canvas.height() - MESSAGE_ROWS - height) / 2).clamp(0, 2);
        let page = self.page_shown();

        draw_border(canvas, (left, top), (width, height), &self.title);
        draw_turning(canvas, (left + width, top + height), page, self.page_count());
        for place in self.places.iter().filter(|place| place.page == page) {
            let x = left + 2 + column_width * (place.column % self.page.columns) as i32;
            let y = top + 1 + place.line as i32;
            let row = &self.rows[place.row];
            let label = row.short_label.as_ref().filter(|_| shortens).unwrap_or(&row.label);
            self.draw_row(canvas, place.row, (x, y), &[row.prefix.clone().append(label.clone())], column_width);
        }
    }

    /// A row with its key, and its label on one line or more.
    fn draw_row(&self, canvas: &mut Canvas, row: usize, (x, top): (i32, i32), label: &[Text], column_width: i32) {
        let is_highlighted = self.highlight.is_some_and(|highlight| highlight.row == row);
        let key = self.rows[row].key();
        for (y, label) in (top..).zip(label) {
            let start = |key: char, mark: char| if y == top { format!("{key}{mark} ") } else { " ".repeat(KEY_WIDTH) };
            let line = match key {
                Some(key) if is_highlighted => {
                    canvas.set_cursor(x, top);
                    (HIGHLIGHT, format!("{}{:<2$}", start(key, '>'), label.to_string(), column_width as usize)).into()
                }
                Some(key) => Text::from((Colour::HiCyan, start(key, ' '))).append(label.clone()),
                None => label.clone(),
            };
            canvas.write(x, y, &line.clipped(column_width as usize - 1));
            key.into_iter().for_each(|key| canvas.add_spot(x, y, column_width - 1, key));
        }
    }

    /// In the order that the rows were given.
    fn in_words(&self, listing: Listing) -> Text {
        let lines = self.rows.iter().filter(|row| row.is_described).filter_map(|row| {
            let label = row.label.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            match row.key() {
                Some(key) if listing == Listing::Details => Some(format!("{key}) {label}. {}", row.detail)),
                Some(key) => Some(format!("{key}) {label}")),
                None => (!label.is_empty()).then_some(label),
            }
        });
        [self.title.clone()].into_iter().chain(lines).map(Text::from).collect()
    }
}

impl View for List {
    /// The chosen row's key and index.
    type Outcome = Option<(char, usize)>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        if canvas.is_upright() {
            self.draw_upright(context, canvas);
        } else {
            self.fit(canvas);
            scene::draw(context, &self.overlay(), canvas);
            self.draw_box(canvas);
        }
        let buttons = self.highlight.map(|_| Button::enter("Choose")).into_iter().chain([Button::new('Q', "Go back")]);
        let shown = self.places.iter().filter(|place| place.page == self.page_shown());
        let rows = shown.filter_map(|place| self.rows[place.row].button());
        canvas.offer(buttons.chain(turning_buttons(self.page_count())).chain(rows).collect());
    }

    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop> {
        match std::mem::replace(&mut self.listing, Listing::Nothing) {
            Listing::Nothing => {}
            listing => call.page_choices(self.in_words(listing))?,
        }
        call.prompt("Choose, ? for details, or Enter to go back: ");
        let rows = self.rows.iter().filter_map(Entry::button);
        call.offer(rows.chain([Button::new('?', "Details"), Button::enter("Go back")]).collect());
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        self.shows_messages = false;
        match (key, self.highlight) {
            (Key::Escape | Key::Char('q' | 'Q' | ' '), _) | (Key::Enter, None) => Next::Close(None),
            (Key::Enter, Some(place)) => self.choose(Some(place.row)),
            (Key::Char(typed), _) if !matches!(typed, '<' | '>') => self.choose(self.row_with_key(typed)),
            (_, highlight) => {
                self.highlight = highlight.map(|from| self.moved(from, key).unwrap_or(from));
                Next::Stay
            }
        }
    }

    fn press_described(&mut self, key: Key) -> Next<Self::Outcome> {
        match key {
            Key::Escape | Key::Enter | Key::Char('q' | 'Q' | ' ') => Next::Close(None),
            Key::Char('?') => {
                self.listing = Listing::Details;
                Next::Stay
            }
            Key::Char(typed) => self.choose(self.row_with_key(typed).filter(|&row| self.rows[row].is_described)),
            _ => Next::Stay,
        }
    }
}

#[cfg(test)]
impl List {
    /// The box, as a terminal of 80 by 24 shows it.
    pub fn drawn(&self) -> String {
        let mut screen = crate::term::Screen::new(crate::term::TerminalKind::Console, false);
        let mut canvas = screen.new_canvas();
        self.draw_box(&mut canvas);
        screen.show(&canvas);
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        terminal.process(screen.take_output().as_bytes());
        terminal.screen().contents()
    }

    pub fn described(&self) -> String {
        self.in_words(Listing::Labels).to_string()
    }
}
