//! The morning paper.

use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{PageSize, Pager};
use crate::arena::world::Edition;
use crate::door::Stop;
use crate::term::{Colour, Text};

const MASTHEAD: [&str; 3] = [
    "╔╦╗╦ ╦╔═╗  ╔═╗╦═╗╔═╗╔═╗╔╗╔╔═╗  ╔╦╗╦╔╦╗╔═╗╔═╗",
    " ║ ╠═╣║╣   ╠═╣╠╦╝║  ╠═╣║║║║╣    ║ ║║║║║╣ ╚═╗",
    " ╩ ╩ ╩╚═╝  ╩ ╩╩╚═╚═╝╩ ╩╝╚╝╚═╝   ╩ ╩╩ ╩╚═╝╚═╝",
];

/// An upright page has no room for the first word.
const FIRST_WORD: usize = 11;

pub struct News;

impl Screen for News {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let size = PageSize::of(&session.call.canvas());
        let paper = session.renderer().render(Paper(&session.pov().world.gazette.editions, size));
        Pager::new("The Arcane Times", paper).show(session)
    }
}

struct Paper<'a>(&'a [Edition], PageSize);

impl StaticView for Paper<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        let masthead = MASTHEAD.map(|row| match self.1 {
            PageSize { is_upright: true, width } => {
                Text::from((Colour::White, String::from_iter(row.chars().skip(FIRST_WORD)))).centred(width)
            }
            _ => (Colour::White, format!("{:15}{row}", "")).into(),
        });
        masthead.into_iter().chain([self.describe()]).collect()
    }

    fn describe(self) -> Text {
        match self.0 {
            [] => "\nThe first edition comes out tomorrow morning.".into(),
            editions => editions.iter().map(edition).collect(),
        }
    }
}

fn edition(edition: &Edition) -> Text {
    let date = (Colour::Cyan, format!("\nSeason {}, the morning of day {}", edition.season, edition.day));
    let colours = [Colour::Yellow].into_iter().chain(std::iter::repeat(Colour::Dingy));
    let stories = colours.zip(&edition.stories).map(|(colour, story)| (colour, format!("  {story}")));
    [date].into_iter().chain(stories).map(Text::from).collect()
}
