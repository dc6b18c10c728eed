//! Questions and long texts on a scrolling screen. They work alike in colour and in plain mode.

use super::{Call, Stop};
use crate::term::{Colour, Edit, Key, LineEditor, Text};

impl Call {
    /// Shows a short prompt and the editor's text as the last line. Calling it again sends only what changed.
    pub fn show_input(&mut self, prompt: impl Into<Text>, editor: &LineEditor) {
        self.terminal.screen.edit(&prompt.into(), editor);
    }

    /// Gives the editor a key and shows the result. A finished line stays on the screen, with the cursor below it.
    pub fn edit(&mut self, prompt: impl Into<Text>, editor: &mut LineEditor, key: Key) -> Edit {
        // The rest of a long paste costs nothing.
        if editor.is_full() && matches!(key, Key::Char(_)) {
            return Edit::Editing;
        }
        let prompt = prompt.into();
        self.show_input(&prompt, editor);
        let edit = editor.press(key);
        match edit {
            Edit::Editing => self.show_input(prompt, editor),
            Edit::Done(_) | Edit::Cancelled => self.terminal.screen.end_line(),
        }
        edit
    }

    /// Reads a line after a prompt of any length. Escape gives `None`.
    pub fn read_line(&mut self, prompt: impl Into<Text>, editor: &mut LineEditor) -> Result<Option<String>, Stop> {
        let prompt = self.terminal.screen.prompt(&prompt.into());
        self.show_input(&prompt, editor);
        loop {
            let key = self.key()?;
            match self.edit(&prompt, editor, key) {
                Edit::Editing => {}
                Edit::Done(line) => return Ok(Some(line)),
                Edit::Cancelled => return Ok(None),
            }
        }
    }

    /// Asks for Y or N. Enter gives `default`, and Escape no.
    pub fn confirm(&mut self, question: impl Into<Text>, default: bool) -> Result<bool, Stop> {
        let question = question.into().plain(if default { " [Y/n] " } else { " [y/N] " });
        self.choose(&question, |key| {
            let yes = match key {
                Key::Char('Y') => true,
                Key::Char('N') | Key::Escape => false,
                Key::Enter => default,
                _ => return None,
            };
            Some((yes, if yes { "Yes" } else { "No" }.into()))
        })
    }

    /// Lists choices, each with its key, and gives the key chosen as it is listed. Enter and Escape give `None`.
    pub fn menu(&mut self, title: impl Into<Text>, choices: &[(char, impl AsRef<str>)]) -> Result<Option<char>, Stop> {
        self.say(title);
        for (key, label) in choices {
            self.say(Text::from("  ").with(Colour::White, key.to_string()).plain(") ").plain(label));
        }
        self.choose(&(Colour::Cyan, "Choose, or Enter to go back: ").into(), |key| match key {
            Key::Enter | Key::Escape => Some((None, String::new())),
            Key::Char(typed) => {
                let (key, _) = choices.iter().find(|(key, _)| key.eq_ignore_ascii_case(&typed))?;
                Some((Some(*key), key.to_string()))
            }
            _ => None,
        })
    }

    /// Waits for a key that `read` knows, and echoes what it calls it.
    fn choose<T>(&mut self, prompt: &Text, read: impl Fn(Key) -> Option<(T, String)>) -> Result<T, Stop> {
        let prompt = self.terminal.screen.prompt(prompt);
        loop {
            if let Some((choice, echo)) = read(self.key()?.upper()) {
                self.show_input(prompt, &LineEditor::new(echo.len()).with_text(&echo));
                self.terminal.screen.end_line();
                return Ok(choice);
            }
        }
    }

    /// Gives the caller a moment to read a last line before the board clears it.
    pub fn linger(&mut self) {
        self.terminal.pause_briefly();
    }

    /// Waits for any key.
    pub fn pause(&mut self) -> Result<(), Stop> {
        self.passing_prompt("Press a key to go on.").map(drop)
    }

    /// Prints text of any length, stopping after each screenful. Collect lines into a [`Text`] to join them.
    pub fn page(&mut self, text: impl Into<Text>) -> Result<(), Stop> {
        let screenful = self.terminal.screen.height().saturating_sub(2).max(1);
        let mut nonstop = false;
        for (index, row) in text.into().wrap(self.width()).iter().enumerate() {
            if index > 0 && index % screenful == 0 && !nonstop {
                match self.passing_prompt("More? Enter, A)ll or Q)uit")?.upper() {
                    Key::Char('Q' | 'N') | Key::Escape | Key::Ctrl('c') => break,
                    key => nonstop = key == Key::Char('A'),
                }
            }
            self.say(row);
        }
        Ok(())
    }

    fn passing_prompt(&mut self, prompt: &str) -> Result<Key, Stop> {
        self.prompt((Colour::Cyan, prompt));
        let key = self.key()?;
        self.terminal.screen.erase_line();
        Ok(key)
    }
}
