//! Worlds and files that have gone wrong.

use super::*;

#[test]
fn validate_reports_a_fault_and_repair_mends_it_after_a_backup() {
    let board = board("");
    let sound = export(&board);
    assert!(board.util(&["validate"]).ok().contains("sound"));
    spoil_the_map(&board);
    let ran = board.util(&["validate"]);
    assert!(ran.code == 1 && ran.stdout.contains("100 squares"), "{ran:?}");
    assert_ne!(export(&board), sound);
    assert!(board.util(&["validate", "--repair"]).ok().contains("Repaired: 100 squares"));
    assert_eq!((export(&board), backups(&board, "undo").len()), (sound, 1));
    spoil_the_map(&board);
    assert!(board.util(&[]).ok().contains("Repaired: 100 squares"));
}

#[test]
fn a_call_validates_only_after_a_crash_or_under_autovalidate() {
    let board = board("");
    let repairs = || board.log().matches("repaired: 100 squares").count();
    spoil_the_map(&board);
    visit(&board, "Zed");
    enter(&board, "Zed").kill();
    assert_eq!(repairs(), 0);
    visit(&board, "Ann");
    assert_eq!(repairs(), 1);
    spoil_the_map(&board);
    visit(&board, "Zed");
    assert_eq!(repairs(), 1);
    board.configure("RIVALS = 0\nAUTOVALIDATE = Y");
    visit(&board, "Zed");
    assert_eq!(repairs(), 2);
    assert_eq!(names(&board), ["Ann", "Zed"]);
}

#[test]
fn a_truncated_empty_or_garbage_file_is_set_aside_for_the_last_good_backup() {
    let board = board("");
    visit(&board, "Zed");
    board.util(&["backup"]).ok();
    let (sound, whole) = (export(&board), fs::read(board.file("arena.db")).unwrap());
    board.util(&["backup"]).ok();
    fs::write(&backups(&board, "manual")[1], "the newest backup is no good either").unwrap();
    let garbage: Vec<u8> = whole.iter().map(|byte| byte ^ 0x5a).collect();
    let holed = [&whole[..8192], &garbage[8192..]].concat();
    let ruins = [&whole[..whole.len() / 2], &whole[..50], &[], &garbage, &holed];
    for ruin in ruins {
        fs::write(board.file("arena.db"), ruin).unwrap();
        let ran = board.util(&["export"]);
        assert!(ran.stderr.contains("set aside"), "{}", ran.stderr);
        assert_eq!(ran.json(), sound);
    }
    let kept: Vec<_> = backups(&board, "damaged").iter().map(|path| fs::read(path).unwrap()).collect();
    assert!(kept == ruins);
}

#[test]
fn callers_who_find_garbage_together_all_get_the_autosave() {
    let board = board("");
    (0..2).for_each(|_| visit(&board, "Zed"));
    fs::write(board.file("arena.db"), "garbage").unwrap();
    std::thread::scope(|scope| {
        for alias in ["Ann", "Bob", "Cy"] {
            scope.spawn(|| visit(&board, alias));
        }
    });
    assert_eq!(names(&board), ["Ann", "Bob", "Cy", "Zed"]);
    assert_eq!((backups(&board, "damaged").len(), board.log().matches("set aside").count()), (1, 1));
}

#[test]
fn a_world_beyond_repair_is_kept_and_gives_way_to_the_autosave() {
    for ruin in ["UPDATE entities SET body = '{' WHERE kind = 'wizard'", "DELETE FROM entities WHERE kind = 'calendar'"]
    {
        let board = board("");
        visit(&board, "Zed");
        enter(&board, "Ann").kill();
        board.util(&["player", "rename", "Ann", "Annie"]).ok();
        sql(&board, ruin);
        visit(&board, "Zed");
        assert_eq!(names(&board), ["Ann", "Zed"]);
        assert!(board.log().contains("autosave.db was restored") && !backups(&board, "damaged").is_empty());
    }
}

#[test]
fn a_file_is_set_aside_while_callers_have_it_open_and_they_play_on() {
    let board = board("AUTOSAVE = N");
    let mut online = ["Ann", "Bob"].map(|alias| enter(&board, alias));
    board.util(&["backup"]).ok();
    for (ruin, xp) in [b"garbage".to_vec(), Vec::new(), vec![b'x'; 1 << 20]].into_iter().zip(701..) {
        fs::write(board.file("arena.db"), ruin).unwrap();
        board.util(&["validate", "--repair"]);
        board.util(&["player", "set", "Ann", &format!("xp={xp}")]).ok();
        online[0].wait_for(&format!("XP {xp}"));
        online[1].press(format!("ynumber {xp}\r"));
        online[0].wait_for(&format!("Bob: number {xp}"));
        assert_eq!(board.log().matches("set aside").count(), xp - 700, "{}", board.log());
    }
    assert_eq!(online.map(|mut caller| caller.hang_up()), [0, 0]);
    assert!(board.util(&["validate"]).ok().contains("sound"));
    assert_eq!(names(&board), ["Ann", "Bob"]);
}

#[test]
fn garbage_with_no_backup_is_kept_and_a_new_world_begins() {
    let board = Board::with_config("RIVALS = 0");
    fs::write(board.file("arena.db"), "not a database at all").unwrap();
    visit(&board, "Zed");
    assert_eq!(fs::read(&backups(&board, "damaged")[0]).unwrap(), b"not a database at all");
    assert!(board.log().contains("no good backup"));
}

#[test]
fn a_deleted_file_gives_way_to_its_backup_in_any_letter_case() {
    let board = board("");
    (0..2).for_each(|_| visit(&board, "Zed"));
    fs::rename(&backups(&board, "autosave")[0], board.file("backups/ARENA-000002-AUTOSAVE.DB")).unwrap();
    fs::rename(board.file("backups"), board.file("BACKUPS")).unwrap();
    fs::remove_file(board.file("arena.db")).unwrap();
    visit(&board, "Ann");
    assert!(board.log().contains("arena.db was missing"), "{}", board.log());
    assert_eq!(names(&board), ["Ann", "Zed"]);
    assert!(!board.file("backups").exists());
}

#[test]
fn deleting_the_solo_game_begins_a_new_one() {
    let board = Board::with_config("RIVALS = 0");
    (0..2).for_each(|_| assert_eq!(go_down(board.console(WIZARD, &["--solo"])).hang_up(), 0));
    fs::remove_file(board.file("solo.db")).unwrap();
    let mut player = board.console(WIZARD, &["--solo"]);
    player.wait_for("Press Enter");
    player.press("\r");
    player.expect("A new wizard");
}

#[test]
fn validate_and_check_both_tell_of_an_unreadable_file() {
    let board = board("");
    board.util(&["backup"]).ok();
    fs::write(board.file("arena.db"), "garbage").unwrap();
    assert!(board.util(&["check"]).ok().contains("arena.db is damaged"));
    let ran = board.util(&["validate"]);
    assert!(ran.code == 1 && ran.stdout.contains("manual.db was restored") && !ran.stdout.contains("sound"), "{ran:?}");
    board.util(&["validate"]).ok();
}

#[test]
fn a_call_that_recovers_the_desk_says_so_in_the_log() {
    let board = board("");
    board.util(&["name", "refuse", "toad"]).ok();
    board.util(&["backup"]).ok();
    fs::write(board.file("desk.db"), "garbage").unwrap();
    visit(&board, "Zed");
    assert!(board.log().contains("desk.db is damaged"), "{}", board.log());
}

#[test]
fn a_file_from_a_newer_release_is_refused_untouched() {
    let mut board = board("");
    board.util(&["backup"]).ok();
    sql(&board, "PRAGMA user_version = 99");
    let before = fs::read(board.file("arena.db")).unwrap();
    board.set_now(TOMORROW);
    for command in [&[][..], &["init"], &["validate", "--repair"], &["reset"], &["restore"], &["backup"]] {
        let ran = board.util(command);
        assert!(ran.code == 1 && ran.stderr.contains("newer release"), "{ran:?}");
    }
    assert!(board.util(&["check"]).ok().contains("newer release"));
    let mut zed = board.call(WIZARD, &Caller::new("Zed"));
    zed.expect("newer release");
    assert_eq!(zed.hang_up(), 1);
    assert!(fs::read(board.file("arena.db")).unwrap() == before && backups(&board, "").len() == 1);
}
