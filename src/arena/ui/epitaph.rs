//! The screen that a wizard gets for dying.

use super::session::Session;
use crate::arena::world::{Event, Form, indefinite};
use crate::door::Stop;
use crate::term::{Colour, Style, Text};

const STONE_WIDTH: usize = 34;
const COST: &str = "Your things lie with your corpse, for whoever gets there first. You have lost a little of what you had learnt, and some renown. Here, death lasts until morning.";

fn headstone(words: &[String]) -> Vec<Text> {
    let margin = |inset: usize| Text::from(" ".repeat(20 + inset));
    let cap =
        |inset: usize| margin(inset).with(Colour::Dingy, format!("▄▄{}▄▄", "█".repeat(STONE_WIDTH - 2 * inset - 4)));
    let face = |line: &String| {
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

impl Session<'_> {
    /// Does nothing unless the events include this wizard's death.
    pub fn mourn(&mut self, events: &[Event]) -> Result<(), Stop> {
        let death = events.iter().find(|event| event.is_death_of(self.me));
        let Some(death) = death else { return Ok(()) };
        let killer = match death.other() {
            Some(killer) if killer.id == self.me => "their own spell".into(),
            Some(killer) => match killer.form {
                Form::Monster(species) => indefinite(&species.name),
                _ => self.narrator().name(killer),
            },
            None => "misadventure".into(),
        };
        let (name, place) = (self.wizard.name.clone(), format!("in {}", death.who.pos.district().name));
        let lines = if self.call.is_plain() {
            vec![format!("{name}, killed by {killer} {place}.").into()]
        } else {
            headstone(&["HERE LIES", "", &name, "", "killed by", &killer, &place, ""].map(String::from))
        };
        self.page("You have died", lines.into_iter().chain([COST.into()]).collect(), "").map(drop)
    }
}
