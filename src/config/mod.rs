//! The game directory and its CONFIG.WA.

mod charset;
mod directory;
mod editing;
mod key;
mod options;
mod ownership;
mod parse;
mod server;
mod settings;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::NaiveTime;

use crate::sys::System;
pub use charset::Charset;
pub use directory::{GameDir, any_case};
pub use editing::{Saved, save_setting};
pub use ownership::Forbidden;
pub use server::ServerConfig;
#[cfg(feature = "server")]
pub use server::listening_address;
pub use settings::Setting;
pub use text::{Declared, FileText, Limit, read_bytes, read_text};
pub use values::{Colour, ComPort, PortSpec, Registration};

pub const FILE_NAME: &str = "CONFIG.WA";
const EXAMPLE: &str = include_str!("../../CONFIG.WA.example");

/// Every option, as CONFIG.WA.example describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub bbs_name: String,
    pub registration: Option<Registration>,
    pub hello_msg: Option<String>,
    /// As written: a relative path starts at the game directory.
    pub bulletins: Option<PathBuf>,
    /// As written: a relative path starts at the game directory.
    pub door_file: Option<PathBuf>,
    pub port: Option<PortSpec>,
    pub devices: BTreeMap<ComPort, PathBuf>,
    pub needs_carrier: bool,
    pub charset: Option<Charset>,
    pub drop_charset: Option<Charset>,
    pub file_charset: Charset,
    pub remote_colour: Colour,
    pub local_colour: Colour,
    pub time_allowed: Duration,
    /// Zero is no limit.
    pub idle_time: Duration,
    pub call_log_days: u32,
    pub ap_mult: u32,
    pub ap_div: u32,
    pub absences: u32,
    pub train_cost: u32,
    pub train_slope: u32,
    pub monster_prob: u32,
    pub object_prob: u32,
    pub magic_prob: u32,
    pub monster_speed: u32,
    pub extermination: u32,
    pub garbage: u32,
    pub start_bonus: u32,
    pub spell_threshold: u32,
    pub rivals: u32,
    pub season_days: u32,
    pub cache: u32,
    pub midnight: NaiveTime,
    pub free_move: bool,
    pub mapping: bool,
    pub encounters: bool,
    pub fraternity: bool,
    pub autosave: bool,
    pub autovalidate: bool,
    pub semaphore: bool,
    pub paranoid: bool,
    pub debug: bool,
    pub server: ServerConfig,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bbs_name: String::new(),
            registration: None,
            hello_msg: None,
            bulletins: None,
            door_file: None,
            port: None,
            devices: BTreeMap::new(),
            needs_carrier: true,
            charset: None,
            drop_charset: None,
            file_charset: Charset::Utf8,
            remote_colour: Colour::White,
            local_colour: Colour::White,
            time_allowed: Duration::from_mins(60),
            idle_time: Duration::from_mins(5),
            call_log_days: 90,
            ap_mult: 1,
            ap_div: 2,
            absences: 14,
            train_cost: 100,
            train_slope: 100,
            monster_prob: 50,
            object_prob: 60,
            magic_prob: 0,
            monster_speed: 2,
            extermination: 250,
            garbage: 0,
            start_bonus: 20,
            spell_threshold: 80,
            rivals: 6,
            season_days: 60,
            cache: 100,
            midnight: NaiveTime::MIN,
            free_move: false,
            mapping: true,
            encounters: true,
            fraternity: true,
            autosave: true,
            autovalidate: false,
            semaphore: true,
            paranoid: false,
            debug: false,
            server: ServerConfig::default(),
        }
    }
}

/// A configuration, and what looked wrong in its file without being fatal.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub config: Config,
    pub warnings: Vec<String>,
    /// The first of the warnings to say that a setting is garbled, which callers would see.
    pub misfit: Option<String>,
}

/// Says where, what, and what is allowed. A program exits with code 2 on it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(String);

impl Config {
    /// Reads `instead` (the `--config` option), or else the directory's CONFIG.WA.
    pub fn load(dir: &GameDir, instead: Option<&Path>) -> Result<Loaded, ConfigError> {
        let path = instead.map_or_else(|| dir.file(FILE_NAME), any_case);
        let bytes = read_bytes(&path, Limit::Small).map_err(|error| {
            if let Some(refusal) = Forbidden::explain(&path, &error) {
                return ConfigError(refusal.to_string());
            }
            let missing = error.kind() == std::io::ErrorKind::NotFound && instead.is_none();
            let advice = if missing { "; `wa-util init` writes one" } else { "" };
            ConfigError(format!("cannot read {}: {error}{advice}", path.display()))
        })?;
        parse::parse(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes)
    }

    /// For the text files in the game directory.
    pub fn for_text_files(&self) -> Declared {
        Declared { charset: self.file_charset, option: "FILECHARSET in CONFIG.WA" }
    }

    pub fn for_drop_files(&self) -> Declared {
        let charset = self.drop_charset.or(self.charset).unwrap_or(Charset::CP437);
        Declared { charset, option: "DROPCHARSET in CONFIG.WA" }
    }

    /// Every option by its key; one that is not set is null.
    pub fn values(&self) -> serde_json::Map<String, serde_json::Value> {
        let options = options::OPTIONS.iter().map(|option| (option.key.to_string(), (option.get)(self)));
        let devices = self.devices.iter().map(|(port, path)| (port.to_string(), path.to_string_lossy().into()));
        options.chain(devices).collect()
    }

    /// The text of a new board's CONFIG.WA: its name, and every other option explained and commented out.
    pub fn starter_file(bbs_name: &str) -> Result<String, ConfigError> {
        let name = bbs_name.trim();
        if name.is_empty() || name.chars().any(char::is_control) {
            return Err(ConfigError("the board's name must be one line of text".into()));
        }
        let text = System::THIS
            .examples(EXAMPLE)
            .replacen("= My Board", &format!("= {name}"), 1)
            .replace('\n', System::THIS.line_end());
        parse::parse(FILE_NAME, text.as_bytes())?;
        Ok(text)
    }
}
