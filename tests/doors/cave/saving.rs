use super::wizardry::{pass_test, private_secrets};
use super::{MONDAY_NOON, fetch_keys, leave, open_cave, play, ring, set};
use crate::support::{ADVENT, Board, Caller, Session, Wire};

/// Zed's game, suspended at noon on Saturday.
fn suspended() -> Board {
    let board = open_cave();
    private_secrets(&board);
    let mut zed = fetch_keys(&board, "Zed");
    play(&mut zed, "> suspend\n90 minutes\n> yes\nIt can go on from 13:30 on Saturday 9 January.");
    leave(zed);
    board
}

#[test]
fn a_suspended_game_waits_out_the_latency_and_is_nobody_elses() {
    let mut board = suspended();
    board.set_now("2027-01-09T12:29");
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "29 minutes ago\nToo soon even for wizards");
    leave(zed);
    fetch_keys(&board, "Yve");

    board.set_now("2027-01-09T13:29");
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "Too soon except for wizards\n> no\nResume later");
    leave(zed);

    board.set_now("2027-01-09T13:30");
    play(&mut ring(&board, "Zed"), "The hut again\n> inventory\nRing of keys");
}

#[test]
fn a_wizard_waits_a_third_as_long_and_ignores_the_hours() {
    let mut board = suspended();
    super::set(&board, "--closed-weekends always");
    board.set_now("2027-01-09T12:30");
    let mut zed = ring(&board, "Zed");
    pass_test(&board, &mut zed, "gnome");
    assert!(!zed.expect("The hut again").contains("closed"));
}

#[test]
fn a_hang_up_or_a_kill_costs_neither_a_turn_nor_a_wait() {
    let board = open_cave();
    assert_eq!(fetch_keys(&board, "Zed").hang_up(), 0);
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "turn 2\nYou are in the stone hut\n> take lamp\nOk.");
    zed.kill();
    play(&mut ring(&board, "Zed"), "turn 3\n> inventory\nRing of keys Tin lamp");
}

#[test]
fn a_time_out_keeps_the_game() {
    let board = open_cave();
    fetch_keys(&board, "Zed").hang_up();
    board.configure("IDLETIME = 1s");
    let mut zed = ring(&board, "Zed");
    zed.expect("idle too long");
    assert_eq!(zed.exit_code(), 0);
    board.configure("");
    play(&mut ring(&board, "Zed"), "turn 2\n> inventory\nRing of keys");
}

#[test]
fn hanging_up_does_not_undo_a_death() {
    let board = open_cave();
    let mut zed = fetch_keys(&board, "Zed");
    play(&mut zed, "> out\n> south\n> east\nFirst death");
    zed.hang_up();
    play(&mut ring(&board, "Zed"), "First death\n> yes\n> score\n22 of 282");
}

#[test]
fn an_interrupted_game_still_keeps_the_caves_hours() {
    let mut board = open_cave();
    fetch_keys(&board, "Zed").hang_up();
    board.set_now(MONDAY_NOON);
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "Cave is closed\n> no\nResume later\nIt can go on from 18:00 on Monday");
    leave(zed);
    board.set_now("2027-01-11T18:00");
    play(&mut ring(&board, "Zed"), "> inventory\nRing of keys");
}

#[test]
fn a_finished_game_is_gone() {
    let board = open_cave();
    let mut zed = fetch_keys(&board, "Zed");
    play(&mut zed, "> quit\n> yes");
    leave(zed);
    fetch_keys(&board, "Zed");
}

#[test]
fn the_wait_and_the_hours_are_right_across_a_daylight_saving_change() {
    // 02:00 to 02:59 is skipped on 14 March 2027, and 01:00 to 01:59 comes twice on 7 November.
    let ring = |board: &mut Board, now: &str| {
        board.set_now(now);
        let mut door = board.door(ADVENT, &Caller::new("Zed"));
        door.env("TZ", "EST5EDT,M3.2.0,M11.1.0");
        Session::start(door, Wire::Pty)
    };
    let cases = [
        ("2027-03-14", "01:50", "never", "04:20", "03:00", "only 10 minutes ago"),
        ("2027-03-14", "00:10", "1-2", "03:00", "03:00", "Welcome back"),
        ("2027-11-07", "00:50", "never", "01:20", "02:00", "Useful words"),
    ];
    for (date, suspended, closed, ready, back, greeting) in cases {
        let mut board = open_cave();
        set(&board, &format!("--closed-weekends {closed}"));
        let mut zed = ring(&mut board, &format!("{date}T{suspended}"));
        play(&mut zed, &format!("> no\n> in\n> suspend\n> yes\nIt can go on from {ready}"));
        leave(zed);
        ring(&mut board, &format!("{date}T{back}")).expect(greeting);
    }
}
