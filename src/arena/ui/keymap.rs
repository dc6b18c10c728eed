//! The map's keys. One table gives what each does, the key line, the help, and the list in the players' guide.

use super::interface::{HelpRow, KeyList, direction_of};
use super::screens;
use super::session::Screen;
use crate::arena::world::Dir;
use crate::config::Config;
use crate::term::Key;

/// In the order of the help.
fn table(config: &Config, is_solo: bool) -> Vec<Binding> {
    use screens::*;
    vec![
        Binding::new("123456789", Action::Move).help("Move, as on a number pad; or arrows"),
        open("C", cast::Cast::default()).help("Cast a spell").label("Cast"),
        open("G", get::Get).help("Get what is at your feet").label("Get"),
        open("I", items::Items).help("Items: use, wear or drop").label("Items"),
        open("X", shut_door::ShutDoor).help("Shut a door beside you"),
        open("W", walk::Walk).help("Walk to a place that you know").label("Walk"),
        open("L", look::Look).help("Look, with the odds of a fight").label_before("W", "Look"),
        open("D", danger::Danger).help("Danger: what monsters reach tonight"),
        open("M", chart::Chart).help("Map of all that you have seen").label("Map"),
        open("T", train::Train).help("Train, for XP").label("Train"),
        open("S", study::Study).help("Study in the spell book, for AP").label("Study"),
        open("O", orders::StandingOrders).help("Orders for while you are away").label("Orders"),
        open("P", people::People).help("People: a menu of R, N, E, F and Y").label_if(!is_solo, "People"),
        open("R", rankings::Rankings).help("Rankings and who is on"),
        open("N", news::News).help_on_same_row("the News"),
        open("E", mail::Mail::All).help("Mail"),
        open("F", fraternity::Fraternity).help_on_same_row("your Fraternity"),
        open("Y\"", say::Say).help("Say something to all who are online"),
        open("H", history::History).help("History of messages"),
        open("=", settings::Settings).help("Terminal: character set, plain text"),
        open("Z", sleep::Sleep).help("Sleep until tomorrow (solo game)").label_if(is_solo, "Sleep"),
        open("?", help::Help).label("Help"),
        open("&", diagnostics::Diagnostics).enabled_if(!config.paranoid),
        Binding::new("Q", Action::Quit).help("Quit; everything is already saved").label("Quit"),
    ]
}

enum Action {
    Move,
    /// The screen lasts for the call, so it can remember things from one opening to the next.
    Open(Box<dyn Screen>),
    Quit,
}

/// What a key asks of the map's loop.
pub enum Request<'a> {
    Move(Dir),
    Open(&'a mut dyn Screen),
    Quit,
}

struct Binding {
    /// In upper case. Any after the first are unlisted aliases.
    keys: &'static str,
    action: Action,
    help: Option<&'static str>,
    /// The help fills its page, so some keys share a row with the one above.
    shares_row: bool,
    /// Its word on the key line.
    label: Option<&'static str>,
    /// The key that it goes before on the key line, which otherwise has the order of the table.
    before: Option<&'static str>,
    enabled: bool,
}

fn open(keys: &'static str, screen: impl Screen + 'static) -> Binding {
    Binding::new(keys, Action::Open(Box::new(screen)))
}

impl Binding {
    fn new(keys: &'static str, action: Action) -> Self {
        Self { keys, action, help: None, shares_row: false, label: None, before: None, enabled: true }
    }

    fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    fn help_on_same_row(self, help: &'static str) -> Self {
        Self { shares_row: true, ..self.help(help) }
    }

    fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    fn label_before(self, key: &'static str, label: &'static str) -> Self {
        Self { before: Some(key), ..self.label(label) }
    }

    fn label_if(self, is_shown: bool, label: &'static str) -> Self {
        if is_shown { self.label(label) } else { self }
    }

    fn enabled_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn key_name(&self) -> &'static str {
        if matches!(self.action, Action::Move) { "1-9" } else { &self.keys[..1] }
    }

    /// "C)ast", or "Z)Sleep" where the word does not begin with its key.
    fn on_key_line(&self) -> Option<String> {
        let key = self.key_name();
        self.label.map(|label| format!("{key}){}", label.strip_prefix(key).unwrap_or(label)))
    }

    fn request(&mut self, key: Key) -> Option<Request<'_>> {
        let is_mine = matches!(key.upper(), Key::Char(typed) if self.keys.contains(typed));
        match &mut self.action {
            Action::Move => direction_of(key).map(Request::Move),
            Action::Open(screen) => is_mine.then_some(Request::Open(screen.as_mut())),
            Action::Quit => is_mine.then_some(Request::Quit),
        }
    }
}

pub struct Keymap(Vec<Binding>);

impl Keymap {
    pub fn new(config: &Config, is_solo: bool) -> Self {
        Self(table(config, is_solo).into_iter().filter(|binding| binding.enabled).collect())
    }

    pub fn look_up(&mut self, key: Key) -> Option<Request<'_>> {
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
        KeyList { line: self.key_line(), help }
    }

    fn key_line(&self) -> String {
        let mut bindings: Vec<&Binding> = Vec::new();
        for binding in &self.0 {
            let place = bindings.iter().position(|other| Some(other.key_name()) == binding.before);
            bindings.insert(place.unwrap_or(bindings.len()), binding);
        }
        bindings.into_iter().filter_map(Binding::on_key_line).collect::<Vec<_>>().join(" ")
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
    fn the_key_line_and_the_help_fit_their_places() {
        for KeyList { line, help } in [key_list(false), key_list(true)] {
            assert!(line.len() <= 78, "{line}");
            for HelpRow { keys, about } in help {
                assert!(keys.len() < HelpRow::KEYS_WIDTH && about.len() < HelpRow::ABOUT_WIDTH, "{keys}: {about}");
            }
        }
    }
}
