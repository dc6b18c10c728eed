//! Every option with its value, range and meaning, for a sysop to choose from.

use serde_json::Value;

use super::key::Key;
use super::options::Syntax;
use super::parse::bare;
use super::{Config, EXAMPLE};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: &'static str,
    /// As one would write it in the file; empty if it has no value.
    pub value: String,
    pub is_default: bool,
    pub range: String,
    pub meaning: String,
}

impl Config {
    /// In the order of CONFIG.WA.example, where each option is the last line of a paragraph that explains it.
    pub fn settings(&self) -> Vec<Setting> {
        let defaults = Self::default();
        let mut settings = Vec::new();
        for paragraph in EXAMPLE.split("\n\n") {
            let Some((comment, last_line)) = paragraph.trim_end().rsplit_once('\n') else { continue };
            let Some(key) = Key::shown_in(last_line) else { continue };
            settings.extend(self.keys_like(key).into_iter().map(|key| Setting {
                key: key.name(),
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
