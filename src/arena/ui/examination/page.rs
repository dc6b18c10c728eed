//! A screen of the Examination's hall: big letters, a few sections, and some keys.

use crate::arena::ui::screens::parts::sections::{Banner, Heading, Paging, Sections};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::ui::widgets::PageSize;
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Text};

pub const HALL: Heading =
    Heading { words: "THE EXAMINATION", upright: &["THE EXAM"], inks: [Colour::White, Colour::HiGreen, Colour::Green] };

pub struct Page {
    title: String,
    heading: &'static str,
    pub sections: Sections,
    /// In the bottom right corner, or at the foot of an upright page, if the sections leave it free.
    pub picture: Vec<Text>,
    /// For rows of the sections that begin with a key and two spaces.
    pub choices: Vec<Button>,
    keys: &'static str,
    paging: Paging,
}

impl Page {
    pub fn new(title: &str, heading: Heading, keys: &'static str) -> Self {
        Self {
            title: title.into(),
            heading: heading.words,
            sections: Sections::under(Banner::Letters(heading)),
            picture: Vec::new(),
            choices: Vec::new(),
            keys,
            paging: Paging::default(),
        }
    }

    /// Gives whatever key is pressed, in upper case.
    pub fn ask(mut self, session: &mut Session) -> Result<Key, Stop> {
        session.show(&mut self)
    }
}

impl View for Page {
    type Outcome = Key;

    fn draw(&mut self, _: Context, canvas: &mut Canvas) {
        let (width, height) = PageSize::border(canvas);
        let (top, rows) = self.sections.draw_framed(&self.title, self.keys, &mut self.paging, canvas);
        for (y, row) in (top..height - 1).zip(rows.iter().map(Text::to_string)) {
            let is_its_row = |choice: &&Button| row.trim_start().starts_with(&format!("{}  ", choice.keys));
            self.choices.iter().filter(is_its_row).for_each(|choice| canvas.add_spot(2, y, width - 4, &choice.keys));
        }
        let picture_width = self.picture.first().map_or(0, Text::width) as i32;
        let left = if canvas.is_upright() { (width - picture_width) / 2 } else { width - 3 - picture_width };
        let is_in_the_way = |row: &Text| canvas.is_upright() || 3 + row.width() as i32 > left;
        let free_row = top + rows.iter().rposition(is_in_the_way).map_or(0, |index| index as i32 + 1);
        let spare_rows = height - 1 - free_row - self.picture.len() as i32;
        if spare_rows >= 0 {
            canvas.write_rows(left, free_row + (spare_rows + 1) / 2, &self.picture);
        }
    }

    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Key>, Stop> {
        let heading = Text::from(format!("\n{}\n{}\n", self.heading, self.title));
        call.page_choices(heading.append(self.sections.in_words()))?;
        call.prompt(format!("{}: ", self.keys));
        call.offer([self.choices.clone(), Button::listed_in(self.keys)].concat());
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Key> {
        if self.paging.turn(key) { Next::Stay } else { Next::Close(key.upper()) }
    }
}
