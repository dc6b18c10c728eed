//! MUDNEWS.TXT, in which the sysop writes to the players.

use std::io::ErrorKind;

use crate::config::{Config, GameDir, Limit, read_text};
use crate::term::{is_printable, safe_text};

pub const FILE: &str = "MUDNEWS.TXT";

#[derive(Default)]
pub struct News {
    pub lines: Vec<String>,
    /// Why players do not see it as it was written.
    pub complaint: Option<String>,
}

pub fn read(dir: &GameDir, config: &Config) -> News {
    let file = match read_text(&dir.file(FILE), config.for_text_files(), Limit::Small) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => return News::default(),
        Err(error) => return News { lines: Vec::new(), complaint: Some(format!("cannot read {FILE}: {error}")) },
    };
    let mut lines: Vec<_> = file.text.lines().map(safe_text).collect();
    while lines.pop_if(|last| last.trim().is_empty()).is_some() {}
    let too_wide = lines.iter().position(|line| !line.chars().all(is_printable)).map(|index| {
        format!("line {}: characters that take two columns, such as Chinese or emoji, are shown as ?", index + 1)
    });
    News { lines, complaint: file.misfit().or(too_wide).map(|complaint| format!("{FILE} {complaint}")) }
}
