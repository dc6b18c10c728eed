//! A list to choose from, by a row's key or with the arrows. `Menu` is compiled once for each type of value, so all
//! that does not need the values is in `List`.

mod list;
mod row;

use std::time::Instant;

use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::Session;
use crate::door::Stop;
use crate::term::Key;
pub use list::COLUMN_HEIGHT;
use list::List;
pub use row::{Row, hotkey, long_list_hotkey};

pub struct Menu<T> {
    list: List,
    /// One for each row.
    values: Vec<Option<T>>,
}

impl<T> Menu<T> {
    pub fn new(title: impl Into<String>, rows: Vec<Row<T>>) -> Self {
        let (entries, values) = rows.into_iter().map(|row| (row.entry, row.value)).unzip();
        Self { list: List::new(title.into(), entries), values }
    }

    /// Highlights the row that has this key, if there is one.
    pub fn starting_at(self, key: Option<char>) -> Self {
        Self { list: self.list.starting_at(key), ..self }
    }

    /// Gives the chosen row's value, or `None` if the caller backs out.
    pub fn pick(self, session: &mut Session) -> Result<Option<T>, Stop> {
        Ok(self.pick_with_key(session)?.map(|(_, value)| value))
    }

    /// Offers a fresh menu after each choice, for as long as the wizard `can_go_on`.
    pub fn pick_repeatedly(
        session: &mut Session,
        can_go_on: impl Fn(Viewpoint) -> bool,
        build: impl Fn(Viewpoint) -> Self,
        mut obey: impl FnMut(&mut Session, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut menu = build(session.pov());
        while let Some((key, value)) = menu.pick_with_key(session)? {
            obey(session, value)?;
            if !can_go_on(session.pov()) {
                session.interface.closing_key.get_or_insert((Key::Char(key), Instant::now()));
                break;
            }
            menu = build(session.pov());
            menu.list = menu.list.repeated_after(key);
        }
        Ok(())
    }

    fn pick_with_key(mut self, session: &mut Session) -> Result<Option<(char, T)>, Stop> {
        let chosen = session.show(&mut self.list)?;
        Ok(chosen.and_then(|(key, row)| Some((key, self.values[row].take()?))))
    }

    #[cfg(test)]
    pub fn into_parts(self) -> (List, Vec<Option<T>>) {
        (self.list, self.values)
    }
}
