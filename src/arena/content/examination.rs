//! exam-tasks.toml and exam-rooms.toml

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strum::EnumIter;

use super::{District, Entry, Keyed, Record, Species, Spell, records, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum ExamTask {
    Clear,
    Unhurt,
    Protect,
    Slay,
    Tome,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExamTaskData {
    key: ExamTask,
    pub title: String,
    pub statement: String,
    pub spells: Vec<Spell>,
}

impl Record for ExamTaskData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        require(self.key as usize == earlier.len(), "tasks must be in the order of the ExamTask enum")?;
        require(self.spells.iter().any(|spell| spell.wounds()), "one of the spells must wound")
    }
}

impl Deref for ExamTask {
    type Target = ExamTaskData;

    fn deref(&self) -> &ExamTaskData {
        &records!(ExamTaskData, "exam-tasks.toml")[*self as usize]
    }
}

pub type ExamRoom = Entry<ExamRoomData>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExamRoomData {
    key: String,
    pub name: String,
    pub district: District,
    pub foes: Vec<Species>,
    pub spells: Vec<Spell>,
    pub props: String,
    pub plan: String,
}

impl ExamRoom {
    pub const EXIT: u8 = b'E';
    pub const TOME: u8 = b't';
    /// With the outer wall. Every district has a space of this size, and it fits the smallest screen.
    const WIDEST: usize = 13;
    pub const TALLEST: usize = 9;

    pub fn suits(self, task: ExamTask) -> bool {
        task != ExamTask::Tome || self.plan.as_bytes().contains(&Self::TOME)
    }
}

impl Record for ExamRoomData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        let rows: Vec<&str> = self.plan.lines().collect();
        let width = rows.first().map_or(0, |row| row.len());
        let fits = (5..=ExamRoom::TALLEST).contains(&rows.len()) && (5..=ExamRoom::WIDEST).contains(&width);
        require(fits && rows.iter().all(|row| row.len() == width), "a plan is a rectangle, from 5 by 5 to 13 by 9")?;
        require(rows.concat().chars().all(|mark| ".#+/L~:,;\"*IoxT$Et".contains(mark)), "unknown mark in the plan")?;
        let sides: String = rows.iter().flat_map(|row| [&row[..1], &row[width - 1..]]).collect();
        let outer_wall = [rows[0], rows[rows.len() - 1], &sides].concat();
        require(outer_wall.chars().all(|mark| "#E".contains(mark)), "the outer wall has a gap")?;
        require(outer_wall.contains('E') && self.plan.matches('E').count() == 1, "the outer wall needs one exit")?;
        require(self.props.chars().all(|mark| "~\"*Iox$".contains(mark)), "unknown mark among the props")?;
        require(!self.foes.is_empty() && !self.spells.is_empty(), "a room needs foes and spells")
    }
}

impl Keyed for ExamRoomData {
    fn all() -> &'static [Self] {
        records!(ExamRoomData, "exam-rooms.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}
