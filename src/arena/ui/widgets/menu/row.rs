//! A line of a menu, and the keys that choose one.

use crate::term::{Button, Text};

/// Q is left out, because it closes a menu.
const HOTKEYS: &str = "abcdefghijklmnoprstuvwxyz0123456789";
/// These need Shift, so only a list that cannot do without them has them.
const FURTHER_HOTKEYS: &str = "ABCDEFGHIJKLMNOPRSTUVWXYZ!#$%&*+:@^_(){}";

const LONGEST_BUTTON: usize = 24;

pub fn hotkey(index: usize) -> Option<char> {
    HOTKEYS.chars().nth(index)
}

pub fn long_list_hotkey(index: usize) -> Option<char> {
    HOTKEYS.chars().chain(FURTHER_HOTKEYS.chars()).nth(index)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With its key.
    Choice(char),
    /// Words among the choices.
    Text,
    /// Begins a group, which is kept in one column if there is room.
    Heading,
}

pub struct Row<T> {
    pub(super) entry: Entry,
    /// Only a choice has one.
    pub(super) value: Option<T>,
}

/// All of a row but its value.
pub(super) struct Entry {
    kind: Kind,
    pub label: Text,
    /// In place of the label, in a menu that would otherwise cover the sidebar.
    pub short_label: Option<Text>,
    /// Drawn before the label, and never read out.
    pub prefix: Text,
    /// Shown below the map while the row is highlighted.
    pub detail: Text,
    pub is_described: bool,
    holds_players_text: bool,
}

impl<T> Row<T> {
    pub fn new(key: char, value: T, label: impl Into<Text>, detail: impl Into<Text>) -> Self {
        Self { entry: Entry::new(Kind::Choice(key), label.into(), detail.into()), value: Some(value) }
    }

    pub fn text(label: impl Into<Text>) -> Self {
        Self { entry: Entry::new(Kind::Text, label.into(), Text::default()), value: None }
    }

    pub fn heading(label: impl Into<Text>) -> Self {
        Self { entry: Entry::new(Kind::Heading, label.into(), Text::default()), value: None }
    }

    pub fn with_short_label(mut self, label: impl Into<Text>) -> Self {
        self.entry.short_label = Some(label.into());
        self
    }

    pub fn with_prefix(mut self, prefix: impl Into<Text>) -> Self {
        self.entry.prefix = prefix.into();
        self
    }

    /// A row that is not described is still drawn.
    pub fn described_if(mut self, is_described: bool) -> Self {
        self.entry.is_described = is_described;
        self
    }

    /// Its button then shows only its key.
    pub fn holding_players_text(mut self, holds_players_text: bool) -> Self {
        self.entry.holds_players_text = holds_players_text;
        self
    }
}

impl Entry {
    fn new(kind: Kind, label: Text, detail: Text) -> Self {
        let prefix = Text::default();
        Self { kind, label, short_label: None, prefix, detail, is_described: true, holds_players_text: false }
    }

    /// A row is thinner than a thumb. Its button has the label's first column.
    pub fn button(&self) -> Option<Button> {
        let key = self.key().filter(|_| self.is_described)?;
        let label =
            if self.holds_players_text { key.into() } else { self.label.wrap(LONGEST_BUTTON).first()?.to_string() };
        Some(Button::new(key, label.split("  ").next()?.trim_end()))
    }

    pub fn key(&self) -> Option<char> {
        if let Kind::Choice(key) = self.kind { Some(key) } else { None }
    }

    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    pub fn is_heading(&self) -> bool {
        self.kind == Kind::Heading
    }
}
