//! Colours, the title and the farewell.

use crate::door::{Call, Stop};
use crate::mud::text::{Ink, Phrase};
use crate::term::{Colour, Text, safe_text};

const LOGO: [(Colour, &str); 3] = [
    (Colour::HiCyan, "▀▀█▀▀ ▀ ▄▄▄▄ ▄  ▄  █▄ ▄█ █   █ █▀▀▀▄"),
    (Colour::Cyan, "  █   █ █  █ █▄▄█  █ ▀ █ █   █ █   █"),
    (Colour::Blue, "  █   █ █  █ ▄▄▄█  █   █ ▀▄▄▄▀ █▄▄▄▀"),
];
const MOTTO: &str = "A world built by its players";

const TITLE_ART: &str = "MUDTITLE";
const FAREWELL_ART: &str = "MUDBYE";
pub const ART: [&str; 2] = [TITLE_ART, FAREWELL_ART];
const ROWS_OF_FIRST_ROOM: usize = 15;

pub fn title(call: &mut Call) -> Result<(), Stop> {
    if call.show_art(TITLE_ART, ROWS_OF_FIRST_ROOM)? {
        call.say("");
    } else {
        built_in_title(call);
    }
    Ok(())
}

pub fn farewell(call: &mut Call) -> Result<(), Stop> {
    call.show_art(FAREWELL_ART, 2)?;
    call.say((Colour::HiCyan, "You find a quiet corner and fall asleep. Call again!"));
    Ok(())
}

fn built_in_title(call: &mut Call) {
    call.clear();
    let board = safe_text(&call.config().bbs_name);
    if call.is_plain() {
        return call.say(format!("TinyMUD. {MOTTO}."));
    }
    let beside = [(Colour::White, "TinyMUD"), (Colour::Dingy, MOTTO), (Colour::Cyan, board.as_str())];
    let rows = LOGO.into_iter().zip(beside).map(|(logo, (ink, words))| Text::from(logo).plain("    ").with(ink, words));
    if rows.clone().all(|row| row.width() <= call.width()) {
        rows.for_each(|row| call.say(row));
    } else {
        LOGO.into_iter().chain(beside.into_iter().skip(1)).for_each(|row| call.say(row));
    }
    call.say("");
}

fn colour(ink: Ink) -> Colour {
    match ink {
        Ink::Plain | Ink::Prose | Ink::Forgery => Colour::Dingy,
        Ink::Faint => Colour::Cyan,
        Ink::Refusal => Colour::HiRed,
        Ink::Heading | Ink::Command | Ink::Speech | Ink::Mimicry => Colour::White,
        Ink::Money | Ink::Room => Colour::Yellow,
        Ink::Thing => Colour::HiMagenta,
        Ink::Exit => Colour::HiGreen,
        Ink::Player => Colour::HiCyan,
    }
}

/// The world stores what was typed, so that dumps are exact, and it is made safe on the way out.
pub fn paint(phrase: &Phrase) -> Text {
    phrase.0.iter().fold(Text::default(), |text, (ink, words)| match ink {
        Ink::Command => text.with(colour(*ink), words),
        _ => text.with(colour(*ink), safe_text(words)),
    })
}

/// Later rows of whatever holds players' words are set in, so that no padding can make one look like a line of its own.
pub fn paragraphs(phrases: &[Phrase], width: usize) -> Text {
    let rows = |phrase: &Phrase| {
        let text = paint(phrase);
        let is_games =
            phrase.0.iter().all(|(ink, _)| matches!(ink, Ink::Plain | Ink::Prose | Ink::Command | Ink::Refusal));
        if is_games || text.width() <= width {
            return vec![text];
        }
        let margin = if phrase.has(Ink::Mimicry) || phrase.has(Ink::Forgery) { "  ~ " } else { "  " };
        let mut rows = text.wrap(width.saturating_sub(margin.len())).into_iter();
        rows.next().into_iter().chain(rows.map(|row| Text::from((colour(Ink::Faint), margin)).append(row))).collect()
    };
    phrases.iter().flat_map(rows).collect()
}
