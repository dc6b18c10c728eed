//! Ending a season before its time.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::{Act, change};
use crate::arena::keeper::{DATABASE, Keeper};
use crate::arena::{Arena, night};
use crate::door::{Board, Done, Stored, Undo, Usage};
use crate::store::{Backups, Reason};

#[derive(Serialize, Deserialize)]
pub struct Ending {
    season: u32,
    /// Without its directory, which may be moved.
    backup: PathBuf,
}

/// The leader wins, as when time runs out.
pub fn end_season(board: &Board) -> Result<Done> {
    let mut keeper = Keeper::of_board(board)?;
    let _turn = keeper.store.upkeep_lock()?;
    let backup = keeper.store.back_up(Reason::Season)?;
    let (season, champion) = change(board, &mut keeper, |play| {
        let season = play.world.calendar.season;
        let champion = play.world.leader().map(|id| play.world.wizard_name(id).to_owned());
        night::end_season_now(play);
        Ok((season, champion))
    })?;
    let result = match champion {
        Some(name) => format!("{name} has won it, and is in the Hall of Fame"),
        None => "nobody had any renown, so nobody has won it".into(),
    };
    let what = format!(
        "Season {season} is over: {result}. The next has begun. Undoing this restores {}, and loses all play since.",
        backup.display()
    );
    let backup = backup.file_name().unwrap_or_default().into();
    Ok(Done { what, undo: Undo::of(&Act::EndSeason(Ending { season, backup }))? })
}

impl Ending {
    pub fn undo(self, board: &Board) -> Result<String> {
        let Self { season, backup } = self;
        let kept = Backups::new(&board.dir.file(DATABASE)).list()?;
        let Some(kept) = kept.into_iter().find(|kept| kept.path.ends_with(&backup)) else {
            let backup = backup.display();
            bail!(Usage(format!(
                "season {season} cannot be brought back, because its backup, {backup}, is no longer kept"
            )));
        };
        let since = Arena.restore(board, &kept.path)?;
        Ok(format!("Season {season} goes on from where it was ended. The play since is kept in {}.", since.display()))
    }
}
