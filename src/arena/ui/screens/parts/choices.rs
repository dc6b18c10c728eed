//! An encounter that is a choice.

use crate::arena::content::Choice;
use crate::arena::rules::Command;
use crate::arena::rules::encounters::check_price;
use crate::arena::ui::knowledge::encounters;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::{Menu, PageSize, Row, hotkey};
use crate::arena::world::capitalised;
use crate::door::Stop;
use crate::term::{Colour, Text};

const PRIZE_WIDTH: usize = 43;

/// Offers the one where the wizard stands, if there is one. Returns whether they chose.
pub fn offer(session: &mut Session) -> Result<bool, Stop> {
    let pov = session.pov();
    let Some(encounter) = encounters::choice_here(pov) else { return Ok(false) };
    let about = encounter.kind.about(encounter.tier);
    let prize_width = PRIZE_WIDTH.min(PageSize::of(&session.call.canvas()).width - 1);
    let row = |(index, choice): (usize, &Choice)| {
        let refusal = check_price(pov.world, pov.me, choice.price).err();
        let (ink, price_ink) =
            if refusal.is_none() { (Colour::White, Colour::Yellow) } else { (Colour::Gray, Colour::Gray) };
        let label =
            Text::from((ink, format!("{:<27} ", choice.label))).with(price_ink, encounters::price(pov, choice.price));
        let trouble = if choice.brings.is_empty() { "" } else { " It may bring trouble." };
        let prize = format!("  {}.{trouble}", capitalised(&encounters::prize(&choice.prize, encounter.tier)));
        let detail =
            Text::from(&about).plain("\n").with(Colour::Yellow, refusal.map(|why| why.to_string()).unwrap_or_default());
        let lines = Text::from((Colour::Green, prize))
            .wrap(prize_width)
            .into_iter()
            .map(|line| Row::text(Text::from(" ").append(line)));
        Some([Row::new(hotkey(index)?, index, label, detail)].into_iter().chain(lines))
    };
    let rows = encounter.kind.choices.iter().enumerate().filter_map(row).flatten().collect();
    match Menu::new(&encounter.kind.name, rows).pick(session)? {
        Some(index) => session.perform(Command::Choose(index)).map(|_| true),
        None => {
            session.note("G asks again, for as long as you stand here today.");
            Ok(false)
        }
    }
}
