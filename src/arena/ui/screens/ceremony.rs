//! The screen that closes a season.

use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::Session;
use crate::arena::ui::view::StaticView;
use crate::arena::ui::widgets::{PageSize, Pager};
use crate::arena::world::Champion;
use crate::door::Stop;
use crate::term::{Colour, Text};

const WIDTH: usize = 74;
const PLACES_SHOWN: usize = 6;
const CROWN: [&str; 7] = [
    "  ·      *         ▄█▄         *      ·  ",
    "      ▄█▄          ▀█▀          ▄█▄      ",
    " *    ▀█▀   ▄▄    ▄███▄    ▄▄   ▀█▀    * ",
    "       ██▄  ██▄  ▄█████▄  ▄██  ▄██       ",
    "   ·   ▀███▄████▄███████▄████▄███▀   ·   ",
    "        █████████████████████████        ",
    "        ▓▓■▓▓▓■▓▓▓■▓▓▓■▓▓▓■▓▓▓■▓▓        ",
];

/// Shows nothing to a wizard who did not play in the season just ended.
pub fn show(session: &mut Session) -> Result<(), Stop> {
    let pov = session.pov();
    let took_part = pov.world.gazette.final_standings.iter().any(|standing| standing.wizard == pov.me);
    let Some(champion) = pov.world.fame.last().filter(|_| took_part) else { return Ok(()) };
    let text = session.renderer().render(Ceremony { pov, champion, size: PageSize::of(&session.call.canvas()) });
    Pager::new("The season is over", text).show(session)
}

struct Ceremony<'a> {
    pov: Viewpoint<'a>,
    champion: &'a Champion,
    size: PageSize,
}

impl Ceremony<'_> {
    fn lines(&self) -> Vec<(Colour, String)> {
        let Self { pov, champion, .. } = *self;
        let how = match (champion.name == pov.wizard.name, champion.by_staff) {
            (true, true) => "Five nights you held the Staff. They are already carving the plaque.",
            (true, false) => "Nobody kept the Staff, and nobody came near your renown.",
            (false, true) => "They held the Founder's Staff for five nights, and you did not stop them.",
            (false, false) => "Nobody kept the Staff, so the season went to the most renowned.",
        };
        let blank = || (Colour::Dingy, String::new());
        let result = format!("{} has won season {}, on day {}.", champion.name, champion.season, champion.day);
        let mut lines = vec![blank(), (Colour::White, result), (Colour::HiCyan, how.into()), blank()];
        for (place, standing) in (1..).zip(&pov.world.gazette.final_standings) {
            let is_mine = standing.wizard == pov.me;
            if place <= PLACES_SHOWN || is_mine {
                let colour = if is_mine { Colour::Yellow } else { Colour::Dingy };
                lines.push((colour, format!("{place:>2}. {:<21}{:>6} renown", standing.name, standing.renown)));
            }
        }
        lines.extend([blank(), (Colour::Cyan, "The cellars have shifted. Everyone starts equal again.".into())]);
        lines
    }
}

impl StaticView for Ceremony<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        if let PageSize { is_upright: true, width } = self.size {
            // The crown's outermost columns are blank.
            let crown = CROWN.map(|row| Text::from((Colour::Yellow, &row[1..row.len() - 1])));
            let lines = self.lines().into_iter().flat_map(|line| Text::from(line).wrap(width));
            return crown.into_iter().chain(lines).map(|row| row.centred(width)).collect();
        }
        let crown = CROWN.into_iter().map(|row| (Colour::Yellow, row.to_owned()));
        crown.chain(self.lines()).map(|(colour, line)| Text::from((colour, format!("{line:^WIDTH$}")))).collect()
    }

    fn describe(self) -> Text {
        self.lines().into_iter().map(Text::from).collect()
    }
}
