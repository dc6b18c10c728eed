//! TinyMUD, through the real programs.

mod characters;
mod pests;
mod together;
mod worlds;

use crate::support::{Board, Caller, Session, TINYMUD};

/// Rings the door, and waits for the first room.
fn arrive(board: &Board, alias: &str) -> Session {
    let mut session = board.call(TINYMUD, &Caller::new(alias));
    session.wait_until("the prompt", |screen| screen.contains("\n>"));
    session
}

fn wizard(board: &Board) -> Session {
    let mut session = board.console(TINYMUD, &["--local"]);
    session.expect("You are the wizard");
    session.wait_until("the prompt", |screen| screen.contains("\n>"));
    session
}

/// Types a line, and returns all that came up to the end of `answer`.
#[track_caller]
fn ask(session: &mut Session, line: &str, answer: &str) -> String {
    session.line(line);
    session.expect(answer)
}

#[track_caller]
fn quit(mut session: Session) {
    session.line("QUIT");
    assert_eq!(session.exit_code_in_haste(), 0);
}
