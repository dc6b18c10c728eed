//! `advent` and `wa-util cave`, in Pocket Cave (pocket.dat). No test goes deep enough to meet a dwarf.

mod install;
mod moderation;
mod playing;
mod saving;
mod wizardry;

use crate::support::{ADVENT, Board, Caller, POCKET_CAVE, Session};

const SATURDAY_NOON: &str = "2027-01-09T12:00";
const MONDAY_NOON: &str = "2027-01-11T12:00";

/// A board with the cave installed, at a time when it is open.
fn open_cave() -> Board {
    let mut board = Board::new();
    board.set_now(SATURDAY_NOON);
    board.util(&["cave", "install", POCKET_CAVE]).ok();
    board
}

fn set(board: &Board, options: &str) -> String {
    board.util(&["cave", "set"].into_iter().chain(options.split(' ')).collect::<Vec<_>>()).ok()
}

fn ring(board: &Board, alias: &str) -> Session {
    board.call(ADVENT, &Caller::new(alias))
}

/// Follows a transcript: a line after `>` is typed, and any other must be heard.
#[track_caller]
fn play(session: &mut Session, transcript: &str) {
    for line in transcript.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match line.strip_prefix('>') {
            Some(typed) => session.line(typed.trim()),
            None => drop(session.expect(line)),
        }
    }
}

/// A new game, in which the caller holds the keys in the hut.
fn fetch_keys(board: &Board, alias: &str) -> Session {
    let mut session = ring(board, alias);
    play(&mut session, "Instructions?\n> no\n> in\nin the stone hut\n> take keys\nOk.");
    session
}

#[track_caller]
fn leave(mut session: Session) {
    play(&mut session, "Press a key\n>");
    assert_eq!(session.exit_code(), 0);
}
