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

/// Whether the words, after a player's name, make one of the game's own lines.
pub fn continues_a_name(text: &str) -> bool {
    let words = plain_words(&safe_text(text));
    is_deed(&words) || MOVES.contains(&words.join(" ").as_str())
}

/// Whether the text has, anywhere in it, a line about a player, or the sysop's authority.
pub fn borrows_a_voice(world: &World, text: &str) -> bool {
    let text = safe_text(text);
    let words = plain_words(&text);
    let is_line = |(at, name): (usize, &str)| {
        let rest = &words[at + 1..];
        let is_game_verb = is_deed(rest) || MOVES.iter().any(|phrase| begins_with(rest, phrase));
        is_game_verb && world.players_like(name).next().is_some()
    };
    words.iter().any(|word| word.contains("sysop")) || text.split_whitespace().enumerate().any(is_line)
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
