//! Types each recorded line, and checks what every connection receives.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::recording::Recording;
use super::tally::{Ours, Recorded, Tally};
use super::{reply, wording};
use crate::door::PasswordHash;
use crate::mud::command::{self, Command, Verb};
use crate::mud::object::{Flag, Id, Kind};
use crate::mud::password::FinishedJobs;
use crate::mud::rules::{self, Guards, Outcome, Request, Tuning};
use crate::mud::tests::Stage;
use crate::mud::text::Phrase;
use crate::mud::world::World;
use crate::mud::{accounts, names};

/// The recordings paid 100 pennies for `@find`, never found a penny, and had no limits on pests.
const RECORDED: Tuning = Tuning { find_cost: 100, penny_percent: 0, guards: Guards::Off };

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Step {
    who: String,
    #[serde(rename = "in")]
    typed: String,
    out: BTreeMap<String, Vec<String>>,
    heard: BTreeMap<String, Vec<String>>,
    login: bool,
    ok: bool,
}

impl Step {
    pub fn lines(&self) -> usize {
        self.out.values().map(Vec::len).sum()
    }
}

/// What came of one step.
#[derive(Default)]
struct Played {
    outcome: Outcome,
    asked_for_help: bool,
    began_in_darkness: bool,
}

pub struct Replay {
    stage: Stage,
    connections: BTreeMap<String, Id>,
}

impl Replay {
    pub fn new(world: World) -> Self {
        let mut stage = Stage::new(world);
        stage.tuning = RECORDED;
        Replay { stage, connections: BTreeMap::new() }
    }

    pub fn world(&self) -> &World {
        &self.stage.world
    }

    pub fn step(&mut self, step: &Step, tally: &mut Tally) -> Result<()> {
        // The classic server had no limit on guesses, so let ours lapse between steps.
        self.stage.now.0 += 3600;
        if self.names_anothers_thing_by_number(step) {
            tally.recorded.add(Recorded::ByNumber, step.out.values().map(Vec::len).sum());
            return Ok(());
        }
        let played = if step.login { self.play_login(step) } else { self.play_command(step) };
        let checked = played.and_then(|played| self.check_everyone(step, &played, tally));
        checked.with_context(|| format!("{} types {:?}", step.who, step.typed))
    }

    /// The classic server refused that, and so changed nothing. Here the guide wins.
    fn names_anothers_thing_by_number(&self, step: &Step) -> bool {
        let (world, line) = (self.world(), command::tidy(&step.typed));
        let Some((&player, command)) = self.connections.get(&step.who).zip(Command::parse(&line).ok()) else {
            return false;
        };
        let is_anothers = |id: Id| {
            let is_at_hand = [Some(player), world[player].place].contains(&world[id].place);
            is_at_hand && world[id].kind != Kind::Exit && !world.controls(player, id)
        };
        let takes_an_object = matches!(
            command.verb,
            Verb::Look
                | Verb::Get
                | Verb::Drop
                | Verb::Give
                | Verb::Rob
                | Verb::Kill
                | Verb::Whisper
                | Verb::Write(_)
                | Verb::Name
                | Verb::Lock
                | Verb::Unlock
                | Verb::Set
                | Verb::Link
                | Verb::Chown
        );
        takes_an_object && command.first.strip_prefix('#').and_then(Id::from_digits).is_some_and(is_anothers)
    }

    fn play_login(&mut self, step: &Step) -> Result<Played> {
        let player = self.log_in(&command::tidy(&step.typed))?;
        ensure!(player.is_some() == step.ok, "the login should have {}", if step.ok { "worked" } else { "failed" });
        self.connections.extend(player.map(|player| (step.who.clone(), player)));
        let outcome = player.map(|player| self.stage.apply(player, rules::wake)).unwrap_or_default();
        Ok(Played { outcome, ..Played::default() })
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
        let mut jobs = FinishedJobs::default();
        loop {
            match jobs.check(hash, password) {
                Ok(admitted) => return Ok(admitted.then_some(player)),
                Err(job) => jobs.work(job)?,
            }
        }
    }

    fn play_command(&mut self, step: &Step) -> Result<Played> {
        let player = *self.connections.get(&step.who).context("that connection is not logged in")?;
        let line = command::tidy(&step.typed);
        let world = &self.stage.world;
        let mut played = Played::default();
        if world[player].kind == Kind::Player {
            let room = world.room_of(player);
            let is_exit = world.exits(room).any(|exit| world[exit].aliases().any(|it| it.eq_ignore_ascii_case(&line)));
            played.asked_for_help = !is_exit && Command::parse(&line).is_ok_and(|command| command.verb == Verb::Help);
            played.began_in_darkness = world[player].is(Flag::Dark) || world[room].is(Flag::Dark);
            played.outcome = self.stage.perform(player, &step.typed);
        } else if line == "QUIT" {
            // A toad's connection stayed open, and could do only this.
            played.outcome.requests.push(Request::Quit);
        }
        if played.outcome.requests.contains(&Request::Quit) {
            self.connections.remove(&step.who);
            if !self.connections.values().any(|&other| other == player) {
                played.outcome.notices.extend(self.stage.apply(player, rules::sleep).notices);
            }
        }
        Ok(played)
    }

    fn check_everyone(&self, step: &Step, played: &Played, tally: &mut Tally) -> Result<()> {
        let labels: BTreeSet<&String> = self.connections.keys().chain(step.out.keys()).chain([&step.who]).collect();
        for label in labels {
            let player = self.connections.get(label);
            let notices =
                played.outcome.notices.iter().filter(|notice| player.is_some_and(|id| notice.to.contains(id)));
            let ours: Vec<&Phrase> = notices.map(|notice| &notice.text).collect();
            self.check(label, &ours, step, played, tally).with_context(|| {
                format!("we tell {label} {:?}", ours.iter().map(|line| line.bare()).collect::<Vec<_>>())
            })?;
        }
        Ok(())
    }

    fn check(&self, label: &str, ours: &[&Phrase], step: &Step, played: &Played, tally: &mut Tally) -> Result<()> {
        let lines = step.out.get(label).map_or(&[][..], Vec::as_slice);
        let heard = step.heard.get(label).map_or(&[][..], Vec::as_slice);
        let is_typist = label == step.who;
        if is_typist && played.asked_for_help {
            ensure!(ours.is_empty() == lines.is_empty(), "only one side gave help");
            tally.recorded.add(Recorded::Help, lines.len());
            tally.ours.add(Ours::Help, ours.len());
            return Ok(());
        }
        let mut recording = Recording::new(lines, heard, &mut tally.recorded);
        if played.began_in_darkness && !is_typist && step.typed.to_ascii_lowercase().ends_with("home") {
            recording.skip(wording::GOING_HOME, Recorded::Hidden);
        }
        reply::compare(ours, &mut recording, &mut tally.ours)?;
        if self.stage.world.status.shut {
            recording.left_to_door(wording::SHUT_DOWN)?;
        } else if is_typist {
            check_door(step, &played.outcome, &mut recording)?;
        }
        recording.finish()
    }
}

/// Where the rules leave the words to the door, the recording must show what they asked of it.
fn check_door(step: &Step, outcome: &Outcome, recording: &mut Recording) -> Result<()> {
    if step.login && !step.ok {
        recording.left_to_door(wording::LOGIN_REFUSED)?;
    }
    for request in &outcome.requests {
        match request {
            Request::Gripe { .. } => recording.left_to_door(wording::GRIPE_TAKEN)?,
            Request::Backup => recording.left_to_door(wording::BACKING_UP)?,
            Request::Quit => {
                recording.skip("", Recorded::Filler);
                recording.left_to_door(wording::HUNG_UP)?;
            }
            _ => bail!("nothing recorded stands for {request:?}"),
        }
    }
    Ok(())
}
