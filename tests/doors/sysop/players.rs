//! `wa-util player`.

use super::*;

#[test]
fn set_changes_all_of_the_figures_or_none_and_a_caller_sees_it_at_once() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    board.util(&["player", "set", "zed", "agility=47", "hp=10"]).ok();
    zed.wait_for("10/40");
    let before = export(&board);
    assert_eq!(wizard(&before, "Zed")["agility"], 47);
    for (change, cause) in [("hp=999", "from 1 to 40"), ("x=0", "wall"), ("luck=3", "agility"), ("hp=", "number")] {
        let ran = board.util(&["player", "set", "Zed", "xp=5", change]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
    assert!(board.util(&["player", "set", "Zedd", "xp=5"]).stderr.contains("did you mean \"Zed\""));
    assert_eq!(export(&board), before);
}

#[test]
fn the_list_says_who_is_online_and_asking_never_turns_a_caller_away() {
    let board = board("");
    let is_online = || board.util(&["player", "list"]).ok().contains("online");
    std::thread::scope(|scope| {
        let calls = scope.spawn(|| (0..3).for_each(|_| visit(&board, "Zed")));
        while !calls.is_finished() {
            is_online();
        }
    });
    assert!(!is_online());
    let mut zed = enter(&board, "Zed");
    assert!(is_online());
    zed.kill();
    assert!(!is_online());
}

#[test]
fn remove_backs_up_first_and_ends_that_players_call() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    board.util(&["player", "remove", "Zed"]).ok();
    zed.expect("call again");
    assert!(names(&board).is_empty());
    board.util(&["validate"]).ok();
    board.util(&["restore", backups(&board, "undo")[0].to_str().unwrap()]).ok();
    assert_eq!(names(&board), ["Zed"]);
}

#[test]
fn relink_gives_a_wizard_to_a_renumbered_caller_who_has_none() {
    let board = board("");
    visit(&board, "Zed");
    visit(&board, "Ann");
    let relink =
        |caller| board.util(&["player", "relink", "Zed", board.drop_file(&Caller::new(caller)).to_str().unwrap()]);
    let taken = relink("Ann");
    assert!(taken.code == 2 && taken.stderr.contains("already plays Ann"), "{taken:?}");
    relink("Newname").ok();
    assert!(enter(&board, "Newname").screen().contains("Zed"));
    assert_eq!(names(&board), ["Ann", "Zed"]);
}
