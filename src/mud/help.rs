//! The pages of `doors/mud/help.txt`.

use super::command;
use super::text::{Phrase, with_commands};

const PAGES: &str = include_str!("../../doors/mud/help.txt");

/// The page for a topic, a command or a command's abbreviation, with or without its `@`.
pub fn page(topic: &str) -> Result<Vec<Phrase>, String> {
    let topic = if topic.is_empty() { "help".to_owned() } else { topic.to_ascii_lowercase() };
    let spelled_out = |word: &str| command::look_up(word).map(|(full, _)| full);
    let words = [Some(topic.as_str()), spelled_out(&topic), spelled_out(&format!("@{topic}"))];
    let body = words.into_iter().flatten().find_map(|word| {
        let mut pages = PAGES.split("\n== ").skip(1).filter_map(|page| page.split_once('\n'));
        pages.find(|(titles, _)| titles.split_whitespace().any(|title| title == word)).map(|(_, body)| body)
    });
    let body = body.ok_or_else(|| format!("There is no help on \"{topic}\". Type help for the list."))?;
    Ok(body.trim_end().lines().map(with_commands).collect())
}
