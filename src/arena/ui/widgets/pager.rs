//! Text, a screenful at a time.

use super::page_size::PageSize;
use crate::arena::ui::interface::{draw_key_line, key_line};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Key, Text, draw_border, title_rows};

pub struct Pager {
    title: String,
    text: Text,
    /// Those that the screen acts on, such as "W)rite".
    keys: String,
    /// Words after the last key, which its button leaves out.
    tail: String,
    page: usize,
    /// As it was last drawn.
    page_count: usize,
}

impl Pager {
    pub fn new(title: impl Into<String>, text: impl Into<Text>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            keys: String::new(),
            tail: String::new(),
            page: 0,
            page_count: 1,
        }
    }

    /// Ends the line of keys with words that may be a player's.
    pub fn with_tail(self, tail: String) -> Self {
        Self { tail, ..self }
    }

    pub fn show(self, session: &mut Session) -> Result<(), Stop> {
        self.ask(session, "").map(drop)
    }

    /// Offers further keys, and gives the one that closed the pager, in upper case.
    pub fn ask(self, session: &mut Session, keys: &str) -> Result<Key, Stop> {
        let was_typed_ahead = session.is_typed_ahead()?;
        let key = session.show(&mut Self { keys: keys.into(), ..self })?;
        // A letter that was typed before the page was seen, and means nothing here, is for whatever comes next.
        if let Key::Char(typed) = key
            && was_typed_ahead
            && !" qQ".contains(typed)
            && !keys.contains(&format!("{})", typed.to_ascii_uppercase()))
        {
            session.call.put_back(key);
        }
        Ok(key.upper())
    }

    /// For a view that is drawn as a picture, and described as a page.
    pub fn read_out(&self, call: &mut Call) -> Result<(), Stop> {
        let text = Text::from(format!("\n{}\n", self.title)).append(self.text.clone());
        if self.keys.is_empty() { call.page(text) } else { call.page_choices(text) }
    }

    fn is_on_last_page(&self) -> bool {
        self.page + 1 >= self.page_count
    }

    fn place(&self) -> Option<String> {
        (self.page_count > 1).then(|| format!("Page {} of {}", self.page + 1, self.page_count))
    }

    fn key_line(&self) -> String {
        let place = self.place().map(|place| place + "   ").unwrap_or_default();
        let turning = if self.is_on_last_page() { "Enter) closes" } else { "Enter) turns the page   Q) closes" };
        format!("{place}{turning}   {}", self.keys)
    }
}

impl View for Pager {
    type Outcome = Key;

    fn draw(&mut self, _: Context, canvas: &mut Canvas) {
        let (width, height) = PageSize::border(canvas);
        let rows = self.text.wrap(PageSize::of(canvas).width);
        let mut pages = rows.chunks((height - 1 - title_rows(canvas, &self.title)) as usize);
        self.page_count = pages.len();
        // A console may have been made taller.
        self.page = self.page.min(self.page_count.saturating_sub(1));
        let top = draw_border(canvas, (0, 0), (width, height), &self.title);
        canvas.write_rows(2, top, pages.nth(self.page).unwrap_or_default());
        let keys = self.key_line();
        if canvas.is_upright() {
            let place = key_line(&self.place().map(|place| format!(" {place} ")).unwrap_or_default());
            canvas.write(width - 2 - place.width() as i32, height - 1, &place);
            return canvas.offer(Button::listed_in(&keys));
        }
        let fits = keys.len() + self.tail.len() < width as usize;
        let keys = if fits { keys } else { keys.replace("turns the page", "turns") };
        let keys = if keys.len() + self.tail.len() < width as usize { keys } else { keys.replace("   ", "  ") };
        draw_key_line(canvas, 1, &keys);
        if keys.len() + self.tail.chars().count() < width as usize {
            canvas.write(1 + keys.len() as i32, height, &key_line(&self.tail));
        }
    }

    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Key>, Stop> {
        self.read_out(call)?;
        if self.keys.is_empty() {
            return Ok(Next::Close(Key::Enter));
        }
        call.prompt(format!("{}{}, or Enter: ", self.keys, self.tail));
        call.offer([vec![Button::enter("Close")], Button::listed_in(&self.keys)].concat());
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Key> {
        match key {
            Key::Up | Key::Left | Key::PageUp | Key::Backspace | Key::Rubout => self.page = self.page.saturating_sub(1),
            Key::Enter | Key::Char(' ') | Key::Down | Key::Right | Key::PageDown if !self.is_on_last_page() => {
                self.page += 1
            }
            _ => return Next::Close(key),
        }
        Next::Stay
    }

    fn press_described(&mut self, key: Key) -> Next<Key> {
        Next::Close(key)
    }
}
