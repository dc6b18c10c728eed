//! Screens that are smaller than 80 by 24.

use rustix::termios::{Winsize, tcsetwinsize};

use super::*;
use crate::support::{Ends, Pty};

fn on_pty(mut door: Command, pty: &Pty, utf8: bool) -> Session {
    pty.attach(&mut door);
    Session::on(door, utf8, || Ends::both(pty.master.try_clone().unwrap()))
}

/// The columns and rows that the bytes take on a screen with room to spare.
fn extent(call: &Session) -> (usize, usize) {
    let mut roomy = vt100::Parser::new(200.try_into().unwrap(), 200.try_into().unwrap(), 0);
    roomy.process(yore::code_pages::CP437.decode(&call.bytes()).as_bytes());
    let screen = roomy.screen().contents();
    (screen.lines().map(|row| row.chars().count()).max().unwrap(), screen.lines().count())
}

#[test]
fn a_screen_a_little_short_gets_every_view_within_it() {
    each([(80, 23), (79, 24), (72, 20)], |(columns, rows)| {
        let board = Board::new();
        let mut call = on_map(on_pty(board.door(WIZARD, &zed()), &Pty::open(columns, rows), false));
        let views = [("m", "the Staff"), ("s", "goes back"), ("t", "goes back"), ("r", "closes"), ("?", "G)uide")];
        for (key, last_row) in views {
            call.press(key);
            call.wait_until(last_row, |screen| screen.lines().last().unwrap().contains(last_row));
            let (width, height) = extent(&call);
            assert!(width < usize::from(columns) && height == usize::from(rows), "{key}: {width} x {height}");
            call.press("q");
            call.wait_for("?)Help  Q)uit");
        }
    });
}

#[test]
fn a_small_screen_gets_plain_text_that_fits_whoever_says_that_it_is_small() {
    let cases = [(WIZARD, (30, 24), "80|24"), (WIZARD, (80, 25), "80|16"), (TINYMUD, (80, 25), "40|24")];
    each(cases, |(door, (columns, rows), stated)| {
        let board = Board::new();
        let chain = format!("1|Zed|Real||30|F|0|01/03/27|{stated}|50|0|0|1|1|3600|g|d|log|38400|1|");
        std::fs::write(board.file("CHAIN.TXT"), chain.replace('|', "\n")).unwrap();
        let mut call = on_pty(with(board.command(door), &[board.file("CHAIN.TXT")]), &Pty::open(columns, rows), false);
        call.press("\r\r\r");
        call.expect(if door == WIZARD { "You are in Wizard's Arena" } else { "Exits:" });
        assert!(
            !call.bytes().contains(&0x1B)
                && extent(&call).0 < stated[..2].parse::<usize>().unwrap().min(columns.into())
        );
    });
}

#[test]
fn a_console_that_is_made_small_goes_over_to_plain_text_and_back() {
    let board = Board::new();
    let pty = Pty::open(80, 24);
    let mut call = on_map(on_pty(with(board.command(WIZARD), &["--local"]), &pty, true));
    for (ws_row, sign) in [(12, "HP 40 of 40"), (24, "?)Help  Q)uit")] {
        tcsetwinsize(&pty.device, Winsize { ws_col: 80, ws_row, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        call.signal(rustix::process::Signal::WINCH);
        call.wait_for(sign);
    }
}
