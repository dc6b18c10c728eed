//! The game's data, from the commented files in doors/arena.

pub mod blanks;
mod condition;
mod degree;
mod effect;
mod encounter;
mod examination;
mod item;
mod letter;
mod monster;
mod news;
mod place;
mod rival;
mod spell;

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use condition::Condition;
pub use degree::{Degree, Thesis};
pub use effect::{Amount, Effect, HazardKind};
pub use encounter::{Choice, EncounterKind, Goal, Part, Price, Prize, Prop, Role, Spot};
pub use examination::{ExamRoom, ExamTask};
pub use item::{Characteristic, Class, ItemKind, Virtue};
pub use letter::Occasion;
pub use monster::{Element, Habit, Move, Rank, Shape, Species};
pub use news::Headline;
pub use place::{District, Furnishing, Landmark};
pub use rival::{Bedtime, Temperament};
pub use spell::{Aim, School, Spell};

/// A record in one of the data files.
pub trait Record: DeserializeOwned + 'static {
    /// What is wrong with the record, given those above it in the file.
    fn check(&self, earlier: &[Self]) -> Result<(), String>;
}

/// A record that saved worlds and other data files refer to by its key.
pub trait Keyed: Record {
    fn all() -> &'static [Self];
    fn key(&self) -> &str;

    fn check_key(&self, earlier: &[Self]) -> Result<(), String> {
        require(earlier.iter().all(|other| other.key() != self.key()), "this key is already used")
    }
}

/// A reference to a record, stored as its key.
pub struct Entry<T: 'static>(&'static T);

impl<T: Keyed> Entry<T> {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        T::all().iter().map(Self)
    }

    pub fn find(key: &str) -> Option<Self> {
        Self::all().find(|entry| entry.key() == key)
    }

    /// A record that the code or another record names. The content test looks up each one.
    pub fn named(key: &str) -> Self {
        Self::find(key).unwrap_or_else(|| panic!("doors/arena lacks the entry {key}"))
    }
}

impl<T> Entry<T> {
    /// The record itself, for borrows that outlive this reference.
    pub fn data(self) -> &'static T {
        self.0
    }
}

impl<T> Clone for Entry<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Entry<T> {}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Entry<T> {}

/// The order of the file.
impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        std::ptr::from_ref(self.0).cmp(&std::ptr::from_ref(other.0))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Deref for Entry<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: Keyed> fmt::Debug for Entry<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}

impl<T: Keyed> Serialize for Entry<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl<'de, T: Keyed> Deserialize<'de> for Entry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        // The store takes an unknown variant for a later release's content, not for damage.
        Self::find(&key).ok_or_else(|| D::Error::unknown_variant(&key, &["a key in doors/arena"]))
    }
}

/// A key that is looked up when it is used, since its file may still be loading when it is read.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Link<T> {
    key: String,
    #[serde(skip)]
    record: PhantomData<T>,
}

impl<T: Keyed> Link<T> {
    pub fn entry(&self) -> Entry<T> {
        Entry::named(&self.key)
    }
}

/// The least and the most of a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Spread(pub i32, pub i32);

impl Spread {
    pub fn mean(self) -> f32 {
        (self.0 + self.1) as f32 / 2.0
    }

    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self(change(self.0), change(self.1))
    }

    fn check(self) -> Result<(), String> {
        require(0 <= self.0 && self.0 <= self.1, "a range is [least, most], and not negative")
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == self.1 { write!(f, "{}", self.0) } else { write!(f, "{}-{}", self.0, self.1) }
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

/// `json` is what `build.rs` makes of the file.
fn parse<T: Record>(file: &str, json: &str) -> Result<Vec<T>, String> {
    let mut records = Vec::new();
    for (line, number) in json.lines().zip(1..).filter(|(line, _)| !line.is_empty()) {
        let mistake = |cause| format!("doors/arena/{file}, in the entry at line {number}: {cause}");
        let record: T = serde_json::from_str(line).map_err(|error| mistake(error.to_string()))?;
        if cfg!(any(test, debug_assertions)) {
            record.check(&records).map_err(mistake)?;
        }
        records.push(record);
    }
    Ok(records)
}

/// The records of an embedded file, parsed on first use. A mistake in one fails the content test.
macro_rules! records {
    ($record:ty, $file:literal) => {{
        static RECORDS: std::sync::LazyLock<Vec<$record>> = std::sync::LazyLock::new(|| {
            let json = include_str!(concat!(env!("OUT_DIR"), "/", $file, ".jsonl"));
            super::parse($file, json).unwrap_or_else(|mistake| panic!("{mistake}"))
        });
        RECORDS.as_slice()
    }};
}
use records;

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_data_file_is_sound_and_complete() {
        assert!(Spell::all().count() >= 35);
        assert_eq!(Spell::all().filter(|spell| spell.starts > 0).count(), 2);
        assert!(Species::all().count() >= 24);
        assert!(ItemKind::all().count() >= 30);
        assert_eq!(Temperament::rivals().count(), 4);
        assert!(Headline::iter().all(|headline| !headline.lines().is_empty()));
        for district in District::iter() {
            assert!(Landmark::all().any(|room| room.district == district && room.guardian.is_some()), "{district:?}");
            assert!(Species::all().any(|kind| kind.district == district && kind.frequency > 0), "{district:?}");
        }
        assert!(Species::founder().has(Habit::Guardian) && Species::founder().winds_up.len() == 3);
        assert!(Species::besieger().has(Habit::Besieges));
        assert!(Occasion::iter().all(|occasion| !occasion.lines().is_empty()));
        assert!(Degree::all().count() >= 4 && ItemKind::all().any(|kind| kind.price.is_some()));
        assert!(EncounterKind::all().count() >= 30);
        assert!(EncounterKind::all().filter(|kind| !kind.has_monsters()).count() >= 6);
        assert!(ExamRoom::all().count() >= 12);
        assert!(ExamTask::iter().all(|task| !task.spells.is_empty() && ExamRoom::all().any(|room| room.suits(task))));
        for (role, district) in Role::iter().flat_map(|role| District::iter().map(move |district| (role, district))) {
            assert!(!role.species(district).has(Habit::Guardian), "{role:?} in {district:?}");
        }
        for effect in Spell::all().flat_map(|spell| &spell.data().effects) {
            if let Effect::Summon { monster, .. } | Effect::Animate { monster, .. } = effect {
                assert_eq!(monster.entry().xp, 0, "killing what can be conjured must earn nothing");
            }
        }
        assert_eq!(Species::first_foe().district, District::Cellars);
        assert_eq!([ItemKind::staff().class, ItemKind::corpse().class], [Class::Weapon, Class::Corpse]);
    }

    #[test]
    fn a_mistake_is_reported_by_file_and_line() {
        let sound = r#"{"key": "a", "name": "a", "class": "key", "district": "cellars"}"#;
        let report = |json: &str| parse::<item::ItemData>("items.toml", json).err().unwrap_or_default();
        assert_eq!(report(sound), "");
        let misplaced = report(&sound.replace("cellars", "attic"));
        assert!(misplaced.starts_with("doors/arena/items.toml, in the entry at line 1: unknown"), "{misplaced}");
        let repeated = report(&format!("{sound}\n\n{sound}"));
        assert_eq!(repeated, "doors/arena/items.toml, in the entry at line 3: this key is already used");
    }

    #[test]
    fn each_embedded_record_is_on_the_line_where_its_entry_begins() {
        let toml = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doors/arena/spells.toml"));
        let json = include_str!(concat!(env!("OUT_DIR"), "/spells.toml.jsonl"));
        assert!(toml.lines().zip(json.lines()).all(|(toml, json)| (toml == "[[entry]]") != json.is_empty()));
    }

    #[test]
    fn effects_that_make_no_sense_together_are_refused() {
        let report = |aim: &str, effects: &str| {
            let text = format!(
                "key = 'a'\nname = 'A'\nschool = 'fire'\nap = 2\nfp = 2\nrange = 3\ncolour = 'red'\n\
                 about = ''\naim = '{aim}'\neffects = [{effects}]\n"
            );
            let json = serde_json::to_string(&text.parse::<toml::Table>().unwrap()).unwrap();
            parse::<spell::SpellData>("spells.toml", &json).err().unwrap_or_default()
        };
        assert_eq!(report("bolt", "{ damage = [1, 2] }, 'ignite'"), "");
        for (aim, effects, cause) in [
            ("bolt", "", "line 1: a spell needs at least one effect"),
            ("bolt", "'explode'", "unknown variant `explode`"),
            ("bolt", "{ damage = [2, 1] }", "a range is [least, most]"),
            ("bolt", "'ignite'", "must come after `damage`"),
            ("bolt", "{ control = { nights = 1, power = 2 } }", "power"),
            ("bolt", "{ inflict = { condition = 'warded', nights = 1 } }", "takes an affliction"),
            ("burst", "'teleport'", "needs the aim ground"),
            ("ground", "'teleport', { raise-wall = { nights = 1 } }", "only one effect can fill the square"),
        ] {
            let report = report(aim, effects);
            assert!(report.contains(cause), "{effects}: {report}");
        }
    }
}
