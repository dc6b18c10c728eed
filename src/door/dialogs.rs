//! Questions and long texts on a scrolling screen. They work alike in colour and in plain mode.

use super::{Call, Stop};
use crate::term::{Button, Colour, Edit, Key, LineEditor, Text};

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
            let key = self.key_for_editor()?;
            match self.edit(&prompt, editor, key) {
                Edit::Editing => {}
                Edit::Done(line) => return self.as_meant(line, editor).map(Some),
                Edit::Cancelled => return Ok(None),
            }
        }
    }

    /// Pass it each line that [`Call::edit`] gives. Some boards recode the screen for a UTF-8 caller but not their
    /// typing, so that an accented letter arrives as two other characters. Only the caller can say which was meant.
    pub fn as_meant(&mut self, line: String, editor: &LineEditor) -> Result<String, Stop> {
        let charset = self.terminal.keyboard().charset;
        let Some(meant) = charset.reread_as_utf8(&line).filter(|_| !editor.hides(&line)) else { return Ok(line) };
        let question = format!("That looks like UTF-8, typed on a {charset} line.\nDid you mean \"{meant}\"?");
        if !self.confirm((Colour::Yellow, question), true)? {
            return Ok(line);
        }
        self.terminal.keyboard().switch_to_utf8();
        Ok(meant)
    }

    /// Asks for Y or N. Enter gives `default`, and Escape no.
    pub fn confirm(&mut self, question: impl Into<Text>, default: bool) -> Result<bool, Stop> {
        let question = question.into().plain(if default { " [Y/n] " } else { " [y/N] " });
        self.choose(&question, vec![Button::new('Y', "Yes"), Button::new('N', "No")], |key| {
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
        // What follows a comma only explains the choice.
        let button = |key: char, label: &str| Button::new(key, label.split(',').next().unwrap_or(label));
        let buttons = choices.iter().map(|(key, label)| button(*key, label.as_ref()));
        let buttons = buttons.chain([Button::enter("Go back")]).collect();
        self.choose(&(Colour::Cyan, "Choose, or Enter to go back: ").into(), buttons, |key| match key {
            Key::Enter | Key::Escape => Some((None, String::new())),
            Key::Char(typed) => {
                let (key, _) = choices.iter().find(|(key, _)| key.eq_ignore_ascii_case(&typed))?;
                Some((Some(*key), key.to_string()))
            }
            _ => None,
        })
    }

    /// Waits for a key that `read` knows, and echoes what it calls it.
    fn choose<T>(
        &mut self,
        prompt: &Text,
        buttons: Vec<Button>,
        read: impl Fn(Key) -> Option<(T, String)>,
    ) -> Result<T, Stop> {
        let prompt = self.terminal.screen.prompt(prompt);
        self.offer(buttons);
        loop {
            if let Some((choice, echo)) = read(self.key()?.upper()) {
                self.show_input(prompt, &LineEditor::new(echo.len()).with_text(&echo));
                self.terminal.screen.end_line();
                return Ok(choice);
            }
        }
    }

    /// Gives the caller time to read some last words before the board clears them.
    pub fn linger(&mut self) {
        self.terminal.pause_briefly();
    }

    /// Waits for any key.
    pub fn pause(&mut self) -> Result<(), Stop> {
        self.passing_prompt("Press a key to go on.", "Go on").map(drop)
    }

    /// Prints text of any length, stopping after each screenful. Collect lines into a [`Text`] to join them.
    ///
    /// A caller who is typing something else gets the rest without stops, and loses no key.
    pub fn page(&mut self, text: impl Into<Text>) -> Result<(), Stop> {
        let rows = text.into().wrap(self.width());
        let mut screenfuls = rows.chunks(self.page_height());
        screenfuls.next().into_iter().flatten().for_each(|row| self.say(row));
        let mut nonstop = screenfuls.len() == 0 || self.typed_ahead()?.is_some();
        for screenful in screenfuls {
            if !nonstop {
                let key = self.passing_prompt("More? Enter, A)ll or Q)uit", "More")?;
                let next = self.terminal.keyboard().peek_key();
                let begins_a_word = matches!(next, Some(Key::Char(_)));
                match key.upper() {
                    Key::Enter | Key::Char(' ') | Key::Down | Key::PageDown => {}
                    Key::Escape | Key::Ctrl('c') => break,
                    Key::Char('Q') if !begins_a_word => break,
                    // With an Enter after it, N is a step north.
                    Key::Char('N') if next.is_none() => break,
                    Key::Char('Y') if next.is_none() => {}
                    Key::Char('A') if !begins_a_word => nonstop = true,
                    _ => {
                        self.put_back(key);
                        nonstop = true;
                    }
                }
            }
            screenful.iter().for_each(|row| self.say(row));
        }
        Ok(())
    }

    /// Prints a list that a key is to be chosen from. Only Enter and Space go on; any other key is left to be read.
    pub fn page_choices(&mut self, text: impl Into<Text>) -> Result<(), Stop> {
        let rows = text.into().wrap(self.width());
        let is_nonstop = self.typed_ahead()?.is_some();
        for (page, screenful) in rows.chunks(self.page_height()).enumerate() {
            if page > 0 && !is_nonstop && !self.pause_unless_busy("Choose, or Enter for more")? {
                break;
            }
            screenful.iter().for_each(|row| self.say(row));
        }
        Ok(())
    }

    /// Waits for Enter or Space. Any other key is left to be read, and gives false.
    pub fn pause_unless_busy(&mut self, prompt: &str) -> Result<bool, Stop> {
        let key = self.passing_prompt(prompt, "More")?;
        let goes_on = matches!(key, Key::Enter | Key::Char(' '));
        if !goes_on {
            self.put_back(key);
        }
        Ok(goes_on)
    }

    fn page_height(&self) -> usize {
        self.terminal.screen.height().saturating_sub(2).max(1)
    }

    /// `enter` labels that key's button.
    fn passing_prompt(&mut self, prompt: &str, enter: &str) -> Result<Key, Stop> {
        self.prompt((Colour::Cyan, prompt));
        self.offer([vec![Button::enter(enter)], Button::listed_in(prompt)].concat());
        let key = self.key()?;
        self.terminal.screen.erase_line();
        Ok(key)
    }
}
