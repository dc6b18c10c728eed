//! The unlisted `&` commands, which PARANOID turns off.

use super::session::Session;
use crate::door::Stop;
use crate::sys;
use crate::term::{Key, Text};

const LOG_ENTRIES: usize = 60;

impl Session<'_> {
    pub fn diagnose(&mut self) -> Result<(), Stop> {
        match self.key_after(|_| {})?.upper() {
            Key::Char('M') => self.note(
                sys::available_memory_kib()
                    .map_or("This system does not say how much memory is available.".into(), |kib| {
                        format!("Memory available: {kib} KiB.")
                    }),
            ),
            Key::Char('E') => {
                let entries = self.call.log().tail(LOG_ENTRIES);
                let text = if entries.is_empty() {
                    "The error log is empty.".into()
                } else {
                    entries.iter().map(Text::from).collect()
                };
                self.page("ERRORS.OUT", text, "")?;
            }
            Key::Char('S') => {
                let world = self.world();
                let monsters = world.monster_count();
                let (calendar, wizards, objects) = (&world.calendar, world.wizards.len(), world.items().count());
                self.note(format!(
                    "Season {}, day {}: {wizards} wizards, {monsters} monsters, {objects} objects.",
                    calendar.season, calendar.day
                ));
            }
            Key::Char('K') => loop {
                match self.ask_key(None, "Key codes: press any key.", "Enter) ends")? {
                    Key::Enter => break,
                    Key::Char(glyph) => self.note(format!("Key code {}: the character {glyph}", u32::from(glyph))),
                    key => self.note(format!("Key {key:?}")),
                }
            },
            _ => {}
        }
        Ok(())
    }
}
