//! The keys and the map's symbols at a glance.

use strum::IntoEnumIterator;

use super::guide::Guide;
use crate::arena::content::{Class, ItemKind, Spell};
use crate::arena::tiles::{self, Light, Tile};
use crate::arena::ui::interface::HelpRow;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::scene::creatures::creature_tile;
use crate::arena::ui::scene::intents;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{FULL_WIDTH, Pager};
use crate::arena::world::{Dir, Item, Terrain};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

pub struct Help;

impl Screen for Help {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let is_narrow = session.call.width() < FULL_WIDTH as usize;
        let sheet =
            session.renderer().render(Sheet { pov: session.pov(), keys: &session.interface.keys.help, is_narrow });
        match Pager::new("Help", sheet).ask(session, "G)uide to the whole game")? {
            Key::Char('G') => Guide.open(session),
            _ => Ok(()),
        }
    }
}

struct Sheet<'a> {
    pov: Viewpoint<'a>,
    keys: &'a [HelpRow],
    /// The symbols go under the keys, not beside them.
    is_narrow: bool,
}

impl StaticView for Sheet<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        let mut beside = legend(self.pov);
        let below =
            if self.is_narrow { [vec![Text::default()], std::mem::take(&mut beside)].concat() } else { Vec::new() };
        let beside = beside.into_iter().chain(std::iter::repeat(Text::default()));
        let row = |(HelpRow { keys, about }, symbols): (&HelpRow, Text)| {
            Text::from((Colour::HiCyan, format!("{keys:<0$}", HelpRow::KEYS_WIDTH)))
                .plain(format!("{about:<0$}", HelpRow::ABOUT_WIDTH))
                .append(symbols)
        };
        self.keys.iter().zip(beside).map(row).chain(below).collect()
    }

    fn describe(self) -> Text {
        self.keys.iter().map(|HelpRow { keys, about }| Text::from(format!("{keys}: {about}"))).collect()
    }
}

/// Two columns: the ground, and what lies on it.
fn legend(pov: Viewpoint) -> Vec<Text> {
    let entry = |tile: Tile, name: &str| Text::from(tile).plain(format!(" {name:<13}"));
    let is_secret = |terrain: &Terrain| matches!(terrain, Terrain::SecretDoor | Terrain::Void);
    let ground = Terrain::iter()
        .filter(|terrain| !is_secret(terrain))
        .map(|terrain| entry(tiles::terrain(terrain, pov.body.pos, Light::Full), terrain.name()));
    let sample = |class: Class| ItemKind::all().find(|kind| kind.class == class).map(|kind| Item::new(0.into(), kind));
    let things = Class::iter().filter_map(|class| Some(entry(tiles::item(&sample(class)?), &class.to_string())));
    let magic = sample(Class::Weapon).map(|weapon| entry(tiles::item(&Item { plus: 1, ..weapon }), "enchanted"));
    let hazards =
        Spell::all().filter(|spell| spell.hazard().is_some()).map(|spell| entry(tiles::hazard(spell), &spell.name));
    let me = entry(creature_tile(pov, pov.me, pov.body), "you");
    let entries: Vec<Text> = [me]
        .into_iter()
        .chain(things)
        .chain(magic)
        .chain(hazards)
        .chain([
            entry(tiles::marked(), "hit at dusk"),
            entry(intents::arrow(pov.body.pos, pov.body.pos + Dir::East), "monster's way"),
        ])
        .chain(ground)
        .collect();
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    left.iter()
        .zip(right.iter().cloned().chain([Text::default()]))
        .map(|(left, right)| left.clone().plain(" ").append(right))
        .collect()
}
