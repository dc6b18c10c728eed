//! The Arena's part of the nightly job.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arena::keeper::{DATABASE, Keeper, Night};
use crate::door::{Board, Clock, Held, Upkeep};
use crate::store::{Pass, Reason, Semaphore};

const STEPS: u64 = 5;

pub fn run(job: &mut Upkeep) -> anyhow::Result<()> {
    let board = job.board;
    let out = &mut *job.out;
    let clock = Clock::from_env()?;
    let bar = ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template("{bar:30.magenta} {elapsed:>3} {msg}")?);
    bar.enable_steady_tick(Duration::from_millis(200));
    let step = |name: &'static str| {
        bar.set_message(name);
        bar.inc(1);
    };

    bar.set_message("waiting for callers to leave");
    let _pass = close_semaphore(board, job.wait)?;
    step("validating");
    let mut keeper = bar.suspend(|| Keeper::of_board(board))?;
    let repairs = keeper.repair();
    bar.suspend(|| board.report(keeper.take_notices()));
    let repairs = repairs?;
    board.log_repairs(&repairs);
    step("the night");
    let night = keeper.night(clock.today());
    bar.suspend(|| board.report(keeper.take_notices()));
    let night = night?;
    step("backing up");
    let backed_up = night.is_some().then(|| keeper.store.back_up(Reason::Nightly)).transpose();
    step("writing bulletins");
    let published = keeper.publish();
    bar.finish_and_clear();

    repairs.iter().try_for_each(|repair| writeln!(out, "Repaired: {repair}."))?;
    describe(&keeper, night.as_ref(), out)?;
    writeln!(out, "The bulletins are in {}.", published?.display())?;
    Ok(backed_up.map(drop)?)
}

fn close_semaphore(board: &Board, wait: Duration) -> anyhow::Result<Pass> {
    if !board.config.semaphore {
        return Ok(Pass::default());
    }
    let held = "the semaphore is held, by a caller in the Arena or another wa-util, so the Arena was left alone. \
                Try a longer --wait, or leave the night to the next caller";
    Ok(Semaphore::new(&board.dir.file(DATABASE)).close(wait)?.ok_or(Held(held.into()))?)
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
