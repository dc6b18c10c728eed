//! However a caller vanishes, the door ends, and their place is free again.

use std::io::Write;
use std::time::Duration;

use rustix::process::Signal;

use super::*;
use crate::support::{eventually, tcp_pair, with_socket};

#[test]
fn closing_any_line_ends_the_call_with_everything_saved() {
    each(WIRES, |wire| {
        let board = Board::new();
        let mut call = in_mud(&board, wire);
        call.line("@name me = Zedekiah");
        converse(&mut call, "done");
        call.press("half a li");
        assert_eq!((call.hang_up(), call.stderr(), board.log()), (0, String::new(), String::new()));
        in_mud(&board, wire).expect("Welcome back, Zedekiah");
    });
}

#[test]
fn a_hang_up_is_noticed_in_every_kind_of_dialog() {
    let dialogs = [("news\r", "More?"), ("quit\r", "[Y/n]"), ("terminal\r", "Choose"), ("terminal\ro", "Its name:")];
    each(dialogs, |(keys, prompt)| {
        let board = Board::new();
        std::fs::write(board.file("MUDNEWS.TXT"), "news\n".repeat(99)).unwrap();
        let mut call = in_mud(&board, Wire::Pty);
        call.press(keys);
        call.wait_for(prompt);
        assert_eq!(call.hang_up(), 0);
    });
}

#[test]
fn a_signal_ends_the_call_though_the_line_stays_open() {
    each([Signal::HUP, Signal::TERM, Signal::INT], |signal| {
        let board = Board::with_config("DEBUG = Y");
        let mut call = in_mud(&board, Wire::Pty);
        call.signal(signal);
        assert_eq!((call.exit_code(), call.stderr()), (0, String::new()));
        assert!(board.log().contains("a signal ended the call"));
    });
}

#[test]
fn closing_either_pipe_alone_ends_the_call() {
    each([true, false], |close_input| {
        let board = Board::with_config("DEBUG = Y");
        let ((input, to_door), (from_door, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let mut door = board.door(TINYMUD, &zed()).stdin(input).stdout(output).spawn().unwrap();
        eventually("the world", || board.file("mud.db").exists());
        let _kept = (Some(to_door).filter(|_| !close_input), Some(from_door).filter(|_| close_input));
        eventually("the end of the call", || board.log().contains("the line closed"));
        assert!(door.wait().unwrap().success());
    });
}

#[test]
fn a_peer_that_stops_reading_is_dropped_and_may_call_again() {
    let board = Board::with_config("IDLETIME = 1s\nDEBUG = Y");
    std::fs::write(board.file("MUDNEWS.TXT"), "a long line of news\n".repeat(3000)).unwrap();
    let (mut ours, theirs) = tcp_pair();
    rustix::net::sockopt::set_socket_send_buffer_size(&theirs, 1).unwrap();
    ours.write_all(&b"news\r".repeat(200)).unwrap();
    let mut door = with_socket(&board.door(TINYMUD, &zed()), theirs, "/dev/null").spawn().unwrap();
    eventually("the end of the call", || board.log().contains("stopped reading"));
    assert!(door.wait().unwrap().success());
    board.configure("");
    in_mud(&board, Wire::Pty).expect("Welcome back");
}

#[test]
fn waiting_for_a_key_does_not_spin() {
    each(WIRES, |wire| {
        let board = Board::new();
        let mut call = in_mud(&board, wire);
        let hundredths_used = |call: &Session| -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", call.pid())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
        };
        let before = hundredths_used(&call);
        // Half a key, which must not leave a timer running.
        call.press("\x1b");
        std::thread::sleep(Duration::from_millis(700));
        assert!(hundredths_used(&call) - before < 8);
    });
}
