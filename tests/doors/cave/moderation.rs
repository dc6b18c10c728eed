use super::wizardry::{pass_test, private_secrets};
use super::{fetch_keys, leave, open_cave, play, ring};
use crate::support::{ADVENT, Board, Caller};

fn finish(board: &Board, alias: &str) {
    let mut session = fetch_keys(board, alias);
    play(&mut session, "> quit\n> yes\nBest adventurers");
    leave(session);
}

fn scores(board: &Board) -> String {
    board.util(&["cave", "scores"]).ok()
}

#[test]
fn a_name_that_passes_for_another_is_not_listed_as_it_is() {
    let board = open_cave();
    finish(&board, "Ann");
    ring(&board, "SYS0P").expect("Your alias is not free here, so you are Spelunker 2.");
    ring(&board, "A.n.n").expect("so you are A.n.n 2.");
    let mut zed = board.call(ADVENT, &Caller { alias: String::new(), ..Caller::new("Zed") });
    play(&mut zed, "> no\n> quit\n> yes\nYour name for the list\n> ANN\nnot free\n> The Sysop\nnot free\n> Mole");
    leave(zed);
    assert!(scores(&board).contains("Mole"));
}

#[test]
fn a_rename_outlasts_the_call_that_is_online_and_the_next() {
    let board = open_cave();
    finish(&board, "Ann");
    let mut rude = fetch_keys(&board, "Rude");
    assert_eq!(board.util(&["player", "rename", "Rude", "ANN", "--door", "cave"]).code, 2);
    board.util(&["player", "rename", "Rude", "Polite"]).ok();
    play(&mut rude, "> quit\n> yes\n2. Polite");
    assert!(board.util(&["who"]).ok().contains("Polite"));
    leave(rude);
    finish(&board, "Rude");
    assert!(!scores(&board).contains("Rude"));
    board.util(&["undo"]).ok();
    assert!(scores(&board).contains("2. Rude"));
}

#[test]
fn a_removal_ends_the_call_and_can_be_undone() {
    let board = open_cave();
    finish(&board, "Rude");
    let mut rude = fetch_keys(&board, "Rude");
    let said = board.util(&["player", "remove", "Rude"]).ok();
    assert!(said.contains("Rude is gone. The cave has forgotten a score of 32 and a game at turn 2."), "{said}");
    rude.expect("The sysop has removed you");
    assert_eq!(rude.exit_code_in_haste(), 0);
    assert!(scores(&board).starts_with("Nobody"));
    let mut back = ring(&board, "Rude");
    play(&mut back, "you are Spelunker 1\nInstructions?");
    back.hang_up();

    finish(&board, "Ann");
    board.util(&["undo"]).ok();
    play(&mut ring(&board, "Rude"), "turn 2\n> top\n1. Rude\n2. Ann");
}

#[test]
fn a_wizards_notices_are_posts() {
    let board = open_cave();
    private_secrets(&board);
    let mut zed = ring(&board, "Zed");
    play(&mut zed, "> no\n> magic mode");
    pass_test(&board, &mut zed, "gnome");
    "no,no,yes,2,3,Rude Week,,,,,yes,Rude words.,".split(',').for_each(|line| zed.line(line));
    zed.expect("saved and in force");
    assert!(board.log().contains("Zed used magic mode"));
    let counted = |command: &[&str]| board.util(command).ok().matches("Rude").count();
    assert_eq!(counted(&["player", "posts", "Zed"]), 2);
    board.util(&["player", "erase", "Zed", "--all"]).ok();
    assert_eq!([counted(&["player", "posts", "Zed"]), counted(&["cave", "show"])], [0, 0]);

    board.util(&["cave", "set", "--message", "Newer"]).ok();
    board.util(&["undo"]).ok();
    let shown = board.util(&["cave", "show"]).ok();
    assert!(shown.contains("Rude Week") && shown.contains("Newer"), "{shown}");
}
