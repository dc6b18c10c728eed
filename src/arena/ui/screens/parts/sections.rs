//! A page of short sections, each under its heading.

use crate::arena::ui::view::StaticView;
use crate::term::{Colour, Text};

const HEADING_WIDTH: usize = 11;

pub struct Sections {
    /// Of the page, inside its border.
    width: usize,
    /// `None` is a gap.
    sections: Vec<Option<(&'static str, Text)>>,
}

impl Sections {
    pub fn new(screen_width: usize) -> Self {
        Self { width: screen_width.min(79).saturating_sub(4), sections: Vec::new() }
    }

    pub fn add(&mut self, heading: &'static str, text: impl Into<Text>) {
        self.sections.push(Some((heading, text.into())));
    }

    pub fn gap(&mut self) {
        if self.sections.last().is_some_and(Option::is_some) {
            self.sections.push(None);
        }
    }

    /// As it is drawn, with its gaps or without.
    pub fn rows(&self, has_gaps: bool) -> Vec<Text> {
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
        self.rows(true).into_iter().collect()
    }

    fn describe(self) -> Text {
        self.sections
            .iter()
            .flatten()
            .map(|(heading, text)| Text::from(format!("{heading}: ")).append(text.clone()))
            .collect()
    }
}
