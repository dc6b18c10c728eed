//! The file format, and all the SQL: one row an entity, stamped with the revision that last changed it.

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior, params};
use rustix::fs::Access;

use super::error::{At, Error, Result, may_read_and_write, unless_gone};
use super::lock::PATIENCE;
use super::table::State;

/// SQLite's `user_version`. Raise it, and migrate in `Database::connect`, when an older release would misread a file.
const FORMAT: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE meta (epoch INTEGER NOT NULL, revision INTEGER NOT NULL);
    CREATE TABLE entities (
        kind TEXT NOT NULL, id INTEGER NOT NULL, revision INTEGER NOT NULL, body TEXT, PRIMARY KEY (kind, id));
    CREATE INDEX by_revision ON entities (revision);
    INSERT INTO meta VALUES (random(), 0);";

/// The files that SQLite keeps beside a database that is in use.
pub(super) const COMPANIONS: [&str; 2] = ["-wal", "-shm"];

/// Changes whenever rows vanish without tombstones, which makes every node read the whole world again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Epoch(i64);

/// How much of the file's history a state in memory has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    epoch: Epoch,
    revision: i64,
}

/// An entity as stored; no body is a tombstone.
pub(super) struct Row {
    pub kind: String,
    id: i64,
    body: Option<String>,
}

pub(super) struct Database {
    connection: Connection,
    pub path: PathBuf,
    inode: u64,
}

impl Database {
    /// Opens a game's file for play. Until [`Database::trust`], closing it writes nothing.
    pub fn connect(path: &Path, cache_pages: u32) -> Result<Self> {
        // SQLite would fall back to reading only, and fail later without saying which file was at fault.
        let files = COMPANIONS.map(|suffix| with_suffix(path, suffix));
        for file in [path.into(), path.with_file_name(".")].iter().chain(&files) {
            unless_gone(may_read_and_write(file)).at(file)?;
        }
        let database = Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        database.run(&format!(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
             PRAGMA journal_size_limit = 4000000; PRAGMA cache_size = {cache_pages};"
        ))?;
        Ok(database)
    }

    pub fn open(path: &Path, flags: OpenFlags) -> Result<Self> {
        rustix::fs::access(path, Access::READ_OK).map_err(io::Error::from).at(path)?;
        let metadata = path.metadata().at(path)?;
        if metadata.len() == 0 {
            return Err(Error::Damaged { path: path.into(), cause: "it is empty".into() });
        }
        let connection = Connection::open_with_flags(path, flags).at(path)?;
        connection.busy_timeout(PATIENCE).at(path)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).at(path)?;
        verdict_on_format(path, connection.pragma_query_value(None, "user_version", |row| row.get(0)).at(path)?)?;
        Ok(Self { connection, path: path.into(), inode: metadata.ino() })
    }

    /// Writes a complete file of `rows` at `path`, where there must be none.
    pub fn create(path: &Path, rows: &[Row]) -> Result<()> {
        fs::File::create_new(path).at(path)?;
        let database = Self { connection: Connection::open(path).at(path)?, path: path.into(), inode: 0 };
        database.run(&format!("PRAGMA journal_mode = OFF; BEGIN; PRAGMA user_version = {FORMAT}; {SCHEMA}"))?;
        database.write(rows, Position::default())?;
        database.run("COMMIT; PRAGMA journal_mode = WAL")
    }

    /// Lets the last process to close the file fold its log into it.
    pub fn trust(&self) -> Result<()> {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop).at(&self.path)
    }

    /// Whether the path now names another file, as it does once a damaged one has been set aside.
    pub fn was_replaced(&self) -> bool {
        self.path.metadata().ok().is_none_or(|metadata| metadata.ino() != self.inode)
    }

    /// A number that changes when another process commits.
    pub fn data_version(&self) -> Result<i64> {
        let mut poll = self.connection.prepare_cached("PRAGMA data_version").at(&self.path)?;
        poll.query_row([], |row| row.get(0)).at(&self.path)
    }

    pub fn begin(&self, behavior: TransactionBehavior) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, behavior).at(&self.path)
    }

    pub fn position(&self) -> Result<Position> {
        let mut query = self.connection.prepare_cached("SELECT epoch, revision FROM meta").at(&self.path)?;
        query.query_row([], |row| Ok(Position { epoch: Epoch(row.get(0)?), revision: row.get(1)? })).at(&self.path)
    }

    /// Brings `state` from `seen` to the present; from `None`, reads it afresh. Call it inside a transaction.
    pub fn catch_up<S: State>(&self, state: &mut S, seen: Option<Position>) -> Result<Position> {
        let now = self.position()?;
        match seen {
            Some(seen) if seen == now => {}
            Some(seen) if seen.epoch == now.epoch && seen.revision < now.revision => {
                self.load(state, &format!("{SELECT} WHERE revision > ?"), [seen.revision])?;
            }
            _ => {
                let mut fresh = S::default();
                self.load(&mut fresh, &format!("{SELECT} WHERE body IS NOT NULL"), [])?;
                *state = fresh;
            }
        }
        Ok(now)
    }

    fn load<S: State>(&self, state: &mut S, sql: &str, parameters: impl rusqlite::Params) -> Result<()> {
        let path = &self.path;
        let mut query = self.connection.prepare_cached(sql).at(path)?;
        let mut rows = query.query(parameters).at(path)?;
        let mut collections = state.collections();
        let mut loaded = Vec::new();
        while let Some(row) = rows.next().at(path)? {
            let (kind, id, body) = columns(row).at(path)?;
            if let Some((name, collection)) = collections.iter_mut().find(|(name, _)| *name == kind) {
                let bad_row = |cause| Error::BadRow { path: path.clone(), kind: kind.into(), id, cause };
                collection.load(id, body).map_err(bad_row)?;
                loaded.push((*name, id));
            }
        }
        state.reindex(&loaded);
        Ok(())
    }

    /// Every live row.
    pub fn rows(&self) -> Result<Vec<Row>> {
        let mut query = self.connection.prepare(&format!("{SELECT} WHERE body IS NOT NULL")).at(&self.path)?;
        let rows = query.query_map([], |row| Ok(Row { kind: row.get(0)?, id: row.get(1)?, body: row.get(2)? }));
        rows.and_then(Iterator::collect).at(&self.path)
    }

    /// The rows of `state` that were touched since this was last asked.
    pub fn changes<S: State>(&self, state: &mut S) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for (kind, collection) in state.collections() {
            let unwritable = |cause| Error::Failed { path: self.path.clone(), cause: format!("{kind}: {cause}") };
            let changes = collection.take_changes().map_err(unwritable)?;
            rows.extend(changes.into_iter().map(|(id, body)| Row { kind: kind.into(), id, body }));
        }
        Ok(rows)
    }

    /// Stores those of `rows` that differ from the file's, as the revision after `now`.
    pub fn write(&self, rows: &[Row], now: Position) -> Result<Position> {
        const UPSERT: &str = "INSERT INTO entities VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET revision = excluded.revision, body = excluded.body WHERE body IS NOT excluded.body";
        let revision = now.revision.saturating_add(1);
        let mut upsert = self.connection.prepare_cached(UPSERT).at(&self.path)?;
        let mut written = 0;
        for row in rows {
            written += upsert.execute(params![row.kind, row.id, revision, row.body]).at(&self.path)?;
        }
        if written == 0 {
            return Ok(now);
        }
        let mut stamp = self.connection.prepare_cached("UPDATE meta SET revision = ?").at(&self.path)?;
        stamp.execute([revision]).at(&self.path)?;
        Ok(Position { revision, ..now })
    }

    pub fn clear(&self) -> Result<()> {
        self.run("DELETE FROM entities; UPDATE meta SET epoch = random()")
    }

    pub fn prune(&self) -> Result<()> {
        self.run("DELETE FROM entities WHERE body IS NULL; UPDATE meta SET epoch = random() WHERE changes() > 0")
    }

    /// Copies a consistent snapshot into the empty file `target` in one step; in several it would never finish.
    pub fn copy_to(&self, target: &Path) -> Result<()> {
        let name = target.as_os_str().as_encoded_bytes();
        // The caller syncs the finished copy, once.
        self.run("PRAGMA synchronous = OFF")?;
        let copied = self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [name]).at(&self.path);
        self.run("PRAGMA synchronous = NORMAL")?;
        match copied {
            Err(Error::Failed { cause, .. }) => Err(Error::Failed { path: target.into(), cause }),
            other => other.map(drop),
        }
    }

    /// Reads every page and index.
    pub fn check_integrity(&self) -> Result<()> {
        let verdict = self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
        match verdict.at(&self.path)? {
            verdict if verdict == "ok" => Ok(()),
            cause => Err(Error::Damaged { path: self.path.clone(), cause: cause.replace('\n', " ") }),
        }
    }

    #[cfg(test)]
    pub fn cache_pages(&self) -> u32 {
        self.connection.pragma_query_value(None, "cache_size", |row| row.get(0)).unwrap()
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).at(&self.path)
    }
}

/// What the file's header says against it. SQLite is not asked, because it would make files beside it.
pub fn check_format(path: &Path) -> Result<()> {
    const USER_VERSION_AT: usize = 60;
    let mut header = Vec::new();
    fs::File::open(path).and_then(|file| file.take(100).read_to_end(&mut header)).at(path)?;
    let version = header.get(USER_VERSION_AT..).and_then(<[u8]>::first_chunk).copied().map(i32::from_be_bytes);
    verdict_on_format(path, version.filter(|_| header.starts_with(b"SQLite format 3")).unwrap_or(0))
}

fn verdict_on_format(path: &Path, found: i32) -> Result<()> {
    match found {
        FORMAT => Ok(()),
        _ if found > FORMAT => Err(Error::Newer { path: path.into(), found }),
        _ => Err(Error::Damaged { path: path.into(), cause: "it is not a game's database".into() }),
    }
}

const SELECT: &str = "SELECT kind, id, body FROM entities";

fn columns<'row>(row: &'row rusqlite::Row) -> rusqlite::Result<(&'row str, i64, Option<&'row str>)> {
    Ok((row.get_ref(0)?.as_str()?, row.get(1)?, row.get_ref(2)?.as_str_or_null()?))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
