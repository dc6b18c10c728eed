//! One line of typing, driven a key at a time.

use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::controls::Typing;
use super::{Canvas, Key, Style};

const HISTORY_LINES: usize = 50;

/// Finds where in a line its secret begins, if it has one.
type SecretStart = Arc<dyn Fn(&[char]) -> Option<usize> + Send + Sync>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Editing,
    /// Enter: the line, with no control codes and its ends trimmed. The editor is empty again.
    Done(String),
    /// Escape. The editor is empty again.
    Cancelled,
}

/// Knows arrows, Home, End, Delete, Ctrl-U and Ctrl-W. Use one again, and Up and Down recall its earlier lines.
#[derive(Clone, Default)]
pub struct LineEditor {
    limit: usize,
    secret_start: Option<SecretStart>,
    /// Whether this line has had a key.
    is_begun: bool,
    text: Vec<char>,
    cursor: usize,
    /// The text is a suggestion, which the first character typed replaces.
    suggested: bool,
    history: Vec<Vec<char>>,
    /// How far back in the history the text came from, and the unfinished line that it displaced.
    recalled: usize,
    draft: Vec<char>,
}

impl LineEditor {
    /// `limit` counts characters.
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Starts with a suggestion: Enter takes it, typing replaces it, and Backspace or an arrow edits it.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text.chars().take(self.limit).collect());
        Self { suggested: true, ..self }
    }

    /// Shows stars, and keeps no history.
    #[must_use]
    pub fn hidden(self) -> Self {
        self.hidden_from(|_| Some(0))
    }

    /// The same, from wherever `secret_start` finds a secret in a line.
    #[must_use]
    pub fn hidden_from(self, secret_start: impl Fn(&[char]) -> Option<usize> + Send + Sync + 'static) -> Self {
        Self { secret_start: Some(Arc::new(secret_start)), ..self }
    }

    pub fn press(&mut self, key: Key) -> Edit {
        // That line's keys went elsewhere, and opened this editor.
        if key == Key::LineEnd && !self.is_begun {
            return Edit::Editing;
        }
        self.is_begun = true;
        let suggested = std::mem::take(&mut self.suggested);
        match key {
            Key::Enter | Key::LineEnd => return Edit::Done(self.finish()),
            Key::Escape | Key::Ctrl('c') => {
                self.take();
                return Edit::Cancelled;
            }
            Key::Char(glyph) if suggested => self.set_text(vec![glyph]),
            Key::Char(glyph) if !self.is_full() && glyph.width().is_some_and(|width| width > 0) => {
                self.text.insert(self.cursor, glyph);
                self.cursor += 1;
            }
            Key::Delete | Key::Rubout if self.cursor < self.text.len() => drop(self.text.remove(self.cursor)),
            Key::Backspace | Key::Rubout => self.erase_back_to(self.cursor.saturating_sub(1)),
            Key::Ctrl('u' | 'x') => self.set_text(Vec::new()),
            Key::Ctrl('w') => {
                let before = &self.text[..self.cursor];
                let word_starts = |at: &usize| before[at - 1] == ' ' && before[*at] != ' ';
                self.erase_back_to((1..before.len()).rev().find(word_starts).unwrap_or(0));
            }
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = self.text.len().min(self.cursor + 1),
            Key::Home | Key::Ctrl('a') => self.cursor = 0,
            Key::End | Key::Ctrl('e') => self.cursor = self.text.len(),
            Key::Up if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            Key::Down if self.recalled > 0 => self.recall(self.recalled - 1),
            _ => {}
        }
        Edit::Editing
    }

    /// Draws a field `width` cells wide, scrolled to keep the cursor in it, and puts the canvas's cursor there.
    pub fn draw(&self, canvas: &mut Canvas, x: i32, y: i32, width: i32, style: impl Into<Style>) {
        let (width, style) = (width.max(1) as usize, style.into());
        // Scrolling by half a field at a time spares a slow line a redraw for every key.
        let skipped = (self.cursor + 1).saturating_sub(width).next_multiple_of(width.div_ceil(2));
        let shown: String = self.visible().chars().skip(skipped).chain(std::iter::repeat(' ')).take(width).collect();
        canvas.text(x, y, &shown, style);
        canvas.set_cursor(x + (self.cursor - skipped) as i32, y);
        canvas.controls.typing = Some(self.typing());
    }

    /// Secret if even a line's first character would be hidden.
    pub(super) fn typing(&self) -> Typing {
        if self.hides("x") { Typing::Secret } else { Typing::Text }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= self.limit && !self.suggested
    }

    pub(super) fn visible(&self) -> String {
        let shown = self.secret_in(&self.text).unwrap_or(usize::MAX);
        self.text.iter().enumerate().map(|(at, glyph)| if at < shown { *glyph } else { '*' }).collect()
    }

    /// Whether any of this line would be shown as stars.
    pub fn hides(&self, line: &str) -> bool {
        self.secret_in(&Vec::from_iter(line.chars())).is_some()
    }

    fn secret_in(&self, line: &[char]) -> Option<usize> {
        self.secret_start.as_ref()?(line).filter(|&start| start < line.len())
    }

    pub(super) fn cursor(&self) -> usize {
        self.cursor
    }

    fn set_text(&mut self, text: Vec<char>) {
        (self.cursor, self.text) = (text.len(), text);
    }

    fn erase_back_to(&mut self, start: usize) {
        self.text.drain(start..self.cursor);
        self.cursor = start;
    }

    fn recall(&mut self, back: usize) {
        if self.recalled == 0 {
            self.draft = self.text.clone();
        }
        self.recalled = back;
        self.set_text(self.history.get(self.history.len() - back).unwrap_or(&self.draft).clone());
    }

    fn take(&mut self) -> Vec<char> {
        (self.cursor, self.recalled) = (0, 0);
        self.is_begun = false;
        std::mem::take(&mut self.text)
    }

    fn finish(&mut self) -> String {
        let line = self.take();
        let typed = line.iter().collect::<String>().trim().to_string();
        if self.secret_in(&line).is_none() && !typed.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line);
            self.history.drain(..self.history.len().saturating_sub(HISTORY_LINES));
        }
        typed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `<` is Left, `^` Up, `_` Down, `#` Backspace and `%` Ctrl-W.
    fn enter(editor: &mut LineEditor, keys: &str) -> String {
        let named = [('<', Key::Left), ('^', Key::Up), ('_', Key::Down), ('#', Key::Backspace), ('%', Key::Ctrl('w'))];
        for mark in keys.chars() {
            editor.press(named.iter().find(|(name, _)| *name == mark).map_or(Key::Char(mark), |(_, key)| *key));
        }
        let Edit::Done(line) = editor.press(Key::Enter) else { panic!("Enter ends a line") };
        line
    }

    #[test]
    fn a_line_is_edited_limited_and_recalled() {
        let mut editor = LineEditor::new(9);
        assert_eq!(enter(&mut editor, "#get axe %lmp<<a"), "get lamp");
        assert_eq!(enter(&mut editor, "0123456789abc"), "012345678");
        assert_eq!(enter(&mut editor, "^^^"), "get lamp");
        assert_eq!(enter(&mut editor, "draft^_"), "draft");
    }

    #[test]
    fn a_line_modes_ending_finishes_only_a_line_that_was_typed_here() {
        let mut editor = LineEditor::new(9).with_text("Zed");
        let edits = [Key::LineEnd, Key::Char('a'), Key::LineEnd, Key::LineEnd].map(|key| editor.press(key));
        assert_eq!(edits, [Edit::Editing, Edit::Editing, Edit::Done("a".into()), Edit::Editing]);
    }

    #[test]
    fn a_suggestion_is_taken_replaced_or_edited() {
        let answer = |keys| enter(&mut LineEditor::new(3).with_text("Zed"), keys);
        assert_eq!([answer(""), answer("Al"), answer("#n")], ["Zed", "Al", "Zen"]);
    }

    #[test]
    fn a_password_is_neither_shown_nor_recalled() {
        let mut editor = LineEditor::new(9).hidden().with_text("xyzzy");
        assert_eq!(editor.visible(), "*****");
        assert_eq!([enter(&mut editor, ""), enter(&mut editor, "^")], ["xyzzy", ""]);
    }
}
