//! `wa-util calls`, and the last calls in `player list`.

use serde_json::json;

use super::*;
use crate::support::TINYMUD;

fn calls(board: &Board) -> Value {
    board.util(&["calls", "--json"]).json()
}

#[test]
fn each_call_is_logged_with_how_it_ended_or_why_it_was_refused() {
    let board = board("");
    let mut quitter = enter(&board, "Quitter");
    quitter.press("qy");
    assert_eq!(quitter.exit_code_in_haste(), 0);
    visit(&board, "Dropper");
    enter(&board, "Crasher").kill();
    board.call(TINYMUD, &Caller { minutes: 0, ..Caller::new("Late") }).exit_code_in_haste();
    board.util(&["ban", "Dropper"]).ok();
    board.call(TINYMUD, &Caller::new("Dropper")).exit_code_in_haste();
    assert_eq!(crate::support::Ran::from(board.command(WIZARD).arg("NOSUCH.SYS")).code, 2);

    let log = calls(&board);
    let row = |call: &Value| {
        format!("{} {} {} {:.18}", call["door"], call["name"], call["ended"], call["reason"].to_string())
    };
    let mut rows = Vec::from_iter(log["calls"].as_array().unwrap().iter().map(|call| row(call).replace('"', "")));
    rows.sort();
    assert!(rows[0].starts_with("arena (no alias) refused ") && log.to_string().contains("NOSUCH.SYS"), "{log}");
    let expected = [
        "arena Crasher killed null",
        "arena Dropper hung-up null",
        "arena Quitter left null",
        "mud Dropper refused banned with no en",
        "mud Late refused no time left toda",
    ];
    assert_eq!(rows[1..], expected);
    assert!(!log.to_string().to_lowercase().contains("realname"));
}

#[test]
fn days_are_summed_with_the_first_time_callers_who_came_back_and_old_ones_go() {
    let mut board = board("CALLLOGDAYS = 3");
    let call = |board: &Board, alias: &str| {
        let mut call = board.call(TINYMUD, &Caller::new(alias));
        call.expect("The Great Gate");
        call.hang_up();
    };
    call(&board, "Veteran");
    fs::remove_dir_all(board.file("calls")).unwrap();
    ["Veteran", "Ann", "Ann", "Bob"].iter().for_each(|alias| call(&board, alias));
    board.set_now(TOMORROW);
    ["Veteran", "Ann", "Cy"].iter().for_each(|alias| call(&board, alias));

    let sums = |board: &Board| {
        let day = |day: &Value| json!(["date", "calls", "callers", "first_time", "came_back"].map(|field| &day[field]));
        Value::from_iter(calls(board)["days"].as_array().unwrap().iter().map(day))
    };
    assert_eq!(sums(&board), json!([["2027-01-05", 4, 3, 2, 1], ["2027-01-06", 3, 3, 1, 0]]));
    assert!(board.util(&["calls"]).ok().contains("came back on a later day: 1 of 3 (33%)"));
    let list = board.util(&["player", "list"]).ok();
    assert!(
        list.contains("Bob              2027-01-05 12:00") && list.contains("Ann              2027-01-06 12:00"),
        "{list}"
    );

    board.set_now("2027-01-08T12:00");
    board.util(&[]).ok();
    assert_eq!(sums(&board), json!([["2027-01-06", 3, 3, 1, 0]]));
    assert_eq!(fs::read_dir(board.file("calls")).unwrap().count(), 1);
}

#[test]
fn no_alias_acts_on_the_terminal_or_as_a_formula_and_a_torn_line_costs_only_itself() {
    let board = board("");
    for alias in ["=HYPERLINK(\"x\")", "+1;=2", "\x1b]0;hi\x07@SUM(1)"] {
        let mut call = board.call(WIZARD, &Caller::new(alias));
        call.wait_for("Press Enter");
        assert!(!board.util(&["who"]).ok().contains(['\x1b', '\x07']));
        call.hang_up();
        let file = board.file("calls/2027-01-05.jsonl");
        fs::write(&file, fs::read_to_string(&file).unwrap() + "\n{\"visitor\":{\"do").unwrap();
    }
    let csv = board.util(&["calls", "--csv"]).ok();
    for cell in [r#","'=HYPERLINK(""x"")","#, r#","'+1;'=2","#, r#","'@SUM(1)","#] {
        assert!(csv.contains(cell), "{cell} is not in {csv}");
    }
    assert!(!board.util(&["calls"]).ok().contains(['\x1b', '\x07']));
}
