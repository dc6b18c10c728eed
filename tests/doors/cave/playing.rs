use super::{fetch_keys, leave, open_cave, play, ring};
use crate::support::{ADVENT, Caller, Session, Wire};

#[test]
fn a_game_is_played_over_a_socket_with_its_input_trimmed() {
    let board = open_cave();
    let caller = Caller { handle: Wire::HANDLE, ..Caller::new("Zed") };
    let mut zed = Session::start(board.door(ADVENT, &caller), Wire::Socket);
    zed.expect("Instructions?");
    zed.line("   yes ");
    zed.expect("A lane ends");
    zed.line("  in");
    play(
        &mut zed,
        "Keys hang on a nail.
        > take keys
        > out
        > south
        The hatch is padlocked.
        > open hatch
        Grate unlocked.
        > quit
        Really quit?
        > y
        Your final score is 27 of 282 points, after 6 turns.
        You are a day tripper.",
    );
    leave(zed);
}

#[test]
fn long_text_is_paged() {
    let board = open_cave();
    let mut zed = fetch_keys(&board, "Zed");
    zed.line("help");
    let screen = zed.wait_for("More?");
    assert!(screen.contains("line 1 of 30") && !screen.contains("line 30 of 30"), "{screen}");
    play(&mut zed, ">\nline 30 of 30");
}

#[test]
fn a_caller_without_ansi_gets_text_wrapped_afresh_and_no_escape_codes() {
    let board = open_cave();
    let mut zed = board.call(ADVENT, &Caller::plain("Zed"));
    zed.line("no");
    zed.wait_for("a\nbrook. A path leads south.");
    assert!(zed.bytes().iter().all(|&byte| byte.is_ascii() && byte != 0x1b));
}

#[test]
fn the_high_scores_list_each_callers_best_game() {
    let board = open_cave();
    let finish = |alias, commands: &str| {
        let mut session = fetch_keys(&board, alias);
        play(&mut session, &format!("{commands}\nfinal score\nBest adventurers"));
        leave(session);
    };
    finish("Zed", "> look\n> quit\n> yes");
    finish("Zed", "> out\n> south\n> east\n> no");
    finish("Yve|04", "> quit\n> yes");

    let listed = board.util(&["cave", "scores"]).ok();
    let rows: Vec<String> = listed.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[1..], ["1. Yve 32 3 2027-01-09", "2. Zed 32 4 2027-01-09"]);
    play(&mut fetch_keys(&board, "Xan"), "> top\n2. Zed\n> quit\n> yes\nafter 3 turns");
}

#[test]
fn a_caller_with_no_alias_is_never_listed_by_real_name() {
    let board = open_cave();
    let nameless = Caller { alias: String::new(), ..Caller::new("Zed") };
    let mut zed = board.call(ADVENT, &nameless);
    play(&mut zed, "> no\n> quit\n> yes\n1. Spelunker 1\nYour name for the list\n> Mole");
    assert!(!zed.transcript().contains("Realname"));
    leave(zed);
    assert!(board.util(&["cave", "scores"]).ok().contains("Mole"));
}

#[test]
fn colour_codes_go_from_the_message_of_the_day() {
    let board = open_cave();
    let shown = board.util(&["cave", "set", "--message", "Mind |04the @CLS@\x1b[2Jbats", "--message", "Two"]).ok();
    assert!(shown.contains("Mind the bats"), "{shown}");
    play(&mut ring(&board, "Zed"), "Mind the bats Two\nInstructions?");
}

#[test]
fn terminal_settings_take_no_turn() {
    let board = open_cave();
    let mut zed = fetch_keys(&board, "Zed");
    play(&mut zed, "> terminal\nTerminal settings\n> p\nYou have plain text\n> quit\n> yes\nafter 3 turns");
}
