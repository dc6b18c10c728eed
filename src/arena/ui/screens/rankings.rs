//! Wizards and fraternities by renown, who is online, and the Hall of Fame.

use std::collections::BTreeSet;

use crate::arena::rules::formulas::crypt_opening_day;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::Pager;
use crate::arena::world::{CreatureId, Fate, Feud, Wizard, World};
use crate::door::Stop;
use crate::term::{Colour, Text};

pub struct Rankings;

impl Screen for Rankings {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let wizards = session.renderer().render(WizardTable { pov, online: session.seat.online()? });
        let sections = [season(pov), wizards].into_iter().chain(fraternities(pov.world)).chain(hall_of_fame(pov.world));
        Pager::new("Rankings", sections.collect::<Text>()).show(session)
    }
}

struct WizardTable<'a> {
    pov: Viewpoint<'a>,
    online: BTreeSet<CreatureId>,
}

impl WizardTable<'_> {
    /// `figures` gives the start of a row, from a wizard's place.
    fn rows(&self, figures: impl Fn(usize, &Wizard) -> String) -> Text {
        let row = |(place, (id, wizard)): (usize, (CreatureId, &Wizard))| {
            let colour = if id == self.pov.me {
                Colour::Yellow
            } else if wizard.is_rival() {
                Colour::Dingy
            } else {
                Colour::White
            };
            let title = wizard.transcript.title.map(|award| format!("\n       {}", award.title())).unwrap_or_default();
            Text::from((colour, figures(place, wizard)))
                .with(Colour::Green, self.notes(id, wizard))
                .with(Colour::Magenta, title)
        };
        (1..).zip(self.pov.world.ranking()).map(row).collect()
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
        let rows = self.rows(|place, Wizard { name, renown, monsters_slain, deaths, .. }| {
            format!("{place:>3}  {name:<21}{renown:>7}{monsters_slain:>7}{deaths:>8}  ")
        });
        Text::from((Colour::Cyan, "     Wizard                Renown  Slain  Deaths\n")).append(rows)
    }

    fn describe(self) -> Text {
        self.rows(|place, Wizard { name, renown, .. }| format!("{place}. {name}, {renown} renown. "))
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

fn fraternities(world: &World) -> Option<Text> {
    let rows = (1..).zip(world.house_ranking()).map(|(place, (house, renown))| {
        format!("{place:>3}  {:<21}{renown:>7}  with {}", house.name, house.members.len())
    });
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
