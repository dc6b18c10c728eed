//! `wa-util desk`.

use super::*;
use crate::support::{TINYMUD, WA_UTIL};

fn desk(board: &Board) -> Session {
    let mut desk = board.console(WA_UTIL, &["desk"]);
    desk.wait_for("THE SYSOP'S DESK");
    desk
}

/// Types the keys of an act, sees what it says, and closes that.
#[track_caller]
fn act(desk: &mut Session, keys: &str, outcome: &str) {
    desk.press(keys);
    desk.wait_until(outcome, |screen| screen.contains(outcome) && screen.contains("Enter) closes"));
    desk.press("\r");
    desk.wait_until("the page", |screen| !screen.contains("Enter) closes"));
}

#[test]
fn a_pest_is_seen_reported_silenced_and_banned_from_the_desk() {
    let board = board("");
    let mut desk = desk(&board);
    desk.wait_for("Nobody is on.");
    let [mut pest, mut ann] = ["Pest", "Ann"].map(|alias| {
        let mut call = board.call(TINYMUD, &Caller::new(alias));
        call.expect("The Great Gate");
        call
    });
    desk.wait_until("both callers", |screen| screen.contains("mud    Pest") && screen.contains("mud    Ann"));
    act(&mut desk, "aHello.\raBe nice.\r", "Announced: Be nice.");
    ann.expect("From the sysop: Be nice.");

    pest.line("@create rude sign");
    pest.line("say You are all toads");
    ann.expect("all toads");
    ann.line("report Pest");
    ann.expect("sysop's desk");
    pest.line("@name me = Angel");
    ann.expect("is now called Angel");
    ann.line("@name me = Pest");
    desk.press("3");
    desk.wait_until("the report", |screen| {
        ["Ann reports Pest, now called Angel", "all toads", "1 report"].iter().all(|text| screen.contains(text))
    });
    desk.press("p");
    desk.wait_for("rude sign");
    act(&mut desk, "ay", "Done");
    desk.wait_until("no sign", |screen| !screen.contains("rude sign"));
    act(&mut desk, "qbsoon\r", "must be a number");
    act(&mut desk, "b2\rToads.\r", "until 7 January 2027");
    pest.expect("Reason: Toads.");
    act(&mut desk, "c", "A report is closed");
    desk.wait_for("No reports are waiting.");

    act(&mut desk, "4uy", "Angel may call again.");
    act(&mut desk, "9uy", "is undone");
    assert!(board.util(&["ban", "--list"]).ok().contains("Angel"));
    desk.press("8");
    desk.wait_for("kicked: banned");
    desk.press("q");
    assert_eq!(desk.exit_code(), 0);
}

#[test]
fn players_settings_and_backups_are_changed_from_the_desk() {
    let board = board("; Keep this.\nMONSTERSPEED = 3 ; and this");
    visit(&board, "Zed");
    let mut desk = desk(&board);
    act(&mut desk, "7b", "Backed up the arena");
    act(&mut desk, "2e\x1b[B\r+5\r", "Zed now has agility=35.");
    act(&mut desk, "qrAlf\r", "Alf");
    act(&mut desk, "l77\r", "Alf now belongs to record 77");
    assert_eq!(wizard(&export(&board), "Alf")["agility"], 35);
    desk.press("5n");
    desk.wait_until("Alf on the map", |screen| screen.contains("Season 1, day 1") && screen.contains("Alf x="));

    desk.press("6/monsterspeed\r\r");
    desk.wait_for("It takes: 0 to 20");
    act(&mut desk, "25\r", "from 0 to 20");
    act(&mut desk, "\r5\r", "MONSTERSPEED is 5");
    assert!(fs::read_to_string(board.file("CONFIG.WA")).unwrap().contains("; Keep this.\nMONSTERSPEED = 5 ; and this"));

    act(&mut desk, "7/manual\rry", "Restored the arena");
    assert_eq!(names(&board), ["Zed"]);
    assert_eq!(board.util(&["who"]).ok(), "Nobody is on.\n");
}

#[test]
fn without_a_terminal_it_names_the_commands() {
    let refused = board("").util(&["desk"]);
    assert!(refused.code == 2 && refused.stderr.contains("needs a terminal"), "{refused:?}");
}
