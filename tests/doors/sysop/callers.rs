//! who, ban and unban.

use super::*;
use crate::support::{TINYMUD, Wire};

#[test]
fn who_lists_each_live_call_and_forgets_one_that_was_killed() {
    let board = board("");
    assert_eq!(board.util(&["who"]).ok(), "Nobody is on.\n");
    let mut zed = enter(&board, "Z\x1b[31med|04");
    let mut mud = board.door(TINYMUD, &Caller::new("Ann"));
    mud.args(["--realm", "den"]);
    let mut ann = Session::start(mud, Wire::Pipes);
    ann.expect("TinyMUD");
    let who = || {
        let row = |call: &Value| format!("{} {} {} {}", call["node"], call["door"], call["name"], call["board"]);
        let mut rows = Vec::from_iter(board.util(&["who", "--json"]).json().as_array().unwrap().iter().map(row));
        rows.sort();
        rows
    };
    assert_eq!(who(), [r#"1 "arena" "Zed" "Test Board""#, r#"2 "mud" "Ann" "DEN""#]);
    zed.kill();
    assert_eq!(who().len(), 1);
    assert!(board.util(&["who"]).ok().contains("   2  mud    Ann"));
}

#[test]
fn a_ban_follows_the_caller_into_every_door_until_it_ends() {
    let mut board = board("");
    let zed = Caller::new("Zed");
    visit(&board, "Zed");
    assert_eq!(board.util(&["ban", "Nobody"]).code, 2);
    board.util(&["ban", "zed", "--days", "1"]).ok();
    assert!(board.util(&["ban", "--list"]).ok().contains("until 6 January 2027"));
    for (door, caller) in [(WIZARD, &zed), (TINYMUD, &Caller { alias: "Disguise".into(), ..zed.clone() })] {
        let mut call = board.call(door, caller);
        call.expect("The sysop has banned you from these doors, until 6 January 2027.");
        assert_eq!(call.exit_code_in_haste(), 0);
    }
    visit(&board, "Ann");

    board.set_now(TOMORROW);
    assert_eq!(board.util(&["ban", "--list"]).ok(), "Nobody is banned.\n");
    visit(&board, "Zed");
    board.util(&["ban", "Zed"]).ok();
    board.call(WIZARD, &zed).expect("with no end");
    board.util(&["unban", "ZED"]).ok();
    visit(&board, "Zed");
    assert_eq!(board.util(&["unban", "Zed"]).code, 2);
}
