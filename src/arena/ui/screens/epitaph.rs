//! The screen that a wizard gets for dying.

use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::Session;
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::Pager;
use crate::arena::world::{Event, Form, indefinite};
use crate::door::Stop;
use crate::term::{Colour, Style, Text};

const STONE_WIDTH: usize = 34;
const COST: &str = "Your things lie with your corpse, for whoever gets there first. You have lost a little of what you had learnt, and some renown. Here, death lasts until morning.";

pub fn show(session: &mut Session, death: &Event) -> Result<(), Stop> {
    let epitaph = session.renderer().render(Epitaph::new(session.pov(), death));
    Pager::new("You have died", epitaph.plain("\n").plain(COST)).show(session)
}

struct Epitaph<'a> {
    name: &'a str,
    killer: String,
    place: String,
}

impl<'a> Epitaph<'a> {
    fn new(pov: Viewpoint<'a>, death: &Event) -> Self {
        let killer = match death.other() {
            Some(killer) if killer.id == pov.me => "their own spell".into(),
            Some(killer) => match killer.form {
                Form::Monster(species) => indefinite(&species.name),
                _ => pov.narrator().name(killer),
            },
            None => "misadventure".into(),
        };
        Self { name: &pov.wizard.name, killer, place: format!("in {}", death.who.pos.district().name) }
    }
}

impl StaticView for Epitaph<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        headstone(&["HERE LIES", "", self.name, "", "killed by", &self.killer, &self.place, ""])
    }

    fn describe(self) -> Text {
        format!("{}, killed by {} {}.", self.name, self.killer, self.place).into()
    }
}

fn headstone(words: &[&str]) -> Text {
    let margin = |inset: usize| Text::from(" ".repeat(20 + inset));
    let cap =
        |inset: usize| margin(inset).with(Colour::Dingy, format!("▄▄{}▄▄", "█".repeat(STONE_WIDTH - 2 * inset - 4)));
    let face = |line: &&str| {
        margin(0)
            .with(Style::new(Colour::Black, Colour::Dingy), format!("{line:^STONE_WIDTH$}"))
            .with(Colour::Gray, "█")
    };
    let grass =
        Text::from(" ".repeat(12)).with(Colour::Green, "░░▒▒▓▓".to_owned() + &"▓".repeat(STONE_WIDTH + 5) + "▓▓▒▒░░");
    [Text::default(), cap(8), cap(4), cap(0)]
        .into_iter()
        .chain(words.iter().map(face))
        .chain([grass, Text::default()])
        .collect()
}
