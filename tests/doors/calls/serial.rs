//! Serial calls on ptys, and the sysop's mirror. Carrier and DTR are tested beside the code, on a fake of the wires.

use std::process::Stdio;

use rustix::termios::{ControlModes, tcgetattr};

use super::*;
use crate::support::{Ends, Pty, with_socket};

fn answer(board: &Board, drop_file: PathBuf, port: &Pty) -> Session {
    let mut door = with(board.command(TINYMUD), &[drop_file]);
    door.stdin(Stdio::null()).stdout(Stdio::null());
    at_prompt(Session::on(door, false, || Ends::both(port.master.try_clone().unwrap())))
}

#[test]
fn each_way_of_naming_a_port_opens_it_at_the_right_rate_and_puts_it_back() {
    // The port starts at 38400, where a board that has locked it at an unstated rate must find it still.
    let cases = [
        ("COM2 = DEVICE", "COM2:", "19200", 19200),
        ("PORT = F:3\nCOM3 = DEVICE", "COM1:", "N", 2400),
        ("PORT = 02F8:3\nCOM2 = DEVICE", "COM1:", "Y", 38400),
        ("PORT = DEVICE", "COM4", "57600", 57600),
    ];
    each(cases, |(config, named, locked, rate)| {
        let port = Pty::raw();
        let board = Board::with_config(&config.replace("DEVICE", &port.path));
        let before = format!("{:?}", tcgetattr(&port.device));
        let mut call = answer(&board, door_sys(&board, named, ("2400", locked), 900), &port);
        let during = tcgetattr(&port.device).unwrap();
        assert_eq!((during.output_speed(), during.control_modes.contains(ControlModes::CRTSCTS)), (rate, true));
        converse(&mut call, "hello");
        leave_mud(&mut call);
        assert_eq!(format!("{:?}", tcgetattr(&port.device)), before);
    });
}

#[test]
fn a_port_that_the_board_has_locked_and_set_is_used_as_it_is() {
    let port = Pty::raw();
    port.device.lock().unwrap();
    let board = Board::with_config(&format!("COM2 = {}", port.path));
    for (name, lines) in [
        ("DORINFO1.DEF", "B|S|S|COM2|2400 BAUD,N,8,1|0|Zed||T|1|50|45"),
        ("DOOR32.SYS", "1|2|2400|B|1|Zed|Z|50|45|1|1"),
    ] {
        std::fs::write(board.file(name), lines.replace('|', "\n")).unwrap();
        let mut call = answer(&board, board.file(name), &port);
        assert_eq!(tcgetattr(&port.device).unwrap().output_speed(), 38400);
        leave_mud(&mut call);
    }
}

#[test]
fn a_serial_line_may_be_an_inherited_descriptor() {
    let files = [
        ("DOOR32.SYS", "1|7|2400|B|1|Zed|Z|50|45|1|1"),
        ("BBSDEV.DRP", "1.0|serial|7|Zed|k|80|24|Y|N|||IBM437|en|S|B|S|50|1|N"),
    ];
    each(files, |(name, lines)| {
        let (port, board) = (Pty::raw(), Board::new());
        std::fs::write(board.file(name), lines.replace('|', "\n")).unwrap();
        let door = with_socket(
            &with(board.command(TINYMUD), &[board.file(name)]),
            port.device.try_clone().unwrap(),
            "/dev/null",
        );
        let state = || format!("{:?} {:?}", tcgetattr(&port.device), rustix::fs::fcntl_getfl(&port.device));
        let before = state();
        let mut call = at_prompt(Session::on(door, false, || Ends::both(port.master.try_clone().unwrap())));
        converse(&mut call, "hello");
        leave_mud(&mut call);
        assert_eq!(state(), before);
    });
}

#[test]
fn com0_is_the_console_whatever_port_says() {
    let board = Board::with_config("PORT = /no/such/device");
    let door = with(board.command(TINYMUD), &[door_sys(&board, "COM0:", ("0", "0"), 900)]);
    let mut call = at_prompt(Session::start(door, Wire::Console));
    assert!(call.screen().contains('█') && !call.screen().contains("You are the wizard"), "{}", call.screen());
    leave_mud(&mut call);
}

/// The caller's session, and the sysop's keyboard and screen.
fn mirrored(door: Command, rows: u16) -> (Session, impl Fn(&str), impl Fn(&str) -> String) {
    let (port, console) = (Pty::raw(), Pty::open(80, rows));
    let mut door = with(door, &["--port", &port.path]);
    console.attach(&mut door);
    let keyboard = Ends::both(console.master);
    let screen = keyboard.viewer(true);
    let call = Session::on(door, false, || Ends { _held: Some(port.device), ..Ends::both(port.master) });
    let press = move |keys: &str| assert_eq!(rustix::io::write(&keyboard.to_door, keys.as_bytes()), Ok(keys.len()));
    let wait_for = move |text: &str| {
        let mut seen = String::new();
        let found = screen.wait(|view| {
            seen = view.screen();
            seen.contains(text)
        });
        assert!(found, "the sysop never saw {text:?}:\n{seen}");
        seen
    };
    (call, press, wait_for)
}

#[test]
fn the_sysop_watches_chats_changes_the_time_and_hangs_up() {
    each([24, 25], |rows| {
        let board = Board::new();
        let (call, press, sees) = mirrored(board.door(TINYMUD, &zed()), rows);
        let mut call = at_prompt(call);
        assert!(sees("45 min").contains("Node 1: Realname Number"));
        converse(&mut call, "hello");
        sees("\"hello\"");
        press("++");
        sees("55 min");
        press("-");
        sees("50 min");

        call.press("say half");
        call.wait_for("> say half");
        press("cAll well?\r");
        call.wait_for("Sysop: All well?");
        call.line("Fine.");
        sees("Caller: Fine.");
        press("\x1b");
        call.wait_for("The chat is over.\n> say half");
        call.line(" a line");
        call.expect("\"half a line\"");

        press("hnh");
        sees("Hang up?");
        converse(&mut call, "still here");
        press("y");
        assert_eq!(call.exit_code(), 0);
        assert!(call.screen().contains("The sysop has ended this call.") && !call.transcript().contains("Realname"));
    });
}

#[test]
fn the_mirror_shows_the_callers_map_and_a_chat_gives_it_back() {
    let board = Board::new();
    let (call, press, sees) = mirrored(board.door(WIZARD, &zed()), 25);
    let mut call = on_map(call);
    let map = call.screen();
    sees(&format!("{map}\n Node 1"));
    press("c");
    call.wait_for("here to chat");
    press("\x1b");
    call.wait_for(&map);
    sees(&format!("{map}\n Node 1"));
}

#[test]
fn a_console_that_closes_does_not_end_the_call() {
    let board = Board::new();
    let (port, console) = (Pty::raw(), Pty::open(80, 25));
    let mut door = with(board.door(TINYMUD, &zed()), &["--port", &port.path]);
    console.attach(&mut door);
    let mut call = at_prompt(Session::on(door, false, || Ends::both(port.master)));
    drop(console);
    converse(&mut call, "hello");
    leave_mud(&mut call);
}
