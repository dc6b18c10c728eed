//! The board's time, TIMEALLOWED and IDLETIME.

use super::*;

#[test]
fn any_positive_time_allows_play_and_none_is_refused_before_the_game_starts() {
    each([546, 547, 32767, 2_147_483_647, 0, -5], |minutes| {
        let board = Board::with_config("TIMEALLOWED = 32767");
        let mut call = board.call(TINYMUD, &Caller { minutes, ..zed() });
        if minutes > 0 {
            return leave_mud(&mut at_prompt(call));
        }
        call.wait_for("You have no time left");
        call.press(" ");
        assert_eq!((call.exit_code(), board.file("mud.db").exists()), (0, false));
    });
}

#[test]
fn the_boards_time_is_warned_of_and_runs_out() {
    each([(59, "less than a minute left. >"), (1, "Your time is up")], |(seconds, message)| {
        let board = Board::new();
        let door = with(board.command(TINYMUD), &[door_sys(&board, "COM1:", ("38400", "38400"), seconds)]);
        let mut call = Session::start(door, Wire::Pty);
        call.expect(message);
        call.line("QUIT");
        assert_eq!(call.exit_code(), 0);
    });
}

#[test]
fn timeallowed_beats_the_drop_file_and_adds_up_by_caller_door_and_day() {
    let mut board = Board::with_config("TIMEALLOWED = 1s");
    let generous = Caller { minutes: 546, ..zed() };
    let mut first = board.call(TINYMUD, &generous);
    first.expect("Your time is up");
    assert_eq!(first.hang_up(), 0);
    board.call(TINYMUD, &generous).expect("You have no time left");

    board.call(TINYMUD, &Caller::new("Ada")).expect("Welcome!");
    board.call(WIZARD, &generous).wait_for("Press Enter");
    board.console(TINYMUD, &["--local"]).expect("You are the wizard");
    board.set_now("2027-01-06T00:01");
    board.call(TINYMUD, &generous).expect("Welcome back");
}

#[test]
fn a_silent_caller_is_warned_and_then_sent_back_but_the_sysop_is_not() {
    let board = Board::with_config("IDLETIME = 1s");
    let mut sysop = at_prompt(board.console(TINYMUD, &["--local"]));
    let mut call = board.call(TINYMUD, &zed());
    call.expect("Are you still there?");
    call.expect("idle too long");
    assert_eq!(call.exit_code(), 0);
    converse(&mut sysop, "still here");
}
