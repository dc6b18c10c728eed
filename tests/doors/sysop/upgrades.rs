//! Files that another release wrote.

use std::process::Stdio;

use rusqlite::Connection;

use super::*;
use crate::support::{TINYMUD, WA_UTIL};

const RELEASED_ROWS: &str = include_str!("../../../src/arena/tests/released-rows.txt");

/// A board whose arena.db is in format 1.
fn released_board() -> Board {
    let board = Board::with_config("RIVALS = 0");
    let file = Connection::open(board.file("arena.db")).unwrap();
    let schema = "PRAGMA journal_mode = WAL; BEGIN; PRAGMA user_version = 1;
        CREATE TABLE meta (epoch INTEGER NOT NULL, revision INTEGER NOT NULL);
        CREATE TABLE entities (
            kind TEXT NOT NULL, id INTEGER NOT NULL, revision INTEGER NOT NULL, body TEXT, PRIMARY KEY (kind, id));
        INSERT INTO meta VALUES (42, 1)";
    file.execute_batch(schema).unwrap();
    for line in RELEASED_ROWS.lines() {
        let columns = rusqlite::params_from_iter(line.splitn(3, ' '));
        file.execute("INSERT INTO entities VALUES (?, ?, 1, ?)", columns).unwrap();
    }
    file.execute_batch("COMMIT").unwrap();
    board
}

fn format_of(file: PathBuf) -> i32 {
    Connection::open(file).unwrap().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn the_first_call_upgrades_the_world_and_its_backup_restores() {
    let board = released_board();
    assert!(!board.util(&["check"]).ok().contains("Warning") && format_of(board.file("arena.db")) == 1);
    visit(&board, "Newcomer");
    assert_eq!(board.log().matches("arena.db was upgraded from format 1").count(), 1, "{}", board.log());
    let [backup] = &backups(&board, "upgrade")[..] else { panic!("{:?}", backups(&board, "")) };
    assert_eq!(format_of(backup.clone()), 1);
    assert!(names(&board).contains(&"Newcomer".into()));
    board.util(&["restore", backup.to_str().unwrap()]).ok();
    assert_eq!(export(&board), export(&released_board()));
}

#[test]
fn a_killed_upgrade_is_whole_or_absent_and_the_next_start_finishes_it() {
    const KILLS: u32 = 20;
    let undisturbed = released_board();
    let started = Instant::now();
    let whole = export(&undisturbed);
    let length = started.elapsed();
    for kill in 0..KILLS {
        let board = released_board();
        let mut job = board.command(WA_UTIL).arg("export").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(length * kill / KILLS);
        job.kill().and_then(|()| job.wait()).unwrap();
        assert_eq!(export(&board), whole);
        assert!(backups(&board, "damaged").is_empty());
        assert_eq!(format_of(backups(&board, "upgrade")[0].clone()), 1);
    }
}

#[test]
fn a_world_with_an_unknown_monster_is_refused_untouched_though_it_has_a_good_backup() {
    for board in [board(""), released_board()] {
        fs::create_dir_all(board.file("backups")).unwrap();
        fs::copy(board.file("arena.db"), board.file("backups/arena-000900-nightly.db")).unwrap();
        let breed = "UPDATE entities SET body = json_replace(body, '$.form.monster', 'jabberwock')";
        sql(&board, &format!("{breed} WHERE kind = 'creature'"));
        let before = (fs::read(board.file("arena.db")).unwrap(), backups(&board, ""));
        for command in [&[][..], &["init"], &["validate", "--repair"], &["reset"], &["restore"], &["export"]] {
            let ran = board.util(command);
            assert!(ran.code == 1 && ran.stderr.contains(r#"this release lacks ("jabberwock""#), "{ran:?}");
        }
        let mut zed = board.call(WIZARD, &Caller::new("Zed"));
        zed.expect("needs content");
        assert_eq!(zed.hang_up(), 1);
        assert!((fs::read(board.file("arena.db")).unwrap(), backups(&board, "")) == before);
    }
}

#[test]
fn a_caller_who_is_online_when_a_newer_release_takes_over_is_told_and_writes_nothing() {
    for (program, file, keys) in [(WIZARD, "arena.db", "yHello\r"), (TINYMUD, "mud.db", "@create pebble\r")] {
        let board = board("");
        let mut zed = board.call(program, &Caller::new("Zed"));
        if program == WIZARD {
            zed = go_down(zed);
        } else {
            zed.line("say ready");
            zed.expect("\"ready\"");
        }
        let newer = Connection::open(board.file(file)).unwrap();
        newer.execute_batch("PRAGMA user_version = 99").unwrap();
        let revision = || newer.query_row("SELECT max(revision) FROM meta", [], |row| row.get::<_, i64>(0)).unwrap();
        let before = revision();
        zed.press(keys);
        zed.expect("a newer release");
        assert_eq!((zed.hang_up(), revision()), (1, before));
    }
}
