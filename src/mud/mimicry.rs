//! Knowing players' text that reads as a line of the game's, or of another player's.

use super::world::World;
use crate::term::{Looks, safe_text};

/// How the game goes on after a player's name: the first words, and a later one.
const DEEDS: [(&str, &str); 14] = [
    ("says", ""),
    ("whispers", ""),
    ("pages you", ""),
    ("proclaims", ""),
    ("announces", ""),
    ("would like to see you in", ""),
    ("hands you", "penny"),
    ("hands you", "pennies"),
    ("lifts", "purse"),
    ("strikes", "dead"),
    ("lunges at you", "misses"),
    ("points at you", "toad"),
    ("has changed your password", ""),
    ("is now called", ""),
];
/// The same, where these are all that it says.
const MOVES: [&str; 5] = ["arrives", "leaves", "wakes up", "falls asleep", "sets off for home"];
/// With one of these for a name, any pose would read as the game's own line.
const GAME_WORDS: &str = "You Your The That This There It A Nobody Somebody Everybody Things People Asleep Exits \
    Carrying Password Welcome TinyMUD System Warning Error Announcement TheWizard";
/// How a notice might start, where the first word alone is an honest name.
const OPENINGS: [&str; 5] = ["from the", "message from", "time is up", "are you", "hang up"];
const SPEECH_VERBS: &str = "says asks shouts yells screams cries exclaims whispers mutters sings tells calls";

pub fn is_game_word(name: &str) -> bool {
    let looks = Looks::of(name);
    GAME_WORDS.split(' ').any(|word| Looks::of(word).passes_for(&looks))
}

/// Whether a player's name and the action after it, read as one line, pass for the game's or the sysop's.
pub fn forges_a_line(name: &str, action: &str) -> bool {
    let line = plain_words(&safe_text(&format!("{name} {action}")));
    let rest = line.get(1..).unwrap_or_default();
    is_deed(rest)
        || MOVES.contains(&rest.join(" ").as_str())
        || is_game_word(name)
        || OPENINGS.iter().any(|opening| begins_with(&line, opening))
        || names_the_sysop(rest)
}

/// Whether an action puts words in the mouth of whoever does it.
pub fn quotes_speech(action: &str) -> bool {
    let action = safe_text(action);
    action.contains(['"', '“', '”', '„', '«', '»', '＂', ':'])
        || action.split_whitespace().any(|word| word.starts_with(['\'', '‘', '`']))
        || plain_words(&action).iter().any(|word| SPEECH_VERBS.split(' ').any(|verb| verb == word))
}

/// Whether the text has, anywhere in it, a line about a player, or the sysop's authority.
pub fn has_forged_line(world: &World, text: &str) -> bool {
    let text = safe_text(text);
    let (written, words) = (Vec::from_iter(text.split_whitespace()), plain_words(&text));
    let is_line = |(at, name): (usize, &&str)| {
        let rest = &words[at + 1..];
        // "Autumn leaves" is a line only with its full stop.
        let stops = |phrase: &str| {
            written[at + phrase.split(' ').count()].ends_with(|last: char| !last.is_alphanumeric() && last != ',')
        };
        let is_game_verb = is_deed(rest) || MOVES.iter().any(|phrase| begins_with(rest, phrase) && stops(phrase));
        is_game_verb && world.players_like(name).next().is_some()
    };
    names_the_sysop(&words) || written.iter().enumerate().any(is_line)
}

fn names_the_sysop(words: &[String]) -> bool {
    words.iter().any(|word| word.contains("sysop"))
}

fn is_deed(words: &[String]) -> bool {
    let has = |later: &str| later.is_empty() || words.iter().any(|word| word == later);
    DEEDS.iter().any(|(first, later)| begins_with(words, first) && has(later))
}

fn begins_with(words: &[String], phrase: &str) -> bool {
    phrase.split(' ').enumerate().all(|(at, wanted)| words.get(at).is_some_and(|word| word == wanted))
}

/// Each word in small Latin letters, without its punctuation.
fn plain_words(text: &str) -> Vec<String> {
    let plain = |word: &str| {
        if word.is_ascii() {
            word.to_ascii_lowercase().replace('0', "o").replace(|glyph: char| !glyph.is_alphanumeric(), "")
        } else {
            Looks::of(word).as_written.replace("rn", "m")
        }
    };
    text.split_whitespace().map(plain).collect()
}
