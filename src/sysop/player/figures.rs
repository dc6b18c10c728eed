//! `wa-util player set`.

use anyhow::Result;

use crate::door::{Act, Board, Door, Listed, Step};
use crate::sysop::people::is_same_name;

pub fn shown(figures: &[(String, i32)]) -> Vec<String> {
    figures.iter().map(|(field, value)| format!("{field}={value}")).collect()
}

pub fn set(board: &Board, door: &dyn Door, name: &str, changes: &[String]) -> Result<String> {
    let before = door.figures(board, name)?;
    if changes.is_empty() {
        return Ok(shown(&before).join(" "));
    }
    let player = door.roster(board)?.players.into_iter().find(|player| is_same_name(&player.name, name));
    let Listed { name, caller, .. } = player.unwrap_or_else(|| Listed { name: name.into(), ..Listed::default() });
    let what = door.set_figures(board, &name, changes)?;
    let is_changed = |field: &str| changes.iter().any(|change| change.to_lowercase().starts_with(&format!("{field}=")));
    let changes = shown(&Vec::from_iter(before.into_iter().filter(|(field, _)| is_changed(field))));
    let undo = (!changes.is_empty()).then(|| Step::SetFigures { door: door.name().into(), name, caller, changes });
    // Scripts read this line, and expect no other.
    board.record(Act::new(&what, Vec::from_iter(undo))).map(|_| what)
}
