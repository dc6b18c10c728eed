//! Every option with its value, range and meaning, for a sysop to choose from.

use std::sync::LazyLock;

use serde_json::Value;

use super::options::{OPTIONS, Opt, Syntax};
use super::parse::bare;
use super::values::device;
use super::{ComPort, Config, EXAMPLE};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Setting {
    pub key: &'static str,
    pub section: String,
    /// As one would write it in the file; empty if it has no value.
    pub value: String,
    pub is_default: bool,
    pub range: String,
    pub meaning: String,
}

/// What may stand before an equals sign.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Option(&'static Opt),
    Port(ComPort),
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_uppercase();
        let option = OPTIONS.iter().find(|option| option.key == name);
        option.map(Self::Option).or_else(|| ComPort::from_name(&name).map(Self::Port))
    }

    pub fn name(self) -> &'static str {
        static PORTS: LazyLock<Vec<String>> = LazyLock::new(|| (0..=u8::MAX).map(|n| format!("COM{n}")).collect());
        match self {
            Self::Option(option) => option.key,
            Self::Port(port) => &PORTS[usize::from(port.number())],
        }
    }

    pub fn syntax(self) -> Syntax {
        match self {
            Self::Option(option) => option.syntax,
            Self::Port(_) => Syntax::Word,
        }
    }

    /// What `value` means, or the rule that it breaks.
    pub fn read(self, value: &str) -> Result<Value, String> {
        let mut config = Config::default();
        match self {
            Self::Option(option) => (option.set)(&mut config, value)?,
            Self::Port(port) => config.devices.extend([(port, device(value)?)]),
        }
        Ok(self.get(&config))
    }

    pub fn get(self, config: &Config) -> Value {
        match self {
            Self::Option(option) => (option.get)(config),
            Self::Port(port) => config.devices.get(&port).map(|path| path.to_string_lossy()).into(),
        }
    }

    fn range(self) -> &'static str {
        match self {
            Self::Option(option) => option.range,
            Self::Port(_) => "a device's path",
        }
    }

    fn written(self, value: &Value) -> String {
        match value {
            // N is how a listener is left without an address.
            Value::Null if self.read("N") == Ok(Value::Null) => "N".into(),
            Value::Null => String::new(),
            Value::Bool(is_on) => if *is_on { "Y" } else { "N" }.into(),
            Value::Number(minutes) if minutes.is_f64() => format!("{:.0}s", minutes.as_f64().unwrap_or(0.0) * 60.0),
            Value::Array(values) => values.iter().map(|value| self.written(value)).collect::<Vec<_>>().join(", "),
            Value::String(text) if self.syntax() != Syntax::Prose && bare(text) != text => format!("\"{text}\""),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
}

impl Config {
    /// In the order of CONFIG.WA.example, where each option is the last line of a paragraph that explains it.
    pub fn settings(&self) -> Vec<Setting> {
        let defaults = Self::default();
        let mut section = "";
        let mut settings = Vec::new();
        for paragraph in EXAMPLE.split("\n\n") {
            if let Some(heading) = paragraph.strip_prefix("; ----") {
                section = heading.split('(').next().unwrap_or_default().trim_matches(['-', ' ']);
            }
            let Some((comment, last_line)) = paragraph.trim_end().rsplit_once('\n') else { continue };
            let Some(key) = Key::shown_in(last_line) else { continue };
            settings.extend(self.keys_like(key).into_iter().map(|key| Setting {
                key: key.name(),
                section: section.into(),
                value: key.written(&key.get(self)),
                is_default: key.get(self) == key.get(&defaults),
                range: key.range().into(),
                meaning: comment.trim_start_matches("; ").replace("\n; ", " "),
            }));
        }
        settings
    }

    /// The example's one port stands for all that are set.
    fn keys_like(&self, key: Key) -> Vec<Key> {
        match key {
            Key::Port(_) if !self.devices.is_empty() => self.devices.keys().copied().map(Key::Port).collect(),
            _ => vec![key],
        }
    }
}

impl Key {
    /// The key that a line sets, or would set if it were not a comment or an example.
    pub fn shown_in(line: &str) -> Option<Self> {
        let (before, _) = line.split_once('=')?;
        let name = before.trim_start_matches([';', '#', '/', ' ', '\t']);
        let after_word = |word: &str| name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case(word));
        Self::named(after_word("Example:").or(after_word("REM")).map_or(name, |(_, name)| name))
    }
}
