//! The state of the arena: everything in arena.db.

mod absentee;
mod allegiance;
mod belongings;
mod boards;
mod creature;
mod encounter;
mod event;
mod examination;
mod flood;
mod geometry;
mod item;
mod migrations;
mod occupancy;
mod paper;
mod places;
mod ration;
mod sight;
mod society;
mod studies;
mod terrain;
mod watch;
mod wizard;
mod words;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use absentee::{Absentee, Parting};
pub use boards::BoardStanding;
pub use creature::{Creature, Form, Status, Windup, monster_name};
pub use encounter::{Band, Encounter, Ending};
pub use event::{Deed, Event, Figure, Means, Report, Toll};
pub use examination::{Candidate, ExamDay, Examination, Script};
pub use flood::Flood;
pub use geometry::{Area, Dir, HEIGHT, Pos, SQUARES, WIDTH};
pub use item::{Item, Remains, SeenItem};
pub use paper::{Act, Examinee, Foe, Paper};
pub use ration::{Moment, Rate, Ration, Rations};
pub use society::{Champion, EXPULSION, Edition, Gazette, House, INVITATION, Letter, LetterKind, Standing};
pub use studies::{Assignment, Award, Feud, Goods, Nemesis, Studies, Task, Term, Transcript, Way};
pub use terrain::{Map, Plot, Terrain};
pub use watch::{Dusk, Verdict, Watch};
pub use wizard::{Duty, Fate, Hint, Lesson, MAX_WIZARDS, Orders, Player, Wizard};
pub use words::{capitalised, definite, indefinite};

pub use super::content::Condition;
use super::content::{District, Landmark, Spell};
use crate::store::{Migration, Ring, Rows, Single, State, Table, row_id};

macro_rules! id {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(i64);
        row_id!($name);
    };
}
id!(CreatureId);
id!(ItemId);
id!(HouseId);
id!(CandidateId);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Calendar {
    /// With the season, it decides the map.
    pub seed: u64,
    /// 0 until the world is created.
    pub season: u32,
    /// Of this season, from 1.
    pub day: u32,
    /// The date whose night was run last. The solo game has none.
    pub last_night: Option<NaiveDate>,
    pub crypt_open: bool,
    /// Nights that count towards its present bearer's win.
    pub staff_nights: u32,
    /// All the nights that it has spent with them.
    pub siege_nights: u32,
    /// The furthest in that anyone has been this season.
    pub furthest: District,
}

impl Calendar {
    /// The season and the day, which sort in order of time.
    pub fn date(&self) -> (u32, u32) {
        (self.season, self.day)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Room {
    pub plot: Plot,
    pub landmark: Option<Landmark>,
    /// The wizards who have come near it this season.
    #[serde(default)]
    pub approached_by: Vec<CreatureId>,
}

/// A spell that lies on a square: a Wall of Flame, a Delayed Blast or a Rune.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hazard {
    pub spell: Spell,
    pub caster: CreatureId,
    pub power: i32,
    pub nights: i32,
}

/// Terrain that a spell has changed for a while.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Alteration {
    pub was: Terrain,
    pub caster: CreatureId,
    pub nights: i32,
}

#[derive(Clone, Default)]
pub struct World {
    pub calendar: Single<Calendar>,
    pub last_id: Single<i64>,
    pub map: Single<Map>,
    /// The map as it was generated, for repairs.
    pub original: Single<Map>,
    /// The map as the last season ended, for the replay of its last night.
    pub previous: Single<Option<Map>>,
    pub rooms: Single<Vec<Room>>,
    pub creatures: Table<CreatureId, Creature>,
    /// Under the id of each one's body.
    pub wizards: Table<CreatureId, Wizard>,
    pub memories: Table<CreatureId, Area>,
    pub watches: Table<CreatureId, Watch>,
    /// Under the id of the wizard whom each is for.
    pub encounters: Table<CreatureId, Encounter>,
    pub reports: Table<CreatureId, Report>,
    pub mail: Table<CreatureId, Vec<Letter>>,
    pub absentees: Table<CreatureId, Absentee>,
    pub piles: Table<Pos, Vec<Item>>,
    pub hazards: Table<Pos, Hazard>,
    pub alterations: Table<Pos, Alteration>,
    pub houses: Table<HouseId, House>,
    pub gazette: Single<Gazette>,
    pub fame: Single<Vec<Champion>>,
    /// The events of recent actions, for the other callers online.
    pub happenings: Ring<Vec<Event>, 128>,
    pub examinations: Table<ExamDay, Examination>,
    pub candidates: Table<CandidateId, Candidate>,
    /// Set only in a world that is one paper's room, which is never stored. All of it is in sight, and has no luck.
    pub exam_room: Option<Area>,
    occupants: Vec<Option<CreatureId>>,
}

impl State for World {
    const MIGRATIONS: &[Migration] = &[migrations::to_format_2];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![
            ("calendar", &mut self.calendar),
            ("last-id", &mut self.last_id),
            ("map", &mut self.map),
            ("original-map", &mut self.original),
            ("rooms", &mut self.rooms),
            ("creature", &mut self.creatures),
            ("wizard", &mut self.wizards),
            ("memory", &mut self.memories),
            ("previous-map", &mut self.previous),
            ("watch", &mut self.watches),
            ("encounter", &mut self.encounters),
            ("report", &mut self.reports),
            ("mail", &mut self.mail),
            ("absentee", &mut self.absentees),
            ("pile", &mut self.piles),
            ("hazard", &mut self.hazards),
            ("alteration", &mut self.alterations),
            ("house", &mut self.houses),
            ("gazette", &mut self.gazette),
            ("fame", &mut self.fame),
            ("happening", &mut self.happenings),
            ("examination", &mut self.examinations),
            ("candidate", &mut self.candidates),
        ]
    }

    fn reindex(&mut self, _loaded: &[(&'static str, i64)]) {
        self.index_occupants();
    }
}

impl World {
    pub fn alter<T>(&mut self, id: CreatureId, change: impl FnOnce(&mut Creature) -> T) -> Option<T> {
        self.creatures.get_mut(&id).map(change)
    }

    pub fn alter_wizard<T>(&mut self, id: CreatureId, change: impl FnOnce(&mut Wizard) -> T) -> Option<T> {
        self.wizards.get_mut(&id).map(change)
    }

    pub fn alter_studies<T>(&mut self, id: CreatureId, change: impl FnOnce(&mut Studies) -> T) -> Option<T> {
        self.alter_wizard(id, |wizard| change(&mut wizard.studies))
    }

    pub fn is_examination(&self) -> bool {
        self.exam_room.is_some()
    }

    pub fn new_id<Id: From<i64>>(&mut self) -> Id {
        *self.last_id = self.last_id.saturating_add(1);
        (*self.last_id).into()
    }
}
