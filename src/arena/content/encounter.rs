//! encounters.toml

use serde::Deserialize;
use strum::EnumIter;

use super::{Class, District, Effect, Entry, Keyed, Rank, Record, School, Species, records, require};

pub type EncounterKind = Entry<EncounterData>;

/// Each district fills each role with a monster of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Swarm,
    Brute,
    Archer,
    Prowler,
    Flier,
}

impl Role {
    pub fn species(self, district: District) -> Species {
        district.roles[&self].entry()
    }

    fn blank(self) -> String {
        format!("{{{self:?}}}").to_lowercase()
    }
}

/// Where something goes, as seen by the wizard who is coming.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    #[default]
    Centre,
    Front,
    Behind,
    Left,
    Right,
}

/// Some monsters of one kind.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    role: Option<Role>,
    monster: Option<Species>,
    #[serde(default = "one")]
    pub count: usize,
    pub rank: Option<Rank>,
    #[serde(default)]
    pub at: Spot,
    #[serde(default)]
    pub asleep: bool,
    /// At night it fights the rest, and they it.
    #[serde(default)]
    pub feuds: bool,
}

fn one() -> usize {
    1
}

impl Part {
    pub fn species(&self, district: District) -> Species {
        self.monster.unwrap_or_else(|| self.role.unwrap_or(Role::Swarm).species(district))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prop {
    Oil,
    Water,
    Cask,
    Brazier,
    Shelf,
    Chasm,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// No monster is left wild.
    Clear,
    /// The first of the cast is dead or controlled. The rest then scatter.
    Slay,
    /// The prize object is in the wizard's pack. It lies at the centre, unless a thief is first in the cast.
    Take,
    /// The wizard is beside the first of the cast, and no waking monster is.
    Rescue,
    /// The wizard wakes within two squares of the centre.
    Vigil,
    /// The wizard stands at the centre, and picks one of the choices.
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Price {
    /// A percentage of the most that the wizard can have.
    Hp(i32),
    Fp(i32),
    Ap(i32),
    Marks(i32),
    /// One from the pack, not in use.
    Object(Class),
    /// Knowing any spell of the school, and a little effort.
    Spell(School),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prize {
    pub marks: i32,
    /// In the Cellars; each district further in adds half as much again.
    pub xp: i32,
    pub object: Option<Class>,
    pub effects: Vec<Effect>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    pub price: Price,
    pub prize: Prize,
    /// Who comes of it.
    #[serde(default)]
    pub brings: Vec<Part>,
    pub result: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterData {
    pub key: String,
    pub name: String,
    about: String,
    pub goal: Goal,
    #[serde(default)]
    pub from: District,
    #[serde(default)]
    pub cast: Vec<Part>,
    #[serde(default)]
    pub props: Vec<(Prop, usize, Spot)>,
    #[serde(default)]
    pub prize: Prize,
    #[serde(default)]
    pub choices: Vec<Choice>,
    pub symbol: Option<String>,
    #[serde(default)]
    pub pedlar: bool,
    #[serde(default)]
    pub worsens: bool,
}

impl EncounterData {
    pub fn has_monsters(&self) -> bool {
        !self.cast.is_empty() || self.choices.iter().any(|choice| !choice.brings.is_empty())
    }

    /// The situation, with the names of a district's monsters.
    pub fn about(&self, district: District) -> String {
        let roles = self.cast.iter().filter_map(|part| part.role);
        roles.fold(self.about.clone(), |about, role| about.replace(&role.blank(), &role.species(district).name))
    }
}

impl Record for EncounterData {
    fn check(&self, earlier: &[Self]) -> Result<(), String> {
        self.check_key(earlier)?;
        require(self.name.len() <= 24, "a name is 24 characters at most")?;
        require(!self.about(District::Cellars).contains('{'), "a blank must be a role in the cast")?;
        let mut parts = self.cast.iter().chain(self.choices.iter().flat_map(|choice| &choice.brings));
        require(parts.all(|part| part.role.is_some() != part.monster.is_some()), "give a `role` or a `monster`")?;
        let is_choice = self.goal == Goal::Choose;
        require(
            if is_choice { self.choices.len() >= 2 } else { self.choices.is_empty() },
            "only `choose` has choices: two or more",
        )?;
        require(is_choice || !self.cast.is_empty(), "this goal needs a cast")?;
        let is_marked = self.symbol.as_ref().is_some_and(|symbol| symbol.chars().count() == 2);
        require(
            is_marked == matches!(self.goal, Goal::Choose | Goal::Vigil),
            "`choose` and `vigil` have a symbol of two characters",
        )?;
        require(self.goal != Goal::Take || self.prize.object.is_some(), "`take` needs an object as its prize")?;
        let mut effects =
            self.choices.iter().map(|choice| &choice.prize).chain([&self.prize]).flat_map(|prize| &prize.effects);
        effects.try_for_each(|effect| {
            require(effect.is_aid(), "a prize's effects must aid the winner").and(effect.check())
        })
    }
}

impl Keyed for EncounterData {
    fn all() -> &'static [Self] {
        records!(EncounterData, "encounters.toml")
    }

    fn key(&self) -> &str {
        &self.key
    }
}
