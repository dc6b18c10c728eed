//! The screen that closes a season.

use super::session::Session;
use crate::door::Stop;
use crate::term::{Colour, Text};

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

impl Session<'_> {
    /// For a wizard who played in the season just ended.
    pub fn close_the_season(&mut self) -> Result<(), Stop> {
        let (world, plain) = (self.world(), self.call.is_plain());
        let standings = &world.gazette.final_standings;
        let Some(champion) = world.fame.last().filter(|_| standings.iter().any(|standing| standing.wizard == self.me))
        else {
            return Ok(());
        };
        let centred = |colour: Colour, line: &str| {
            Text::from((colour, if plain { line.to_owned() } else { format!("{line:^74}") }))
        };
        let how = match (champion.name == self.wizard.name, champion.by_staff) {
            (true, true) => "Five nights you held the Staff. They are already carving the plaque.",
            (true, false) => "Nobody kept the Staff, and nobody came near your renown.",
            (false, true) => "They held the Founder's Staff for five nights, and you did not stop them.",
            (false, false) => "Nobody kept the Staff, so the season went to the most renowned.",
        };
        let mut lines: Vec<Text> = CROWN.iter().filter(|_| !plain).map(|row| centred(Colour::Yellow, row)).collect();
        lines.push(Text::default());
        lines.push(centred(
            Colour::White,
            &format!("{} has won season {}, on day {}.", champion.name, champion.season, champion.day),
        ));
        lines.extend([centred(Colour::HiCyan, how), Text::default()]);
        for (place, standing) in
            (1..).zip(standings).filter(|&(place, standing)| place <= PLACES_SHOWN || standing.wizard == self.me)
        {
            let colour = if standing.wizard == self.me { Colour::Yellow } else { Colour::Dingy };
            lines.push(centred(colour, &format!("{place:>2}. {:<21}{:>6} renown", standing.name, standing.renown)));
        }
        lines
            .extend([Text::default(), centred(Colour::Cyan, "The cellars have shifted. Everyone starts equal again.")]);
        self.page("The season is over", lines.into_iter().collect(), "").map(drop)
    }
}
