//! A key of CONFIG.WA: an option, or a serial port.

use std::sync::LazyLock;

use serde_json::Value;

use super::options::{OPTIONS, Opt, Syntax};
use super::values::device;
use super::{ComPort, Config};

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
        self.set(&mut config, value).map(|()| self.get(&config))
    }

    pub fn set(self, config: &mut Config, value: &str) -> Result<(), String> {
        match self {
            Self::Option(option) => (option.set)(config, value),
            Self::Port(port) => device(value).map(|path| _ = config.devices.insert(port, path)),
        }
    }

    pub fn get(self, config: &Config) -> Value {
        match self {
            Self::Option(option) => (option.get)(config),
            Self::Port(port) => config.devices.get(&port).map(|path| path.to_string_lossy()).into(),
        }
    }

    pub fn range(self) -> &'static str {
        match self {
            Self::Option(option) => option.range,
            Self::Port(_) => "a device's path",
        }
    }

    /// The key that a line sets, or would set if it were not a comment or an example.
    pub fn shown_in(line: &str) -> Option<Self> {
        let (before, _) = line.split_once('=')?;
        let name = before.trim_start_matches([';', '#', '/', ' ', '\t']);
        let after_word = |word: &str| name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case(word));
        Self::named(after_word("Example:").or(after_word("REM")).map_or(name, |(_, name)| name))
    }
}
