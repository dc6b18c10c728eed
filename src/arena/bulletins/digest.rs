//! All that a bulletin may say. It holds no position and no real name, and its text is safe to show.

use chrono::NaiveDate;

use crate::arena::exam::results::{PLACINGS_SHOWN, Results};
use crate::arena::world::{BoardStanding, Champion, CreatureId, Edition, Fate, Wizard, World};
use crate::config::Config;
use crate::term::safe_text;

const EDITIONS: usize = 3;
const EXAMINATIONS: usize = 2;

pub struct Digest {
    pub board: String,
    pub season: u32,
    pub day: u32,
    pub season_days: u32,
    /// Best first.
    pub wizards: Vec<Standing>,
    pub houses: Vec<HouseStanding>,
    /// Empty in a world of one board.
    pub boards: Vec<BoardStanding>,
    /// Newest first, like the champions.
    pub editions: Vec<Edition>,
    pub champions: Vec<Champion>,
    pub examinations: Vec<Results>,
}

pub struct Standing {
    pub symbol: String,
    pub name: String,
    pub rival: bool,
    pub house: String,
    /// A rival has none, nor has anyone in a world of one board.
    pub board: Option<String>,
    pub renown: i32,
    pub monsters_slain: u32,
    pub duels_won: u32,
    pub deaths: u32,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Alive,
    Dead,
    Away,
    /// Holds the Founder's Staff.
    Staff,
}

pub struct HouseStanding {
    pub name: String,
    pub members: usize,
    pub renown: i32,
}

impl Digest {
    pub fn of(world: &World, config: &Config) -> Self {
        let houses = world.house_ranking().into_iter().map(|(house, renown)| HouseStanding {
            name: safe_text(&house.name),
            members: house.members.len(),
            renown,
        });
        let editions = world.gazette.editions.iter().take(EDITIONS).map(|edition| Edition {
            stories: edition.stories.iter().map(|story| safe_text(story)).collect(),
            ..edition.clone()
        });
        let mut champions: Vec<_> = world
            .fame
            .iter()
            .map(|champion| Champion { name: safe_text(&champion.name), ..champion.clone() })
            .collect();
        champions.sort_by_key(|champion| std::cmp::Reverse(champion.season));
        let boards = world.board_ranking(&config.bbs_name);
        let wizards = world.ranking().into_iter().map(|(id, wizard)| {
            let board = wizard.board_name(&config.bbs_name).filter(|_| !boards.is_empty());
            Standing::of(world, id, wizard, board)
        });
        Self {
            board: safe_text(&config.bbs_name),
            season: world.calendar.season,
            day: world.calendar.day,
            season_days: config.season_days,
            wizards: wizards.collect(),
            houses: houses.collect(),
            boards,
            editions: editions.collect(),
            champions,
            examinations: Vec::new(),
        }
    }

    pub fn with_examinations(self, world: &World, today: NaiveDate) -> Self {
        let latest = world.examinations.values().rev().filter(|exam| exam.date <= today).take(EXAMINATIONS);
        let mut examinations: Vec<Results> = latest.map(|exam| Results::of(world, exam)).collect();
        examinations.iter_mut().for_each(|board| board.results.truncate(PLACINGS_SHOWN));
        Self { examinations, ..self }
    }

    pub fn dateline(&self) -> String {
        format!("Season {}, day {} of {}", self.season, self.day, self.season_days.max(self.day))
    }

    /// A wizard's renown in steps of the leader's, from 0 to `steps`.
    pub fn share(&self, wizard: &Standing, steps: u64) -> u64 {
        let best = self.wizards.first().map_or(1, |leader| leader.renown.max(1));
        (wizard.renown.max(0) as u64 * steps).div_ceil(best as u64)
    }
}

impl Standing {
    fn of(world: &World, id: CreatureId, wizard: &Wizard, board: Option<String>) -> Self {
        Self {
            symbol: safe_text(&wizard.symbol),
            name: safe_text(&wizard.name),
            rival: wizard.is_rival(),
            house: world.house_of(id).map(|(_, house)| safe_text(&house.name)).unwrap_or_default(),
            board,
            renown: wizard.renown,
            monsters_slain: wizard.monsters_slain,
            duels_won: wizard.victims.values().fold(0, |sum, kills| kills.saturating_add(sum)),
            deaths: wizard.deaths,
            state: match wizard.fate {
                Fate::Alive if world.bearer() == Some(id) => State::Staff,
                Fate::Alive => State::Alive,
                Fate::Fallen(_) | Fate::Returning(_) => State::Dead,
                Fate::Waiting | Fate::Infirmary => State::Away,
            },
        }
    }
}

pub const NO_WIZARDS: &str = "Nobody has gone down to the cellars yet. First place is there for the taking.";
pub const NO_NEWS: &str = "The presses are warm. The first edition comes out after the first night.";
pub const NO_CHAMPIONS: &str = "The plinths stand empty until the first season has been won.";
pub const NO_EXAMINATIONS: &str = "One puzzle a day, the same on every board. Nobody has sat one here yet.";
pub const NO_SCRIPTS: &str = "Nobody has handed this paper in.";

pub fn victory(champion: &Champion) -> String {
    let how = if champion.by_staff { "held the Staff" } else { "ranked first" };
    format!("{how} on day {}", champion.day)
}
