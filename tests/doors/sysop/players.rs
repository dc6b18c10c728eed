//! `wa-util player`.

use super::*;
use crate::support::Ran;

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
    assert!(names(&board).is_empty() && zed.exit_code_in_haste() == 0);
    assert!(board.util(&["calls"]).ok().contains("kicked: their character was removed"));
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

#[test]
fn set_with_a_sign_moves_a_figure() {
    let board = board("");
    visit(&board, "Zed");
    assert_eq!(board.util(&["player", "set", "Zed", "xp=+200", "hp=-5"]).ok(), "Zed now has hp=35 xp=1000.\n");
    let ran = board.util(&["player", "set", "Zed", "xp=-1001"]);
    assert!(ran.code == 2 && ran.stderr.contains("xp would be -1"), "{ran:?}");
    assert_eq!(wizard(&export(&board), "Zed")["xp"], 1000);
}

#[test]
fn a_caller_is_told_of_a_death_of_absence_and_the_logged_command_undoes_it() {
    let mut board = board("ABSENCES = 3\nMONSTERPROB = 0");
    visit(&board, "-Zed's $x");
    board.util(&["player", "set", "--", "-Zed's $x", "xp=1234"]).ok();
    board.set_now("2027-01-10T12:00");
    let zed = enter(&board, "-Zed's $x");
    assert!(zed.transcript().contains("x died of absence in season 1."), "{}", zed.transcript());
    drop(zed);
    assert!(board.util(&["player", "list"]).ok().contains("died of absence"));
    let refused = board.util(&["player", "revive", "--", "-Zed's $x"]);
    assert!(refused.code == 2 && refused.stderr.contains("--replace"), "{refused:?}");

    let log = board.log();
    Ran::from(
        board.bare_command("sh").args(["-c", log.split_once("To undo that: ").unwrap().1.lines().next().unwrap()]),
    )
    .ok();
    board.util(&["validate"]).ok();
    assert!(enter(&board, "-Zed's $x").screen().contains("XP 1234") && names(&board) == ["-Zed's $x"]);
}

#[test]
fn a_wizard_who_died_of_absence_can_be_relinked_and_then_revived() {
    let mut board = board("ABSENCES = 3\nMONSTERPROB = 0");
    visit(&board, "Zed");
    board.set_now("2027-01-10T12:00");
    visit(&board, "Ann");
    let account = board.drop_file(&Caller::new("Newname"));
    assert!(board.util(&["player", "relink", "Zed", account.to_str().unwrap()]).ok().contains("died of absence"));
    board.util(&["player", "revive", "Zed"]).ok();
    assert!(enter(&board, "Newname").screen().contains("Zed"));
    assert_eq!(names(&board), ["Ann", "Zed"]);
}

#[test]
fn nobody_is_revived_into_a_later_season_and_check_warns_of_its_end() {
    let mut board = board("ABSENCES = 0");
    visit(&board, "Zed");
    sql(&board, "UPDATE entities SET body = json_set(body, '$.day', 25) WHERE kind = 'calendar'");
    let warnings = |board: &Board| board.util(&["check", "--json"]).json()["warnings"].to_string();
    assert_eq!(warnings(&board), "[]");
    board.configure("RIVALS = 0\nABSENCES = 0\nSEASONDAYS = 20");
    assert!(warnings(&board).contains("SEASONDAYS is 20 and this is day 25, so the season will end tonight"));
    board.set_now(TOMORROW);
    assert!(enter(&board, "Zed").transcript().contains("That season is over"));
    let ran = board.util(&["player", "revive", "Zed"]);
    assert!(ran.code == 2 && ran.stderr.contains("season 1, which is over"), "{ran:?}");
}
