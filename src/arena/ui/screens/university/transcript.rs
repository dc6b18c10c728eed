//! What outlives a season: awards, a title to wear, Examinations and the bestiary.

use chrono::NaiveDate;

use crate::arena::content::Species;
use crate::arena::rules::{Business, Command};
use crate::arena::ui::knowledge::{Viewpoint, creatures, examination};
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::{Menu, Pager, Row, hotkey};
use crate::arena::world::{Award, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

pub fn show(session: &mut Session) -> Result<(), Stop> {
    let pov = session.pov();
    let has_titles = !pov.wizard.transcript.awards.is_empty();
    let pager = Pager::new(
        format!("The transcript of {}", pov.wizard.name),
        awards(pov)
            .into_iter()
            .chain(examinations(pov, session.call.clock().today()))
            .chain(bestiary(pov))
            .collect::<Text>(),
    );
    match pager.ask(session, if has_titles { "W)ear a title" } else { "" })? {
        Key::Char('W') if has_titles => choose_title(session),
        _ => Ok(()),
    }
}

fn awards(pov: Viewpoint) -> Vec<Text> {
    let transcript = &pov.wizard.transcript;
    let row = |&(award, season): &(Award, u32)| {
        let worn = if transcript.title == Some(award) { " Worn." } else { "" };
        Text::from((Colour::White, format!("  {}", award.title())))
            .plain(format!(", season {season}."))
            .with(Colour::HiGreen, worn)
    };
    let none =
        transcript.awards.is_empty().then(|| "  None yet. They last from season to season, and give no power.".into());
    [(Colour::Cyan, "Degrees and firsts").into()]
        .into_iter()
        .chain(transcript.awards.iter().map(row))
        .chain(none)
        .collect()
}

fn examinations(pov: Viewpoint, today: NaiveDate) -> [Text; 2] {
    let candidate = pov.wizard.caller().and_then(|caller| pov.world.candidate_of(caller));
    let record = candidate.and_then(|(_, candidate)| examination::record(candidate, today));
    [(Colour::Cyan, "\nExaminations").into(), format!("  {}", record.as_deref().unwrap_or("None sat yet.")).into()]
}

fn bestiary(pov: Viewpoint) -> Vec<Text> {
    let slain = &pov.wizard.transcript.bestiary;
    let kinds = Species::all().filter(|species| species.xp > 0 || slain.contains_key(species)).count();
    let row = |(&species, count): (&Species, &u32)| {
        Text::from((species.colour, format!("  {}", capitalised(&species.name))))
            .plain(format!(", {count} slain.{}", creatures::elements(species)))
    };
    [(Colour::Cyan, format!("\nBestiary: {} kinds of {kinds}", slain.len())).into()]
        .into_iter()
        .chain(slain.iter().map(row))
        .collect()
}

fn choose_title(session: &mut Session) -> Result<(), Stop> {
    let titles = session.pov().wizard.transcript.awards.iter().map(|&(award, _)| Some(award));
    let rows = titles.chain([None]).enumerate().filter_map(|(index, title)| {
        Some(Row::new(
            hotkey(index)?,
            title,
            title.map_or("No title".into(), Award::title),
            "Others see it in the rankings, and with Look.",
        ))
    });
    if let Some(title) = Menu::new("Wear which title?", rows.collect()).pick(session)?
        && session.perform(Command::University(Business::Wear(title)))?
    {
        session.note((
            Colour::HiGreen,
            title.map_or("You wear no title.".into(), |title| format!("You are now {}.", title.title())),
        ));
    }
    Ok(())
}
