//! Holds our reply to one player against the recorded one, in order.

use anyhow::{Context, Result};

use super::examine;
use super::pattern::{self, Facts, fits};
use super::recording::Recording;
use super::tally::{Counts, Ours, Recorded};
use super::wording::{self, Theirs};
use crate::mud::text::{Ink, Phrase};

pub fn compare(ours: &[&Phrase], recording: &mut Recording, counts: &mut Counts<Ours>) -> Result<()> {
    if examine::is_report(ours) {
        return examine::compare(ours, recording, counts);
    }
    for group in ours.chunk_by(|first, second| is_room_list(first) && is_room_list(second)) {
        let class = if is_room_list(group[0]) {
            recording.list("Contents:", &group.iter().map(|list| entries(list)).collect::<Vec<_>>())?;
            Ours::Compared
        } else {
            compare_line(group[0], recording)?
        };
        counts.add(class, group.len());
    }
    // Those who teleport themselves see the new room, and need no more telling.
    if ours.iter().any(|line| fits(wording::TELEPORTING, &line.bare())) {
        recording.skip(wording::TELEPORTED, Recorded::Filler);
    }
    Ok(())
}

fn compare_line(line: &Phrase, recording: &mut Recording) -> Result<Ours> {
    let text = line.bare();
    match line.0.as_slice() {
        [(Ink::Refusal, _)] => recording.refusal(&text)?,
        [(Ink::Prose, _)] | [(Ink::Player, _), _, (Ink::Prose | Ink::Speech, _)] => recording.same(&text)?,
        _ if is_label(line) => recording.same(&text)?,
        _ if heading(line) == Some("Carrying") => recording.list("~arrying:", &[entries(line)])?,
        _ => return compare_sentence(&text, recording),
    }
    Ok(Ours::Compared)
}

fn compare_sentence(text: &str, recording: &mut Recording) -> Result<Ours> {
    if let Some(&(_, class)) = wording::ADDITIONS.iter().find(|(pattern, _)| fits(pattern, text)) {
        return Ok(class);
    }
    let (facts, theirs) = wording::REPLIES
        .iter()
        .find_map(|&(pattern, theirs)| Some((pattern::read(pattern, text, &Facts::new())?, theirs)))
        .with_context(|| format!("the table of wording has no row for {text:?}"))?;
    for line in theirs {
        match *line {
            Theirs::Line(pattern) => recording.reworded(pattern, &facts)?,
            Theirs::Filler(pattern) => recording.skip(pattern, Recorded::Filler),
        }
    }
    Ok(Ours::Compared)
}

/// An object's name alone, or with its number.
fn is_label(line: &Phrase) -> bool {
    let is_name = |ink: &Ink| matches!(ink, Ink::Room | Ink::Thing | Ink::Exit | Ink::Player);
    match line.0.as_slice() {
        [(ink, _)] => is_name(ink),
        [(ink, _), (Ink::Faint, number)] => is_name(ink) && number.starts_with("(#"),
        _ => false,
    }
}

fn is_room_list(line: &Phrase) -> bool {
    matches!(heading(line), Some("Things" | "People" | "Asleep"))
}

pub fn heading(line: &Phrase) -> Option<&str> {
    let (_, text) = line.0.first().filter(|(ink, _)| *ink == Ink::Faint)?;
    text.trim_end().strip_suffix(':')
}

/// What follows a heading.
pub fn value(line: &Phrase) -> String {
    Phrase(line.0[1..].to_vec()).bare()
}

/// The entries after a heading. Ink tells a comma between names from one inside a name.
pub fn entries(line: &Phrase) -> Vec<String> {
    line.0[1..].split(|(ink, _)| *ink == Ink::Plain).map(|parts| Phrase(parts.to_vec()).bare()).collect()
}
