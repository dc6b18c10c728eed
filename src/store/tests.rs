//! Two stores on one file stand for two nodes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::seats::Seats;
use super::*;

#[derive(Default)]
struct Bank {
    accounts: Table<i64, u32>,
}

impl State for Bank {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("account", &mut self.accounts)]
    }
}

fn game() -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let path = dir.path().join("bank.db");
    (dir, path)
}

fn node(path: &Path) -> Store<Bank> {
    Store::open(path, 100).unwrap()
}

fn set(store: &mut Store<Bank>, id: i64, gold: u32) {
    store.act(|bank| bank.accounts.insert(id, gold)).unwrap();
}

fn gold(store: &Store<Bank>) -> Vec<u32> {
    store.state().accounts.values().copied().collect()
}

fn sql(path: &Path, statements: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(statements).unwrap();
}

#[test]
fn nodes_starting_together_lose_no_update() {
    let (_dir, path) = game();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let mut store = node(&path);
                for _ in 0..25 {
                    store.act(|bank| bank.accounts.insert(1, bank.accounts.get(&1).unwrap_or(&0) + 1)).unwrap();
                }
            });
        }
    });
    assert_eq!(gold(&node(&path)), [200]);
}

#[test]
fn an_action_that_changes_nothing_wakes_nobody() {
    let (_dir, path) = game();
    let (mut one, mut two) = (node(&path), node(&path));
    set(&mut one, 1, 5);
    assert!(two.refresh().unwrap());
    set(&mut one, 1, 5);
    assert!(!two.refresh().unwrap());
}

#[test]
fn a_node_that_slept_through_a_pruning_still_sees_the_deletion() {
    let (_dir, path) = game();
    let mut one = node(&path);
    set(&mut one, 1, 5);
    let mut two = node(&path);
    one.prune().unwrap();
    assert!(!two.refresh().unwrap());
    one.act(|bank| bank.accounts.remove(&1)).unwrap();
    one.prune().unwrap();
    set(&mut two, 2, 7);
    assert_eq!(gold(&two), [7]);
}

#[test]
fn a_refused_or_failed_action_leaves_nothing_in_memory() {
    let (_dir, path) = game();
    let mut store = node(&path);
    set(&mut store, 1, 5);
    let refused = store.try_act(|bank| {
        bank.accounts.insert(1, 99);
        Err::<(), _>("no")
    });
    assert_eq!((refused.unwrap(), gold(&store)), (Err("no"), vec![5]));
    sql(&path, "CREATE TRIGGER full BEFORE UPDATE ON meta BEGIN SELECT RAISE(ABORT, 'no room'); END");
    assert!(store.act(|bank| bank.accounts.insert(1, 99)).is_err());
    assert_eq!(gold(&store), [5]);
}

#[test]
fn a_restore_reaches_every_node_and_can_be_undone() {
    let (_dir, path) = game();
    let (mut one, mut two) = (node(&path), node(&path));
    set(&mut one, 1, 5);
    let backup = one.back_up(Reason::Manual).unwrap();
    set(&mut two, 2, 7);
    let undo = one.restore(&backup).unwrap();
    assert!(two.refresh().unwrap());
    assert_eq!((gold(&one), gold(&two)), (vec![5], vec![5]));
    two.restore(&undo).unwrap();
    assert_eq!(gold(&two), [5, 7]);
}

#[test]
fn falling_back_skips_unsound_backups_and_moves_every_node() {
    let (_dir, path) = game();
    let (mut one, mut two) = (node(&path), node(&path));
    let sound = |bank: &Bank| !bank.accounts.contains_key(&13);
    set(&mut one, 1, 5);
    one.back_up(Reason::Nightly).unwrap();
    set(&mut one, 13, 0);
    one.back_up(Reason::Manual).unwrap();
    one.fall_back("unlucky", sound).unwrap();
    set(&mut two, 2, 7);
    drop((one, two));
    assert_eq!(gold(&node(&path)), [5, 7]);
}

#[test]
fn a_file_in_format_1_opens_for_ever() {
    let (_dir, path) = game();
    sql(
        &path,
        "PRAGMA user_version = 1;
        CREATE TABLE meta (epoch INTEGER NOT NULL, revision INTEGER NOT NULL);
        CREATE TABLE entities (
            kind TEXT NOT NULL, id INTEGER NOT NULL, revision INTEGER NOT NULL, body TEXT, PRIMARY KEY (kind, id));
        INSERT INTO meta VALUES (42, 2);
        INSERT INTO entities VALUES ('account', 1, 1, '5'), ('account', 2, 2, NULL);",
    );
    set(&mut node(&path), 3, 7);
    assert_eq!(gold(&node(&path)), [5, 7]);
}

#[test]
fn a_file_with_a_bad_row_and_no_backup_stays_where_it_is() {
    let (_dir, path) = game();
    set(&mut node(&path), 1, 5);
    sql(&path, "UPDATE entities SET body = 'five'");
    let before = fs::read(&path).unwrap();
    let error = Store::<Bank>::open(&path, 100).err().unwrap().to_string();
    assert!(error.contains("account row 1") && error.contains("no good backup"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_seat_holds_one_caller_and_a_panic_leaves_a_trace() {
    let (_dir, path) = game();
    let seats = Seats::new(&path);
    let seat = seats.claim(7).unwrap().unwrap();
    assert!(seats.claim(7).unwrap().is_none());
    assert_eq!(seats.online::<i64>().unwrap(), [7].into());
    drop(seat);
    assert!(!seats.crashed().unwrap());
    let seat = seats.claim(7).unwrap().unwrap();
    let crash = move || {
        let _seat = seat;
        std::panic::resume_unwind(Box::new(()))
    };
    assert!(std::thread::spawn(crash).join().is_err());
    assert!(seats.online::<i64>().unwrap().is_empty());
    assert!(seats.claim(7).unwrap().is_some() && seats.crashed().unwrap());
    seats.forget_crash().unwrap();
    assert!(!seats.crashed().unwrap());
}

#[test]
fn waiting_maintenance_is_not_overtaken_by_new_callers() {
    let (_dir, path) = game();
    let semaphore = Semaphore::new(&path);
    let caller = semaphore.try_enter().unwrap().unwrap();
    std::thread::scope(|scope| {
        let maintenance = scope.spawn(|| semaphore.close(Duration::from_secs(60)).unwrap());
        while semaphore.try_enter().unwrap().is_some() {
            std::thread::yield_now();
        }
        assert!(!maintenance.is_finished());
        drop(caller);
        assert!(maintenance.join().unwrap().is_some());
    });
}
