//! monsters.toml

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{District, Effect, Entry, Keyed, Record, Spell, Spread, records, require};
use crate::config::Colour;

pub type Species = Entry<MonsterData>;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Unseen until it springs on someone who comes next to it.
    Ambusher,
    /// Cannot leave the water.
    Aquatic,
    /// Comes for the Staff through rock, seals, flames and wards. Standing orders do not answer it.
    Besieges,
    /// Smashes doors, locked ones too, and raised walls.
    Breaker,
    /// Harmless, on nobody's side, and prey to the rest.
    Bystander,
    /// Runs away when badly hurt.
    Coward,
    /// Crosses water and chasms, and is above quakes and runes.
    Flies,
    /// Stays by its post, and cannot be charmed or pushed.
    Guardian,
    /// Opens unlocked doors.
    Hands,
    /// Not fooled by invisibility.
    Keen,
    /// Immune to Sleep, Fear and Control.
    Mindless,
    /// Appears in company, and hits more often beside its kin.
    Pack,
    /// Loses a third of its hit points a day at most, answers harm from afar, and ignores traps and cold.
    Phased,
    /// Heals fully each night.
    Regenerates,
    /// Never moves.
    Rooted,
    /// Eats corpses and grows.
    Scavenges,
    /// Passes under shut doors, unless they are sealed.
    Seeps,
    /// Sets the monsters around it on any wizard it sees.
    Shrieks,
    /// A blow divides it in two.
    Splits,
    /// Not slowed by water.
    Swims,
    /// Immune to Drain and Sleep.
    Undead,
}

/// A kind of damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Element {
    #[strum(to_string = "blows")]
    Blows,
    Fire,
    Storm,
    Stone,
    Life,
}

/// What one monster does for those around it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rank {
    Leader,
    ShieldBearer,
    Healer,
}

/// The squares that a wound-up move marks.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Nine, about its target.
    Smash,
    /// Through its target, to the end of its range.
    Line,
    /// Three each way from its target.
    Cross,
    /// All within two of itself. It does not survive.
    Burst,
    /// All that it can see, except those beside it.
    Ring,
}

/// An attack that is marked out by day, and lands at nightfall.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub name: String,
    pub shape: Shape,
    /// It winds up on a wizard this near.
    pub range: i32,
    pub power: i32,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct MonsterData {
    pub key: String,
    pub name: String,
    pub symbol: String,
    pub colour: Colour,
    pub district: District,
    #[serde(default)]
    pub frequency: u32,
    pub hp: i32,
    pub agility: i32,
    pub intellect: i32,
    pub damage: Spread,
    #[serde(default)]
    pub armour: i32,
    pub senses: i32,
    pub xp: i32,
    pub habits: Vec<Habit>,
    #[serde(default = "usual_reactions")]
    pub reactions: i32,
    #[serde(default)]
    pub shoots: i32,
    #[serde(default)]
    pub spells: Vec<Spell>,
    #[serde(default)]
    pub on_hit: Vec<Effect>,
    #[serde(default)]
    pub on_death: Vec<Effect>,
    #[serde(default)]
    pub resists: Vec<Element>,
    #[serde(default)]
    pub weak_to: Vec<Element>,
    /// One for each phase.
    #[serde(default)]
    pub winds_up: Vec<Move>,
    pub verb: String,
    pub about: String,
}

fn usual_reactions() -> i32 {
    3
}

impl MonsterData {
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    pub fn steals(&self) -> bool {
        self.on_hit.iter().any(|effect| matches!(effect, Effect::Steal))
    }
}

impl Record for MonsterData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        require(self.symbol.chars().count() == 2, "a symbol is two characters")?;
        require(earlier.iter().all(|other| other.symbol != self.symbol), "this symbol is already used")?;
        require(self.hp > 0 && self.agility > 0, "hp and agility must be above 0")?;
        let needs_a_spell = |effect: &Effect| matches!(effect, Effect::Control { .. } | Effect::Swap);
        let is_fit = |effect: &Effect| effect.is_harm() && !needs_a_spell(effect);
        require(self.on_hit.iter().all(is_fit), "`on-hit` takes harm, other than control and swap")?;
        let is_fit = self.on_death.iter().all(Effect::is_injury);
        require(is_fit, "`on-death` takes damage, ignite, inflict, chill, sap and corrode")?;
        require(self.weak_to.iter().all(|weakness| !self.resists.contains(weakness)), "it resists its own weakness")?;
        let phases = if self.has(Habit::Phased) { 3..=3 } else { 0..=1 };
        require(phases.contains(&self.winds_up.len()), "`winds-up` takes one move, or three for a phased monster")?;
        require(
            self.winds_up.iter().all(|attack| (1..=Move::FURTHEST).contains(&attack.range)),
            "a move's range is 1 to 7",
        )?;
        self.on_hit.iter().chain(&self.on_death).try_for_each(Effect::check)?;
        self.damage.check()
    }
}

impl Keyed for MonsterData {
    fn all() -> &'static [Self] {
        records!(MonsterData, "monsters.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}

impl Move {
    pub const FURTHEST: i32 = 7;
}

impl Species {
    pub fn besieger() -> Self {
        Self::named("bailiff")
    }

    pub fn founder() -> Self {
        Self::named("founder")
    }

    pub fn fresher() -> Self {
        Self::named("student")
    }

    /// What a new wizard is given to practise on.
    pub fn first_foe() -> Self {
        Self::named("cellar-rat")
    }
}
