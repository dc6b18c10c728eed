//! Linked boards.

use std::process::Command;

use super::*;
use crate::support::Wire;

const SECRET: &str = "dragons-secret";

fn linked(options: &str) -> (Board, Server) {
    let board = hall(options);
    board.util(&["board", "add", "DEN", "--secret", SECRET]).ok();
    board.util(&["board", "add", "LAIR", "--secret", "lairs-secret"]).ok();
    let server = Server::start(&board, &[Way::Rlogin]);
    (board, server)
}

#[track_caller]
fn enter(server: &Server, fields: [&str; 3]) -> Session {
    on_to_the_map(past_the_title(server.rlogin(fields).watched()))
}

#[test]
fn the_printed_script_brings_a_boards_caller_to_the_same_wizard_each_time() {
    if !is_installed("rlogin") {
        return;
    }
    let board = hall("");
    let server = Server::start(&board, &[Way::Rlogin]);
    board.configure(&format!("RLOGIN = {}", server.address(Way::Rlogin)));
    let entries = board.util(&["board", "add", "DEN"]).ok();
    let script =
        entries[entries.find("#!/bin/sh").unwrap()..].split("\n\n").next().unwrap().replace("HOST", "127.0.0.1");
    let ring = || {
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, "script"]).arg(board.drop_file(&crate::support::Caller::new("Zed Two")));
        on_to_the_map(past_the_title(Session::start(shell, Wire::Console)))
    };
    let mut call = ring();
    take_a_step(&board, &mut call, "Zed Two");
    call.kill();
    let mut call = ring();
    call.press("6");
    eventually("a second step", || wizard(&board, "Zed Two")["x"] == HALL.0 + 2);
    call.press("qy");
    assert_eq!(call.exit_code_in_haste(), 0);
}

#[test]
fn each_board_is_a_realm_however_it_lays_out_its_fields() {
    let (board, server) = linked("");
    let mut first = enter(&server, [SECRET, "[DEN]Zed", "ansi/38400"]);
    let _again = enter(&server, ["unix-account", &format!("[den:{SECRET}]ZED"), "xtrn=wizard"]);
    first.wait_for_the_end();
    assert_eq!(list(&board, "wizards").len(), 1);
    let _other = enter(&server, ["lairs-secret", "[LAIR]Zed", ""]);
    assert_eq!(list(&board, "wizards").len(), 2);
    board.util(&["scores"]).ok();
    let rankings = std::fs::read_to_string(board.file("bulletins/SCORES.TXT")).unwrap();
    assert!(rankings.contains("DEN") && rankings.contains("LAIR"), "{rankings}");
}

#[test]
fn a_secret_speaks_for_its_own_board_alone_and_no_field_is_kept() {
    let (board, server) = linked("DEBUG = Y");
    let _call = enter(&server, ["users-own-password", &format!("[DEN:{SECRET}]Zed"), "xtrn=wizard"]);
    for (fields, complaint) in [
        ([SECRET, "[LAIR]Zed", "ansi"], "does not know your board's tag and secret"),
        ([SECRET, "[NOWHERE]Zed", "ansi"], "does not know your board's tag and secret"),
        (["users-own-password", "[DEN]Real Name", "ansi"], "does not know your board's tag and secret"),
        (["users-own-password", "Real Name", "ansi"], "must send its secret and [TAG]alias"),
        ([SECRET, "[DEN] ", "ansi"], "must send its secret and [TAG]alias"),
    ] {
        let words = server.rlogin(fields).last_words();
        assert!(words.starts_with('\x01') && words.contains(complaint), "{fields:?}: {words}");
    }
    board.util(&["board", "remove", "den"]).ok();
    assert_says(&server.rlogin([SECRET, "[DEN]Zed", ""]).last_words(), "does not know");
    assert_eq!(board.util(&["board", "list"]).ok(), "LAIR              added 2027-01-05\n");
    assert_never_written(&server, &board, &[SECRET, "users-own-password", "Real Name", "NOWHERE"]);
}

#[test]
fn the_terminal_field_names_the_door() {
    let (board, server) = linked("");
    let mut mud = server.rlogin([SECRET, "[DEN]Mo", "XTRN=tinymud/9600"]).watched();
    let mut exam = server.rlogin([SECRET, "[DEN]Ed", "xtrn=exam"]).watched();
    let _unknown = enter(&server, [SECRET, "[DEN]Al", "xtrn=lord"]);
    mud.expect("TinyMUD");
    exam.expect("the first paper");
    assert_eq!(who(&board), ["arena Al", "arena Ed", "mud Mo"]);
}

#[test]
fn all_of_a_boards_callers_may_ring_at_once_from_its_one_address() {
    let (_board, server) = linked("PERADDRESS = 4\nWRONGPASSWORDS = 2");
    let ring = |number| server.rlogin([SECRET, &format!("[DEN]Caller{number}"), "dumb"]).watched();
    let mut calls = Vec::new();
    for first in [0, 4] {
        calls.extend((first..first + 4).map(ring));
        calls[first..].iter_mut().for_each(|call| drop(call.expect("Press Enter")));
    }
}

#[test]
fn an_entry_with_an_old_secret_does_not_shut_out_the_boards_others() {
    let (_board, server) = linked("WRONGPASSWORDS = 1");
    server.rlogin([SECRET, "[DEN]Zed", "dumb"]).read_to("Press Enter");
    assert_says(&server.rlogin(["old", "[DEN]Zed", ""]).last_words(), "does not know");
    assert_says(&server.rlogin(["old", "[DEN]Zed", ""]).last_words(), "too many wrong passwords");
    server.rlogin([SECRET, "[DEN]Zed", "dumb"]).read_to("Press Enter");
}

#[test]
fn a_boards_entries_hold_its_tag_and_secret_and_a_bad_one_is_refused() {
    let board = Board::with_config("RLOGIN = 0.0.0.0:2513");
    let entries = board.util(&["board", "add", "den", "--secret", "s3cret"]).ok();
    assert_says(&entries, "?rlogin HOST:2513 -c s3cret -s [DEN] -s %a -t xtrn=wizard -q");
    assert_says(&entries, "/port=2513 /user=[DEN]@USER@ /pass=s3cret");
    for (tag, secret) in [("DEN", "other"), ("A B", "fine"), ("SERVER", "fine"), ("NEW", "two words"), ("NEW", "")] {
        assert_eq!(board.util(&["board", "add", tag, "--secret", secret]).code, 2, "{tag} {secret}");
    }
}
