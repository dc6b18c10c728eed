//! Each way of handing over a caller, and which is chosen.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::net::{UnixListener, UnixStream};

use rustix::fs::{OFlags, fcntl_getfl};
use rustix::process::Signal;
use rustix::termios::{InputModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

use super::*;
use crate::support::{Ends, Pty, tcp_pair, with_socket};

#[test]
fn a_call_plays_to_its_last_screen_on_every_line() {
    each(WIRES, |wire| {
        let board = Board::new();
        let mut call = in_mud(&board, wire);
        converse(&mut call, "hello");
        leave_mud(&mut call);
    });
}

#[test]
fn the_door_dials_a_loopback_port_or_a_unix_socket() {
    let board = Board::new();
    let (tcp, unix) = (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(board.file("node")).unwrap());
    let port = tcp.local_addr().unwrap().port().to_string();
    let dial = |target: &str, accept: &dyn Fn() -> Ends| {
        let door = with(board.door(TINYMUD, &zed()), &["--connect", target]);
        let mut call = at_prompt(Session::on(door, false, accept));
        converse(&mut call, "hello");
        leave_mud(&mut call);
    };
    dial(&port, &|| Ends::both(tcp.accept().unwrap().0));
    dial(board.file("node").to_str().unwrap(), &|| Ends::both(unix.accept().unwrap().0));
}

#[test]
fn a_socket_call_never_reads_local_input_and_leaves_the_socket_to_the_board() {
    each(["/dev/zero", "/dev/null"], |stdin| {
        let (board, (ours, mut boards)) = (Board::new(), tcp_pair());
        let door = with(board.door(TINYMUD, &Caller::new("Zed")), &["--socket", &Wire::HANDLE.to_string()]);
        let mut callers = ours.try_clone().unwrap();
        let door = with_socket(&door, boards.try_clone().unwrap(), stdin);
        let mut call = at_prompt(Session::on(door, false, || Ends::both(ours)));
        converse(&mut call, "hello");
        leave_mud(&mut call);

        assert!(!fcntl_getfl(&boards).unwrap().contains(OFlags::NONBLOCK));
        boards.write_all(b"menu").unwrap();
        callers.set_nonblocking(false).unwrap();
        callers.read_exact(&mut [0; 4]).unwrap();
    });
}

#[test]
fn telnet_commands_on_a_raw_socket_are_neither_typed_nor_answered() {
    let board = Board::new();
    let mut call = in_mud(&board, Wire::Socket);
    call.press(b"say a\xff\xfd\x01b\xff\xfa\x1f\x00\x64\x00\x1e\xff\xf0c\xff\xf1\r\0");
    call.expect("\"abc\"");
    assert!(!call.bytes().contains(&0xFF));
}

#[test]
fn a_drop_file_that_contradicts_the_transport_plays_over_stdio() {
    let board = Board::with_config("DEBUG = Y");
    let unmapped_port = with(board.command(TINYMUD), &[door_sys(&board, "COM1:", ("38400", "38400"), 900)]);
    let dead_handle = board.door(TINYMUD, &Caller { handle: 99, ..zed() });
    for door in [unmapped_port, dead_handle] {
        leave_mud(&mut at_prompt(Session::start(door, Wire::Pipes)));
    }
    let log = board.log();
    assert!(
        log.contains("maps no device to the drop file's COM1") && log.contains("99, is not a connected socket"),
        "{log}"
    );
}

#[test]
fn a_terminal_wins_over_a_live_handle() {
    let (board, pty, (_ours, leaked)) = (Board::with_config("DEBUG = Y"), Pty::open(80, 24), tcp_pair());
    let mut door = with_socket(&board.door(TINYMUD, &zed()), leaked, &pty.path);
    door.stdout(pty.device.try_clone().unwrap());
    leave_mud(&mut at_prompt(Session::on(door, false, || Ends::both(pty.master))));
    assert!(board.log().contains("--stdio or --socket 7"), "{}", board.log());
}

#[test]
fn a_ptys_modes_are_made_raw_in_full_and_put_back_however_the_call_ends() {
    each([None, Some(Signal::TERM)], |signal| {
        let (board, pty) = (Board::new(), Pty::open(80, 24));
        let mut modes = tcgetattr(&pty.device).unwrap();
        modes.input_modes |= InputModes::ISTRIP;
        modes.special_codes[SpecialCodeIndex::VMIN] = 18;
        tcsetattr(&pty.device, OptionalActions::Now, &modes).unwrap();
        let state = || format!("{:?} {:?}", tcgetattr(&pty.device), fcntl_getfl(&pty.device));
        let (before, mut door) = (state(), board.door(TINYMUD, &zed()));
        pty.attach(&mut door);

        let mut call = at_prompt(Session::on(door, false, || Ends::both(pty.master.try_clone().unwrap())));
        call.press(b"\x13say caf\x82");
        call.expect("say café");
        call.press("\r");
        match signal {
            Some(signal) => call.signal(signal),
            None => call.line("QUIT"),
        }
        assert_eq!((call.exit_code(), state()), (0, before));
    });
}

#[test]
fn a_slow_reader_on_a_small_non_blocking_socket_gets_every_byte() {
    let board = Board::new();
    let news: String = (0..3000).map(|number| format!("item {number}\n")).collect();
    std::fs::write(board.file("MUDNEWS.TXT"), news).unwrap();
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    rustix::net::sockopt::set_socket_send_buffer_size(&theirs, 1).unwrap();
    theirs.set_nonblocking(true).unwrap();
    let mut door =
        with_socket(&board.door(TINYMUD, &Caller { ansi: false, ..zed() }), theirs, "/dev/null").spawn().unwrap();

    ours.write_all(b"news\rQUIT\r").unwrap();
    let (mut received, mut piece) = (Vec::new(), [0; 256]);
    while let count @ 1.. = ours.read(&mut piece).unwrap() {
        received.extend(&piece[..count]);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let text = String::from_utf8(received).unwrap();
    let items = text.split("item ").skip(1).map(|item| item.split_whitespace().next().unwrap().parse::<u32>().unwrap());
    assert!(items.eq(0..3000) && text.contains("Call again"));
    assert!(door.wait().unwrap().success());
}
