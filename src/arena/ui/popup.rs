//! Menus, pages and questions. Each is a box over the map, or in plain mode lines of text, with the same keys.

use super::scene::{MESSAGE_ROWS, Overlay, key_line};
use super::session::Session;
use crate::door::Stop;
use crate::term::{Canvas, Colour, Edit, Key, LineEditor, Style, Text, safe_text};

const BORDER: Colour = Colour::Cyan;
/// Q is left out, because it closes a menu.
const HOTKEYS: &str = "abcdefghijklmnoprstuvwxyz0123456789";
const MOST_ROWS: usize = 17;

pub fn hotkey(index: usize) -> Option<char> {
    HOTKEYS.chars().nth(index)
}

/// A line of a menu. One with no choice is a heading.
pub struct Row<T> {
    pub choice: Option<(char, T)>,
    pub label: Text,
    /// Shown below the map while the row is highlighted.
    pub detail: Text,
}

impl<T> Row<T> {
    pub fn new(key: char, value: T, label: impl Into<Text>, detail: impl Into<Text>) -> Self {
        Self { choice: Some((key, value)), label: label.into(), detail: detail.into() }
    }

    pub fn heading(label: impl Into<Text>) -> Self {
        Self { choice: None, label: label.into(), detail: Text::default() }
    }
}

pub struct Menu<T> {
    pub title: String,
    /// Past 17 rows they run on into further columns.
    pub rows: Vec<Row<T>>,
    /// The key of the row to highlight first.
    pub start: Option<char>,
    /// It is being shown again after a choice, whose result stays in view until the next key.
    pub again: bool,
}

impl<T> Menu<T> {
    pub fn new(title: impl Into<String>, rows: Vec<Row<T>>) -> Self {
        Self { title: title.into(), rows, start: None, again: false }
    }

    fn key_of(&self, row: usize) -> Option<char> {
        self.rows.get(row)?.choice.as_ref().map(|(key, _)| *key)
    }
}

pub fn frame(canvas: &mut Canvas, (left, top): (i32, i32), (width, height): (i32, i32), title: &str) {
    let inner = (width - 2).max(0) as usize;
    canvas.text(left, top, &format!("╔{}╗", "═".repeat(inner)), BORDER);
    for y in top + 1..top + height - 1 {
        canvas.text(left, y, &format!("║{}║", " ".repeat(inner)), BORDER);
    }
    canvas.text(left, top + height - 1, &format!("╚{}╝", "═".repeat(inner)), BORDER);
    canvas.text(left + 2, top, &format!(" {title} "), Colour::Yellow);
}

impl Session<'_> {
    /// Gives the chosen row's key and value, or `None` if the caller backs out.
    pub fn choose<T>(&mut self, mut menu: Menu<T>) -> Result<Option<(char, T)>, Stop> {
        let choices: Vec<usize> = (0..menu.rows.len()).filter(|&row| menu.key_of(row).is_some()).collect();
        let mut at = choices.iter().position(|&row| menu.key_of(row) == menu.start).unwrap_or(0);
        let plain = self.call.is_plain();
        if plain && !menu.again {
            self.read_out(&menu, false)?;
        }
        loop {
            let highlighted = choices.get(at).copied();
            let key = self.key_after(|session| match plain {
                true => session.call.prompt("Choose, ? for details, or Enter to go back: "),
                false => session.draw_menu(&menu, highlighted),
            })?;
            menu.again = false;
            let across = |row: usize| (0..choices.len()).min_by_key(|&other| choices[other].abs_diff(row)).unwrap_or(0);
            let row = highlighted.unwrap_or(0);
            let chosen = match key {
                Key::Escape | Key::Char('q' | 'Q' | ' ') => return Ok(None),
                Key::Enter if plain || highlighted.is_none() => return Ok(None),
                Key::Char('?') if plain => self.read_out(&menu, true).map(|()| None)?,
                Key::Enter => highlighted,
                Key::Char(typed) => {
                    choices.iter().copied().find(|&row| menu.key_of(row) == Some(typed.to_ascii_lowercase()))
                }
                _ => {
                    at = match key {
                        Key::Up => (at + choices.len()).saturating_sub(1) % choices.len().max(1),
                        Key::Down | Key::Tab => (at + 1) % choices.len().max(1),
                        Key::Left if row >= MOST_ROWS => across(row - MOST_ROWS),
                        Key::Right if row / MOST_ROWS < (menu.rows.len().max(1) - 1) / MOST_ROWS => {
                            across(row + MOST_ROWS)
                        }
                        _ => at,
                    };
                    None
                }
            };
            if let Some(row) = chosen {
                return Ok(menu.rows.swap_remove(row).choice);
            }
        }
    }

    pub fn pick<T>(&mut self, title: impl Into<String>, rows: Vec<Row<T>>) -> Result<Option<T>, Stop> {
        Ok(self.choose(Menu::new(title, rows))?.map(|(_, value)| value))
    }

    fn read_out<T>(&mut self, menu: &Menu<T>, in_detail: bool) -> Result<(), Stop> {
        let lines = menu.rows.iter().filter_map(|row| {
            let label = row
                .label
                .to_string()
                .replace(['├', '└', '│', '─'], " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            Some(match &row.choice {
                Some((key, _)) if in_detail => format!("{key}) {label}. {}", row.detail),
                Some((key, _)) => format!("{key}) {label}"),
                None => (!label.is_empty()).then_some(label)?,
            })
        });
        self.call.page([menu.title.clone()].into_iter().chain(lines).map(Text::from).collect::<Text>())
    }

    fn draw_menu<T>(&mut self, menu: &Menu<T>, highlighted: Option<usize>) {
        let caption = highlighted.filter(|_| !menu.again).map(|row| menu.rows[row].detail.clone());
        let mut canvas = self.scene(&Overlay {
            caption,
            keys: Some(key_line("Letter) chooses   Arrows) and Enter) also choose   Q) goes back")),
            ..Overlay::default()
        });
        let columns = menu.rows.len().div_ceil(MOST_ROWS).max(1) as i32;
        let longest = menu
            .rows
            .iter()
            .map(|row| row.label.width() + 4)
            .chain([menu.title.chars().count() + 3])
            .max()
            .unwrap_or(0) as i32;
        let column_width = longest.min((canvas.width() - 3) / columns);
        let spare = if columns > 2 { (79 - 3 - columns * column_width).max(0) } else { 0 };
        let (width, height) = (columns * column_width + 3 + spare, menu.rows.len().min(MOST_ROWS) as i32 + 2);
        let room = canvas.height() - MESSAGE_ROWS - 1;
        let (left, top) = (if width < 50 { (50 - width) / 2 } else { 0 }, ((room - height + 1) / 2).clamp(0, 2));
        frame(&mut canvas, (left, top), (width, height), &menu.title);
        for (index, row) in menu.rows.iter().enumerate() {
            let (x, y) = (left + 2 + column_width * (index / MOST_ROWS) as i32, top + 1 + (index % MOST_ROWS) as i32);
            let line = match menu.key_of(index) {
                Some(key) if highlighted == Some(index) => (
                    Style::new(Colour::Black, Colour::Cyan),
                    format!("{key}>{:<1$}", format!(" {}", row.label), column_width as usize - 3),
                )
                    .into(),
                Some(key) => Text::from((Colour::HiCyan, format!("{key}  "))).append(row.label.clone()),
                None => row.label.clone(),
            };
            if highlighted == Some(index) {
                canvas.set_cursor(x, y);
            }
            canvas.write(x, y, &line.clipped(column_width as usize - 1));
        }
        self.call.show(&canvas);
    }

    /// Shows text a screenful at a time. Returns the key that closed it; `more_keys` names any that the caller acts on.
    pub fn page(&mut self, title: &str, text: Text, more_keys: &str) -> Result<Key, Stop> {
        if self.call.is_plain() {
            self.call.page(Text::from(format!("\n{title}\n")).append(text))?;
            return if more_keys.is_empty() {
                Ok(Key::Enter)
            } else {
                self.key_after(|session| session.call.prompt(format!("{more_keys}, or Enter: "))).map(Key::upper)
            };
        }
        let blank = self.call.canvas();
        let width = blank.width().min(79);
        let rows = text.wrap(width as usize - 4);
        let pages: Vec<&[Text]> = rows.chunks((blank.height() as usize).saturating_sub(3).max(1)).collect();
        let mut at = 0;
        loop {
            let mut canvas = blank.clone();
            frame(&mut canvas, (0, 0), (width, blank.height() - 1), title);
            for (y, row) in (1..).zip(pages.get(at).copied().unwrap_or_default()) {
                canvas.write(2, y, row);
            }
            let is_last = at + 1 >= pages.len();
            let turning =
                if pages.len() > 1 { format!("Page {} of {}   ", at + 1, pages.len()) } else { String::new() };
            let keys = format!(
                "{turning}{}   {more_keys}",
                if is_last { "Enter) closes" } else { "Enter) turns the page   Q) closes" }
            );
            canvas.write(1, blank.height() - 1, &key_line(&keys));
            match self.key_after(|session| session.call.show(&canvas))?.upper() {
                Key::Up | Key::Left | Key::PageUp | Key::Backspace => at = at.saturating_sub(1),
                Key::Enter | Key::Char(' ') | Key::Down | Key::Right | Key::PageDown if !is_last => at += 1,
                key => return Ok(key),
            }
        }
    }

    /// Asks for one key, with an optional line of explanation.
    pub fn ask_key(&mut self, caption: Option<Text>, question: &str, keys: &str) -> Result<Key, Stop> {
        let line = Text::from((Colour::White, format!("{question}  "))).append(key_line(keys));
        let overlay = Overlay { caption, keys: Some(line.clone()), ..Overlay::default() };
        let key = self.key_after(|session| {
            if session.call.is_plain() {
                overlay.caption.iter().for_each(|caption| session.call.say(caption));
                session.call.prompt(line.clone().plain(" "));
            } else {
                session.show(&overlay);
            }
        })?;
        Ok(key.upper())
    }

    pub fn confirm(&mut self, caption: Option<Text>, question: &str) -> Result<bool, Stop> {
        Ok(self.ask_key(caption, question, "Y)es N)o")? == Key::Char('Y'))
    }

    /// A line of the caller's own words, made safe. Escape or an empty line gives `None`.
    pub fn ask_line(&mut self, prompt: &str, limit: usize) -> Result<Option<String>, Stop> {
        let mut editor = LineEditor::new(limit);
        let line = if self.call.is_plain() {
            self.call.read_line(format!("{prompt} "), &mut editor)?
        } else {
            loop {
                let key = self.key_after(|session| {
                    let mut canvas =
                        session.scene(&Overlay { keys: Some((Colour::White, prompt).into()), ..Overlay::default() });
                    let (x, y) = (prompt.chars().count() as i32 + 2, canvas.height() - 1);
                    let width = canvas.width() - x;
                    editor.draw(&mut canvas, x, y, width, Colour::Yellow);
                    session.call.show(&canvas);
                })?;
                match editor.press(key) {
                    Edit::Editing => {}
                    Edit::Done(line) => break Some(line),
                    Edit::Cancelled => break None,
                }
            }
        };
        Ok(line.map(|line| safe_text(&line)).filter(|line| !line.is_empty()))
    }
}
