//! Telnet, and through it signing in, the lobby and the caller's terminal.

use std::process::Command;

use super::*;
use crate::arena::enter;
use crate::support::Wire;

/// A client's answers to the offers, with its terminal's name and size.
fn introduced(server: &Server, name: &str, columns: u16, rows: u16) -> Line {
    let name = [b"\xff\xfa\x18\0", name.as_bytes(), b"\xff\xf0"].concat();
    Line::to(server, Way::Telnet).send(b"\xff\xfb\x18\xff\xfb\x1f").send(window(columns, rows)).send(name.repeat(2))
}

fn window(columns: u16, rows: u16) -> Vec<u8> {
    let size = [columns, rows].into_iter().flat_map(u16::to_be_bytes);
    let doubled = size.flat_map(|byte| vec![byte; if byte == 0xFF { 2 } else { 1 }]);
    [0xFF, 0xFA, 0x1F].into_iter().chain(doubled).chain([0xFF, 0xF0]).collect()
}

/// Waits until the map's key line is on this row, and no lower.
#[track_caller]
pub fn wait_for_rows(call: &Session, rows: usize) {
    eventually(&format!("{rows} rows"), || {
        let mut roomy = vt100::Parser::new(60.try_into().unwrap(), 200.try_into().unwrap(), 0);
        roomy.process(&call.bytes());
        let screen = roomy.screen().contents();
        screen.lines().count() == rows && screen.lines().last().unwrap().contains("Q)uit")
    });
}

#[test]
fn a_real_client_signs_up_plays_drops_the_line_and_comes_back() {
    if !is_installed("telnet") {
        return;
    }
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let ring = || {
        let mut telnet = Command::new("telnet");
        telnet.env("TERM", "xterm").args(["127.0.0.1", &server.address(Way::Telnet).port().to_string()]);
        Session::start(telnet, Wire::Console)
    };
    let mut call = into_the_arena(sign_up(ring(), "Zoë"));
    assert_says(&call.transcript(), "Telnet does not hide your password");
    assert!(!call.transcript().contains(PASSWORD));
    take_a_step(&board, &mut call, "Zoë");
    call.kill();
    eventually("the door to close", || server.doors().is_empty());

    let mut call = into_the_arena(sign_in(ring(), "ZOË"));
    call.press("6");
    eventually("a second step", || wizard(&board, "Zoë")["x"] == HALL.0 + 2);
    call.press("qy ");
    call.expect(LOBBY);
    call.press("q");
    call.expect("Goodbye.");
    assert_eq!(list(&board, "wizards").len(), 1);
    assert_never_written(&server, &board, &[PASSWORD]);
}

#[test]
fn the_character_set_is_measured_or_else_goes_by_the_terminals_name() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Telnet]);
    let (cp437, utf8) = (&b"\xb0\xb1\xb2"[..], "░▒▓".as_bytes());
    for (name, report, shades) in
        [("xterm", "\x1b[1;4R", cp437), ("ANSI", "\x1b[1;2R", utf8), ("syncterm", "", cp437), ("xterm", "", utf8)]
    {
        let mut line = introduced(&server, name, 80, 25);
        line.read_to("\x1b[6n");
        let screen = line.send(report).read_to("Name:");
        assert!(screen.windows(shades.len()).any(|bytes| bytes == shades), "{name} {report:?}");
    }
    assert!(!introduced(&server, "dumb", 80, 25).read_to("Name:").contains(&0x1B));
}

#[test]
fn a_resize_is_followed_unless_no_screen_has_that_size_or_the_caller_has_chosen_one() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let mut call = into_the_arena(sign_up(introduced(&server, "xterm", 80, 24).watched(), "Zed"));
    call.press(window(100, 40));
    wait_for_rows(&call, 40);
    call.press([window(0, 0), window(65535, 65535), window(80, 0)].concat());
    take_a_step(&board, &mut call, "Zed");
    wait_for_rows(&call, 40);

    call.press("qy ");
    call.expect(LOBBY);
    call.press("t");
    call.expect("The screen's size");
    call.press("s80x22\r");
    call.expect("Terminal settings");
    call.press("\r");
    call.expect(LOBBY);
    call.press(window(90, 30));
    wait_for_rows(&into_the_arena(call), 22);
}

#[test]
fn the_lobby_opens_each_installed_door_and_says_who_is_on() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let _at_the_board = enter(&board, "Homer");
    let mut call = sign_up(server.telnet(), "Zed");
    let lobby = call.screen();
    assert!(lobby.contains("One other caller is on") && !lobby.contains("Colossal Cave"), "{lobby}");
    call.press("w");
    call.wait_until("both", |screen| screen.contains("Homer") && screen.contains("The lobby"));
    board.util(&["cave", "install", crate::support::POCKET_CAVE]).ok();
    call.press(" ");
    call.wait_for("C) Colossal Cave");
    call.press("m\r\r\r");
    call.expect("Exits:");
    assert_eq!(who(&board), ["arena Homer", "mud Zed"]);
    call.line("@shutdown");
    call.expect("Only a wizard can do that.");
}

#[test]
fn a_yes_is_a_yes_however_it_is_typed() {
    let board = Board::with_config("SIGNUPS = 9");
    let server = Server::start(&board, &[Way::Telnet]);
    for (number, yes) in ["y", "Y\r", "y\n", "yes\r\n", "\r\0"].into_iter().enumerate() {
        let mut call = server.telnet();
        for (question, answer) in
            [("Name:", "Nobody\r\n"), ("[Y/n]", "no\r\n"), ("Name:", &format!("Zed{number}\n")), ("[Y/n]", yes)]
        {
            call.expect(question);
            call.press(answer);
        }
        call.expect("New password:");
        call.press(format!("{PASSWORD}\r\n{PASSWORD}\n"));
        assert!(!call.expect(&format!("Welcome, Zed{number}.")).contains("at least 6"), "{yes:?}");
    }
}

#[test]
fn a_call_that_another_has_replaced_keeps_the_reason_on_its_screen() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let mut first = into_the_arena(sign_up(server.telnet(), "Zed"));
    let _second = into_the_arena(sign_in(server.telnet(), "Zed"));
    assert_says(&first.wait_for("Press a key to go on."), "You have called on another node");
    first.press(" ");
    first.wait_for(LOBBY);
}

#[test]
fn a_caller_cannot_read_the_log() {
    let board = hall("");
    let server = Server::start(&board, &[Way::Telnet]);
    let mut call = into_the_arena(sign_up(server.telnet(), "Zed"));
    call.press("&");
    call.wait_for("key does nothing");
}

#[test]
fn a_name_that_the_home_board_has_is_not_the_same_wizard() {
    let board = hall("");
    let _at_the_board = enter(&board, "Zed");
    let server = Server::start(&board, &[Way::Telnet]);
    let _call = into_the_arena(sign_up(server.telnet(), "Zed"));
    let wizards = list(&board, "wizards");
    assert!(wizards.len() == 2 && wizards[0]["name"] != wizards[1]["name"], "{wizards:?}");

    let ambiguous = board.util(&["ban", "Zed"]);
    assert_eq!(ambiguous.code, 2);
    assert_says(&ambiguous.stderr, "--door arena for Zed, of this board (record 29721), or --account for Zed, of the");
    assert_says(&board.util(&["ban", "Zed", "--account"]).ok(), "Zed, of the server, is banned");
    assert_says(&board.util(&["ban", "Zed", "--door", "arena"]).ok(), "Zed, of this board, is banned");
}

#[test]
fn a_password_is_changed_by_its_owner_or_reset_by_the_sysop() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Telnet]);
    let mut call = sign_up(server.telnet(), "Zed");
    call.press(format!("yp{PASSWORD}\rshort\r"));
    call.expect("A password has at least 6 characters");
    call.press("another one\ranother one\r");
    call.expect("Your password is set.");

    let mut call = server.telnet();
    call.press(format!("Zed\r{PASSWORD}\r"));
    call.expect("That name and password do not match.");
    call.press("Zed\ranother one\r");
    call.expect(LOBBY);

    let reset = board.util(&["account", "reset", "zed"]).ok();
    let password = reset.lines().next().unwrap().rsplit(' ').next().unwrap();
    let mut call = server.telnet();
    call.press("Zed\ranother one\r");
    call.expect("do not match.");
    call.press(format!("Zed\r{password}\r"));
    call.expect(LOBBY);
    assert_says(&board.util(&["account", "list"]).ok(), "Zed                   2027-01-05  2027-01-05  yes");
    assert_eq!(board.util(&["account", "reset", "Nobody"]).code, 2);
}

#[test]
fn a_banned_account_is_told_so_and_turned_away() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Telnet]);
    let in_the_lobby = sign_up(server.telnet(), "Zed");
    board.util(&["ban", "Zed", "--days", "2"]).ok();
    let mut call = server.telnet();
    call.press(format!("Zed\r{PASSWORD}\r"));
    for mut call in [call, in_the_lobby] {
        call.expect("7 January");
        call.wait_for_the_end();
    }
    board.util(&["unban", "Zed"]).ok();
    sign_in(server.telnet(), "Zed");
}
