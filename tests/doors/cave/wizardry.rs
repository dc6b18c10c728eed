use super::{MONDAY_NOON, leave, open_cave, play, ring, set};
use crate::support::{ADVENT, Board, Ran, Session, WA_UTIL};

pub fn private_secrets(board: &Board) {
    set(board, "--magic-word gnome --magic-number 40961");
}

/// Takes the wizard test as far as its five letters.
pub fn challenge(session: &mut Session, word: &str) -> String {
    play(session, &format!("Are you a wizard?\n> yes\nSay the magic word\n> {word}\nDo you know my word?\n> no\nno"));
    session.expect(">").chars().filter(char::is_ascii_uppercase).collect()
}

fn answer_test(board: &Board, session: &mut Session, word: &str) {
    let challenge = challenge(session, word);
    session.line(board.util(&["cave", "frawd", &challenge]).ok().trim());
}

pub fn pass_test(board: &Board, session: &mut Session, word: &str) {
    answer_test(board, session, word);
    session.expect("True wizard");
}

fn closed_cave() -> Board {
    let mut board = open_cave();
    board.set_now(MONDAY_NOON);
    board
}

#[test]
fn frawd_prints_the_reply_alone_and_needs_no_board() {
    let frawd =
        |arguments: &[&str]| Ran::from(Board::empty().bare_command(WA_UTIL).args(["cave", "frawd"]).args(arguments));
    assert_eq!(frawd(&["caves", "--number", "12345", "--time", "13:47"]).ok(), "KKCDQ\n");
    for bad in [&["CAVE"][..], &["CAVE5"], &["CAVES", "--time", "24:00"], &["CAVES", "--number", "0"]] {
        assert_eq!(frawd(bad).code, 2, "{bad:?}");
    }
}

#[test]
fn a_boards_caller_cannot_pass_while_either_secret_is_public() {
    for (word, number) in [("dwarf", 11111), ("gnome", 11111), ("dwarf", 40961)] {
        let board = closed_cave();
        set(&board, &format!("--magic-word {word} --magic-number {number}"));
        let mut zed = ring(&board, "Zed");
        answer_test(&board, &mut zed, word);
        play(&mut zed, "Charlatan\nTry a demo?");
    }
}

#[test]
fn a_caller_who_knows_both_secrets_gets_in_and_they_are_never_shown() {
    let board = closed_cave();
    board.configure("DEBUG = Y");
    private_secrets(&board);
    let mut zed = ring(&board, "Zed");
    pass_test(&board, &mut zed, "gnome");
    play(&mut zed, "Instructions?\n> no\n> suspend\nIs that acceptable?");
    for text in [zed.transcript(), board.log(), board.util(&["cave", "show"]).ok()] {
        assert!(!text.to_lowercase().contains("gnome") && !text.contains("40961"), "{text}");
    }
}

#[test]
fn a_wrong_word_or_reply_fails() {
    let board = closed_cave();
    private_secrets(&board);
    play(&mut ring(&board, "Zed"), "> yes\n> dwarf\nCharlatan");
    let mut yve = ring(&board, "Yve");
    challenge(&mut yve, "gnome");
    play(&mut yve, "> 12345\nCharlatan");
}

#[test]
fn a_demo_is_short_unsaveable_and_unlisted() {
    let board = closed_cave();
    set(&board, "--demo-turns 3");
    let mut zed = ring(&board, "Zed");
    play(
        &mut zed,
        "Weekdays open 0:00 - 8:00 open 18:00 - 24:00
        > no
        Try a demo?
        > yes
        > no
        > suspend
        Demo cannot be suspended
        > in
        > out
        Demo over
        after 3 turns",
    );
    leave(zed);
    assert!(board.util(&["cave", "scores"]).ok().starts_with("Nobody"));
}

#[test]
fn an_interrupted_demo_becomes_a_real_game_once_the_cave_opens() {
    let mut board = closed_cave();
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "> no\n> yes\n> no\n> in\nin the stone hut");
    zed.hang_up();
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "in the stone hut\n> suspend\nDemo cannot be suspended");
    zed.hang_up();
    board.set_now("2027-01-11T18:00");
    play(&mut ring(&board, "Zed"), "in the stone hut\n> suspend\nIs that acceptable?");
}

#[test]
fn magic_mode_at_the_console_changes_what_set_changes() {
    let board = open_cave();
    let mut sysop = board.console(ADVENT, &["--local"]);
    play(&mut sysop, "> no\n> magic mode");
    pass_test(&board, &mut sysop, "dwarf");
    let ritual = "no,yes,9,12,14,17,-1,0,24,-1,-1,yes,2,3,Bat Week,12,gnome,40961,20,yes,Mind the bats.,";
    ritual.split(',').for_each(|line| sysop.line(line));
    play(&mut sysop, "Latency too small\nsaved and in force");
    assert_eq!(sysop.exit_code(), 0);

    let other = open_cave();
    private_secrets(&other);
    set(&other, "--closed-weekdays 9-12,14-17 --closed-weekends always --demo-turns 12 --latency 45");
    let holiday = ["--holiday", "Bat Week", "--holiday-from", "2027-01-11", "--holiday-days", "3"];
    let shown = other.util(&[&["cave", "set", "--message", "Mind the bats."][..], &holiday].concat()).ok();
    assert!(shown.contains("from 9:00 to 12:00 and from 14:00 to 17:00") && shown.contains("Bat Week, for 3 days"));
    assert_eq!(board.util(&["cave", "show"]).ok(), shown);

    let mut zed = ring(&board, "Zed");
    play(&mut zed, "Weekends closed at all hours\nHoliday hours begin in 2 days, for Bat Week");
    pass_test(&board, &mut zed, "gnome");
    zed.expect("Mind the bats.");
}

#[test]
fn set_refuses_what_cannot_be_meant_and_changes_nothing() {
    let board = open_cave();
    let before = board.util(&["cave", "show"]).ok();
    let long_line = "x".repeat(71);
    let mistakes = [
        ["--latency", "44"],
        ["--closed-weekdays", "18-8"],
        ["--magic-word", "two words"],
        ["--holiday", &long_line],
        ["--message", &long_line],
    ];
    for mistake in mistakes {
        let ran = board.util(&[&["cave", "set", "--demo-turns", "5"][..], &mistake].concat());
        assert!(ran.code == 2 && ran.stderr.contains(mistake[0]), "{ran:?}");
    }
    assert_eq!(board.util(&["cave", "set"]).code, 2);
    assert_eq!(board.util(&["cave", "show"]).ok(), before);
}

#[test]
fn a_holiday_opens_a_weekday_until_it_is_cancelled() {
    let board = closed_cave();
    set(&board, "--holiday Batmas");
    play(&mut ring(&board, "Zed"), "> no\n> hours\nHoliday hours apply today, for Batmas");
    set(&board, "--no-holiday");
    ring(&board, "Yve").expect("Cave is closed");
}

#[test]
fn each_word_on_the_opening_screen_works_at_the_first_prompt() {
    for (board, question) in [(closed_cave(), "Are you a wizard?"), (open_cave(), "Instructions?")] {
        let mut zed = ring(&board, "Zed");
        let opening = zed.expect(question);
        assert!(opening.contains("TOP scores TERMINAL setup QUIT") && !opening.contains("HELP"), "{opening}");
        play(&mut zed, "> top\nNobody has finished\n> terminal\nTerminal settings\n>\n> quit");
        assert_eq!(zed.exit_code(), 0);
    }
    play(&mut ring(&open_cave(), "Zed"), "> no\nUseful words: HELP\n> quit\n> quit\nI need a yes or a no");
}

#[test]
fn the_advice_names_the_secret_that_is_still_public_and_an_untypable_word_is_refused() {
    let board = open_cave();
    for word in ["gnömé", "a\x01b", "two words", ""] {
        assert_eq!(board.util(&["cave", "set", "--magic-word", word]).code, 2, "{word}");
    }
    let mut sysop = board.console(ADVENT, &["--local"]);
    play(&mut sysop, "> no\n> magic mode");
    pass_test(&board, &mut sysop, "dwarf");
    play(
        &mut sysop,
        "> no\n> no\n> no\n>\n> жук\nNot every line can type that\n> gnome\n>\n>\n> no\nsaved and in force",
    );
    let advice = board.util(&["cave", "install", super::POCKET_CAVE]).ok();
    assert!(advice.contains("until its magic number is changed") && !advice.contains("--magic-word"), "{advice}");
}
