//! The state of the arena: everything in arena.db.

mod creature;
mod event;
mod flood;
mod geometry;
mod item;
mod sight;
mod society;
mod terrain;
mod wizard;
mod words;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use creature::{Condition, Creature, Effect, Form};
pub use event::{Deed, Event, Figure, Means, Report};
pub use flood::Flood;
pub use geometry::{Area, Dir, HEIGHT, Pos, SQUARES, WIDTH};
pub use item::{Item, Remains};
pub use society::{Champion, Edition, Gazette, House, Letter, Standing};
pub use terrain::{Map, Plot, Terrain};
pub use wizard::{Duty, Fate, Hint, Lesson, MAX_WIZARDS, Orders, Player, Wizard};
pub use words::{capitalised, definite, indefinite};

use super::content::{District, ItemKind, Landmark, Spell};
use crate::dropfile::Identity;
use crate::store::{Ring, Rows, Single, State, Table};

macro_rules! id {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(i64);

        impl From<i64> for $name {
            fn from(row: i64) -> Self {
                Self(row)
            }
        }

        impl From<$name> for i64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}
id!(CreatureId);
id!(ItemId);
id!(HouseId);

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
    /// Nights that the Staff has spent with its present bearer.
    pub staff_nights: u32,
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
    pub rooms: Single<Vec<Room>>,
    pub creatures: Table<CreatureId, Creature>,
    /// Under the id of each one's body.
    pub wizards: Table<CreatureId, Wizard>,
    pub memories: Table<CreatureId, Area>,
    pub reports: Table<CreatureId, Report>,
    pub mail: Table<CreatureId, Vec<Letter>>,
    pub piles: Table<Pos, Vec<Item>>,
    pub hazards: Table<Pos, Hazard>,
    pub alterations: Table<Pos, Alteration>,
    pub houses: Table<HouseId, House>,
    pub gazette: Single<Gazette>,
    pub fame: Single<Vec<Champion>>,
    /// The events of recent actions, for the other callers online.
    pub happenings: Ring<Vec<Event>, 128>,
    occupants: Vec<Option<CreatureId>>,
}

impl State for World {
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
            ("report", &mut self.reports),
            ("mail", &mut self.mail),
            ("pile", &mut self.piles),
            ("hazard", &mut self.hazards),
            ("alteration", &mut self.alterations),
            ("house", &mut self.houses),
            ("gazette", &mut self.gazette),
            ("fame", &mut self.fame),
            ("happening", &mut self.happenings),
        ]
    }

    fn reindex(&mut self, _loaded: &[(&'static str, i64)]) {
        self.index_occupants();
    }
}

impl World {
    pub fn index_occupants(&mut self) {
        let mut occupants = std::mem::take(&mut self.occupants);
        occupants.clear();
        occupants.resize(SQUARES, None);
        for (id, creature) in self.population() {
            if let Some(index) = creature.pos.index() {
                occupants[index] = Some(id);
            }
        }
        self.occupants = occupants;
    }

    fn set_occupant(&mut self, pos: Pos, occupant: Option<CreatureId>) {
        self.occupants.resize(SQUARES, None);
        if let Some(index) = pos.index() {
            self.occupants[index] = occupant;
        }
    }

    pub fn occupant(&self, pos: Pos) -> Option<CreatureId> {
        *self.occupants.get(pos.index()?)?
    }

    pub fn creature_at(&self, pos: Pos) -> Option<(CreatureId, &Creature)> {
        self.occupant(pos).and_then(|id| Some((id, self.living(id)?)))
    }

    pub fn creatures_around(&self, pos: Pos, radius: i32) -> impl Iterator<Item = (CreatureId, &Creature)> {
        pos.around(radius).filter_map(|pos| self.creature_at(pos))
    }

    pub fn living(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.get(&id).filter(|creature| creature.hp > 0)
    }

    /// Everything that is on the map.
    pub fn population(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.creatures.iter().filter(|(_, creature)| creature.hp > 0).map(|(&id, creature)| (id, creature))
    }

    pub fn living_wizards(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.wizards.keys().filter_map(|&id| Some((id, self.living(id)?)))
    }

    pub fn alter<T>(&mut self, id: CreatureId, change: impl FnOnce(&mut Creature) -> T) -> Option<T> {
        self.creatures.get_mut(&id).map(change)
    }

    pub fn alter_wizard<T>(&mut self, id: CreatureId, change: impl FnOnce(&mut Wizard) -> T) -> Option<T> {
        self.wizards.get_mut(&id).map(change)
    }

    pub fn new_id<Id: From<i64>>(&mut self) -> Id {
        *self.last_id = self.last_id.saturating_add(1);
        (*self.last_id).into()
    }

    pub fn new_item(&mut self, kind: ItemKind) -> Item {
        Item::new(self.new_id(), kind)
    }

    pub fn add_creature(&mut self, creature: Creature) -> CreatureId {
        let id = self.new_id();
        if creature.hp > 0 {
            self.set_occupant(creature.pos, Some(id));
        }
        self.creatures.insert(id, creature);
        id
    }

    /// Frees a creature's square.
    pub fn lift(&mut self, id: CreatureId) {
        if let Some(pos) =
            self.creatures.get(&id).map(|creature| creature.pos).filter(|&pos| self.occupant(pos) == Some(id))
        {
            self.set_occupant(pos, None);
        }
    }

    pub fn relocate(&mut self, id: CreatureId, to: Pos) {
        self.lift(id);
        if self.alter(id, |creature| creature.pos = to).is_some() {
            self.set_occupant(to, Some(id));
        }
    }

    pub fn remove_creature(&mut self, id: CreatureId) -> Option<Creature> {
        self.lift(id);
        self.creatures.remove(&id)
    }

    pub fn figure(&self, id: CreatureId) -> Option<Figure> {
        self.creatures.get(&id).map(|creature| Figure {
            id,
            form: creature.form,
            pos: creature.pos,
            hidden: creature.is_hidden(),
        })
    }

    pub fn pile(&self, pos: Pos) -> &[Item] {
        self.piles.get(&pos).map_or(&[], Vec::as_slice)
    }

    /// Leaves things on the nearest ground where they can be picked up.
    pub fn put_down(&mut self, pos: Pos, items: impl IntoIterator<Item = Item>) {
        let spot = self.nearest(pos, |pos| self.map.at(pos).is_walkable()).unwrap_or(pos);
        for item in items {
            let mut pile = self.piles.remove(&spot).unwrap_or_default();
            pile.push(Item { worn: false, ..item });
            self.piles.insert(spot, pile);
        }
    }

    pub fn pick_up(&mut self, pos: Pos, id: ItemId) -> Option<Item> {
        let place = self.pile(pos).iter().position(|item| item.id == id)?;
        let item = self.piles.get_mut(&pos)?.remove(place);
        if self.pile(pos).is_empty() {
            self.piles.remove(&pos);
        }
        Some(item)
    }

    pub fn unpack(&mut self, owner: CreatureId, id: ItemId) -> Option<Item> {
        let place = self.creatures.get(&owner)?.pack.iter().position(|item| item.id == id)?;
        self.alter(owner, |owner| {
            let item = owner.pack.remove(place);
            owner.fp = owner.fp.min(owner.max_fp());
            Item { worn: false, ..item }
        })
    }

    /// Every object there is.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let packs = self.creatures.values().map(|creature| &creature.pack);
        self.piles.values().chain(packs).chain(self.houses.values().map(|house| &house.chest)).flatten()
    }

    /// The nearest suitable square, counting rock as a long way round.
    pub fn nearest(&self, pos: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        if suits(pos) {
            return Some(pos);
        }
        let origin = Pos::new(pos.x.clamp(0, WIDTH - 1), pos.y.clamp(0, HEIGHT - 1));
        Flood::until(origin, 2000, |pos| Some(if self.map.at(pos).is_opaque() { 12 } else { 1 }), suits).1
    }

    /// Whether the creature could be put on this square now.
    pub fn has_room(&self, creature: &Creature, pos: Pos) -> bool {
        self.occupant(pos).is_none()
            && creature.footing(self.map.at(pos)).is_some()
            && self.is_same_side_of_gates(creature.pos, pos)
    }

    /// While the Crypt is shut, nothing passes in or out by any means.
    pub fn is_same_side_of_gates(&self, one: Pos, other: Pos) -> bool {
        self.calendar.crypt_open || (one.district() == District::Crypt) == (other.district() == District::Crypt)
    }

    pub fn is_sheltered(&self, creature: &Creature) -> bool {
        self.map.at(creature.pos) == Terrain::Sanctuary && !creature.bears_staff()
    }

    pub fn landmark_at(&self, pos: Pos) -> Option<Landmark> {
        self.rooms.iter().find(|room| room.plot == Plot::of(pos))?.landmark
    }

    /// Where the Founder has his post.
    pub fn tomb(&self) -> Plot {
        let is_tomb = |room: &&Room| room.landmark.is_some_and(|landmark| landmark.district == District::Crypt);
        self.rooms.iter().find(is_tomb).map(|room| room.plot).unwrap_or_default()
    }

    pub fn bearer(&self) -> Option<CreatureId> {
        self.living_wizards().find(|(_, wizard)| wizard.bears_staff()).map(|(id, _)| id)
    }

    /// Where the Staff is, once the Founder has lost it. Everyone knows.
    pub fn staff_in_play(&self) -> Option<Pos> {
        let dropped = || self.piles.iter().find(|(_, pile)| pile.iter().any(Item::is_staff)).map(|(&pos, _)| pos);
        self.bearer().and_then(|id| self.living(id)).map(|bearer| bearer.pos).or_else(dropped)
    }

    pub fn house_of(&self, wizard: CreatureId) -> Option<(HouseId, &House)> {
        self.houses.iter().find(|(_, house)| house.members.contains(&wizard)).map(|(&id, house)| (id, house))
    }

    /// The wizard who answers for a creature: itself or its master. Wild monsters have none.
    pub fn patron(&self, id: CreatureId) -> Option<CreatureId> {
        self.creatures.get(&id).and_then(|creature| if creature.is_wizard() { Some(id) } else { creature.master() })
    }

    /// Both wild, or with one master, or of one fraternity.
    pub fn are_allies(&self, one: CreatureId, other: CreatureId) -> bool {
        match (self.patron(one), self.patron(other)) {
            (Some(one), Some(other)) => {
                one == other || self.house_of(one).is_some_and(|(_, house)| house.members.contains(&other))
            }
            (one, other) => one == other,
        }
    }

    pub fn servants(&self, master: CreatureId) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.population().filter(move |(_, creature)| creature.species().is_some() && creature.master() == Some(master))
    }

    pub fn wizard_of(&self, caller: &Identity) -> Option<CreatureId> {
        self.wizards.iter().find(|(_, wizard)| wizard.is_played_by(caller)).map(|(&id, _)| id)
    }

    pub fn wizard_named(&self, name: &str) -> Option<CreatureId> {
        let name = name.trim().to_lowercase();
        self.wizards.iter().find(|(_, wizard)| wizard.name.to_lowercase() == name).map(|(&id, _)| id)
    }

    pub fn wizard_name(&self, id: CreatureId) -> &str {
        self.wizards.get(&id).map_or("a departed wizard", |wizard| &wizard.name)
    }

    /// Best first; of equals, the longest enrolled.
    pub fn ranking(&self) -> Vec<(CreatureId, &Wizard)> {
        let mut ranking: Vec<_> = self.wizards.iter().map(|(&id, wizard)| (id, wizard)).collect();
        ranking.sort_by_key(|(_, wizard)| std::cmp::Reverse(wizard.renown));
        ranking
    }

    /// Fraternities with their members' total renown, best first.
    pub fn house_ranking(&self) -> Vec<(&House, i32)> {
        let renown = |house: &House| {
            house.members.iter().filter_map(|id| self.wizards.get(id)).map(|wizard| wizard.renown).sum()
        };
        let mut ranking: Vec<(&House, i32)> = self.houses.values().map(|house| (house, renown(house))).collect();
        ranking.sort_by_key(|&(_, renown)| std::cmp::Reverse(renown));
        ranking
    }
}
