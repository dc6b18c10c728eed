//! A page of short sections, each under its heading.

use crate::arena::lettering::{self, ROWS};
use crate::arena::ui::interface::draw_key_line;
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{PageSize, draw_turning, turning_buttons};
use crate::term::{Button, Canvas, Colour, Key, Text, draw_border};

const HEADING_WIDTH: usize = 11;
/// Inside a border, on a screen of 24 rows.
const PAGE_HEIGHT: usize = 21;

/// A little picture, three rows by ten.
pub type Emblem = [(Colour, &'static str); 3];

#[derive(Clone, Copy)]
pub struct Heading {
    pub words: &'static str,
    /// The same for an upright screen, a line at a time.
    pub upright: &'static [&'static str],
    /// From the lightest to the darkest.
    pub inks: [Colour; ROWS],
}

/// What is drawn above the sections.
pub enum Banner {
    Emblem(Emblem, [Text; 3]),
    Letters(Heading),
}

impl Banner {
    fn rows(&self, PageSize { width, is_upright }: PageSize) -> Vec<Text> {
        match self {
            Self::Emblem(emblem, words) => {
                let mut words = words.to_vec();
                if is_upright {
                    words = words.iter().flat_map(|line| line.wrap(width - HEADING_WIDTH)).collect();
                    words.retain(|row| row.width() > 0);
                    words.resize(words.len().max(emblem.len()), Text::default());
                }
                let pictures =
                    emblem.iter().map(|&picture| Text::from(picture)).chain(std::iter::repeat(Text::default()));
                pictures.zip(words).map(|(picture, words)| picture.padded(HEADING_WIDTH).append(words)).collect()
            }
            Self::Letters(Heading { words, upright, inks }) => {
                let lines = if is_upright { upright } else { std::slice::from_ref(words) };
                lines.iter().flat_map(|line| lettering::banner(line, *inks, width)).collect()
            }
        }
    }
}

/// Which page is showing. Only an upright screen has more than one.
#[derive(Default)]
pub struct Paging {
    page: usize,
    /// As it was last drawn.
    count: usize,
}

impl Paging {
    /// Returns whether the key was one that turns pages.
    pub fn turn(&mut self, key: Key) -> bool {
        let step = match key {
            _ if self.count < 2 => return false,
            Key::Char('>') | Key::Down | Key::Right | Key::PageDown => 1,
            Key::Char('<') | Key::Up | Key::Left | Key::PageUp => self.count - 1,
            _ => return false,
        };
        self.page = (self.page + step) % self.count;
        true
    }
}

pub struct Sections {
    banner: Banner,
    /// `None` is a gap.
    sections: Vec<Option<(&'static str, Text)>>,
}

impl Sections {
    pub fn under(banner: Banner) -> Self {
        Self { banner, sections: Vec::new() }
    }

    pub fn add(&mut self, heading: &'static str, text: impl Into<Text>) {
        self.sections.push(Some((heading, text.into())));
    }

    pub fn gap(&mut self) {
        if self.sections.last().is_some_and(Option::is_some) {
            self.sections.push(None);
        }
    }

    /// Fills the screen, in a border and with keys. Returns the first row inside the border, and the rows from there on.
    pub fn draw_framed(&self, title: &str, keys: &str, paging: &mut Paging, canvas: &mut Canvas) -> (i32, Vec<Text>) {
        let size = PageSize::of(canvas);
        let (width, height) = PageSize::border(canvas);
        let top = draw_border(canvas, (0, 0), (width, height), title);
        let lines = (height - 1 - top) as usize;
        let rows = self.fitted(size, lines);
        paging.count = if size.is_upright { rows.len().div_ceil(lines) } else { 1 };
        paging.page = paging.page.min(paging.count.saturating_sub(1));
        let rows: Vec<Text> = rows.into_iter().skip(paging.page * lines).collect();
        for (y, row) in (top..height - 1).zip(&rows) {
            canvas.write(2, y, &row.clone().clipped(size.width));
        }
        if size.is_upright {
            draw_turning(canvas, (width, height), paging.page, paging.count);
            canvas.offer([Button::listed_in(keys), turning_buttons(paging.count)].concat());
        } else {
            draw_key_line(canvas, 1, keys);
        }
        (top, rows)
    }

    /// For a pager to show.
    pub fn on_page(&self, size: PageSize) -> impl StaticView<Output = Text> {
        OnPage(self, size)
    }

    pub fn in_words(&self) -> Text {
        let section = |(heading, text): &(&str, Text)| {
            let gap = if has_lines(text) { '\n' } else { ' ' };
            Text::from(if heading.is_empty() { String::new() } else { format!("{heading}:{gap}") }).append(text.clone())
        };
        self.sections.iter().flatten().map(section).collect()
    }

    /// As it is drawn. Where it does not fit, its margin goes, then its gaps or its banner, then both.
    /// An upright page keeps its banner and gaps if it needs turning in any case.
    fn fitted(&self, size: PageSize, height: usize) -> Vec<Text> {
        let margin = &[Text::default()][..];
        let banner = &[&self.banner.rows(size), margin].concat()[..];
        let (spaced, close) = (self.rows(size, true), self.rows(size, false));
        let whole = [banner, &spaced].concat();
        if size.is_upright && close.len() > height {
            return whole;
        }
        let layouts = [[margin, &whole].concat(), whole, [banner, &close].concat(), spaced];
        layouts.into_iter().find(|rows| rows.len() <= height).unwrap_or(close)
    }

    fn rows(&self, size: PageSize, has_gaps: bool) -> Vec<Text> {
        let rows = self.sections.iter().flat_map(|section| match section {
            None => Vec::from_iter(has_gaps.then(Text::default)),
            Some((heading, text)) if size.is_upright => run_in(heading, text, size.width).wrap(size.width),
            Some((heading, text)) => {
                let headings = [*heading].into_iter().chain(std::iter::repeat(""));
                let rows = headings.zip(text.wrap(size.width - HEADING_WIDTH));
                rows.map(|(heading, row)| Text::from((Colour::Cyan, heading)).padded(HEADING_WIDTH).append(row))
                    .collect()
            }
        });
        rows.collect()
    }
}

fn has_lines(text: &Text) -> bool {
    text.to_string().contains('\n')
}

/// A narrow page has no column to spare for headings.
fn run_in(heading: &str, text: &Text, width: usize) -> Text {
    let needs_the_whole_row = (width - heading.len() - 1..=width).contains(&text.width());
    let gap = match heading {
        "" => "",
        _ if has_lines(text) || needs_the_whole_row => "\n",
        _ => "  ",
    };
    Text::from((Colour::Cyan, heading)).plain(gap).append(text.clone())
}

struct OnPage<'a>(&'a Sections, PageSize);

impl StaticView for OnPage<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        let Self(sections, size) = self;
        // The pager can turn to what an upright screen has no room for.
        sections.fitted(size, if size.is_upright { 0 } else { PAGE_HEIGHT }).into_iter().collect()
    }

    fn describe(self) -> Text {
        self.0.in_words()
    }
}
