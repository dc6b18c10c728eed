//! who, kick, ban and announce.

use rustix::process::Signal;

use super::*;
use crate::support::{ADVENT, POCKET_CAVE, TINYMUD, Wire};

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

/// Zed in the Arena, Ann in the MUD and Bob in the cave.
fn one_in_each_door(board: &Board) -> [Session; 3] {
    board.util(&["cave", "install", POCKET_CAVE]).ok();
    board.util(&["cave", "set", "--closed-weekdays", "never"]).ok();
    let mut ann = board.call(TINYMUD, &Caller::new("Ann"));
    let mut bob = board.call(ADVENT, &Caller::plain("Bob"));
    ann.expect("The Great Gate");
    bob.expect("Cave");
    [enter(board, "Zed"), ann, bob]
}

#[test]
fn idle_time_runs_from_the_last_key() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    let seconds = |field: &str| board.util(&["who", "--json"]).json()[0][field].as_u64().unwrap();
    let card = fs::read_dir(board.file("locks/calls")).unwrap().next().unwrap().unwrap().path();
    eventually("two idle seconds", || {
        std::thread::sleep(Duration::from_millis(300));
        seconds("seconds_idle") >= 2
    });
    let idle_since = card.metadata().unwrap().modified().unwrap();
    zed.press("?");
    eventually("the key to be noted", || card.metadata().unwrap().modified().unwrap() > idle_since);
    assert!(seconds("seconds_idle") < seconds("seconds_on"));
}

#[test]
fn a_kick_ends_a_call_in_any_door_with_its_reason_and_the_caller_may_ring_back() {
    let board = board("");
    let calls = one_in_each_door(&board);
    let unknown = board.util(&["kick", "Zedd"]);
    assert!(unknown.code == 2 && unknown.stderr.contains("did you mean \"Zed\"?"), "{unknown:?}");
    for name in ["zed", "Ann", "Bob"] {
        assert!(board.util(&["kick", name, "--reason", "Mind your \x1b[5mlanguage|04."]).ok().contains("has ended"));
    }
    assert_eq!(board.util(&["who"]).ok(), "Nobody is on.\n");
    for mut call in calls {
        call.expect("The sysop has ended this call: Mind your language.");
        assert_eq!(call.exit_code(), 0);
    }
    assert!(board.util(&["kick", "Zed"]).stderr.contains("Zed is not on"));
    visit(&board, "Zed");
    assert_eq!(board.log(), "");
}

#[test]
fn a_kick_reaches_a_stopped_call_and_only_the_namesake_that_is_meant() {
    let board = board("");
    let at_title = |realm: &str| {
        let mut door = board.door(WIZARD, &Caller::new("Zed"));
        door.args(["--realm", realm]);
        let mut call = Session::start(door, Wire::Pty);
        call.wait_for("Press Enter");
        call
    };
    let (_den, mut owl) = (at_title("den"), at_title("owl"));
    let ambiguous = board.util(&["kick", "Zed"]);
    assert!(ambiguous.code == 2 && ambiguous.stderr.contains("--node 2 for Zed, of OWL"), "{ambiguous:?}");
    owl.signal(Signal::STOP);
    board.util(&["kick", "Zed", "--node", "2"]).ok();
    assert_eq!(owl.exit_code(), 0);
    let who = board.util(&["who", "--json"]).json();
    assert!(who.as_array().unwrap().len() == 1 && who[0]["board"] == "DEN", "{who}");
}

#[test]
fn a_ban_ends_the_call_and_finds_a_caller_who_has_no_character() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    board.util(&["ban", "Zed", "--reason", "Spam."]).ok();
    zed.expect("The sysop has banned you from these doors, with no end. Reason: Spam.");

    let mut lurker = board.call(WIZARD, &Caller::new("Lurker"));
    lurker.wait_for("Press Enter");
    lurker.hang_up();
    board.util(&["ban", "lurker"]).ok();
    board.call(TINYMUD, &Caller::new("Lurker")).expect("banned you");

    visit(&board, "Ann");
    board.util(&["player", "remove", "Ann"]).ok();
    fs::remove_dir_all(board.file("calls")).unwrap();
    board.util(&["ban", "Ann"]).ok();
    board.call(WIZARD, &Caller::new("Ann")).expect("banned you");
}

#[test]
fn an_announcement_reaches_each_caller_once_online_or_at_their_next_call() {
    const WORDS: &str = "Down on Sunday.";
    let mut board = board("");
    for mut call in {
        let calls = one_in_each_door(&board);
        assert!(board.util(&["announce", "Down |04on", "Sunday."]).ok().contains("3 callers online"));
        calls
    } {
        call.wait_for(WORDS);
        call.hang_up();
    }
    let hears_it = |board: &Board, alias: &str| {
        let mut call = board.call(TINYMUD, &Caller::new(alias));
        call.press("\r");
        call.expect("The Great Gate").contains(WORDS)
    };
    board.set_now(TOMORROW);
    assert_eq!(["Cy", "Zed", "Ann", "Cy"].map(|alias| hears_it(&board, alias)), [true, false, false, false]);
    board.set_now("2027-02-05T12:00");
    assert!(!hears_it(&board, "Di"));
    assert_eq!([" ", &"long ".repeat(81)].map(|text| board.util(&["announce", text]).code), [2, 2]);
}
