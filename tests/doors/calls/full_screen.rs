//! The same promises where a canvas is showing.

use super::output::assert_safe_for_any_board;
use super::*;
use crate::support::{Ends, Pty};

/// Keys that each open something from the map, and wait there.
const DIALOGS: &str = "?cilwmtsopnrefyh=q";

#[test]
fn a_hang_up_is_noticed_at_each_step_of_signing_up() {
    let board = Board::new();
    each(0..4, |steps| {
        let mut call = board.call(WIZARD, &Caller::new(&format!("Zed{steps}")));
        call.wait_for("Press Enter");
        for prompt in &["name:", "two characters", "Q)uit"][..steps] {
            call.press("\r");
            call.wait_for(prompt);
        }
        assert_eq!((call.hang_up(), call.stderr()), (0, String::new()));
    });
    assert_eq!(board.log(), "");
}

#[test]
fn the_end_of_input_is_noticed_in_every_dialog_and_is_no_crash() {
    let board = Board::new();
    assert_eq!(on_map(board.call(WIZARD, &zed())).hang_up(), 0);
    for dialog in DIALOGS.chars() {
        let output = fed(&board, WIZARD, format!("\r{dialog}").as_bytes());
        assert_safe_for_any_board(&output);
    }
}

#[test]
fn the_last_column_is_never_written_so_both_wrap_rules_draw_alike() {
    let board = Board::new();
    let tour: String = DIALOGS.chars().map(|dialog| format!("{dialog}\x1b\x1b\x1b")).collect();
    let output = fed(&board, WIZARD, format!("\r\r\r{tour}").as_bytes());
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    for glyph in yore::code_pages::CP437.decode(&output).chars() {
        terminal.process(glyph.to_string().as_bytes());
        assert!(terminal.screen().cursor_position().1 < 80, "{}", terminal.screen().contents());
    }
    // Leaving makes one new line, and nothing else has scrolled.
    let screen = terminal.screen().contents();
    assert!(screen.lines().next().unwrap().contains("Ze Zed"), "{screen}");
}

#[test]
fn ctrl_l_draws_the_same_screen_again_and_leaving_keeps_the_last_one() {
    let board = Board::new();
    let mut call = on_map(Session::start(board.door(WIZARD, &zed()), Wire::Socket));
    let (screen, sent) = (call.wait_for("?)Help  Q)uit"), call.bytes().len());
    call.press("\x0cqy");
    assert_eq!(call.exit_code(), 0);

    let mut blank = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let redrawn = yore::code_pages::CP437.decode(&call.bytes()[sent..]).chars().any(|glyph| {
        blank.process(glyph.to_string().as_bytes());
        blank.screen().rows(0, 80).zip(screen.lines()).all(|(row, wanted)| row.trim_end() == wanted)
    });
    assert!(redrawn);
    assert_eq!(call.terminal().cursor_position().1, 0);
}

#[test]
fn a_warning_covers_one_row_until_a_key_is_pressed() {
    let board = Board::new();
    let mut call =
        Session::start(with(board.command(WIZARD), &[door_sys(&board, "COM1:", ("0", "0"), 200)]), Wire::Pty);
    let screen = call.wait_for("You have 4 minutes left.");
    assert!(screen.lines().next().unwrap().contains("You have 4") && screen.contains("Press Enter"));
    let call = on_map(call);
    assert!(call.screen().contains("4 min left") && !call.screen().contains("You have 4"));
}

#[test]
fn a_slow_line_is_sent_a_smaller_title() {
    let board = Board::new();
    let title_bytes = |rate| {
        let door = with(board.command(WIZARD), &[door_sys(&board, "COM1:", (rate, "38400"), 900)]);
        Ran::from(&mut { door }).ok().chars().count()
    };
    assert!(title_bytes("2400") * 2 < title_bytes("38400"));
}

#[test]
fn the_console_grows_with_its_window_and_gets_its_cursor_back() {
    let (board, pty) = (Board::new(), Pty::open(120, 40));
    let mut door = with(board.command(WIZARD), &["--local"]);
    pty.attach(&mut door);
    let mut call = on_map(Session::on(door, true, || Ends::both(pty.master)));
    assert!(call.screen().lines().nth(39).unwrap().contains("Q)uit"));
    call.press("?");
    call.wait_for("closes");
    crate::support::eventually("a page to hide the cursor", || call.terminal().hide_cursor());
    call.press("\x03");
    assert_eq!((call.exit_code(), call.terminal().hide_cursor()), (0, false));
}
