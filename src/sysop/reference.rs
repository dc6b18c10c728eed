//! Opens game directories that released versions wrote, found under `$WA_REFERENCE_DATA/released`.
//!
//! Each has a `game.tar.gz`, and the `export.json` that its own release made of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use crate::door::{Board, CALLERS_DATABASE, Clock, Door, Place, count_known_callers};
use crate::doors::DOORS;
use crate::dropfile::Realm;
use crate::reference::{self, Results, preserves};
use crate::store::{Backups, Reason};

#[test]
#[ignore = "needs WA_REFERENCE_DATA"]
fn reference_released() -> Result<()> {
    let folder = reference::folder("released");
    let mut results = Results::default();
    for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
        let release = entry?.path();
        if release.is_dir() {
            for (case, outcome) in check_release(&release)? {
                results.add(format!("{}: {case}", release.display()), outcome);
            }
        }
    }
    println!("{results}");
    ensure!(results.is_success(), "a released game did not open whole, or there is none");
    Ok(())
}

/// Every case begins from a copy of its own, as the release left it.
fn check_release(release: &Path) -> Result<Vec<(String, Result<()>)>> {
    let fresh = || Game::unpack(&release.join("game.tar.gz"));
    let export: Value = serde_json::from_slice(&fs::read(release.join("export.json"))?)?;
    let mut outcomes =
        vec![("the export".into(), fresh()?.exports(&export)), ("a night".into(), fresh()?.runs_a_night())];
    let sample = fresh()?;
    if sample.file(CALLERS_DATABASE).exists() {
        outcomes.push((CALLERS_DATABASE.into(), fresh()?.knows_its_callers()));
    }
    for door in DOORS.into_iter().filter(|door| sample.file(&door.file()).exists()) {
        outcomes.push((door.file(), fresh()?.opens(door)));
        let backups = Backups::new(&sample.file(&door.file())).list()?;
        for backup in backups.iter().filter(|backup| backup.reason != Reason::Damaged) {
            let name = backup.path.strip_prefix(sample.dir.path())?.display().to_string();
            outcomes.push((name.clone(), fresh()?.restores(door, &name)));
        }
    }
    Ok(outcomes)
}

struct Game {
    dir: TempDir,
}

impl Game {
    fn unpack(archive: &Path) -> Result<Self> {
        let dir = TempDir::new()?;
        let unpacked = Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(dir.path()).status()?;
        ensure!(unpacked.success(), "tar could not unpack {}", archive.display());
        Ok(Self { dir })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn board(&self) -> Result<Board> {
        Place { dir: Some(self.dir.path().into()), config: None }.board()
    }

    fn util(&self, arguments: &[&str]) -> Result<String> {
        let dir = self.dir.path().to_string_lossy();
        let matches = super::command_line().try_get_matches_from([&["wa-util", "--dir", &dir], arguments].concat())?;
        let mut printed = Vec::new();
        super::run(&matches, &mut printed).with_context(|| String::from_utf8_lossy(&printed).into_owned())?;
        Ok(String::from_utf8(printed)?)
    }

    fn export(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.util(&["export"])?)?)
    }

    fn exports(&self, released: &Value) -> Result<()> {
        let export = self.export()?;
        for (field, value) in released.as_object().context("export.json holds no object")? {
            ensure!(preserves(&export[field], value), "{field:?} differs from the release's");
        }
        self.util(&["validate"]).map(drop)
    }

    fn opens(&self, door: &dyn Door) -> Result<()> {
        let path = self.file(&door.file());
        let released = Stored::read(&path)?;
        self.has_the_callers_of(door, &released)?;
        released.survives_in(&Stored::read(&path)?)?;
        let set_aside = Backups::new(&path).list()?.into_iter().find(|backup| backup.reason == Reason::Damaged);
        ensure!(set_aside.is_none(), "it was set aside as damaged");
        Ok(())
    }

    fn restores(&self, door: &dyn Door, backup: &str) -> Result<()> {
        let bytes = fs::read(self.file(backup))?;
        let mut released = Stored::read(&self.file(backup))?;
        self.util(&["reset", door.name(), "--yes"])?;
        self.util(&["restore", backup])?;
        self.has_the_callers_of(door, &released)?;
        ensure!(fs::read(self.file(backup))? == bytes, "restoring changed the backup");
        // A restore moves the date of the last night forward on purpose.
        released.0.values_mut().filter_map(Value::as_object_mut).for_each(|row| drop(row.remove("last_night")));
        released.survives_in(&Stored::read(&self.file(&door.file()))?)
    }

    fn has_the_callers_of(&self, door: &dyn Door, released: &Stored) -> Result<()> {
        let callers = door.callers(&self.board()?)?;
        let wanted = released.callers();
        ensure!(callers.len() == wanted, "it has {} callers, and had {wanted}", callers.len());
        let at_console = callers.iter().filter(|known| *known.caller.realm() == Realm::Console).count();
        ensure!(at_console == released.callers_at_console(), "{at_console} callers belong to the console");
        Ok(())
    }

    fn knows_its_callers(&self) -> Result<()> {
        let path = self.file(CALLERS_DATABASE);
        let released = Stored::read(&path)?;
        let known = count_known_callers(&self.board()?)?;
        ensure!(known == released.0.len(), "it has {known} callers, and had {}", released.0.len());
        released.survives_in(&Stored::read(&path)?)
    }

    fn runs_a_night(&self) -> Result<()> {
        // The game's dates may be any distance from the clock's, so make exactly one night due.
        let yesterday = Clock::from_env()?.today().pred_opt().context("no yesterday")?.to_string();
        let make_due = "UPDATE entities SET body = json_set(body, '$.last_night', ?) WHERE kind = 'calendar'";
        Connection::open(self.file(&DOORS[0].file()))?.execute(make_due, [yesterday])?;
        let date = |export: Value| (export["season"].as_u64(), export["day"].as_u64());
        let before = date(self.export()?);
        let report = self.util(&[])?;
        ensure!(report.contains("The night has run") && !report.contains("Repaired"), "it said: {report}");
        let after = self.export()?;
        ensure!(after["encounters"].as_array().is_some_and(|all| !all.is_empty()), "nobody has an encounter");
        ensure!(date(after) > before, "the day did not change");
        self.util(&["validate"]).map(drop)
    }
}

/// A file's rows by kind and id, read without the store.
struct Stored(BTreeMap<(String, i64), Value>);

impl Stored {
    fn read(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let mut query = connection.prepare("SELECT kind, id, body FROM entities WHERE body IS NOT NULL")?;
        let rows = query.query_and_then([], |row| -> Result<_> {
            Ok(((row.get(0)?, row.get(1)?), serde_json::from_str(row.get_ref(2)?.as_str()?)?))
        })?;
        Ok(Self(rows.collect::<Result<_>>()?))
    }

    /// Where each door keeps who a character belongs to.
    fn identities(&self) -> impl Iterator<Item = &Value> {
        let places = ["/player/person", "/identity", "/caller"];
        self.0.values().filter_map(move |row| places.into_iter().find_map(|place| row.pointer(place)))
    }

    fn callers(&self) -> usize {
        self.identities().count()
    }

    fn callers_at_console(&self) -> usize {
        self.identities().filter(|caller| caller["console"] == true || caller["realm"] == "console").count()
    }

    /// A migration may move a row's numbers and texts about, but not lose one.
    fn survives_in(&self, later: &Self) -> Result<()> {
        for (key @ (kind, id), row) in &self.0 {
            let mut kept = facts(later.0.get(key).with_context(|| format!("{kind} row {id} is gone"))?);
            for fact in facts(row) {
                let place = kept.iter().position(|candidate| *candidate == fact);
                kept.swap_remove(place.with_context(|| format!("{kind} row {id} has lost {fact}"))?);
            }
        }
        Ok(())
    }
}

fn facts(json: &Value) -> Vec<&Value> {
    match json {
        Value::Array(items) => items.iter().flat_map(facts).collect(),
        Value::Object(fields) => fields.values().flat_map(facts).collect(),
        Value::Number(_) | Value::String(_) => vec![json],
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}
