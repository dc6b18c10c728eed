//! A screen of the Examination's hall: big letters, a few sections, and some keys.

use crate::arena::lettering::{self, ROWS};
use crate::arena::ui::screens::parts::sections::{Sections, WIDEST};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, StaticView, View};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Text};

/// The letters, and their inks from the lightest to the darkest.
pub type Heading = (&'static str, [Colour; ROWS]);

pub const HALL: Heading = ("THE EXAMINATION", [Colour::White, Colour::HiGreen, Colour::Green]);

pub struct Page {
    title: String,
    heading: &'static str,
    pub sections: Sections,
    /// In the bottom right corner, if the sections leave it free.
    pub picture: Vec<Text>,
    /// For rows of the sections that begin with a key and two spaces.
    pub choices: Vec<Button>,
    keys: &'static str,
}

impl Page {
    pub fn new(session: &Session, title: &str, (heading, inks): Heading, keys: &'static str) -> Self {
        let width = session.call.width().min(WIDEST);
        let banner = lettering::banner(heading, inks, width.saturating_sub(4));
        Self {
            title: title.into(),
            heading,
            sections: Sections::under(width, banner.into()),
            picture: Vec::new(),
            choices: Vec::new(),
            keys,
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
        let (width, height) = (canvas.width().min(WIDEST as i32), canvas.height() - 1);
        let rows = self.sections.draw_framed(&self.title, self.keys, canvas);
        for (y, row) in (1..).zip(rows.iter().map(Text::to_string)) {
            let is_its_row = |choice: &&Button| row.trim_start().starts_with(&format!("{}  ", choice.keys));
            self.choices.iter().filter(is_its_row).for_each(|choice| canvas.add_spot(2, y, width - 4, &choice.keys));
        }
        let left = width - 3 - self.picture.first().map_or(0, Text::width) as i32;
        let last_wide_row =
            rows.iter().rposition(|row| 3 + row.width() as i32 > left).map_or(0, |index| index as i32 + 1);
        let spare_rows = height - 2 - last_wide_row - self.picture.len() as i32;
        for (y, row) in (1 + last_wide_row + (spare_rows + 1) / 2..).zip(&self.picture).filter(|_| spare_rows >= 0) {
            canvas.write(left, y, row);
        }
    }

    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Key>, Stop> {
        let heading = Text::from(format!("\n{}\n{}\n", self.heading, self.title));
        call.page_choices(heading.append(StaticView::describe(&self.sections)))?;
        call.prompt(format!("{}: ", self.keys));
        call.offer([self.choices.clone(), Button::listed_in(self.keys)].concat());
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Key> {
        Next::Close(key.upper())
    }
}
