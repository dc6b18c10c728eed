//! The desk's pages.

mod callers;
mod map;
mod moderation;
mod players;
mod records;
mod settings;

use super::browser::{Depth, browse};
use super::console::Console;
use super::tabs::Tab;
use crate::door::Stop;

/// Shows the console's tab. Returns the one to go to, or `None` to leave.
pub fn show(console: &mut Console) -> Result<Option<Tab>, Stop> {
    let read = match console.tab {
        Tab::Who => callers::who,
        Tab::Players => players::players,
        Tab::Reports => moderation::reports,
        Tab::Bans => moderation::bans,
        Tab::Map => return map::show(console),
        Tab::Settings => settings::settings,
        Tab::Backups => records::backups,
        Tab::Calls => callers::calls,
        Tab::Log => records::log,
    };
    browse(console, Depth::Top, &read)
}
