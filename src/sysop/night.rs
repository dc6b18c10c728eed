//! `wa-util` with no command: the nightly job.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::backups::Game;
use super::board::Board;
use super::exit::Held;
use crate::arena::keeper::{DATABASE, Keeper, Night};
use crate::door::Clock;
use crate::store::{Backups, Pass, Reason, Semaphore};

const STEPS: u64 = 5;
/// A little under a day, so that a job run at the same hour always finds the last backup older.
const BACKUP_INTERVAL: Duration = Duration::from_hours(20);

pub fn run(board: &Board, wait: Duration, out: &mut dyn Write) -> anyhow::Result<()> {
    let clock = Clock::from_env()?;
    let bar = ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template("{bar:30.magenta} {elapsed:>3} {msg}")?);
    bar.enable_steady_tick(Duration::from_millis(200));
    let step = |name: &'static str| {
        bar.set_message(name);
        bar.inc(1);
    };

    bar.set_message("waiting for callers to leave");
    let _pass = close_semaphore(board, wait)?;
    step("validating");
    let mut keeper = bar.suspend(|| board.arena())?;
    let repairs = keeper.repair();
    bar.suspend(|| board.report(keeper.take_notices()));
    let repairs = repairs?;
    board.log_repairs(&repairs);
    step("the night");
    let night = keeper.night(clock.today());
    bar.suspend(|| board.report(keeper.take_notices()));
    let night = night?;
    step("backing up");
    let backed_up = back_up(board, &keeper, night.is_some());
    step("writing bulletins");
    let published = keeper.publish();
    bar.finish_and_clear();

    repairs.iter().try_for_each(|repair| writeln!(out, "Repaired: {repair}."))?;
    describe(&keeper, night.as_ref(), out)?;
    writeln!(out, "The bulletins are in {}.", published?.display())?;
    backed_up
}

fn close_semaphore(board: &Board, wait: Duration) -> anyhow::Result<Pass> {
    if !board.config.semaphore {
        return Ok(Pass::default());
    }
    let held = "the semaphore is held, by a caller in the Arena or another wa-util; nothing was done. \
                Try a longer --wait, or leave the night to the next caller";
    Ok(Semaphore::new(&board.dir.file(DATABASE)).close(wait)?.ok_or(Held(held.into()))?)
}

/// The other doors have no night of their own, so they are backed up even when a caller ran the Arena's.
fn back_up(board: &Board, keeper: &Keeper, night_ran: bool) -> anyhow::Result<()> {
    if night_ran {
        keeper.store.back_up(Reason::Nightly)?;
    }
    for game in [Game::Cave, Game::Mud] {
        let path = board.dir.file(game.file());
        let newest = Backups::new(&path).list()?.into_iter().find(|backup| backup.reason == Reason::Nightly);
        let age = newest.and_then(|backup| backup.path.metadata().ok()?.modified().ok()?.elapsed().ok());
        if path.exists() && (night_ran || age.is_none_or(|age| age > BACKUP_INTERVAL)) {
            game.back_up(board, Reason::Nightly)?;
        }
    }
    Ok(())
}

fn describe(keeper: &Keeper, night: Option<&Night>, out: &mut dyn Write) -> io::Result<()> {
    let calendar = &keeper.store.state().calendar;
    let today = format!("day {} of season {}", calendar.day, calendar.season);
    let Some(Night { days, summary }) = night else { return writeln!(out, "No night is due. It is {today}.") };
    let gap = if *days > 1 { format!(", after {days} days") } else { String::new() };
    writeln!(out, "The night has run{gap}. It is now {today}.")?;
    writeln!(out, "  Monsters: {} new, {} exterminated.", summary.monsters_generated, summary.monsters_exterminated)?;
    writeln!(out, "  Objects: {} new, {} swept away.", summary.objects_generated, summary.objects_collected)?;
    writeln!(
        out,
        "  Wizards: {}, after losing {} to absence.",
        keeper.store.state().wizards.len(),
        summary.absentees_removed
    )
}
