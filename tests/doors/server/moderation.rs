//! The sysop's commands, for callers of the server.

use super::*;

#[test]
fn the_lobby_hears_an_announcement_and_a_kick_ends_the_whole_call_from_lobby_or_door() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Telnet]);
    let mut zed = sign_up(server.telnet(), "Zed");
    let mut ann = sign_up(server.telnet(), "Ann");
    ann.press("m");
    ann.expect("The Great Gate");
    board.util(&["announce", "Down on Sunday."]).ok();
    for (call, name) in [(&mut zed, "Zed"), (&mut ann, "Ann")] {
        call.expect("From the sysop: Down on Sunday.");
        assert_says(&board.util(&["kick", name, "--reason", "Bedtime."]).ok(), "has ended");
        call.wait_for_the_end();
        assert_says(&call.screen(), "The sysop has ended this call: Bedtime.");
    }

    assert_eq!(board.util(&["calls"]).ok().matches("kicked: Bedtime.").count(), 2);

    board.util(&["announce", "And on Monday."]).ok();
    let mut zed = server.telnet();
    zed.press(format!("Zed\r{PASSWORD}\r"));
    assert!(!zed.expect("And on Monday.").contains("Sunday"));
    zed.press(" ");
    zed.expect(LOBBY);
    board.util(&["account", "reset", "Zed"]).ok();
    zed.expect("your password has been reset");
}

#[test]
fn an_account_cannot_pass_for_another_and_a_renamed_one_signs_in_as_before() {
    let board = Board::new();
    board.util(&["name", "refuse", "toad"]).ok();
    let server = Server::start(&board, &[Way::Telnet]);
    let _rude = sign_up(server.telnet(), "Rude");
    let mut call = server.telnet();
    for name in ["The Sys0p", "Mr T0ad"] {
        call.line(name);
        call.expect("That name is not allowed here.");
    }
    call.press(format!("Rud\u{435}.\ry{PASSWORD}\r{PASSWORD}\r"));
    call.expect("looks too like one that is taken.");

    board.util(&["player", "rename", "Rude", "Polite", "--free-name"]).ok();
    eventually("the new name", || who(&board) == ["lobby Polite"]);
    assert_says(&sign_in(server.telnet(), "Rude").screen(), "Welcome, Polite.");
    assert!(!board.util(&["account", "list"]).ok().contains("Rude"));
}
