//! `wa-util desk`: the sysop's commands on one screen. Each act calls the function that its command does.
//!
//! - `pages`: what each tab lists, and what its keys do.
//! - `browser`: the loop that shows a [`sheet::Sheet`].
//! - `console`: the screen, with its heading, tabs and dialogs.

mod browser;
mod console;
mod pages;
mod sheet;
mod tabs;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::door::{self, Board, Call, Place, Stop, Usage};
use console::Console;

pub const TOO_SMALL: &str = "The desk needs a colour terminal of at least 72 columns and 20 rows.";

pub fn run(place: &Place) -> Result<()> {
    let (board, _) = place.board_and_warnings()?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        bail!(Usage("the desk needs a terminal; the commands in `wa-util --help` do all that it does".into()));
    }
    let mut outcome = Ok(());
    let exit = door::run_at_console(place, "The desk", |call| {
        if call.is_plain() {
            outcome = Err(Usage(format!("{TOO_SMALL} The commands in `wa-util --help` do all that it does")).into());
            return Ok(());
        }
        show_pages(call, place, board)
    });
    if exit != ExitCode::SUCCESS {
        bail!("the desk has closed; see ERRORS.OUT");
    }
    outcome
}

fn show_pages(call: &mut Call, place: &Place, board: Board) -> Result<(), Stop> {
    let mut console = Console::new(call, place, board);
    while let Some(next) = pages::show(&mut console)? {
        console.tab = next;
    }
    console.call.clear();
    Ok(())
}
