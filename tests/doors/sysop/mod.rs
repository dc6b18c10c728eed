//! `wa-util`, the options that guard the store, and the proofs that nothing is lost.

mod backups;
mod bulletins;
mod call_log;
mod callers;
mod commands;
mod crashes;
mod damage;
mod desk;
mod kit;
mod nights;
mod players;
mod refusals;
mod undo;
mod upgrades;
mod windows;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Board, Caller, Session, WIZARD, eventually};

const TOMORROW: &str = "2027-01-06T12:00";
const AT_THE_MAP: &str = "You are in Wizard's Arena";

/// A board whose world exists, with no rivals to stir it.
fn board(options: &str) -> Board {
    let board = Board::with_config(&format!("RIVALS = 0\n{options}"));
    board.util(&["init", "--seed", "4"]).ok();
    board
}

/// Presses Enter at every prompt up to the map.
#[track_caller]
fn go_down(mut session: Session) -> Session {
    session.wait_for("Press Enter");
    let mut pressed: Option<Instant> = None;
    eventually("the map", || {
        let arrived = session.screen().contains(AT_THE_MAP) || session.transcript().contains(AT_THE_MAP);
        if !arrived && pressed.is_none_or(|pressed| pressed.elapsed() > Duration::from_millis(200)) {
            session.press("\r\r\r");
            pressed = Some(Instant::now());
        }
        arrived
    });
    session
}

/// A redraw shows that AUTOSAVE, which follows the map, is over.
#[track_caller]
fn enter(board: &Board, alias: &str) -> Session {
    let mut session = go_down(board.call(WIZARD, &Caller::new(alias)));
    let before = session.bytes().len();
    session.press("\x0c");
    let is_cleared = || session.bytes()[before..].windows(3).any(|sent| sent == b"[2J");
    eventually("a redraw", || is_cleared() && session.screen().contains("Q)uit"));
    session
}

/// A whole call that ends well.
#[track_caller]
fn visit(board: &Board, alias: &str) {
    assert_eq!(enter(board, alias).hang_up(), 0, "{}", board.log());
}

fn export(board: &Board) -> Value {
    board.util(&["export"]).json()
}

fn day(board: &Board) -> u64 {
    export(board)["day"].as_u64().unwrap()
}

/// One field of every entry in one of an export's lists, in order.
fn column(world: &Value, list: &str, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let mut values: Vec<_> = world[list].as_array().unwrap().iter().map(|entry| text(&entry[field])).collect();
    values.sort();
    values
}

fn names(board: &Board) -> Vec<String> {
    column(&export(board), "wizards", "name")
}

fn wizard(world: &Value, name: &str) -> Value {
    world["wizards"].as_array().unwrap().iter().find(|wizard| wizard["name"] == name).unwrap().clone()
}

/// Changes arena.db behind the game's back.
fn sql(board: &Board, statements: &str) {
    rusqlite::Connection::open(board.file("arena.db")).unwrap().execute_batch(statements).unwrap();
}

/// Floods the map's northern wall, which validation can undo.
fn spoil_the_map(board: &Board) {
    sql(board, "UPDATE entities SET body = json_replace(body, '$[0]', printf('%.100c', '~')) WHERE kind = 'map'");
}

/// The files in backups/ with this in their names, oldest first.
fn backups(board: &Board, part: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(board.file("backups")).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|path| path.file_name().unwrap().to_string_lossy().contains(part)).collect();
    files.sort();
    files
}
