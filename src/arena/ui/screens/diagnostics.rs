//! The unlisted `&` commands, which PARANOID turns off.

use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::Input;
use crate::arena::ui::widgets::{Pager, Question};
use crate::arena::world::World;
use crate::door::Stop;
use crate::sys;
use crate::term::{Key, Text};

const LOG_ENTRIES: usize = 60;

pub struct Diagnostics;

impl Screen for Diagnostics {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        // There is no prompt, since the commands are unlisted.
        let key = loop {
            if let Input::Key(key) = session.wait()? {
                break key;
            }
        };
        match key.upper() {
            Key::Char('M') => session.note(memory()),
            Key::Char('E') => show_error_log(session)?,
            Key::Char('S') => session.note(statistics(session.pov().world)),
            Key::Char('K') => echo_key_codes(session)?,
            _ => {}
        }
        Ok(())
    }
}

fn memory() -> String {
    match sys::available_memory_kib() {
        Some(kib) => format!("Memory available: {kib} KiB."),
        None => "This system does not say how much memory is available.".into(),
    }
}

fn show_error_log(session: &mut Session) -> Result<(), Stop> {
    let entries = session.call.log().tail(LOG_ENTRIES);
    let text: Text =
        if entries.is_empty() { "The error log is empty.".into() } else { entries.iter().map(Text::from).collect() };
    Pager::new("ERRORS.OUT", text).show(session)
}

fn statistics(world: &World) -> String {
    format!(
        "Season {}, day {}: {} wizards, {} monsters, {} objects.",
        world.calendar.season,
        world.calendar.day,
        world.wizards.len(),
        world.monster_count(),
        world.items().count()
    )
}

fn echo_key_codes(session: &mut Session) -> Result<(), Stop> {
    loop {
        match Question::new("Key codes: press any key.").keys("Enter) ends").ask(session)? {
            Key::Enter => return Ok(()),
            Key::Char(glyph) => session.note(format!("Key code {}: the character {glyph}", u32::from(glyph))),
            key => session.note(format!("Key {key:?}")),
        }
    }
}
