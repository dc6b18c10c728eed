//! Questions on a scrolling screen.

use super::link::Link;
use super::wire::End;
use crate::term::{Button, Colour, Edit, Key, LineEditor, Text};

const WIDEST_RULE: usize = 64;

pub struct Choice<T> {
    pub key: char,
    pub label: &'static str,
    /// Left out on a narrow screen.
    pub blurb: &'static str,
    pub value: T,
}

impl<T> Choice<T> {
    pub fn new(key: char, label: &'static str, value: T) -> Self {
        Self { key, label, blurb: "", value }
    }

    fn row(&self, width: usize, is_plain: bool) -> Text {
        let row = Text::from((Colour::HiCyan, format!("  {}", self.key))).with(Colour::Cyan, ") ");
        let padded = row.clone().with(Colour::White, format!("{:<23}", self.label));
        if self.blurb.is_empty() || padded.width() + self.blurb.len() > width {
            padded
        } else if is_plain {
            row.plain(format!("{}: {}", self.label, self.blurb))
        } else {
            padded.plain(self.blurb)
        }
    }
}

impl Link {
    pub fn say(&mut self, text: impl Into<Text>) {
        self.screen.say(&text.into());
    }

    /// Clears the screen for a page with this title.
    pub fn heading(&mut self, title: &str) {
        self.screen.clear();
        let board = self.arrival.host.name();
        if self.screen.is_plain() {
            return self.say(format!("{title}, at {board}\n"));
        }
        let title = Text::from((Colour::Magenta, "\n ░▒▓█ ")).with(Colour::Yellow, title.to_uppercase());
        self.say(title.with(Colour::Magenta, " █▓▒░").with(Colour::HiMagenta, format!("\n      {board}")));
        self.say((Colour::Blue, format!(" {}\n", "─".repeat(self.screen.width().min(WIDEST_RULE) - 1))));
    }

    /// Escape gives `None`.
    pub async fn read_line(&mut self, prompt: &str, mut editor: LineEditor) -> Result<Option<String>, End> {
        let prompt = self.screen.prompt(&(Colour::HiCyan, prompt).into());
        loop {
            self.screen.edit(&prompt, &editor);
            let line = match editor.press(self.key().await?) {
                Edit::Editing => continue,
                Edit::Done(line) => Some(line),
                Edit::Cancelled => None,
            };
            self.screen.end_line();
            return Ok(line);
        }
    }

    pub async fn read_password(&mut self, prompt: &str) -> Result<Option<String>, End> {
        let editor = LineEditor::new(self.arrival.host.limits().field_size as usize).hidden();
        Ok(self.read_line(prompt, editor).await?.filter(|password| !password.is_empty()))
    }

    /// Enter takes the choice at `default`.
    pub async fn menu<T>(&mut self, mut choices: Vec<Choice<T>>, default: usize) -> Result<T, End> {
        let width = self.screen.width();
        self.say(choices.iter().map(|choice| choice.row(width, self.screen.is_plain())).collect::<Text>());
        self.screen.prompt(&(Colour::Cyan, format!("\n Choose, or Enter for {}: ", choices[default].key)).into());
        self.screen.offer(choices.iter().map(|choice| Button::new(choice.key, choice.label)).collect());
        loop {
            let chosen = match self.hotkey().await? {
                Key::Enter => Some(default),
                Key::Char(typed) => choices.iter().position(|choice| choice.key == typed),
                Key::Ctrl('c' | 'd') => choices.iter().position(|choice| choice.key == 'Q'),
                _ => None,
            };
            if let Some(chosen) = chosen {
                self.screen.end_line();
                return Ok(choices.swap_remove(chosen).value);
            }
        }
    }

    /// Enter is yes.
    pub async fn confirm(&mut self, question: &str) -> Result<bool, End> {
        self.screen.prompt(&(Colour::HiCyan, format!("{question} [Y/n] ")).into());
        self.screen.offer(vec![Button::new('Y', "Yes"), Button::new('N', "No")]);
        loop {
            let key = self.hotkey().await?;
            if let Key::Enter | Key::Escape | Key::Char('Y' | 'N') = key {
                self.screen.end_line();
                return Ok(matches!(key, Key::Enter | Key::Char('Y')));
            }
        }
    }

    pub async fn pause(&mut self) -> Result<(), End> {
        self.screen.prompt(&(Colour::Cyan, "\n Press a key to go on. ").into());
        self.screen.offer(vec![Button::enter("Go on")]);
        self.hotkey().await?;
        self.screen.end_line();
        Ok(())
    }

    /// In upper case, and without the rest of the word and the line's end that a client in line mode sends with it.
    async fn hotkey(&mut self) -> Result<Key, End> {
        let key = self.key().await?;
        let rest = self.typed.make_contiguous();
        let is_rest = |ending: &&str| rest.trim_ascii_end().eq_ignore_ascii_case(ending.as_bytes());
        let ends_a_line = rest.ends_with(b"\n") && ["", "es", "o"].iter().any(is_rest);
        if key != Key::Enter && ends_a_line {
            self.typed.clear();
        }
        Ok(key.upper())
    }
}
