//! One game through three releases, each of which stores its accounts in another way.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

const NAME_THE_GOLD: Migration = |file| file.edit("account", |row| *row = json!({ "gold": row.take() }));
const COUNT_IN_PENCE: Migration =
    |file| file.edit("account", |row| *row = json!({ "pence": row["gold"].as_u64().unwrap() * 100 }));

/// The release that writes format `N`. It takes a row of any shape.
#[derive(Default)]
struct Release<const N: usize> {
    accounts: Table<i64, Value>,
}

impl<const N: usize> State for Release<N> {
    const MIGRATIONS: &[Migration] = [NAME_THE_GOLD, COUNT_IN_PENCE].split_at(N - 1).0;

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("account", &mut self.accounts)]
    }
}

fn open<const N: usize>(path: &Path) -> Store<Release<N>> {
    Store::open(path, 100).unwrap()
}

fn accounts<const N: usize>(store: &Store<Release<N>>) -> Value {
    store.state().accounts.values().cloned().collect()
}

/// A file in format 1, with accounts of 5 and 7.
fn first_game() -> (TempDir, PathBuf) {
    let dir = TempDir::new().unwrap();
    let path = dir.path().join("bank.db");
    let mut store = open::<1>(&path);
    store.act(|bank| (1..).zip([5, 7]).for_each(|(id, gold)| bank.accounts.insert(id, json!(gold)))).unwrap();
    (dir, path)
}

fn in_pence() -> Value {
    json!([{ "pence": 500 }, { "pence": 700 }])
}

fn backups(path: &Path) -> Vec<(Reason, PathBuf)> {
    Backups::new(path).list().unwrap().into_iter().map(|backup| (backup.reason, backup.path)).collect()
}

fn sql(path: &Path, statements: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(statements).unwrap();
}

/// Why `S` will not open the file, given that it leaves it as it was.
#[track_caller]
fn refusal<S: State>(path: &Path) -> String {
    let before = (fs::read(path).unwrap(), backups(path));
    let error = Store::<S>::open(path, 100).err().expect("it opened").to_string();
    assert!((fs::read(path).unwrap(), backups(path)) == before, "it was touched: {error}");
    error
}

#[test]
fn each_migration_runs_once_whichever_releases_were_skipped() {
    for is_stepwise in [false, true] {
        let (_dir, path) = first_game();
        if is_stepwise {
            assert_eq!(accounts(&open::<2>(&path)), json!([{ "gold": 5 }, { "gold": 7 }]));
        }
        let mut store = open::<3>(&path);
        assert_eq!(accounts(&store), in_pence());
        assert!(store.take_notices()[0].contains("to 3") && !store.was_recovered());
        let mut again = open::<3>(&path);
        assert_eq!((accounts(&again), again.take_notices()), (in_pence(), vec![]));
    }
}

#[test]
fn nodes_that_start_together_upgrade_once_and_leave_a_backup_for_the_earlier_release() {
    let (_dir, path) = first_game();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(accounts(&open::<3>(&path)), in_pence()));
        }
    });
    let [(Reason::Upgrade, backup)] = &backups(&path)[..] else { panic!("{:?}", backups(&path)) };
    assert_eq!(accounts(&open::<1>(backup)), json!([5, 7]));
}

#[test]
fn an_upgrade_that_fails_half_way_changes_nothing_and_is_tried_again() {
    let (_dir, path) = first_game();
    sql(&path, "CREATE TRIGGER full BEFORE INSERT ON entities WHEN NEW.id = 2 BEGIN SELECT RAISE(ABORT, 'full'); END");
    assert!(Store::<Release<3>>::open(&path, 100).err().unwrap().to_string().contains("full"));
    let mut earlier = open::<1>(&path);
    assert_eq!(accounts(&earlier), json!([5, 7]));
    earlier.act(|bank| bank.accounts.insert(1, json!(6))).unwrap();
    sql(&path, "DROP TRIGGER full");
    assert_eq!(accounts(&open::<3>(&path)), json!([{ "pence": 600 }, { "pence": 700 }]));
}

#[test]
fn there_is_no_upgrade_without_a_backup() {
    let (dir, path) = first_game();
    fs::write(dir.path().join("backups"), "a file where the folder should be").unwrap();
    assert!(Store::<Release<2>>::open(&path, 100).err().unwrap().to_string().contains("backups"));
    assert_eq!(accounts(&open::<1>(&path)), json!([5, 7]));
}

#[test]
fn an_older_backup_is_upgraded_as_it_is_restored_or_recovered_from() {
    let (_dir, path) = first_game();
    let backup = open::<1>(&path).back_up(Reason::Nightly).unwrap();
    let bytes = fs::read(&backup).unwrap();
    let mut store = open::<3>(&path);
    store.act(|bank| bank.accounts.clear()).unwrap();
    store.restore(&backup).unwrap();
    assert_eq!(accounts(&store), in_pence());
    drop(store);

    backups(&path).iter().filter(|(_, file)| *file != backup).for_each(|(_, file)| fs::remove_file(file).unwrap());
    fs::write(&path, "garbage").unwrap();
    assert_eq!(accounts(&open::<3>(&path)), in_pence());
    assert_eq!(fs::read(&backup).unwrap(), bytes);
}

#[test]
fn a_newer_file_or_backup_is_refused_untouched() {
    let (_dir, path) = first_game();
    let newer = open::<3>(&path).back_up(Reason::Manual).unwrap();
    assert!(refusal::<Release<2>>(&path).contains("newer release (format 3)"));

    let (_other_dir, other) = first_game();
    let mut store = open::<1>(&other);
    assert!(store.restore(&newer).unwrap_err().to_string().contains("newer release (format 3)"));
    assert_eq!(accounts(&store), json!([5, 7]));
}

#[derive(Serialize, Deserialize)]
enum Coin {
    Penny,
}

/// A release in format 2 that knows of one coin.
#[derive(Default)]
struct Purse(Table<i64, Coin>);

impl State for Purse {
    const MIGRATIONS: &[Migration] = &[|_| Ok(())];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("account", &mut self.0)]
    }
}

#[test]
fn unknown_content_is_refused_untouched_with_or_without_a_migration_to_run() {
    let unknown = [("body = '\"Groat\"'", "\"Groat\", in account row 2"), ("kind = 'loan'", "the kind \"loan\"")];
    for (change, named) in unknown {
        for format in [1, 2] {
            let (_dir, path) = first_game();
            sql(&path, "UPDATE entities SET body = '\"Penny\"'");
            open::<1>(&path).back_up(Reason::Nightly).unwrap();
            sql(&path, &format!("UPDATE entities SET {change} WHERE id = 2; PRAGMA user_version = {format}"));
            let error = refusal::<Purse>(&path);
            assert!(error.contains("needs content") && error.contains(named), "{error}");
        }
    }
}

#[test]
fn a_node_that_is_online_through_an_upgrade_writes_nothing_more() {
    let (_dir, path) = first_game();
    let mut online = open::<2>(&path);
    let backup = online.back_up(Reason::Manual).unwrap();
    drop(open::<3>(&path));
    let attempts = [
        online.act(|bank| bank.accounts.clear()),
        online.prune(),
        online.restore(&backup).map(drop),
        online.replace(Release::default()).map(drop),
        online.back_up(Reason::Nightly).map(drop),
        online.fall_back("anything", |_| false),
        online.refresh().map(drop),
    ];
    for attempt in attempts {
        let error = attempt.unwrap_err().to_string();
        assert!(error.contains("changed to format 3 by a newer release"), "{error}");
    }
    drop(online);
    assert_eq!(accounts(&open::<3>(&path)), in_pence());
}

/// These are the statements that format 1 was released with, none of which looks at the format.
#[test]
fn a_node_of_format_1_sees_no_change_and_cannot_commit_one() {
    let (_dir, path) = first_game();
    let node = rusqlite::Connection::open(&path).unwrap();
    let position = || {
        let both = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)?, row.get::<_, i64>(1)?));
        node.query_row("SELECT epoch, revision FROM meta", [], both).unwrap()
    };
    let before = position();
    drop(open::<2>(&path));
    let mut store = open::<3>(&path);
    store.act(|bank| bank.accounts.remove(&2)).unwrap();
    store.prune().unwrap();
    assert_eq!(position(), before);
    for stamp in ["UPDATE meta SET revision = 99", "UPDATE meta SET epoch = random()"] {
        let error = node.execute_batch(&format!("BEGIN; DELETE FROM entities; {stamp}; COMMIT")).unwrap_err();
        assert!(error.to_string().contains("a newer release took over"), "{error}");
        node.execute_batch("ROLLBACK").unwrap();
    }
    assert_eq!(accounts(&open::<3>(&path)), json!([{ "pence": 500 }]));
}
