//! Replays recorded play of the classic server, from the folder that `WA_REFERENCE_DATA` names.

mod examine;
mod pattern;
mod recording;
mod replay;
mod reply;
mod tally;
mod wording;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::dump;
use super::world::World;
use crate::reference::{self, Results};
use replay::{Replay, Step};
use tally::Tally;

#[derive(Deserialize)]
struct Scenario {
    name: String,
    start: String,
    kind: String,
}

impl Scenario {
    fn file(&self, data: &Path, extension: &str) -> PathBuf {
        data.join(format!("scenarios/{}.{extension}", self.name))
    }

    fn steps(&self, data: &Path) -> Result<Vec<Step>> {
        json_lines(&self.file(data, "jsonl"))
    }

    fn replay(&self, data: &Path, tally: &mut Tally) -> Result<()> {
        let steps = self.steps(data)?;
        ensure!(!steps.is_empty(), "it has no steps");
        let mut replay = Replay::new(load(&data.join(&self.start))?);
        for (number, step) in (1..).zip(steps) {
            replay.step(&step, tally).with_context(|| format!("step {number}"))?;
        }
        compare(replay.world(), &self.file(data, "db"))
    }
}

#[test]
#[ignore = "needs WA_REFERENCE_DATA"]
fn reference_mud() -> Result<()> {
    let data = reference::folder("mud");
    let mut tally = Tally::default();
    let mut results = Results::default();
    for scenario in json_lines::<Scenario>(&data.join("scenarios/index.jsonl"))? {
        if scenario.kind == "differs" {
            let lines: usize = scenario.steps(&data)?.iter().map(Step::lines).sum();
            println!("left out {} ({lines} lines): it is of kind `differs`, and there the guide wins", scenario.name);
            continue;
        }
        results.add(&scenario.name, scenario.replay(&data, &mut tally));
    }
    println!("{results}");
    ensure!(results.is_success(), "a scenario failed, or there is none");
    println!("recorded lines: {}", tally.recorded);
    println!("our lines: {}", tally.ours);

    for entry in fs::read_dir(data.join("resaved")).into_iter().flatten() {
        let resaved = entry?.path();
        let name = resaved.file_name().unwrap_or_default();
        compare(&load(&data.join(name))?, &resaved).with_context(|| format!("resaving {}", name.display()))?;
        println!("resaved {} as the classic server does", name.display());
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| path.display().to_string())
}

fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    read(path)?.lines().filter(|line| !line.trim().is_empty()).map(|line| Ok(serde_json::from_str(line)?)).collect()
}

fn load(path: &Path) -> Result<World> {
    World::from_dump(dump::read(&read(path)?)?, || {})
}

/// Every line of the dump must agree, list order too, except passwords.
fn compare(world: &World, recorded: &Path) -> Result<()> {
    let ours = world.to_dump();
    let theirs = read(recorded)?;
    for (index, (ours, theirs)) in ours.lines().zip(theirs.lines()).enumerate() {
        let object = index / 16;
        let line = index % 16 + 1;
        ensure!(line == 16 || ours == theirs, "line {line} of #{object} is {ours:?}, but was recorded as {theirs:?}");
    }
    ensure!(ours.lines().count() == theirs.lines().count(), "the worlds differ in size");
    Ok(())
}
