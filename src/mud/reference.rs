//! Replays recorded play of the classic server, from the folder that `WA_REFERENCE_DATA` names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::object::{Id, Kind};
use super::password::{PasswordHash, Worked};
use super::rules::{self, Outcome, Request, Tariff};
use super::tests::{Stage, seen_by};
use super::text::Ink;
use super::world::World;
use super::{accounts, command, dump, names};

/// The recordings paid 100 pennies for `@find`, and never found a penny.
const RECORDED: Tariff = Tariff { find_cost: 100, penny_percent: 0 };

#[derive(Deserialize)]
struct Scenario {
    name: String,
    start: String,
    kind: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Step {
    who: String,
    #[serde(rename = "in")]
    typed: String,
    out: BTreeMap<String, Vec<String>>,
    heard: BTreeMap<String, Vec<String>>,
    login: bool,
    ok: bool,
}

#[test]
#[ignore = "needs WA_REFERENCE_DATA"]
fn reference_mud() -> Result<()> {
    let data =
        PathBuf::from(std::env::var_os("WA_REFERENCE_DATA").context("WA_REFERENCE_DATA is not set")?).join("mud");
    let scenarios = json_lines::<Scenario>(&data.join("scenarios/index.jsonl"))?;
    let (left_out, scenarios): (Vec<_>, Vec<_>) =
        scenarios.into_iter().partition(|scenario| scenario.kind == "differs");
    for scenario in left_out {
        println!("left out {}: it is of kind `differs`, and there the guide wins", scenario.name);
    }
    let mut passed = 0;
    for scenario in &scenarios {
        match replay(&data, scenario) {
            Ok(()) => passed += 1,
            Err(mismatch) => println!("FAILED {}: {mismatch:#}", scenario.name),
        }
    }
    println!("passed {passed} of {}", scenarios.len());
    ensure!(passed > 0 && passed == scenarios.len(), "not every scenario passed");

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

fn replay(data: &Path, scenario: &Scenario) -> Result<()> {
    let mut replay = Replay { stage: Stage::new(load(&data.join(&scenario.start))?), connections: BTreeMap::new() };
    replay.stage.tariff = RECORDED;
    let file = |extension: &str| data.join(format!("scenarios/{}.{extension}", scenario.name));
    for (number, step) in (1..).zip(json_lines::<Step>(&file("jsonl"))?) {
        replay.step(&step).with_context(|| format!("step {number}, {} types {:?}", step.who, step.typed))?;
    }
    compare(&replay.stage.world, &file("db"))
}

/// Every line of the dump must agree, list order too, except passwords.
fn compare(world: &World, recorded: &Path) -> Result<()> {
    let (ours, theirs) = (world.to_dump(), read(recorded)?);
    for (index, (ours, theirs)) in ours.lines().zip(theirs.lines()).enumerate() {
        let (object, line) = (index / 16, index % 16 + 1);
        ensure!(line == 16 || ours == theirs, "line {line} of #{object} is {ours:?}, but was recorded as {theirs:?}");
    }
    ensure!(ours.lines().count() == theirs.lines().count(), "the worlds differ in size");
    Ok(())
}

struct Replay {
    stage: Stage,
    connections: BTreeMap<String, Id>,
}

impl Replay {
    fn step(&mut self, step: &Step) -> Result<()> {
        // The classic server had no limit on guesses, so let ours lapse between steps.
        self.stage.now.0 += 3600;
        let outcome = if step.login {
            let player = self.log_in(&command::tidy(&step.typed))?;
            ensure!(player.is_some() == step.ok, "the login should have {}", if step.ok { "worked" } else { "failed" });
            self.connections.extend(player.map(|player| (step.who.clone(), player)));
            player.map(|player| self.stage.apply(player, rules::wake)).unwrap_or_default()
        } else {
            let player = *self.connections.get(&step.who).context("that connection is not logged in")?;
            let is_toad = self.stage.world[player].kind != Kind::Player;
            let outcome = if is_toad { Outcome::default() } else { self.stage.perform(player, &step.typed) };
            if outcome.requests.contains(&Request::Quit) || (is_toad && step.typed == "QUIT") {
                self.connections.remove(&step.who);
                if !self.connections.values().any(|&other| other == player) {
                    self.stage.apply(player, rules::sleep);
                }
            }
            outcome
        };
        self.check_hearing(step, &outcome)
    }

    /// A character without a password is reached as on a board, by the caller who holds it.
    fn log_in(&mut self, line: &str) -> Result<Option<Id>> {
        let world = &mut self.stage.world;
        let mut words = line.split(' ');
        let [action, name, password] = std::array::from_fn(|_| words.next().unwrap_or_default());
        if action.starts_with("cr") && !password.is_empty() && names::check_for_player(world, name, None).is_ok() {
            let (player, hash) = (accounts::add_player(world, name), PasswordHash::of(password)?);
            world.edit(player, |player| player.password = Some(hash));
            return Ok(Some(player));
        }
        let Some(player) = world.player_named(name).filter(|_| action.starts_with("co")) else { return Ok(None) };
        let Some(hash) = &world[player].password else { return Ok(Some(player)) };
        let mut worked = Worked::default();
        loop {
            match worked.check(hash, password) {
                Ok(admitted) => return Ok(admitted.then_some(player)),
                Err(job) => worked.work(job)?,
            }
        }
    }

    fn check_hearing(&self, step: &Step, outcome: &Outcome) -> Result<()> {
        for label in step.heard.keys() {
            ensure!(self.connections.contains_key(label), "{label} should be connected");
        }
        let spoken: BTreeSet<&str> = step.heard.values().flatten().map(String::as_str).collect();
        // The guide lets anybody examine an object's messages, so only there may we show more than was recorded.
        let examining = command::Command::parse(&command::tidy(&step.typed))
            .is_ok_and(|command| command.verb == command::Verb::Examine);
        for (label, &player) in &self.connections {
            let seen = seen_by(player, outcome);
            let mut rest = seen.as_str();
            for text in step.heard.get(label).into_iter().flatten() {
                rest = rest.split_once(text).with_context(|| format!("{label} did not hear {text:?} in {seen:?}"))?.1;
            }
            let recorded = step.out.get(label).map(|lines| lines.join("\n")).unwrap_or_default();
            let parts =
                outcome.notices.iter().filter(|notice| notice.to.contains(&player)).flat_map(|notice| &notice.text.0);
            for (_, text) in parts.filter(|(ink, _)| matches!(ink, Ink::Prose | Ink::Speech)) {
                let excused = examining && *label == step.who && !spoken.contains(text.as_str());
                ensure!(recorded.contains(text.trim()) || excused, "{label} should not have heard {text:?}");
            }
        }
        Ok(())
    }
}
