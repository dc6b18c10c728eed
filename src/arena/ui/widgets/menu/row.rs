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

pub(super) enum Kind<T> {
    Choice {
        key: char,
        value: T,
    },
    /// Words among the choices.
    Text,
    /// Begins a group, which is kept in one column if there is room.
    Heading,
}

pub struct Row<T> {
    pub(super) kind: Kind<T>,
    pub(super) label: Text,
    /// In place of the label, in a menu that would otherwise cover the sidebar.
    pub(super) short_label: Option<Text>,
    /// Drawn before the label, and never read out.
    pub(super) prefix: Text,
    /// Shown below the map while the row is highlighted.
    pub(super) detail: Text,
    pub(super) is_described: bool,
    holds_players_text: bool,
}

impl<T> Row<T> {
    pub fn new(key: char, value: T, label: impl Into<Text>, detail: impl Into<Text>) -> Self {
        Self { kind: Kind::Choice { key, value }, detail: detail.into(), ..Self::text(label) }
    }

    pub fn text(label: impl Into<Text>) -> Self {
        Self {
            kind: Kind::Text,
            label: label.into(),
            short_label: None,
            prefix: Text::default(),
            detail: Text::default(),
            is_described: true,
            holds_players_text: false,
        }
    }

    pub fn heading(label: impl Into<Text>) -> Self {
        Self { kind: Kind::Heading, ..Self::text(label) }
    }

    pub fn with_short_label(self, label: impl Into<Text>) -> Self {
        Self { short_label: Some(label.into()), ..self }
    }

    pub fn with_prefix(self, prefix: impl Into<Text>) -> Self {
        Self { prefix: prefix.into(), ..self }
    }

    /// A row that is not described is still drawn.
    pub fn described_if(self, is_described: bool) -> Self {
        Self { is_described, ..self }
    }

    /// Its button then shows only its key.
    pub fn holding_players_text(self, holds_players_text: bool) -> Self {
        Self { holds_players_text, ..self }
    }

    /// A row is thinner than a thumb. Its button has the label's first column.
    pub(super) fn button(&self) -> Option<Button> {
        let key = self.key().filter(|_| self.is_described)?;
        let label =
            if self.holds_players_text { key.into() } else { self.label.wrap(LONGEST_BUTTON).first()?.to_string() };
        Some(Button::new(key, label.split("  ").next()?.trim_end()))
    }

    pub(super) fn key(&self) -> Option<char> {
        if let Kind::Choice { key, .. } = self.kind { Some(key) } else { None }
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text)
    }

    pub(super) fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading)
    }
}
