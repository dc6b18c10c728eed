//! A system that says no: a full disk, a frozen writer, and files that are someone else's.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, geteuid, prlimit};

use super::*;
use crate::support::{Ran, WA_UTIL, Wire};

const NOBODY: u32 = 65534;

/// Runs `program` after some shell. With SIGXFSZ ignored, a limit on file size fails writes as a full disk does.
fn limited(board: &Board, shell: &str, program: &str) -> Command {
    let mut command = board.bare_command("sh");
    command.arg("-c").arg(format!("trap '' XFSZ; {shell}\nexec \"$0\" \"$@\"")).arg(program).env("WA_DIR", board.dir());
    command
}

#[test]
fn on_a_full_disk_the_action_does_not_happen_and_the_caller_is_told() {
    let board = board("");
    let mut door = limited(&board, "", WIZARD);
    door.arg(board.drop_file(&Caller::new("Zed")));
    let mut zed = go_down(Session::start(door, Wire::Pty));
    let before = export(&board);
    let no_room = Rlimit { current: Some(0), maximum: Some(0) };
    prlimit(Pid::from_raw(zed.pid() as i32), Resource::Fsize, no_room).unwrap();
    zed.press("t\r");
    zed.expect("disk full");
    assert_eq!(zed.hang_up(), 1);
    assert_eq!(export(&board), before);
    visit(&board, "Zed");
}

#[test]
fn on_a_full_disk_the_job_backup_and_reset_fail_and_spoil_nothing() {
    let mut board = board("MONSTERPROB = 5000");
    board.util(&["backup"]).ok();
    // While a caller is on, the log is long already, and every write is past the limit.
    let _zed = enter(&board, "Zed");
    let before = (export(&board), backups(&board, ""));
    board.configure("SEMAPHORE = N");
    board.set_now(TOMORROW);
    for command in [&[][..], &["backup"], &["reset"], &["restore"]] {
        let ran = Ran::from(limited(&board, "ulimit -f 8", WA_UTIL).args(command));
        assert!(ran.code == 1 && ran.stderr.contains("disk full"), "{ran:?}");
        assert_eq!((export(&board), backups(&board, "")), before);
    }
    assert!(board.util(&[]).ok().contains("The night has run"));
}

#[test]
fn a_frozen_writer_makes_others_give_up_with_a_reason_and_harms_nothing() {
    let board = board("");
    let (mut zed, mut ann) = (enter(&board, "Zed"), enter(&board, "Ann"));
    let frozen = fs::File::open(board.file("locks/arena.writer")).unwrap();
    frozen.lock().unwrap();
    // This process stands in for the node that was stopped while it saved.
    let nameplate = fs::File::create(board.file("locks/nodes/wizard node 99")).unwrap();
    nameplate.lock_shared().unwrap();
    assert!(board.file("locks/nodes/wizard node 1").exists());
    zed.press("t\r");
    let ran = board.util(&["player", "set", "Ann", "xp=1"]);
    assert!(ran.code == 1 && ran.stderr.contains("arena.writer") && ran.stderr.contains("too long"), "{ran:?}");
    zed.expect("too long");
    assert_eq!(zed.hang_up(), 1);
    assert!(board.log().contains(&format!("it is wizard node 99 (process {})", std::process::id())), "{}", board.log());
    assert!(!zed.transcript().contains(board.dir().to_str().unwrap()));
    drop(frozen);
    ann.press("t\r");
    ann.wait_for("XP 700");
    assert_eq!(wizard(&export(&board), "Zed")["xp"], 800);
}

/// A program run by a user whom modes bind. Root's tests run a copy, which that user can reach, as nobody.
fn unprivileged(board: &Board, program: &str) -> Command {
    if !geteuid().is_root() {
        return board.command(program);
    }
    let home = board.dir().parent().unwrap();
    let copy = home.join(Path::new(program).file_name().unwrap());
    // Copied by another process, because a file that one of our threads has open for writing cannot be run.
    Ran::from(Command::new("cp").arg(program).arg(&copy)).ok();
    Ran::from(Command::new("chmod").arg("755").args([home, &copy])).ok();
    let mut command = board.command(copy.to_str().unwrap());
    command.uid(NOBODY).gid(NOBODY);
    command
}

fn chmod(board: &Board, modes: &str) {
    Ran::from(Command::new("chmod").args(["-R", modes]).arg(board.dir())).ok();
}

#[test]
fn a_read_only_directory_is_named_to_the_sysop_and_the_caller() {
    for board in [Board::new(), board("")] {
        let drop_file = board.file("DOOR32.SYS");
        fs::copy(board.drop_file(&Caller::new("Zed")), &drop_file).unwrap();
        chmod(&board, "a=rX");
        let ran = Ran::from(&mut unprivileged(&board, WA_UTIL));
        let mut door = unprivileged(&board, WIZARD);
        door.arg(drop_file);
        let mut zed = Session::start(door, Wire::Pty);
        zed.expect("permission denied");
        let code = zed.hang_up();
        chmod(&board, "u+w");
        assert!(ran.code == 1 && ran.stderr.contains(board.dir().to_str().unwrap()), "{ran:?}");
        assert_eq!(code, 1);
    }
}

#[test]
fn a_job_under_another_user_is_told_the_file_and_its_owner() {
    let board = board("");
    chmod(&board, "a=rwX");
    // What umask 077 leaves for anyone else; without root, only a mode of 0 can shut us out.
    let mode = if geteuid().is_root() { 0o600 } else { 0 };
    let database = board.file("arena.db");
    fs::set_permissions(&database, fs::Permissions::from_mode(mode)).unwrap();
    let ran = Ran::from(&mut unprivileged(&board, WA_UTIL));
    let owner = format!("uid {} (mode {mode:03o})", database.metadata().unwrap().uid());
    assert!(ran.code == 1 && ran.stderr.contains("arena.db") && ran.stderr.contains(&owner), "{ran:?}");
    assert!(Ran::from(unprivileged(&board, WA_UTIL).arg("check")).ok().contains(&owner));
    assert!(backups(&board, "").is_empty(), "it was taken for damage");
}

#[test]
fn what_root_does_at_the_desk_leaves_the_board_able_to_answer() {
    let board = board("");
    let drop_file = board.file("DOOR32.SYS");
    fs::copy(board.drop_file(&Caller::new("Zed")), &drop_file).unwrap();
    enter(&board, "Crasher").kill();
    if geteuid().is_root() {
        Ran::from(Command::new("chown").args(["-R", &format!("{NOBODY}:{NOBODY}")]).arg(board.dir())).ok();
    }
    board.util(&["announce", "Hello from root."]).ok();
    let mut door = unprivileged(&board, WIZARD);
    door.arg(drop_file);
    let mut zed = Session::start(door, Wire::Pty);
    zed.expect("Hello from root.");
    assert_eq!(zed.hang_up(), 0);
    assert_eq!(board.util(&["calls", "--json"]).json()["calls"].as_array().unwrap().len(), 2, "{}", board.log());
}
