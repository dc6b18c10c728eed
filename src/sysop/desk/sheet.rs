//! What a page of the desk holds: rows, and the acts that its keys do.

use super::console::Console;
use crate::door::Stop;
use crate::term::{Key, Text};

/// What to tell the sysop, unless they thought better of it. A [`Stop::Failed`] is shown too, and the desk goes on.
pub type Told = Result<Option<String>, Stop>;

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub heading: String,
    pub rows: Vec<Row>,
    pub if_empty: &'static str,
    /// Those that need no row.
    pub actions: Vec<Action>,
    /// Whether it is read again every second.
    pub is_live: bool,
}

pub struct Row {
    pub line: Text,
    /// Shown under the list while the row is chosen.
    pub detail: Text,
    pub actions: Vec<Action>,
}

pub struct Action {
    /// Such as "K)ick", which gives its key.
    pub label: &'static str,
    pub run: Box<dyn Fn(&mut Console) -> Told>,
}

impl Row {
    pub fn new(line: impl Into<Text>, detail: impl Into<Text>) -> Self {
        Self { line: line.into(), detail: detail.into(), actions: Vec::new() }
    }

    pub fn offering(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.actions.extend(actions);
        self
    }
}

impl Action {
    pub fn new(label: &'static str, run: impl Fn(&mut Console) -> Told + 'static) -> Self {
        Self { label, run: Box::new(run) }
    }

    /// One that acts on its own copy of `subject`.
    pub fn on<T: Clone + 'static>(label: &'static str, subject: &T, run: fn(&mut Console, &T) -> Told) -> Self {
        let subject = subject.clone();
        Self::new(label, move |console| run(console, &subject))
    }

    pub fn answers(&self, key: Key) -> bool {
        match key.upper() {
            Key::Char(letter) => self.label.starts_with(letter) && self.label[letter.len_utf8()..].starts_with(')'),
            Key::Enter => self.label.starts_with("Enter)"),
            _ => false,
        }
    }
}
