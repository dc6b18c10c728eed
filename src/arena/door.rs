//! The Arena as the runtime and wa-util see it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::keeper::{self, DATABASE, Keeper};
use super::sysop::{self, Command};
use super::ui;
use super::world::{Player, Wizard, World};
use crate::door::{Board, Call, Character, Clock, Door, Place, Stop, Upkeep};
use crate::store::{Format, Reason, State};

pub struct Arena;

impl Door for Arena {
    fn name(&self) -> &'static str {
        "arena"
    }

    fn program(&self) -> &'static str {
        "wizard"
    }

    fn title(&self) -> &'static str {
        "Wizard's Arena"
    }

    fn format(&self) -> Format {
        World::format()
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::answer(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        let character = |wizard: &Wizard| match &wizard.player {
            Player::Person(caller) => Some(Character { name: wizard.name.clone(), realm: caller.realm().clone() }),
            Player::Rival(_) => None,
        };
        Ok(board.open::<World>(DATABASE)?.state().wizards.values().filter_map(character).collect())
    }

    fn back_up(&self, board: &Board, reason: Reason) -> Result<PathBuf> {
        board.back_up::<World>(DATABASE, reason)
    }

    fn restore(&self, board: &Board, backup: &Path) -> Result<PathBuf> {
        let yesterday = Clock::from_env()?.today().pred_opt();
        let mut keeper = Keeper::of_board(board)?;
        let _turn = keeper.store.upkeep_lock()?;
        let undo = keeper.store.restore(backup)?;
        // The days that were undone are not absences: an old backup would otherwise lose every player to ABSENCES.
        keeper.store.act(|world| world.calendar.last_night = world.calendar.last_night.max(yesterday))?;
        keeper.publish()?;
        Ok(undo)
    }

    fn reset(&self, board: &Board, seed: Option<u64>) -> Result<PathBuf> {
        let mut keeper = Keeper::of_board(board)?;
        let undo = keeper.store.replace(keeper::new_world(&board.config, seed, Clock::from_env()?.today()))?;
        keeper.publish()?;
        Ok(undo)
    }

    fn create(&self, board: &Board, seed: Option<u64>) -> Result<Option<String>> {
        let had_world = board.dir.file(DATABASE).exists();
        let mut keeper = Keeper::open_seeded(&board.dir, &board.config, Clock::from_env()?.now(), seed)?;
        board.report(keeper.take_notices());
        keeper.publish()?;
        Ok(Some(if had_world || keeper.store.was_recovered() {
            "Kept the world that is there; `wa-util reset` begins a new one.".into()
        } else {
            format!("Created the arena, from seed {}.", keeper.store.state().calendar.seed)
        }))
    }

    fn upkeep(&self, job: &mut Upkeep) -> Result<()> {
        sysop::night::run(job)
    }

    fn add_commands(&self, wa_util: clap::Command) -> clap::Command {
        Command::augment_subcommands(wa_util)
    }

    fn run_command(&self, place: &Place, arguments: &ArgMatches, out: &mut dyn Write) -> Result<()> {
        Command::from_arg_matches(arguments)?.run(place, out)
    }

    fn has_solo(&self) -> bool {
        true
    }

    fn has_seed(&self) -> bool {
        true
    }
}
