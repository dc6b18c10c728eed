//! `wa-util set`: CONFIG.WA's options, changed without an editor.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::text;
use crate::config::{self, FILE_NAME, GameDir, Saved, Setting};
use crate::door::{Act, Place, Step, Usage, did_you_mean};
use crate::term::safe_text;

#[derive(clap::Args)]
pub struct Arguments {
    /// Alone, it is explained [default: list them all]
    key: Option<String>,
    #[arg(allow_hyphen_values = true)]
    value: Option<String>,
    /// Put the option back to its default
    #[arg(long, requires = "key", conflicts_with = "value")]
    default: bool,
}

impl Arguments {
    pub fn run(self, place: &Place) -> Result<String> {
        if let Some(key) = self.key.as_ref().filter(|_| self.default || self.value.is_some()) {
            return set(place, key, self.value.as_deref());
        }
        let settings = place.board()?.config.settings();
        let Some(key) = self.key else { return Ok(text::table(&heading(), settings.iter().map(row), "")) };
        let Some(setting) = settings.iter().find(|setting| setting.key.eq_ignore_ascii_case(key.trim())) else {
            let advice = did_you_mean(&key, settings.iter().map(|setting| setting.key), "set");
            return Err(Usage(format!("{key:?} is not an option; {advice}")).into());
        };
        let Setting { key, value, range, meaning, .. } = setting;
        Ok(format!("{key} = {}\n{}\nIt takes: {range}", safe_text(value), textwrap::fill(meaning, 78)))
    }
}

pub fn heading() -> String {
    format!("{:<16}{:<25}Range", "Option", "Value (* if changed)")
}

pub fn row(Setting { key, value, is_default, range, .. }: &Setting) -> String {
    format!("{key:<15}{}{:<24.24} {range}", if *is_default { ' ' } else { '*' }, safe_text(value))
}

/// `None` is the default. The file need not be sound beforehand, so that this can mend it.
pub fn set(place: &Place, key: &str, value: Option<&str>) -> Result<String> {
    let usual = || place.directory().map(|dir| dir.file(FILE_NAME));
    let file: PathBuf = place.config.as_deref().map(config::any_case).map_or_else(usual, Ok)?;
    let (what, undo) = save(&place.directory()?, &std::path::absolute(file)?, key, value)?;
    place.board_and_warnings()?.0.record(Act::new(what, vec![undo]))
}

/// Says what it did, with the step that undoes it.
pub fn save(dir: &GameDir, file: &Path, key: &str, value: Option<&str>) -> Result<(String, Step)> {
    let Saved { key, before, after } = config::save_setting(file, key, value)?;
    // So that the step still holds when the game directory has moved.
    let file = file.strip_prefix(std::path::absolute(dir.path())?).unwrap_or(file);
    let [was, is] = [&before, &after].map(|value| value.clone().unwrap_or_else(|| "its default".into()));
    let what = format!("{key} is {is}, and was {was}. It applies from each next call, and wa-server's next start.");
    Ok((what, Step::Set { file: file.into(), key: key.into(), value: before }))
}
