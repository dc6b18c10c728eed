//! When the night runs, and who waits for whom.

use super::*;
use crate::support::{Ran, WA_UTIL, Wire};

fn day_after_the_job(board: &mut Board, now: &str) -> u64 {
    board.set_now(now);
    board.util(&[]).ok();
    day(board)
}

#[test]
fn the_job_needs_no_terminal_creates_a_world_and_runs_one_night_a_date() {
    let mut board = Board::with_config("RIVALS = 0");
    assert!(board.util(&[]).ok().contains("No night is due"));
    board.set_now(TOMORROW);
    let ran = board.util(&[]);
    assert!(ran.stderr.is_empty() && !ran.stdout.contains(['\x1b', '\r']), "{ran:?}");
    assert!(ran.ok().contains("The night has run"));
    assert_eq!(day_after_the_job(&mut board, "2027-01-06T23:50"), 2);
    assert_eq!(day_after_the_job(&mut board, "2027-01-07T00:00"), 3);
}

#[test]
fn callers_and_jobs_that_start_together_run_one_night_and_one_backup_for_a_gap() {
    let mut board = board("SEMAPHORE = N");
    board.set_now("2027-01-10T12:00");
    std::thread::scope(|scope| {
        for alias in ["Ann", "Bob", "Cy"] {
            scope.spawn(|| visit(&board, alias));
            scope.spawn(|| board.util(&[]).ok());
        }
    });
    assert_eq!((day(&board), backups(&board, "undo").len(), backups(&board, "nightly").len()), (2, 1, 1));
}

#[test]
fn a_new_player_has_action_points_on_day_one_and_after_midnight() {
    let mut board = board("");
    board.set_now("2027-01-05T23:55");
    visit(&board, "Zed");
    assert_eq!(wizard(&export(&board), "Zed")["ap"], 42);
    board.set_now("2027-01-06T00:05");
    visit(&board, "Zed");
    let world = export(&board);
    assert!(world["day"] == 2 && wizard(&world, "Zed")["ap"] == 22, "{world}");
}

#[test]
fn midnight_holds_back_the_door_but_not_the_job() {
    let mut board = board("MIDNIGHT = 4:45");
    for (now, expected) in [("2027-01-06T04:30", 1), ("2027-01-06T04:45", 2), ("2027-01-07T00:30", 2)] {
        board.set_now(now);
        visit(&board, "Zed");
        assert_eq!(day(&board), expected, "at {now}");
    }
    assert_eq!(day_after_the_job(&mut board, "2027-01-07T00:30"), 3);
}

#[test]
fn after_a_gap_one_night_runs_and_every_day_is_an_absence() {
    let mut board = board("");
    visit(&board, "Zed");
    assert_eq!(day_after_the_job(&mut board, "2027-01-07T12:00"), 2);
    assert!(backups(&board, "undo").is_empty());
    assert_eq!(day_after_the_job(&mut board, "2027-01-10T12:00"), 3);
    assert_eq!(wizard(&export(&board), "Zed")["absences"], 5);
    assert_eq!(backups(&board, "undo").len(), 1);
}

#[test]
fn a_clock_set_back_runs_no_night_and_one_far_back_is_believed_with_a_warning() {
    let mut board = board("");
    for now in ["2027-01-03T12:00", "2027-01-04T12:00", "2027-01-05T12:00"] {
        assert_eq!(day_after_the_job(&mut board, now), 1);
    }
    assert_eq!(board.log(), "");
    assert_eq!(day_after_the_job(&mut board, "2027-01-02T12:00"), 1);
    assert!(board.log().contains("dated 2027-01-05"), "{}", board.log());
    assert_eq!(day_after_the_job(&mut board, "2027-01-03T12:00"), 2);
}

#[test]
fn a_skipped_or_repeated_hour_at_midnight_neither_loses_nor_doubles_a_night() {
    // Here 00:00 to 00:59 is skipped on 7 November 2027, and 23:00 to 23:59 comes twice on 19 February 2028.
    const ZONE: &str = "<-03>3<-02>,M11.1.0/0,M2.3.0/0";
    for times in [
        [("2027-11-06T23:50", 1), ("2027-11-07T00:30", 2), ("2027-11-07T01:00", 2), ("2027-11-08T00:00", 3)],
        [("2028-02-19T23:50", 1), ("2028-02-20T00:00", 2), ("2028-02-19T23:10", 2), ("2028-02-20T00:01", 2)],
    ] {
        let mut board = Board::with_config("RIVALS = 0");
        for (now, expected) in times {
            board.set_now(now);
            Ran::from(board.command(WA_UTIL).env("TZ", ZONE)).ok();
            assert_eq!(day(&board), expected, "at {now}");
        }
    }
}

#[test]
fn the_real_clock_gives_the_local_date() {
    let board = Board::with_config("RIVALS = 0");
    let job = |zone| Ran::from(board.command(WA_UTIL).env_remove("WA_NOW").env("TZ", zone)).ok();
    job("<-12>12");
    assert!(job("<+12>-12").contains("The night has run"));
}

#[test]
fn the_job_exits_3_while_a_caller_is_in_unless_the_semaphore_is_off() {
    let mut board = board("");
    let mut zed = enter(&board, "Zed");
    board.set_now("2027-01-09T12:00");
    let ran = board.util(&["--wait", "0"]);
    assert!(ran.code == 3 && ran.stderr.contains("semaphore"), "{ran:?}");
    assert_eq!(day(&board), 1);
    board.configure("RIVALS = 0\nSEMAPHORE = N");
    board.util(&["--wait", "0"]).ok();
    zed.wait_for("Day 2");
    // A call whose clock is days behind sees a change, so it has looked at the calendar again, and left it alone.
    board.util(&["player", "set", "Zed", "xp=77"]).ok();
    eventually("Zed to see it", || {
        std::thread::sleep(Duration::from_millis(100));
        zed.press("\r");
        zed.screen().contains("XP 77")
    });
    assert!(board.util(&[]).ok().contains("No night is due"));
}

#[test]
fn a_waiting_job_shows_progress_holds_new_callers_back_and_runs_when_the_last_leaves() {
    let mut board = board("");
    let mut zed = enter(&board, "Zed");
    board.set_now(TOMORROW);
    let mut command = board.bare_command("sh");
    command.args(["-c", "exec \"$0\" --wait 60 2>&1", WA_UTIL]).env("WA_DIR", board.dir());
    let mut job = Session::start(command, Wire::Console);
    job.wait_for("waiting for callers");
    let turnstile = fs::File::open(board.file("locks/arena.turnstile")).unwrap();
    eventually("the turnstile to close", || turnstile.try_lock_shared().map(|()| turnstile.unlock()).is_err());

    let mut ann = board.call(WIZARD, &Caller::new("Ann"));
    ann.expect("maintenance is running");
    zed.hang_up();
    job.wait_for("The night has run");
    assert_eq!(job.exit_code(), 0);
    eventually("Ann to be let in", || {
        ann.press("\r");
        ann.screen().contains("Day 2")
    });
}
