//! The screen that a wizard gets for dying.

use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::Session;
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{PageSize, Pager};
use crate::arena::world::{Event, Form, indefinite};
use crate::door::Stop;
use crate::term::{Colour, Style, Text};

const STONE_WIDTH: usize = 34;
const COST: &str = "Your things lie with your corpse, for whoever gets there first. You have lost a little of what you had learnt, and some renown. Here, death lasts until morning.";

pub fn show(session: &mut Session, death: &Event) -> Result<(), Stop> {
    let epitaph = session.renderer().render(Epitaph::new(session.pov(), death, PageSize::of(&session.call.canvas())));
    Pager::new("You have died", epitaph.plain("\n").plain(COST)).show(session)
}

struct Epitaph<'a> {
    name: &'a str,
    killer: String,
    place: String,
    size: PageSize,
}

impl<'a> Epitaph<'a> {
    fn new(pov: Viewpoint<'a>, death: &Event, size: PageSize) -> Self {
        let killer = match death.other() {
            Some(killer) if killer.id == pov.me => "their own spell".into(),
            Some(killer) => match killer.form {
                Form::Monster(species) => indefinite(&species.name),
                _ => pov.narrator().name(killer),
            },
            None => "misadventure".into(),
        };
        Self { name: &pov.wizard.name, killer, place: format!("in {}", death.who.pos.district().name), size }
    }
}

impl StaticView for Epitaph<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        headstone(&["HERE LIES", "", self.name, "", "killed by", &self.killer, &self.place, ""], self.size)
    }

    fn describe(self) -> Text {
        format!("{}, killed by {} {}.", self.name, self.killer, self.place).into()
    }
}

fn headstone(words: &[&str], size: PageSize) -> Text {
    let left = if size.is_upright { (size.width - STONE_WIDTH) / 2 } else { 20 };
    // How far the grass reaches on each side of the stone.
    let verge = left.min(8);
    let margin = |inset: usize| Text::from(" ".repeat(left + inset));
    let cap =
        |inset: usize| margin(inset).with(Colour::Dingy, format!("▄▄{}▄▄", "█".repeat(STONE_WIDTH - 2 * inset - 4)));
    let face = |line: &&str| {
        margin(0)
            .with(Style::new(Colour::Black, Colour::Dingy), format!("{line:^STONE_WIDTH$}"))
            .with(Colour::Gray, "█")
    };
    let grass = Text::from(" ".repeat(left - verge))
        .with(Colour::Green, format!("░░▒▒{}▒▒░░", "▓".repeat(STONE_WIDTH + 2 * verge - 7)))
        .clipped(size.width);
    [Text::default(), cap(8), cap(4), cap(0)]
        .into_iter()
        .chain(words.iter().map(face))
        .chain([grass, Text::default()])
        .collect()
}
