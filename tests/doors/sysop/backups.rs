//! backup, restore, reset and AUTOSAVE.

use super::*;
use crate::support::{TINYMUD, WA_UTIL, Wire};

#[test]
fn restore_goes_back_with_callers_online_and_can_be_undone() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    board.util(&["player", "set", "Zed", "hp=11"]).ok();
    board.util(&["backup"]).ok();
    let saved = export(&board);
    board.util(&["player", "set", "Zed", "hp=22"]).ok();
    zed.wait_for("22/40");
    let mut ann = enter(&board, "Ann");
    let later = export(&board);

    let report = board.util(&["restore"]).ok();
    zed.wait_for("11/40");
    ann.expect("call again");
    assert_eq!(export(&board), saved);
    board.util(&["restore", report.trim().rsplit_once("wa-util restore ").unwrap().1]).ok();
    zed.wait_for("22/40");
    assert_eq!(export(&board), later);
}

#[test]
fn a_restore_does_not_leave_a_caller_who_is_online_in_the_infirmary() {
    let mut board = board("");
    visit(&board, "Zed");
    for date in 6..10 {
        board.set_now(&format!("2027-01-{date:02}T12:00"));
        board.util(&[]).ok();
    }
    board.util(&["backup"]).ok();
    let is_patient = || wizard(&export(&board), "Zed")["infirmary"] == true;
    assert!(is_patient());
    let _zed = enter(&board, "Zed");
    board.util(&["restore"]).ok();
    eventually("Zed to be let out again", || !is_patient());
}

#[test]
fn restoring_an_old_backup_does_not_count_the_undone_days_as_absences() {
    let mut board = board("");
    visit(&board, "Zed");
    board.util(&["backup"]).ok();
    board.set_now("2027-03-01T12:00");
    board.util(&["restore"]).ok();
    board.util(&[]).ok();
    assert_eq!(wizard(&export(&board), "Zed")["absences"], 1);
}

#[test]
fn restore_refuses_what_is_not_a_whole_backup_of_that_game() {
    let board = board("");
    let before = export(&board);
    assert!(board.util(&["restore"]).stderr.contains("no manual or nightly backup"));
    board.util(&["mud", "open"]).ok();
    board.util(&["backup"]).ok();
    let whole = fs::read(&backups(&board, "arena")[0]).unwrap();
    let other = fs::read(&backups(&board, "mud")[0]).unwrap();
    for (bytes, cause) in [(&whole[..whole.len() / 2], "damaged"), (b"hello", "damaged"), (&other, "another game")] {
        fs::write(board.file("copy.db"), bytes).unwrap();
        let ran = board.util(&["restore", "copy.db"]);
        assert!(ran.code == 1 && ran.stderr.contains("copy.db") && ran.stderr.contains(cause), "{ran:?}");
    }
    assert_eq!(board.util(&["restore", "missing.db"]).code, 2);
    assert_eq!(export(&board), before);
}

#[test]
fn reset_backs_up_first_and_ends_the_calls_in_the_old_world() {
    let board = board("");
    let mut zed = enter(&board, "Zed");
    let before = export(&board);
    board.util(&["reset", "--seed", "9"]).ok();
    zed.expect("call again");
    assert!(names(&board).is_empty() && export(&board)["map"] != before["map"]);
    board.util(&["restore", backups(&board, "undo")[0].to_str().unwrap()]).ok();
    assert_eq!(export(&board), before);
}

#[test]
fn reset_asks_first_at_a_terminal() {
    let board = board("");
    for (answer, undo_files) in [("", 0), ("y", 1)] {
        let mut command = board.command(WA_UTIL);
        command.arg("reset");
        let mut console = Session::start(command, Wire::Console);
        console.wait_for("Go on?");
        console.line(answer);
        assert_eq!((console.exit_code(), backups(&board, "undo").len()), (0, undo_files));
    }
}

#[test]
fn the_other_doors_are_backed_up_reset_and_restored_too() {
    let mut board = board("");
    let pocket_cave = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/doors/cave/pocket.dat");
    let motd = |board: &Board| board.util(&["cave", "show"]).ok().contains("Mind the bats");
    board.util(&["cave", "install", pocket_cave]).ok();
    board.call(TINYMUD, &Caller::new("Zed")).wait_until("the prompt", |screen| screen.contains("\n>"));
    board.set_now(TOMORROW);
    board.util(&[]).ok();
    board.util(&[]).ok();
    assert_eq!(backups(&board, "nightly").len(), 3);

    board.util(&["cave", "set", "--message", "Mind the bats"]).ok();
    board.util(&["reset", "cave"]).ok();
    board.util(&["reset", "mud"]).ok();
    assert!(motd(&board) && board.util(&["mud", "wizard", "Zed"]).code == 2);
    board.util(&["restore", "cave"]).ok();
    board.util(&["restore", "mud"]).ok();
    assert!(!motd(&board) && board.util(&["mud", "wizard", "Zed"]).code == 0);
}

#[test]
fn each_kind_of_backup_rotates_by_itself() {
    let mut board = board("");
    board.set_now(TOMORROW);
    (0..2).for_each(|_| visit(&board, "Zed"));
    (0..9).for_each(|_| drop(board.util(&["backup"]).ok()));
    (0..6).for_each(|_| drop(board.util(&["restore"]).ok()));
    assert_eq!(["autosave", "nightly", "manual", "undo", ""].map(|kind| backups(&board, kind).len()), [1, 1, 7, 5, 14]);
    assert_eq!(board.util(&["backup", "--list"]).ok().lines().count(), 14);
}

#[test]
fn autosave_can_be_turned_off_and_only_a_valid_world_replaces_it() {
    let board = board("AUTOSAVE = N");
    visit(&board, "Zed");
    assert!(backups(&board, "").is_empty());
    board.configure("RIVALS = 0");
    visit(&board, "Zed");
    let good = backups(&board, "autosave");
    assert_eq!(good.len(), 1);
    board.util(&["player", "set", "Zed", "hp=11"]).ok();
    spoil_the_map(&board);
    visit(&board, "Zed");
    assert_eq!(backups(&board, "autosave"), good);
}

#[test]
fn autosave_copies_the_world_only_if_it_has_changed() {
    let board = board("");
    let after_a_visit = || {
        visit(&board, "Zed");
        backups(&board, "autosave")
    };
    let first = after_a_visit();
    assert_eq!(after_a_visit(), first);
    board.util(&["player", "set", "Zed", "hp=11"]).ok();
    let second = after_a_visit();
    assert_ne!(second, first);
    std::fs::write(&second[0], "garbage").unwrap();
    assert_ne!(after_a_visit(), second);
}

#[test]
fn a_caller_in_the_arena_does_not_cost_the_other_doors_their_one_backup_a_night() {
    let mut board = board("");
    board.util(&["mud", "open"]).ok();
    let _sitter = enter(&board, "Zed");
    for (now, made) in [(TOMORROW, 1), (TOMORROW, 1), ("2027-01-07T00:05", 2)] {
        board.set_now(now);
        assert_eq!(board.util(&["--wait", "0"]).code, 3);
        assert_eq!(backups(&board, "mud").len(), made);
    }
}
