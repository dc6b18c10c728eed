//! A game's state in memory: collections that remember which of their rows changed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A collection as the store sees it: numbered JSON bodies, where `None` is a deleted row.
pub trait Rows {
    fn load(&mut self, id: i64, body: Option<&str>) -> serde_json::Result<()>;
    fn take_changes(&mut self) -> serde_json::Result<Vec<(i64, Option<String>)>>;
}

/// Entities by id, one row each.
#[derive(Clone, Debug)]
pub struct Table<K, V> {
    rows: BTreeMap<K, V>,
    changed: BTreeSet<K>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { rows: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

/// Reading is a plain map's; writing goes through the methods below, which note the row.
impl<K, V> Deref for Table<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

impl<K: Ord + Copy, V> Table<K, V> {
    pub fn get_mut(&mut self, id: &K) -> Option<&mut V> {
        let row = self.rows.get_mut(id)?;
        self.changed.insert(*id);
        Some(row)
    }

    pub fn insert(&mut self, id: K, row: V) {
        self.changed.insert(id);
        self.rows.insert(id, row);
    }

    pub fn remove(&mut self, id: &K) -> Option<V> {
        let row = self.rows.remove(id)?;
        self.changed.insert(*id);
        Some(row)
    }

    /// Adds a row after the last.
    pub fn push(&mut self, row: V) -> K
    where
        K: From<i64> + Into<i64>,
    {
        let id = K::from(self.rows.keys().next_back().map_or(1, |&last| last.into() + 1));
        self.insert(id, row);
        id
    }

    pub fn retain(&mut self, keep: impl Fn(&V) -> bool) {
        self.changed.extend(self.rows.extract_if(.., |_, row| !keep(row)).map(|(id, _)| id));
    }

    pub fn clear(&mut self) {
        self.changed.extend(std::mem::take(&mut self.rows).into_keys());
    }
}

impl<K, V> Rows for Table<K, V>
where
    K: Ord + Copy + From<i64> + Into<i64>,
    V: Serialize + DeserializeOwned,
{
    fn load(&mut self, id: i64, body: Option<&str>) -> serde_json::Result<()> {
        match body {
            Some(json) => self.rows.insert(id.into(), serde_json::from_str(json)?),
            None => self.rows.remove(&id.into()),
        };
        Ok(())
    }

    fn take_changes(&mut self) -> serde_json::Result<Vec<(i64, Option<String>)>> {
        std::mem::take(&mut self.changed)
            .into_iter()
            .map(|id| Ok((id.into(), self.rows.get(&id).map(serde_json::to_string).transpose()?)))
            .collect()
    }
}

/// One value in one row. Borrowing it mutably counts as changing it.
#[derive(Clone, Debug, Default)]
pub struct Single<V> {
    value: V,
    changed: bool,
}

impl<V> Deref for Single<V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.value
    }
}

impl<V> DerefMut for Single<V> {
    fn deref_mut(&mut self) -> &mut V {
        self.changed = true;
        &mut self.value
    }
}

impl<V: Default + Serialize + DeserializeOwned> Rows for Single<V> {
    fn load(&mut self, _id: i64, body: Option<&str>) -> serde_json::Result<()> {
        self.value = body.map(serde_json::from_str).transpose()?.unwrap_or_default();
        Ok(())
    }

    fn take_changes(&mut self) -> serde_json::Result<Vec<(i64, Option<String>)>> {
        if !std::mem::take(&mut self.changed) {
            return Ok(Vec::new());
        }
        Ok(vec![(0, Some(serde_json::to_string(&self.value)?))])
    }
}

/// The last `SLOTS` events, for other nodes to read. Slots are reused, so it leaves no tombstones.
#[derive(Clone, Debug)]
pub struct Ring<E, const SLOTS: i64> {
    slots: Table<i64, Numbered<E>>,
    latest: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Numbered<E> {
    number: i64,
    event: E,
}

impl<E, const SLOTS: i64> Default for Ring<E, SLOTS> {
    fn default() -> Self {
        Self { slots: Table::default(), latest: 0 }
    }
}

impl<E, const SLOTS: i64> Ring<E, SLOTS> {
    pub fn push(&mut self, event: E) {
        self.latest = self.latest.saturating_add(1);
        self.slots.insert(self.latest % SLOTS, Numbered { number: self.latest, event });
    }

    /// Changes those of the kept events that are `concerned`.
    pub fn edit(&mut self, concerned: impl Fn(&E) -> bool, change: impl Fn(&mut E)) {
        for (slot, kept) in self.slots.rows.iter_mut().filter(|(_, kept)| concerned(&kept.event)) {
            change(&mut kept.event);
            self.slots.changed.insert(*slot);
        }
    }

    /// The number of the newest event, to pass to `since` later.
    pub fn latest(&self) -> i64 {
        self.latest
    }

    /// The events after number `seen` that are still kept, oldest first.
    pub fn since(&self, seen: i64) -> impl Iterator<Item = &E> {
        (seen.max(self.latest - SLOTS)..self.latest).filter_map(|before| {
            let slot = self.slots.get(&((before + 1) % SLOTS))?;
            (slot.number == before + 1).then_some(&slot.event)
        })
    }
}

impl<E: Serialize + DeserializeOwned, const SLOTS: i64> Rows for Ring<E, SLOTS> {
    fn load(&mut self, id: i64, body: Option<&str>) -> serde_json::Result<()> {
        self.slots.load(id, body)?;
        self.latest = self.latest.max(self.slots.get(&id).map_or(0, |slot| slot.number));
        Ok(())
    }

    fn take_changes(&mut self) -> serde_json::Result<Vec<(i64, Option<String>)>> {
        self.slots.take_changes()
    }
}

/// Lets a newtype round an `i64` number the rows of a [`Table`].
macro_rules! row_id {
    ($name:ident) => {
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
pub(crate) use row_id;
