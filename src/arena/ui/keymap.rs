//! The map's keys. One table gives what each does, the key line, the help, and the list in the players' guide.

use super::interface::ButtonPlace::{self, Last, Leading, Passing, Steady};
use super::interface::{HelpRow, KeyButton, KeyList, Label, Urgency, direction_of};
use super::knowledge::Viewpoint;
use super::session::Screen;
use super::{screens, urgency};
use crate::arena::world::Dir;
use crate::config::Config;
use crate::term::{Button, Key};

/// In the order of the help.
fn table(config: &Config, is_solo: bool) -> Vec<Binding<Departure>> {
    use screens::*;
    let (people, sleep): (UrgencyOf, UrgencyOf) =
        if is_solo { (|_| Urgency::None, |_| Urgency::Always) } else { (|_| Urgency::IfRoom, |_| Urgency::None) };
    vec![
        Binding::new("123456789", Action::Move).help("Move, as on a number pad; or arrows").label("Go", urgency::go),
        // These first three take turns from step to step. Their labels are equally wide, so the rest stay put.
        open("G", get::Get).help("Get what is at your feet").label("Get  ", urgency::get).placed(Passing),
        open("X", shut_door::ShutDoor).help("Shut a door beside you").label("Shut", urgency::shut).placed(Passing),
        open("C", cast::Cast::default()).help("Cast a spell").label("Cast", urgency::cast).placed(Leading),
        open("I", items::Items).help("Items: use, wear or drop").label("Items", urgency::items).placed(Leading),
        open("W", walk::Walk).help("Walk to a place, or ride there").label("Walk", urgency::walk).placed(Leading),
        open("L", look::Look).help("Look, with the odds of a fight").label("Look", urgency::look).placed(Leading),
        open("D", danger::Danger).help("Danger: tonight, and safe beds").label("Danger", urgency::danger),
        open("M", chart::Chart).help("Map of all that you have seen").label("Map", |_| Urgency::IfRoom),
        open("T", train::Train).help("Train, for XP").label("Train", urgency::train).placed(Passing),
        open("S", study::Study).help("Study in the spell book, for AP").label("Study", urgency::study),
        open("O", orders::StandingOrders).help("Orders for when you are attacked").label("Orders", urgency::orders),
        open("U", university::University).help("University").label("University", urgency::university),
        Binding::new("A", Action::Own(Departure::Examination))
            .help_on_same_row("Attend its Examination")
            .button("Examination"),
        open("P", people::People).help("People; ignore or report one").label("People", people),
        open("R", rankings::Rankings).help("Rankings and who is on").button("Rankings"),
        open("N", news::News).help_on_same_row("the News").button("News"),
        open("E", mail::Mail::All).help("Mail").button("Mail"),
        open("F", fraternity::Fraternity).help_on_same_row("your Fraternity").button("Fraternity"),
        open("Y\"", say::Say).help("Say something to all who are online").button("Say"),
        open("H", history::History).help("History of messages").button("History"),
        open("=", settings::Settings).help("Terminal: character set, plain text").button("Terminal"),
        open("Z", sleep::Sleep).help("Sleep until tomorrow (solo game)").label("Sleep", sleep).placed(Passing),
        open("?", help::Help).label("Help", |_| Urgency::Always),
        open("&", diagnostics::Diagnostics).enabled_if(!config.paranoid),
        Binding::new("Q", Action::Own(Departure::Quit))
            .help("Quit; everything is already saved")
            .label("Quit", |_| Urgency::Always),
    ]
}

/// The ways off the map.
#[derive(Clone, Copy)]
pub enum Departure {
    Examination,
    Quit,
}

type UrgencyOf = fn(Viewpoint) -> Urgency;

pub enum Action<T> {
    Move,
    /// The screen lasts for the call, so it can remember things from one opening to the next.
    Open(Box<dyn Screen>),
    /// Something that the loop does itself.
    Own(T),
}

/// What a key asks of the loop that reads it.
pub enum Request<'a, T> {
    Move(Dir),
    Open(&'a mut dyn Screen),
    Own(T),
}

pub struct Binding<T> {
    /// In upper case. Any after the first are unlisted aliases.
    keys: &'static str,
    action: Action<T>,
    help: Option<&'static str>,
    /// The help fills its page, so some keys share a row with the one above.
    shares_row: bool,
    /// Its word on the key line, and when that is shown.
    label: Option<(&'static str, UrgencyOf)>,
    /// Its word on the page's button, and where that goes.
    button: Option<(&'static str, ButtonPlace)>,
    enabled: bool,
}

pub fn open<T: Copy>(keys: &'static str, screen: impl Screen + 'static) -> Binding<T> {
    Binding::new(keys, Action::Open(Box::new(screen)))
}

impl<T: Copy> Binding<T> {
    pub fn new(keys: &'static str, action: Action<T>) -> Self {
        Self { keys, action, help: None, shares_row: false, label: None, button: None, enabled: true }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    fn help_on_same_row(self, help: &'static str) -> Self {
        Self { shares_row: true, ..self.help(help) }
    }

    pub fn label(self, word: &'static str, urgency: UrgencyOf) -> Self {
        // The page has a pad of its own for moving.
        let button = (!matches!(self.action, Action::Move)).then(|| (word.trim_end(), Steady));
        Self { label: Some((word, urgency)), button, ..self }
    }

    /// Moves the button that its label gave it.
    pub fn placed(self, place: ButtonPlace) -> Self {
        Self { button: self.button.map(|(word, _)| (word, place)), ..self }
    }

    /// For a key that has no label.
    pub fn button(self, word: &'static str) -> Self {
        Self { button: Some((word, Last)), ..self }
    }

    pub fn enabled_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn key_name(&self) -> &'static str {
        if matches!(self.action, Action::Move) { "1-9" } else { &self.keys[..1] }
    }

    /// "C)ast", or "Z)Sleep" where the word does not begin with its key.
    fn on_key_line(&self) -> Option<Label> {
        let key = self.key_name();
        self.label
            .map(|(word, urgency)| Label { text: format!("{key}){}", word.strip_prefix(key).unwrap_or(word)), urgency })
    }

    fn on_page(&self) -> Option<KeyButton> {
        let (word, place) = self.button?;
        let urgency = self.label.map(|(_, urgency)| urgency);
        Some(KeyButton { button: Button::new(self.key_name(), word), place, urgency })
    }

    fn request(&mut self, key: Key) -> Option<Request<'_, T>> {
        let is_mine = matches!(key.upper(), Key::Char(typed) if self.keys.contains(typed));
        match &mut self.action {
            Action::Move => direction_of(key).map(Request::Move),
            Action::Open(screen) => is_mine.then_some(Request::Open(screen.as_mut())),
            Action::Own(own) => is_mine.then_some(Request::Own(*own)),
        }
    }
}

pub struct Keymap<T>(Vec<Binding<T>>);

impl Keymap<Departure> {
    pub fn new(config: &Config, is_solo: bool) -> Self {
        Self::of(table(config, is_solo))
    }
}

impl<T: Copy> Keymap<T> {
    pub fn of(table: Vec<Binding<T>>) -> Self {
        Self(table.into_iter().filter(|binding| binding.enabled).collect())
    }

    pub fn look_up(&mut self, key: Key) -> Option<Request<'_, T>> {
        self.0.iter_mut().find_map(|binding| binding.request(key))
    }

    /// The table in words, for the screens that show it. They cannot import the table, which imports them.
    pub fn key_list(&self) -> KeyList {
        let mut help: Vec<HelpRow> = Vec::new();
        for binding in &self.0 {
            let Some(about) = binding.help else { continue };
            match help.last_mut().filter(|_| binding.shares_row) {
                Some(row) => {
                    row.keys += &format!(" {}", binding.key_name());
                    row.about += &format!("; {about}");
                }
                None => help.push(HelpRow { keys: binding.key_name().into(), about: about.into() }),
            }
        }
        let mut buttons: Vec<KeyButton> = self.0.iter().filter_map(Binding::on_page).collect();
        buttons.sort_by_key(|key| key.place);
        KeyList { labels: self.0.iter().filter_map(Binding::on_key_line).collect(), help, buttons }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn key_list(is_solo: bool) -> KeyList {
        Keymap::new(&Config::default(), is_solo).key_list()
    }

    #[test]
    fn the_guides_key_table_matches_the_keymap() {
        let expected: String =
            key_list(false).help.iter().map(|row| format!("| `{}` | {} |\n", row.keys, row.about)).collect();
        assert!(screens::guide::table_in("Keys") == expected, "docs/players-guide.md should have:\n{expected}");
    }

    #[test]
    fn every_key_is_bound_once_and_in_upper_case() {
        let mut bound = BTreeSet::new();
        for key in table(&Config::default(), false).iter().flat_map(|binding| binding.keys.chars()) {
            assert!(bound.insert(key) && !key.is_lowercase(), "{key}");
        }
    }

    #[test]
    fn the_help_fits_its_columns() {
        for KeyList { help, .. } in [key_list(false), key_list(true)] {
            for HelpRow { keys, about } in help {
                assert!(keys.len() < HelpRow::KEYS_WIDTH && about.len() < HelpRow::ABOUT_WIDTH, "{keys}: {about}");
            }
        }
    }
}
