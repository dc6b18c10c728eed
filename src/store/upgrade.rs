//! Bringing a game's file to this release's format. The writer lock must be held.

use super::backups::{Backups, Reason};
use super::changes;
use super::contents::State;
use super::database::Database;
use super::error::Result;

/// Says what it did, if anything. Nothing is written until the upgraded world has been read whole in memory.
pub fn if_older<S: State>(database: &mut Database) -> Result<Option<String>> {
    let older = database.format;
    if older == S::format() {
        return Ok(None);
    }
    let mut contents = database.contents()?;
    contents.upgrade::<S>()?;
    let backup = Backups::new(&database.path).add(Reason::Upgrade, |draft| database.copy_to(draft))?;
    database.share()?;
    database.upgrade(&contents)?;
    // Nodes of the older release find out now, rather than at their next key.
    changes::announce(&database.path, None);
    Ok(Some(format!(
        "{} was upgraded from format {} to {}. The earlier release can read its backup, {}.",
        database.path.display(),
        older.0,
        contents.format.0,
        backup.display()
    )))
}
