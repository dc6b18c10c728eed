//! What the rules say to players: text marked with its role, for the screen to colour.

use serde::{Deserialize, Serialize};

use super::object::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Plain,
    Faint,
    Refusal,
    Heading,
    Command,
    Money,
    /// A description or message that a builder wrote.
    Prose,
    /// Something that a player said.
    Speech,
    /// Speech that reads as somebody else's line.
    Mimicry,
    /// Prose that does.
    Forgery,
    Room,
    Thing,
    Exit,
    Player,
}

impl Ink {
    pub fn of(kind: Kind) -> Ink {
        match kind {
            Kind::Room => Ink::Room,
            Kind::Thing => Ink::Thing,
            Kind::Exit => Ink::Exit,
            Kind::Player => Ink::Player,
        }
    }

    pub fn on(self, text: impl Into<String>) -> Phrase {
        Phrase(vec![(self, text.into())])
    }
}

/// A paragraph, or part of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phrase(pub Vec<(Ink, String)>);

impl Phrase {
    pub fn then(mut self, more: impl Into<Phrase>) -> Phrase {
        self.0.extend(more.into().0);
        self
    }

    /// For a phrase that starts with a name.
    pub fn with_name_cut(mut self, longest: usize) -> Phrase {
        if let Some((_, name)) = self.0.first_mut().filter(|(_, name)| name.chars().count() > longest) {
            *name = format!("{name:.0$}...", longest - "...".len());
        }
        self
    }

    pub fn has(&self, ink: Ink) -> bool {
        self.0.iter().any(|(used, _)| *used == ink)
    }

    pub fn bare(&self) -> String {
        self.0.iter().map(|(_, text)| text.as_str()).collect()
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Phrase {
        Ink::Plain.on(text)
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Phrase {
        Ink::Plain.on(text)
    }
}

/// Joins strings and phrases into one phrase.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => { $crate::mud::text::Phrase::default()$(.then($part))+ };
}
pub(super) use phrase;

pub fn pennies(count: i32) -> Phrase {
    Ink::Money.on(format!("{count} {}", if count == 1 { "penny" } else { "pennies" }))
}

/// Our own text, in which `backquotes` mark something to type.
pub fn with_commands(text: &str) -> Phrase {
    let inks = [Ink::Plain, Ink::Command].into_iter().cycle();
    Phrase(inks.zip(text.split('`').map(str::to_owned)).collect())
}
