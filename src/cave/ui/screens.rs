//! How the cave looks: the title, the colours of its text, and the high scores.

use crate::cave::ledger::{AdventurerId, Ledger, NAME_LENGTH};
use crate::cave::speech::{Passage, Remark, Voice};
use crate::term::{Colour, Text, safe_text};

const ROOF: [&str; 2] = [
    "▓██▓▓███▓▒▓████▓▓██▓▒▒▓███▓▓█████▓▒▓██▓▓████▓▒▒▓███▓▓██▓▒▓█████▓▓██▓▒▓███▓",
    "██▀ ▀█▌  ▀ ▐█▀   ▀█    ▐█▌   ▀█▀    ▐▌   ▀█▌    ▀█▀   ▐▌   ▀██▀   █▀  ▀███",
];
const LETTERING: [&str; 3] = [
    "▄▀▀▀ ▄▀▀▀▄ █    ▄▀▀▀▄ ▄▀▀▀ ▄▀▀▀ ▄▀▀▀▄ █       ▄▀▀▀ ▄▀▀▀▄ █   █ █▀▀▀",
    "█    █   █ █    █   █  ▀▀▄  ▀▀▄ █▀▀▀█ █       █    █▀▀▀█ ▀▄ ▄▀ █▀▀",
    " ▀▀▀  ▀▀▀  ▀▀▀▀  ▀▀▀  ▀▀▀  ▀▀▀  ▀   ▀ ▀▀▀▀     ▀▀▀ ▀   ▀   ▀   ▀▀▀▀",
];
const LAMPLIGHT: [Colour; 3] = [Colour::White, Colour::Yellow, Colour::Brown];
const CREDIT: &str = "The 350-point Adventure, by Will Crowther and Don Woods";
/// Words, and what they are for.
type Words = [(&'static str, &'static str)];
/// These work at the first prompt, which is a question.
const DOOR_WORDS: &Words = &[("TOP", " scores"), ("TERMINAL", " setup"), ("QUIT", "")];
const GAME_WORDS: &Words = &[("HELP", ""), ("INVENTORY", ""), ("SUSPEND", " to save")];

fn listed(words: &Words) -> Text {
    words.iter().enumerate().fold(Text::default(), |line, (index, (word, purpose))| {
        line.plain(if index == 0 { "" } else { "   " }).with(Colour::White, word).plain(purpose)
    })
}

/// For below the sysop's own title.
pub fn door_words() -> Text {
    listed(DOOR_WORDS)
}

/// For above the first command.
pub fn game_words() -> Text {
    Text::from((Colour::Cyan, "Useful words: ")).append(listed(GAME_WORDS))
}

/// With `art`, it is centred under the cave's roof, which needs a full-width screen.
pub fn title(art: bool) -> Text {
    let width = if art { ROOF[0].chars().count() } else { 0 };
    let margin = |length: usize| Text::from(" ".repeat(width.saturating_sub(length) / 2));
    let mut lines = Vec::new();
    if art {
        lines.extend(ROOF.map(|row| Text::from((Colour::Gray, row))));
        let length = LETTERING.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        lines.extend(LETTERING.iter().zip(LAMPLIGHT).map(|(row, colour)| margin(length).with(colour, row)));
    } else {
        lines.push((Colour::Yellow, "COLOSSAL CAVE").into());
    }
    lines.push(margin(CREDIT.len()).with(Colour::Cyan, CREDIT));
    let words = listed(DOOR_WORDS);
    lines.push(margin(words.width()).append(words));
    lines.into_iter().collect()
}

/// Passages that follow one of their own kind without a blank line between.
#[derive(PartialEq)]
enum Run {
    Sights,
    Dangers,
    Hours,
}

fn look(passage: &Passage) -> (Colour, Option<Run>) {
    match passage {
        Passage::Text(Voice::Narrator | Voice::Belonging, _) => (Colour::Dingy, None),
        Passage::Text(Voice::Room, _) => (Colour::HiCyan, None),
        Passage::Text(Voice::Object, _) => (Colour::HiGreen, Some(Run::Sights)),
        Passage::Text(Voice::Treasure, _) => (Colour::Yellow, Some(Run::Sights)),
        Passage::Text(Voice::Wizard, _) => (Colour::HiMagenta, None),
        Passage::Text(Voice::Danger, _)
        | Passage::Remark(Remark::DwarvesHere(_) | Remark::KnivesThrown(_) | Remark::KnivesHit(_)) => {
            (Colour::HiRed, Some(Run::Dangers))
        }
        Passage::Text(Voice::Question, _)
        | Passage::Remark(
            Remark::AskClosingHour | Remark::AskOpeningHour | Remark::AskDemoLength { .. } | Remark::AskLatency { .. },
        ) => (Colour::White, None),
        Passage::Remark(Remark::OpenAllDay(_) | Remark::ClosedAllDay(_) | Remark::OpenBetween(..)) => {
            (Colour::Cyan, Some(Run::Hours))
        }
        Passage::Remark(_) => (Colour::Dingy, None),
    }
}

/// Some of this text is a caller's or a wizard's own, so none of it is trusted.
pub fn prose(passages: &[Passage], narrow: bool) -> Vec<Text> {
    let mut lines = Vec::new();
    let mut previous_run = None;
    for passage in passages {
        let (colour, run) = look(passage);
        let is_listed = matches!(passage, Passage::Text(Voice::Belonging, _));
        if !lines.is_empty() && !is_listed && (run.is_none() || run != previous_run) {
            lines.push(Text::default());
        }
        previous_run = run;
        let indent = if is_listed { "  " } else { "" };
        let text = if narrow { unbroken(&passage.to_string()) } else { passage.to_string() };
        lines.extend(text.lines().map(|line| Text::from(indent).with(colour, safe_text(line))));
    }
    lines
}

/// Joins lines that were broken for a wider screen, so that they can be wrapped afresh.
fn unbroken(text: &str) -> String {
    text.lines().fold(String::new(), |mut joined, line| {
        if !joined.is_empty() {
            joined.push(if joined.ends_with('-') || line.starts_with(' ') { '\n' } else { ' ' });
        }
        joined + line
    })
}

pub fn high_scores(ledger: &Ledger, highlighted: Option<AdventurerId>, narrow: bool) -> Vec<Text> {
    let scores = ledger.high_scores();
    if scores.is_empty() {
        return vec!["Nobody has finished a game yet.".into()];
    }
    let if_wide = |date: String| if narrow { String::new() } else { format!("  {date}") };
    let heading = format!("{:NAME_LENGTH$}      Score  Turns{}", "Best adventurers", if_wide("Date".into()));
    let rows = (1..).zip(scores).map(|(place, (id, name, best))| {
        let colour = if Some(id) == highlighted { Colour::Yellow } else { Colour::Dingy };
        let name = safe_text(name);
        let row = format!(
            "{place:2}. {name:NAME_LENGTH$.NAME_LENGTH$}  {:5}  {:5}{}",
            best.points,
            best.turns,
            if_wide(best.date.to_string())
        );
        Text::from((colour, row))
    });
    std::iter::once((Colour::HiCyan, heading).into()).chain(rows).collect()
}
