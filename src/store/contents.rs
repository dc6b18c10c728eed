//! A file's rows as they are stored: what a migration works on, and what a state is read from.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::error::{Error, Result};
use super::format::Format;
use super::table::Rows;

/// Everything that a game stores.
pub trait State: Default {
    /// The first takes a file from format 1 to 2, and so on. Add one whenever the last release would misread a row,
    /// or drop part of it; never change one that has been released.
    const MIGRATIONS: &'static [Migration];

    /// Each collection, under the name that its rows have on disk. The names are part of the file format.
    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)>;

    /// Rebuilds whatever is derived from the rows, after these were read from disk.
    fn reindex(&mut self, _loaded: &[(&'static str, i64)]) {}

    /// The format that this release writes.
    fn format() -> Format {
        Format::after_migrations(Self::MIGRATIONS.len())
    }
}

/// It works on JSON and names none of the game's types, so that it still holds when they change.
pub type Migration = fn(&mut Contents) -> Result<()>;

/// An entity as stored; no body is a tombstone.
pub struct Row {
    pub kind: String,
    pub id: i64,
    pub body: Option<String>,
}

/// The live rows of one file.
pub struct Contents {
    pub path: PathBuf,
    pub format: Format,
    pub rows: Vec<Row>,
}

impl Contents {
    /// Changes every row of one kind.
    pub fn edit(&mut self, kind: &str, mut change: impl FnMut(&mut Value)) -> Result<()> {
        for row in self.rows.iter_mut().filter(|row| row.kind == kind) {
            let Some(body) = &mut row.body else { continue };
            let mut json = serde_json::from_str(body).map_err(|cause| unreadable(&self.path, kind, row.id, cause))?;
            change(&mut json);
            *body = json.to_string();
        }
        Ok(())
    }

    /// Brings the rows to this release's format, in memory alone, and reads them.
    pub fn upgrade<S: State>(&mut self) -> Result<S> {
        for migrate in S::MIGRATIONS.iter().skip(self.format.migrations_done()) {
            migrate(self)?;
        }
        self.format = S::format();
        let mut state = S::default();
        let mut loader = Loader::new(&self.path, &mut state);
        self.rows.iter().try_for_each(|row| loader.load(&row.kind, row.id, row.body.as_deref()))?;
        let loaded = loader.finish();
        state.reindex(&loaded);
        Ok(state)
    }

    /// Rows in the first format, from lines of kind, id and body.
    #[cfg(test)]
    pub fn of_first_format(lines: &str) -> Self {
        let row = |line: &str| {
            let (kind, rest) = line.split_once(' ')?;
            let (id, body) = rest.split_once(' ')?;
            Some(Row { kind: kind.into(), id: id.parse().ok()?, body: Some(body.into()) })
        };
        let rows = lines.lines().map(|line| row(line).expect(line)).collect();
        Self { path: "pinned rows".into(), format: Format::FIRST, rows }
    }
}

/// Puts rows into a state's collections.
pub(super) struct Loader<'a> {
    path: &'a Path,
    collections: Vec<(&'static str, &'a mut dyn Rows)>,
    loaded: Vec<(&'static str, i64)>,
}

impl<'a> Loader<'a> {
    pub fn new(path: &'a Path, state: &'a mut impl State) -> Self {
        Self { path, collections: state.collections(), loaded: Vec::new() }
    }

    pub fn load(&mut self, kind: &str, id: i64, body: Option<&str>) -> Result<()> {
        let Some((name, collection)) = self.collections.iter_mut().find(|(name, _)| *name == kind) else {
            return Err(Error::UnknownKind { path: self.path.into(), kind: kind.into() });
        };
        collection.load(id, body).map_err(|cause| unreadable(self.path, kind, id, cause))?;
        self.loaded.push((*name, id));
        Ok(())
    }

    /// What to pass to [`State::reindex`].
    pub fn finish(self) -> Vec<(&'static str, i64)> {
        self.loaded
    }
}

/// A well-formed row that names something unknown is no damage: another release may know it.
fn unreadable(path: &Path, kind: &str, id: i64, cause: serde_json::Error) -> Error {
    let message = cause.to_string();
    // Serde gives no other way to tell this from the other faults in the data.
    match message.strip_prefix("unknown variant `").and_then(|rest| rest.split_once('`')) {
        Some((key, _)) => Error::NeedsContent { path: path.into(), kind: kind.into(), id, key: key.into() },
        None => Error::BadRow { path: path.into(), kind: kind.into(), id, cause },
    }
}
