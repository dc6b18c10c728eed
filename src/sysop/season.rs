//! `wa-util season`.

use std::io::Write;

use anyhow::Result;

use super::text;
use crate::door::{Act, Board, Done, Step};
use crate::doors::DOORS;

pub const WARNING: &str = "The leader enters the Hall of Fame, and every wizard starts afresh on a new map.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// End the Arena's season now, after a backup. The Hall of Fame is kept
    #[command(after_help = "Example:\n  wa-util season end --yes")]
    End {
        /// Do not ask first, even at a terminal
        #[arg(long, short)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, board: &Board, out: &mut dyn Write) -> Result<String> {
        let Self::End { yes } = self;
        if yes || text::is_agreed(|| Ok(WARNING.into()), out)? { end(board) } else { Ok(text::UNCHANGED.into()) }
    }
}

pub fn end(board: &Board) -> Result<String> {
    let Done { what, undo } = DOORS[0].end_season(board)?;
    board.record(Act::new(what, vec![Step::InDoor { door: DOORS[0].name().into(), undo }]).rewinding(DOORS[0].name()))
}
