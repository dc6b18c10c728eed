//! Wizards, boards and fraternities by renown, who is online, and the Hall of Fame.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::arena::rules::formulas::crypt_opening_day;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{FULL_WIDTH, Pager};
use crate::arena::world::{BoardStanding, CreatureId, Fate, Feud, Wizard, World};
use crate::door::Stop;
use crate::term::{Colour, Text};

/// A canvas of fewer columns, such as a phone's, gets rows of 39 at most.
const WIDE_CANVAS: i32 = 71;
const LONGEST_BOARD: usize = 16;
const BOARD_INK: Colour = Colour::HiMagenta;

pub struct Rankings;

impl Screen for Rankings {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let layout = Layout::of(session.call.canvas().width());
        let boards = pov.world.board_ranking(&pov.config.bbs_name);
        let table = WizardTable { pov, online: session.seat.online()?, layout, boards: &boards };
        let sections = [
            Some(season(pov)),
            Some(session.renderer().render(table)),
            board_table(&boards, layout),
            fraternities(pov.world, layout),
            hall_of_fame(pov.world),
        ];
        Pager::new("Rankings", sections.into_iter().flatten().collect::<Text>()).show(session)
    }
}

#[derive(Clone, Copy)]
enum Layout {
    Narrow,
    /// With so many columns inside the pager's border.
    Wide(usize),
}

impl Layout {
    fn of(canvas_width: i32) -> Self {
        if canvas_width < WIDE_CANVAS { Self::Narrow } else { Self::Wide(canvas_width.min(FULL_WIDTH) as usize - 4) }
    }

    /// How a row of any of the tables begins.
    fn ranked(self, place: impl Display, name: &str, renown: impl Display) -> String {
        match self {
            Self::Narrow => format!("{place:>2} {name:<21.20}{renown:>7}"),
            Self::Wide(_) => format!("{place:>3}  {name:<21.20}{renown:>7}"),
        }
    }

    /// The row of a board or a fraternity.
    fn team(self, place: usize, name: &str, renown: i32, size: usize) -> String {
        let gap = if matches!(self, Self::Narrow) { " " } else { "  " };
        format!("{}{gap}with {size}", self.ranked(place, name, renown))
    }
}

struct WizardTable<'a> {
    pov: Viewpoint<'a>,
    online: BTreeSet<CreatureId>,
    layout: Layout,
    /// Empty in a world of one board.
    boards: &'a [BoardStanding],
}

struct Row<'a> {
    place: usize,
    wizard: &'a Wizard,
    colour: Colour,
    board: Option<String>,
    notes: String,
}

impl WizardTable<'_> {
    /// `lay_out` gives all of a wizard's lines but their title.
    fn rows(&self, lay_out: impl Fn(Row) -> Text) -> Text {
        let row = |(place, (id, wizard)): (usize, (CreatureId, &Wizard))| {
            let colour = if id == self.pov.me {
                Colour::Yellow
            } else if wizard.is_rival() {
                Colour::Dingy
            } else {
                Colour::White
            };
            let board = wizard.board_name(&self.pov.config.bbs_name).filter(|_| !self.boards.is_empty());
            let title = wizard.transcript.title.map(|award| format!("\n       {}", award.title())).unwrap_or_default();
            lay_out(Row { place, wizard, colour, board, notes: self.notes(id, wizard) }).with(Colour::Magenta, title)
        };
        (1..).zip(self.pov.world.ranking()).map(row).collect()
    }

    fn narrow(&self) -> Text {
        let rows = self.rows(|Row { place, wizard, colour, board, notes }| {
            let line = Text::from((colour, self.layout.ranked(place, &wizard.name, wizard.renown)));
            let comma = if board.is_some() && !notes.is_empty() { ", " } else { "" };
            let more =
                Text::from((BOARD_INK, board.unwrap_or_default())).with(Colour::Green, format!("{comma}{notes}"));
            if more.width() == 0 { line } else { line.plain("\n     ").append(more) }
        });
        Text::from((Colour::Cyan, self.layout.ranked("", "Wizard", "Renown") + "\n")).append(rows)
    }

    fn wide(&self, columns: usize) -> Text {
        let longest =
            self.boards.iter().map(|board| board.name.chars().count().clamp("Board".len(), LONGEST_BOARD)).max();
        let board_cell = |name: &str| longest.map(|cells| format!("{name:cells$.cells$} ")).unwrap_or_default();
        let rows = self.rows(|Row { place, wizard, colour, board, notes }| {
            let Wizard { name, renown, monsters_slain, deaths, .. } = wizard;
            let figures = format!("{}{monsters_slain:>7}{deaths:>8}  ", self.layout.ranked(place, name, renown));
            // A rival has no board, so its notes begin in that column.
            let line =
                Text::from((colour, figures)).with(BOARD_INK, board.as_deref().map(board_cell).unwrap_or_default());
            // The boards' column leaves little room, and notes read better whole.
            let is_crowded = longest.is_some() && !notes.is_empty() && line.width() + notes.len() > columns;
            line.plain(if is_crowded { "\n       " } else { "" }).with(Colour::Green, notes)
        });
        let headings =
            format!("{}  Slain  Deaths  {}", self.layout.ranked("", "Wizard", "Renown"), board_cell("Board"));
        Text::from((Colour::Cyan, format!("{}\n", headings.trim_end()))).append(rows)
    }

    fn notes(&self, id: CreatureId, wizard: &Wizard) -> String {
        let world = self.pov.world;
        let is_nemesis =
            self.pov.wizard.nemesis.as_ref().is_some_and(|nemesis| nemesis.rival == id && nemesis.feud == Feud::Open);
        let notes = [
            (wizard.is_rival() && !is_nemesis, "rival"),
            (is_nemesis, "your nemesis"),
            (self.online.contains(&id), "ONLINE"),
            (world.bearer() == Some(id), "HAS THE STAFF"),
            (matches!(wizard.fate, Fate::Fallen(_) | Fate::Returning(_)), "dead"),
            (wizard.fate == Fate::Infirmary, "in the Infirmary"),
            (wizard.studies.bounty > 0, &format!("bounty {}", wizard.studies.bounty)),
            (wizard.protection > 0, "newcomer"),
        ];
        notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| *note).collect::<Vec<_>>().join(", ")
    }
}

impl StaticView for WizardTable<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        match self.layout {
            Layout::Narrow => self.narrow(),
            Layout::Wide(columns) => self.wide(columns),
        }
    }

    fn describe(self) -> Text {
        self.rows(|Row { place, wizard: Wizard { name, renown, .. }, colour, board, notes }| {
            let board = board.map(|board| format!(" of {board}")).unwrap_or_default();
            Text::from((colour, format!("{place}. {name}{board}, {renown} renown. "))).with(Colour::Green, notes)
        })
    }
}

fn season(pov: Viewpoint) -> Text {
    let calendar = &pov.world.calendar;
    let crypt = if calendar.crypt_open {
        "The Crypt is open.".into()
    } else {
        format!("The Crypt opens on day {}.", crypt_opening_day(pov.config))
    };
    format!("Season {}, day {} of at most {}. {crypt}\n", calendar.season, calendar.day, pov.config.season_days).into()
}

fn board_table(boards: &[BoardStanding], layout: Layout) -> Option<Text> {
    let rows = (1..).zip(boards).map(|(place, board)| layout.team(place, &board.name, board.renown, board.wizards));
    section("Boards", rows.collect())
}

fn fraternities(world: &World, layout: Layout) -> Option<Text> {
    let rows = (1..)
        .zip(world.house_ranking())
        .map(|(place, (house, renown))| layout.team(place, &house.name, renown, house.members.len()));
    section("Fraternities", rows.collect())
}

fn hall_of_fame(world: &World) -> Option<Text> {
    let rows = world.fame.iter().rev().map(|champion| {
        let rival = if champion.rival { " (rival)" } else { "" };
        let how = if champion.by_staff { "the Staff" } else { "rank" };
        format!("  Season {}: {}{rival}, by {how}, on day {}", champion.season, champion.name, champion.day)
    });
    section("Hall of Fame", rows.collect())
}

/// One with no rows is left out.
fn section(heading: &str, rows: Vec<String>) -> Option<Text> {
    (!rows.is_empty()).then(|| Text::from((Colour::Cyan, format!("\n{heading}\n"))).plain(rows.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::ui::knowledge::Knowledge;
    use crate::arena::world::Player;
    use crate::config::Config;
    use crate::dropfile::Identity;

    #[test]
    fn on_a_phone_figures_keep_to_one_row_and_the_rest_is_indented_below() {
        let config = Config { rivals: 1, ..Config::default() };
        let mut world = World::create(&config, 1);
        let me = *world.wizards.keys().next().unwrap();
        world.alter_wizard(me, |wizard| {
            wizard.player = Player::Person(Identity::default().in_realm("the night owl's roost".parse().unwrap()));
            wizard.name = "Twenty characters ok".into();
            wizard.renown = 9_999_999;
        });
        let knowledge = Knowledge::new(me);
        let layout = Layout::of(43);
        let boards = world.board_ranking("Home");
        let table =
            WizardTable { pov: knowledge.viewpoint(&world, &config), online: [me].into(), layout, boards: &boards };
        let page = table.draw().append(board_table(&boards, layout).unwrap());
        let expected = [
            "   Wizard                Renown",
            " 1 Twenty characters ok 9999999",
            "     THE NIGHT OWL'S ROOST, ONLINE,",
            "     newcomer",
            "Boards",
            " 1 THE NIGHT OWL'S ROOS 9999999 with 1",
        ];
        assert_eq!(page.wrap(39).iter().map(Text::to_string).collect::<Vec<_>>(), expected);
        assert_eq!(layout.team(64, &boards[0].name, 9_999_999, 64).len(), 39);
    }
}
