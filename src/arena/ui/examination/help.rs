//! The help in a sitting: the task, the marking, the lent spells, the ground and the keys.

use strum::IntoEnumIterator;

use crate::arena::exam::desk::Desk;
use crate::arena::exam::marking::{FOR_A_FOE, FOR_AN_AP, FOR_THE_TASK};
use crate::arena::tiles;
use crate::arena::ui::interface::HelpRow;
use crate::arena::ui::knowledge::examination as words;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{PageSize, Pager};
use crate::arena::world::{Paper, Pos, Terrain};
use crate::door::Stop;
use crate::term::{Colour, Text};

pub struct Help;

impl Screen for Help {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let Some(Desk { paper, .. }) = session.seat.desk() else { return Ok(()) };
        let marking = format!(
            "A pass scores {FOR_THE_TASK}, plus {FOR_AN_AP} for each AP left, less 1 for each HP lost. \
             Each foe beaten adds {FOR_A_FOE}. Par is {}.",
            paper.par
        );
        let rules = "There is no luck. Some foes wind up when you first come near, and mark squares (!!). That lands at \
                     dusk, on foes too, and the marks move with their maker. By day a foe hits back if struck or left.";
        let key = |row: Text, HelpRow { keys, about }: &HelpRow| {
            row.with(Colour::HiCyan, format!("{keys:4}")).plain(format!("{about:21}"))
        };
        let columns = (session.call.width().saturating_sub(4) / 25).clamp(1, 3);
        let keys =
            session.interface.keys.help.chunks(columns).map(|row| row.iter().fold(Text::default(), key)).collect();
        let head = [Text::from((Colour::White, words::task(paper))).plain(format!(" {marking}")), Text::default()];
        let tail = [
            Text::default(),
            rules.into(),
            session.renderer().render(Legend(paper, PageSize::of(&session.call.canvas()))),
            keys,
        ];
        let text: Text =
            head.into_iter().chain(paper.spells.iter().map(|&spell| words::spell(spell))).chain(tail).collect();
        Pager::new(paper.title(), text).show(session)
    }
}

/// What this room's ground looks like.
struct Legend<'a>(&'a Paper, PageSize);

impl StaticView for Legend<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        let needs_naming = |terrain: &Terrain| !matches!(terrain, Terrain::Floor | Terrain::Wall);
        let present = Terrain::iter()
            .filter(needs_naming)
            .filter_map(|kind| self.0.squares().find(|&(pos, terrain)| terrain == kind && self.0.exit != Some(pos)));
        let entries = present.map(|(pos, terrain): (Pos, Terrain)| {
            Text::from(tiles::in_exam_room(terrain, pos, None)).plain(format!(" {}", terrain.name()))
        });
        let legend = match self.1 {
            PageSize { is_upright: true, width } => Text::flowed(entries, width).into_iter().collect(),
            _ => entries.fold(Text::default(), |legend, entry| legend.append(entry).plain("  ")),
        };
        legend.plain("\n")
    }

    fn describe(self) -> Text {
        Text::default()
    }
}
