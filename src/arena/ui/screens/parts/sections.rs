//! A page of short sections, each under its heading.

use crate::arena::ui::interface::draw_key_line;
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::draw_border;
use crate::term::{Canvas, Colour, Text};

pub const WIDEST: usize = 79;
const HEADING_WIDTH: usize = 11;
/// Inside a border, on a screen of 24 rows.
const PAGE_HEIGHT: usize = 21;

/// A little picture, three rows by ten.
pub type Emblem = [(Colour, &'static str); 3];

pub struct Sections {
    /// Drawn above them, beside the emblem.
    banner: Vec<Text>,
    /// Of the page, inside its border.
    width: usize,
    /// `None` is a gap.
    sections: Vec<Option<(&'static str, Text)>>,
}

impl Sections {
    pub fn new(screen_width: usize, emblem: Emblem, words: [Text; 3]) -> Self {
        let row = |((ink, picture), words)| Text::from((ink, format!("{picture:<HEADING_WIDTH$}"))).append(words);
        Self::under(screen_width, emblem.into_iter().zip(words).map(row).collect())
    }

    /// Under a banner of any rows.
    pub fn under(screen_width: usize, banner: Vec<Text>) -> Self {
        let banner = banner.into_iter().chain([Text::default()]).collect();
        Self { banner, width: screen_width.min(WIDEST).saturating_sub(4), sections: Vec::new() }
    }

    pub fn add(&mut self, heading: &'static str, text: impl Into<Text>) {
        self.sections.push(Some((heading, text.into())));
    }

    pub fn gap(&mut self) {
        if self.sections.last().is_some_and(Option::is_some) {
            self.sections.push(None);
        }
    }

    /// Fills the screen, in a border and over a line of keys. Returns the rows that it drew.
    pub fn draw_framed(&self, title: &str, keys: &str, canvas: &mut Canvas) -> Vec<Text> {
        let (width, height) = (canvas.width().min(WIDEST as i32), canvas.height() - 1);
        draw_border(canvas, (0, 0), (width, height), title);
        let rows = self.fitted(height as usize - 2);
        for (y, row) in (1..height - 1).zip(&rows) {
            canvas.write(2, y, &row.clone().clipped(width as usize - 4));
        }
        draw_key_line(canvas, 1, keys);
        rows
    }

    /// As it is drawn. Where it does not fit, its margin goes, then its gaps or its banner, then both.
    fn fitted(&self, height: usize) -> Vec<Text> {
        let (margin, banner) = (&[Text::default()][..], &self.banner[..]);
        let (spaced, close) = (self.rows(true), self.rows(false));
        let layouts =
            [[margin, banner, &spaced].concat(), [banner, &spaced].concat(), [banner, &close].concat(), spaced];
        layouts.into_iter().find(|rows| rows.len() <= height).unwrap_or(close)
    }

    fn rows(&self, has_gaps: bool) -> Vec<Text> {
        let rows = self.sections.iter().flat_map(|section| {
            let Some((heading, text)) = section else { return Vec::from_iter(has_gaps.then(Text::default)) };
            let headings = [*heading].into_iter().chain(std::iter::repeat(""));
            let rows = headings.zip(text.wrap(self.width.saturating_sub(HEADING_WIDTH)));
            rows.map(|(heading, row)| Text::from((Colour::Cyan, format!("{heading:<HEADING_WIDTH$}"))).append(row))
                .collect()
        });
        rows.collect()
    }
}

impl StaticView for &Sections {
    type Output = Text;

    fn draw(self) -> Text {
        self.fitted(PAGE_HEIGHT).into_iter().collect()
    }

    fn describe(self) -> Text {
        self.sections
            .iter()
            .flatten()
            .map(|(heading, text)| {
                Text::from(if heading.is_empty() {
                    String::new()
                } else {
                    format!("{heading}:{}", if text.to_string().contains('\n') { '\n' } else { ' ' })
                })
                .append(text.clone())
            })
            .collect()
    }
}
