//! One Examination paper, whole, so that a later release's generator cannot change one that has been sat.

use serde::{Deserialize, Serialize};

use super::{Dir, ItemId, Pos, Terrain, is_default};
use crate::arena::content::{ExamTask, Rank, Species, Spell};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paper {
    /// The room's name.
    pub room: String,
    pub task: ExamTask,
    /// Where the plan's top left square is. Its district gives the room its colours, and oil and casks their power.
    pub corner: Pos,
    /// In the marks of a saved map.
    pub plan: Vec<String>,
    pub wizard: Examinee,
    pub ap: i32,
    pub spells: Vec<Spell>,
    /// Where one is to be slain, it is the first.
    pub foes: Vec<Foe>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fresher: Option<Examinee>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tome: Option<Pos>,
    /// The doorway in which the wizard must end the day.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exit: Option<Pos>,
    pub par: i32,
    /// It scores par.
    pub answer: Vec<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Examinee {
    pub pos: Pos,
    pub hp: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub species: Species,
    pub pos: Pos,
    pub hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<Rank>,
}

/// The commands that are open to a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Step(Dir),
    Slip(Dir),
    Attack(Pos),
    Close(Dir),
    Take(ItemId),
    Cast(Spell, Pos),
}

impl Act {
    pub fn spell(self) -> Option<Spell> {
        if let Self::Cast(spell, _) = self { Some(spell) } else { None }
    }
}

impl Paper {
    pub fn title(&self) -> String {
        format!("{} {}", self.task.title, self.room.replacen("The ", "the ", 1))
    }

    /// The bottom right square of the outer wall.
    pub fn far_corner(&self) -> Pos {
        let width = self.plan.first().map_or(0, String::len);
        Pos::new(self.corner.x + width as i32 - 1, self.corner.y + self.plan.len() as i32 - 1)
    }

    pub fn terrain_at(&self, pos: Pos) -> Terrain {
        let row = usize::try_from(pos.y - self.corner.y).ok().and_then(|row| self.plan.get(row));
        let mark = row.zip(usize::try_from(pos.x - self.corner.x).ok()).and_then(|(row, x)| row.as_bytes().get(x));
        mark.map_or(Terrain::Void, |&mark| Terrain::from_mark(mark))
    }

    /// Every square, with what it is at first.
    pub fn squares(&self) -> impl Iterator<Item = (Pos, Terrain)> {
        (self.corner.y..).zip(&self.plan).flat_map(|(y, row)| {
            (self.corner.x..).zip(row.bytes()).map(move |(x, mark)| (Pos::new(x, y), Terrain::from_mark(mark)))
        })
    }
}
