//! What the sysop types for callers or is asked, and the lists that commands print.

use std::io::{self, IsTerminal, Write};

use crate::term::safe_name;

pub const LONGEST_REASON: usize = 200;
pub const UNCHANGED: &str = "Nothing was changed.";

/// Asks only at a terminal.
pub fn is_agreed(warning: impl FnOnce() -> anyhow::Result<String>, out: &mut dyn Write) -> anyhow::Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(true);
    }
    write!(out, "{} Go on? [y/N] ", warning()?)?;
    out.flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

/// Reads what the sysop has typed for callers to see.
pub fn words_for_caller<const LONGEST: usize>(text: &str) -> Result<String, String> {
    match safe_name(text) {
        None => Err("it is blank".into()),
        Some(words) if words.chars().count() > LONGEST => Err(format!("it is longer than {LONGEST} characters")),
        Some(words) => Ok(words),
    }
}

pub fn lines(lines: impl Iterator<Item = String>, if_empty: &str) -> String {
    let lines = Vec::from_iter(lines.map(|line| line.trim_end().to_owned()));
    if lines.is_empty() { if_empty.into() } else { lines.join("\n") }
}

pub fn table(heading: &str, rows: impl Iterator<Item = String>, if_empty: &str) -> String {
    let mut rows = rows.peekable();
    lines(rows.peek().map(|_| heading.to_owned()).into_iter().chain(rows), if_empty)
}
