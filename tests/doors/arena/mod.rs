//! Wizard's Arena, played through `wizard` and watched through `wa-util`.

mod days;
mod exam;
mod knowledge;
mod options;
mod page;
mod painting;
mod pests;
mod screens;
mod simulate;
mod stage;
mod stories;
mod together;

use serde_json::{Value, json};

use crate::support::{Board, Caller, Session, WIZARD, Wire};
#[cfg(feature = "server")]
pub use exam::hall_with_a_paper;
pub use stage::HALL;
use stage::{Rows, Square, hall};

pub const AT_THE_MAP: &str = "You are in Wizard's Arena";
const UNKNOWN_KEY: &str = "key does nothing";
/// Enough to get past any pager and out of any menu.
const ENTERS: &str = "\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r";

/// Rings, and stops short of whatever follows the title.
#[track_caller]
fn ring(board: &Board, caller: &Caller) -> Session {
    past_the_title(board.call(WIZARD, caller))
}

#[track_caller]
pub fn past_the_title(mut call: Session) -> Session {
    call.wait_for("Press Enter");
    call.press("\r");
    call
}

/// Enter takes a new caller's suggested name and symbol, skips a replay, closes mail, and is harmless at the map.
#[track_caller]
pub fn on_to_the_map(mut call: Session) -> Session {
    call.press("\r\r\r\r");
    call.wait_for(AT_THE_MAP);
    call
}

#[track_caller]
pub fn enter(board: &Board, alias: &str) -> Session {
    on_to_the_map(ring(board, &Caller::new(alias)))
}

/// Enters in plain mode, with all that was said on the way already expected.
#[track_caller]
fn enter_plain(board: &Board, alias: &str) -> Session {
    let mut call = ring(board, &Caller::plain(alias));
    answer(&mut call, "\r\r\r\r");
    call
}

/// All that a plain caller is told up to the end of these keys, which must lead back to the map.
#[track_caller]
fn answer(call: &mut Session, keys: &str) -> String {
    call.press(format!("{keys}~"));
    call.expect(UNKNOWN_KEY)
}

#[track_caller]
fn leave(mut call: Session) {
    call.press(" qy");
    assert_eq!((call.exit_code_in_haste(), call.stderr()), (0, String::new()));
}

/// A whole call in colour.
#[track_caller]
fn visit(board: &Board, alias: &str, keys: &str) {
    let mut call = enter(board, alias);
    call.press(keys);
    leave(call);
}

/// Runs the nightly job so many days after the board's first.
#[track_caller]
fn night(board: &mut Board, days: u32) {
    board.set_now(&format!("2027-01-{:02}T12:00", 5 + days));
    board.util(&[]).ok();
}

/// `wa-util player set`.
#[track_caller]
pub fn set(board: &Board, name: &str, (x, y): Square, figures: &str) {
    let changes = format!("x={x} y={y} {figures}");
    board.util(&["player", "set", name].into_iter().chain(changes.split_whitespace()).collect::<Vec<_>>()).ok();
}

fn export(board: &Board) -> Value {
    board.util(&["export"]).json()
}

pub fn list(board: &Board, of: &str) -> Vec<Value> {
    export(board)[of].as_array().unwrap().clone()
}

#[track_caller]
pub fn wizard(board: &Board, name: &str) -> Value {
    list(board, "wizards").into_iter().find(|wizard| wizard["name"] == name).expect("no such wizard")
}

/// Zed, in the middle of the hall and past a newcomer's first day.
fn settled(board: &Board, figures: &str) {
    visit(board, "Zed", "");
    set(board, "Zed", HALL, &format!("protection=0 {figures}"));
}

/// Builds walls, or whatever else a mark stands for.
fn draw(board: &Board, squares: &[Square], mark: &str) {
    for kind in ["map", "original-map"] {
        Rows::of(board).alter(kind, |map| {
            for &(x, y) in squares {
                let mut row = map[y as usize].as_str().unwrap().to_owned();
                row.replace_range(x as usize..=x as usize, mark);
                map[y as usize] = json!(row);
            }
        });
    }
}

/// So many squares east of the middle of the hall.
fn east(squares: i64) -> Square {
    (HALL.0 + squares, HALL.1)
}

#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
}
