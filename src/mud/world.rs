//! The stored world.

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::accounts::Holder;
use super::conduct::{Conduct, Loan};
use super::guesses::Guesses;
use super::indexes::{Case, Indexes, Shelf};
use super::names;
use super::object::{Flag, Flags, Id, Kind, Link, Object};
use super::text::{Ink, Phrase};
use crate::dropfile::Identity;
use crate::store::{Migration, Ring, Rows, Single, State, Table};
use crate::term::Looks;

pub const MAX_OBJECTS: usize = 1_000_000;
/// How many commands' worth of speech a node may fall behind by.
pub const NOTICES_KEPT: i64 = 1024;
const OBJECT_ROWS: &str = "object";

/// Seconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Time(pub i64);

impl Time {
    pub fn seconds_since(self, earlier: Time) -> i64 {
        self.0.saturating_sub(earlier.0).max(0)
    }
}

/// A player who is awake.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Presence {
    pub since: Time,
    pub last_command: Time,
}

/// A paragraph, and who is to see it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notice {
    pub to: Vec<Id>,
    pub text: Phrase,
    /// The player whose words are in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<Id>,
    /// A whisper or a page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_private: bool,
}

impl Notice {
    pub fn is_speech(&self) -> bool {
        self.text.has(Ink::Speech) || self.text.has(Ink::Mimicry)
    }

    /// Whether it tells what a player of this name says or does.
    pub fn is_under_name(&self, name: &str) -> bool {
        let subject = self.text.0.iter().find(|(ink, _)| *ink == Ink::Player);
        subject.is_some_and(|(_, subject)| names::eq_ignoring_case(subject, name))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// Set by `@shutdown`.
    pub shut: bool,
}

#[derive(Default)]
pub struct World {
    objects: Table<Id, Object>,
    pub awake: Table<Id, Presence>,
    pub holders: Table<Id, Holder>,
    pub guesses: Table<Id, Guesses>,
    pub conduct: Table<Id, Conduct>,
    /// By the thing that is lent.
    pub loans: Table<Id, Loan>,
    /// One entry a command.
    pub notices: Ring<Vec<Notice>, NOTICES_KEPT>,
    pub status: Single<Status>,
    indexes: Indexes,
}

impl State for World {
    const MIGRATIONS: &[Migration] = &[|file| file.edit("holder", |row| Identity::give_realm(row, "/caller"))];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![
            (OBJECT_ROWS, &mut self.objects),
            ("awake", &mut self.awake),
            ("holder", &mut self.holders),
            ("guesses", &mut self.guesses),
            ("conduct", &mut self.conduct),
            ("loan", &mut self.loans),
            ("notice", &mut self.notices),
            ("status", &mut self.status),
        ]
    }

    fn reindex(&mut self, loaded: &[(&'static str, i64)]) {
        for &(_, id) in loaded.iter().filter(|(rows, _)| *rows == OBJECT_ROWS) {
            self.indexes.refile(Id(id), self.objects.get(&Id(id)));
        }
    }
}

impl Index<Id> for World {
    type Output = Object;

    /// Only a database edited by hand refers to an object that is not there, and that is no reason to drop a call.
    fn index(&self, id: Id) -> &Object {
        static MISSING: LazyLock<Object> = LazyLock::new(|| Object::new(Kind::Thing, "nothing", Id::FIRST_WIZARD));
        self.objects.get(&id).unwrap_or(&MISSING)
    }
}

impl World {
    pub fn size(&self) -> usize {
        self.objects.len()
    }

    pub fn has(&self, id: Id) -> bool {
        self.objects.contains_key(&id)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.objects.keys().copied()
    }

    pub fn add(&mut self, object: Object) -> Id {
        let id = self.objects.last_key_value().map_or(Id(0), |(last, _)| Id(last.0 + 1));
        self.indexes.refile(id, Some(&object));
        self.objects.insert(id, object);
        id
    }

    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Object)) {
        if let Some(object) = self.objects.get_mut(&id) {
            change(object);
            self.indexes.refile(id, Some(object));
        }
    }

    /// Puts an object at the front of a place's list.
    pub fn put(&mut self, id: Id, place: Id) {
        let front = self.contents(place).take(1).chain(self.exits(place).take(1));
        let arrival = front.map(|first| self[first].arrival + 1).max().unwrap_or(0);
        self.edit(id, |object| (object.place, object.arrival) = (Some(place), arrival));
    }

    pub fn pay(&mut self, to: Id, amount: i32) {
        self.edit(to, |object| object.pennies = object.pennies.saturating_add(amount));
    }

    /// The things and players in a place, newest first.
    pub fn contents(&self, place: Id) -> impl Iterator<Item = Id> {
        self.indexes.list(place, Shelf::Contents)
    }

    /// The exits in a room or in a player's hands, newest first.
    pub fn exits(&self, place: Id) -> impl Iterator<Item = Id> {
        self.indexes.list(place, Shelf::Exits)
    }

    /// Everything in a player's hands, exits too, newest first.
    pub fn carried(&self, player: Id) -> Vec<Id> {
        let mut carried: Vec<Id> = self.contents(player).chain(self.exits(player)).collect();
        carried.sort_by_key(|&id| std::cmp::Reverse(self[id].arrival));
        carried
    }

    pub fn owned_by(&self, owner: Id) -> impl Iterator<Item = Id> {
        self.indexes.owned.range((owner, Id(0))..=(owner, Id(i64::MAX))).map(|&(_, id)| id)
    }

    pub fn player_named(&self, name: &str) -> Option<Id> {
        self.indexes.players.get(&name.to_lowercase()).copied()
    }

    pub fn players(&self) -> impl Iterator<Item = Id> {
        BTreeSet::from_iter(self.indexes.players.values().copied()).into_iter()
    }

    /// The players whose names could be taken for this one.
    pub fn players_like(&self, name: &str) -> impl Iterator<Item = Id> {
        let buckets = |looks: Looks| [(Case::AsWritten, looks.as_written), (Case::Capitals, looks.in_capitals)];
        let looks_of = |player: Id| Looks::of(&self[player].name);
        let index = self.indexes.looks.get_or_init(|| {
            self.players().flat_map(|player| buckets(looks_of(player)).map(|key| (key, player))).collect()
        });
        let looks = Looks::of(name);
        let bucket = move |key: (Case, String)| index.range((key.clone(), Id(0))..=(key, Id(i64::MAX)));
        let nearly = buckets(looks.clone()).into_iter().flat_map(bucket).map(|&(_, player)| player);
        nearly.filter(move |&player| looks_of(player).passes_for(&looks))
    }

    /// Each with the name that it had as a player.
    pub fn toads(&self) -> impl Iterator<Item = (Id, &str)> {
        self.indexes.toads.iter().filter_map(|&toad| Some((toad, names::of_toad(&self[toad].name)?)))
    }

    /// Ends the player's call too.
    pub fn make_toad(&mut self, player: Id, owner: Id) {
        self.edit(player, |toad| {
            toad.name = names::for_toad(&toad.name);
            (toad.kind, toad.owner, toad.pennies) = (Kind::Thing, owner, 1);
            (toad.flags, toad.password) = (Flags::default(), None);
        });
        self.awake.remove(&player);
        self.holders.remove(&player);
    }

    /// Whether an object would be part of a place, rather than something that a guest has left there.
    pub fn is_fixture(&self, id: Id, place: Id) -> bool {
        self[id].owner == self[place].owner || self.is_wizard(self[id].owner)
    }

    pub fn room_of(&self, player: Id) -> Id {
        self[player].place.unwrap_or(Id::FIRST_ROOM)
    }

    pub fn is_awake(&self, player: Id) -> bool {
        self.awake.contains_key(&player)
    }

    pub fn awake_in(&self, room: Id) -> impl Iterator<Item = Id> {
        self.awake.keys().copied().filter(move |&player| self[player].place == Some(room))
    }

    pub fn is_wizard(&self, player: Id) -> bool {
        self[player].kind == Kind::Player && self[player].is(Flag::Wizard)
    }

    pub fn controls(&self, player: Id, id: Id) -> bool {
        self.is_wizard(player) || self[id].owner == player || self[id].is_unlinked_exit()
    }

    pub fn may_lead_exit_to(&self, player: Id, room: Id) -> bool {
        self.controls(player, room) || self[room].is(Flag::LinkOk)
    }

    /// Whether a room may be this player's choice of home, dropto or destination for `@teleport`.
    pub fn may_settle_in(&self, player: Id, room: Id) -> bool {
        self.may_lead_exit_to(player, room) || self[room].is(Flag::Abode)
    }

    /// An unlinked exit fails whatever its lock.
    pub fn can_use(&self, player: Id, id: Id) -> bool {
        !self[id].is_unlinked_exit() && self.passes_lock(player, id)
    }

    pub fn passes_lock(&self, player: Id, id: Id) -> bool {
        let has = |key: Id| key == player || self[key].place == Some(player);
        self[id].lock.as_ref().is_none_or(|lock| lock.passes(&has))
    }

    /// Where a link takes this traveller.
    pub fn follow(&self, link: Link, traveller: Id) -> Id {
        match link {
            Link::Home => self[traveller].home(),
            Link::To(room) => room,
        }
    }
}
