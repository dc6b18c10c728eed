//! The Arena as the runtime and wa-util see it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};

use super::keeper::{self, DATABASE, Keeper};
use super::sysop::{self, Command};
use super::ui;
use super::world::{Candidate, World};
use crate::door::{Board, Call, Clock, Door, Place, Relink, Roster, SideDoor, Stop, Stored, Upkeep, WorldMap};
use crate::dropfile::Character;
use crate::store::{self, Format, Reason, State};

pub struct Arena;

impl Stored for Arena {
    fn name(&self) -> &'static str {
        "arena"
    }

    fn format(&self) -> Format {
        World::format()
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

    fn upkeep(&self, job: &mut Upkeep) -> Result<()> {
        sysop::night::run(job)
    }
}

impl Door for Arena {
    fn program(&self) -> &'static str {
        "wizard"
    }

    fn title(&self) -> &'static str {
        "Wizard's Arena"
    }

    fn blurb(&self) -> &'static str {
        "Fight by day, and choose your bed"
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        ui::answer(call)
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        let store = board.open::<World>(DATABASE)?;
        let mut characters = store.state().characters();
        for Candidate { name, caller, .. } in store.state().candidates.values() {
            if characters.iter().all(|other| !other.caller.same_caller(caller) && other.name != *name) {
                characters.push(Character { name: name.clone(), caller: caller.clone() });
            }
        }
        Ok(characters)
    }

    fn roster(&self, board: &Board) -> Result<Roster> {
        sysop::player::roster(board)
    }

    fn figures(&self, board: &Board, name: &str) -> Result<Vec<(String, i32)>> {
        sysop::player::figures(board, name)
    }

    fn set_figures(&self, board: &Board, name: &str, changes: &[String]) -> Result<String> {
        sysop::player::set_figures(board, name, changes)
    }

    fn map(&self, board: &Board) -> Result<WorldMap> {
        Ok(sysop::map::whole(Keeper::of_board(board)?.store.state()))
    }

    fn relink(&self, board: &Board, relink: &Relink) -> Result<Vec<String>> {
        sysop::ownership::relink(board, relink)
    }

    fn art(&self) -> Vec<&'static str> {
        super::ui::ART.into_iter().chain(super::bulletins::art()).collect()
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

    fn check(&self, board: &Board) -> Vec<String> {
        let Ok(world) = store::peek::<World>(&board.dir.file(DATABASE)) else { return Vec::new() };
        let (day, days) = (world.calendar.day, board.config.season_days);
        let warning = format!("SEASONDAYS is {days} and this is day {day}, so the season will end tonight");
        Vec::from_iter((day >= days).then_some(warning))
    }

    #[cfg(feature = "server")]
    fn standings(&self, board: &Board) -> Result<String> {
        let today = Clock::from_env()?.today();
        let mut keeper = Keeper::of_board(board)?;
        keeper.set_paper(today)?;
        Ok(super::bulletins::standings(keeper.store.state(), &board.config, today))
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

    fn side_door(&self) -> Option<SideDoor> {
        let help = "Go straight to today's Examination, with or without a wizard";
        Some(SideDoor { flag: "exam", title: "Wizard's Examination", blurb: "One puzzle a day, with a par", help })
    }

    fn has_seed(&self) -> bool {
        true
    }
}
