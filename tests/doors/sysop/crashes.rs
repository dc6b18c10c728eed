//! kill -9, and crowds.

use std::process::Stdio;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::support::WA_UTIL;

/// Dropping a thing and taking it again, as fast as the door will go.
#[test]
fn killing_a_call_loses_no_acknowledged_action_and_no_object() {
    const JUGGLE: &str = "iadg";
    let board = board("");
    visit(&board, "Zed");
    sql(
        &board,
        r#"DELETE FROM entities WHERE kind = 'pile';
        UPDATE entities SET body = json_set(body, '$.pack', json('[{"id":0,"kind":"healing-draught"}]'), '$.ap', 9000)
        WHERE kind = 'creature' AND body ->> 'form' = 'wizard'"#,
    );
    let mut luck = Pcg64Mcg::seed_from_u64(1992);
    let mut world = export(&board);
    let objects = column(&world, "items", "id");
    for _ in 0..10 {
        let mut zed = go_down(board.call(WIZARD, &Caller::plain("Zed")));
        let acknowledged = wizard(&world, "Zed")["ap"].as_u64().unwrap() - luck.random_range(1..8);
        zed.press(format!("g{}", JUGGLE.repeat(200)));
        zed.expect(&format!("AP {acknowledged}"));
        std::thread::sleep(Duration::from_micros(luck.random_range(0..3000)));
        zed.kill();
        world = export(&board);
        let lowest_shown = (0..=acknowledged).rev().take_while(|ap| zed.transcript().contains(&format!("AP {ap}")));
        assert!(wizard(&world, "Zed")["ap"].as_u64() <= lowest_shown.last());
        assert_eq!(column(&world, "items", "id"), objects);
    }
    assert!(!board.log().contains("repaired"), "{}", board.log());
    board.util(&["validate"]).ok();
}

#[test]
fn a_killed_night_is_whole_or_absent_and_the_next_job_finishes_it() {
    let mut board = Board::with_config("RIVALS = 2\nMONSTERPROB = 300\nOBJECTPROB = 1000");
    board.util(&["init"]).ok();
    let mut luck = Pcg64Mcg::seed_from_u64(137);
    board.set_now(TOMORROW);
    let started = Instant::now();
    board.util(&[]).ok();
    let length = started.elapsed();
    for date in 7..17 {
        let before = export(&board);
        board.set_now(&format!("2027-01-{date:02}T12:00"));
        let mut job = board.command(WA_UTIL).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(length.mul_f64(luck.random_range(0.2..1.3)));
        job.kill().and_then(|()| job.wait()).unwrap();
        let after = export(&board);
        assert!(after == before || after["day"] == date - 4, "half a night on the {date}th");
        let report = board.util(&["--wait", "0"]).ok();
        assert!(report.contains(&format!("day {} ", date - 4)) && !report.contains("Repaired"), "{report}");
    }
}

#[test]
fn thirty_two_simultaneous_first_starts_share_one_world() {
    let board = Board::with_config("RIVALS = 0");
    let aliases: Vec<_> = (10..42).map(|number| format!("Caller{number}")).collect();
    let sessions: Vec<_> = aliases.iter().map(|alias| board.call(WIZARD, &Caller::new(alias))).collect();
    let sessions: Vec<_> = std::thread::scope(|scope| {
        let callers: Vec<_> = sessions.into_iter().map(|session| scope.spawn(|| go_down(session))).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    assert_eq!(board.util(&["player", "list"]).ok().matches("online").count(), 32);
    assert!(sessions.into_iter().all(|mut session| session.hang_up() == 0));
    assert_eq!((names(&board), board.log()), (aliases, String::new()));
    board.util(&["validate"]).ok();
}

#[test]
fn eight_nodes_that_enter_act_and_leave_repeatedly_lose_no_update() {
    let board = board("");
    std::thread::scope(|scope| {
        for node in 1..=8 {
            let board = &board;
            scope.spawn(move || {
                for xp in [700, 600] {
                    let mut session = enter(board, &format!("Node{node}"));
                    session.press("t\r");
                    session.wait_for(&format!("XP {xp}"));
                    assert_eq!(session.hang_up(), 0);
                }
            });
        }
    });
    assert_eq!(column(&export(&board), "wizards", "xp"), ["600"; 8]);
    assert_eq!(board.log(), "");
}
