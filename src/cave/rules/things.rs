//! Where each object is, and in what state.

use serde::{Deserialize, Serialize};

use crate::cave::data::{Cave, Fixing};
use crate::cave::names::{Object, Room, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Thing {
    object: Object,
    room: Room,
    held: bool,
    fixing: Fixing,
    state: State,
}

impl Thing {
    fn lies_in(&self, room: Room) -> bool {
        room != Room::NOWHERE && (self.room == room || self.fixing == Fixing::AlsoIn(room))
    }
}

/// The most recently put down comes first, which is the order in which a room lists them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Things(Vec<Thing>);

impl Things {
    pub fn new(cave: &Cave) -> Self {
        let thing = |(object, room, fixing)| Thing { object, room, fixing, ..Thing::default() };
        let mut things = Self(cave.starts().map(thing).collect());
        things.0.sort_by_key(|thing| matches!(thing.fixing, Fixing::AlsoIn(_)));
        cave.treasures().for_each(|treasure| things.set_state(treasure, State::UNSEEN));
        things
    }

    fn get(&self, object: Object) -> Thing {
        self.0.iter().find(|thing| thing.object == object).copied().unwrap_or_default()
    }

    fn index(&mut self, object: Object) -> usize {
        self.0.iter().position(|thing| thing.object == object).unwrap_or_else(|| {
            self.0.push(Thing { object, ..Thing::default() });
            self.0.len() - 1
        })
    }

    fn get_mut(&mut self, object: Object) -> &mut Thing {
        let index = self.index(object);
        &mut self.0[index]
    }

    pub fn state(&self, object: Object) -> State {
        self.get(object).state
    }

    pub fn set_state(&mut self, object: Object, state: State) {
        self.get_mut(object).state = state;
    }

    pub fn is_movable(&self, object: Object) -> bool {
        self.get(object).fixing == Fixing::Movable
    }

    pub fn set_fixing(&mut self, object: Object, fixing: Fixing) {
        self.get_mut(object).fixing = fixing;
    }

    /// A liquid is held whenever its bottle is.
    pub fn is_held(&self, object: Object) -> bool {
        self.get(if self.bottled() == Some(object) { Object::BOTTLE } else { object }).held
    }

    pub fn is_in(&self, object: Object, room: Room) -> bool {
        self.get(object).lies_in(room)
    }

    pub fn is_nowhere(&self, object: Object) -> bool {
        let thing = self.get(object);
        thing.room == Room::NOWHERE && !thing.held
    }

    pub fn in_room(&self, room: Room) -> Vec<Object> {
        self.0.iter().filter(|thing| thing.lies_in(room)).map(|thing| thing.object).collect()
    }

    /// In order of their numbers, and without the bottle's contents, which weigh nothing.
    pub fn load(&self) -> Vec<Object> {
        let mut held: Vec<Object> = self.0.iter().filter(|thing| thing.held).map(|thing| thing.object).collect();
        held.sort();
        held
    }

    pub fn bottled(&self) -> Option<Object> {
        match self.state(Object::BOTTLE) {
            State::BOTTLE_OF_WATER => Some(Object::WATER),
            State::BOTTLE_OF_OIL => Some(Object::OIL),
            _ => None,
        }
    }

    pub fn unseen_treasures(&self) -> usize {
        self.0.iter().filter(|thing| thing.object.is_treasure() && thing.state == State::UNSEEN).count()
    }

    pub fn hold(&mut self, object: Object) {
        let thing = self.get_mut(object);
        (thing.room, thing.held) = (Room::NOWHERE, true);
    }

    pub fn put(&mut self, object: Object, room: Room) {
        let thing = self.get_mut(object);
        (thing.room, thing.held) = (room, false);
        self.list_first(object);
    }

    pub fn list_first(&mut self, object: Object) {
        let index = self.index(object);
        self.0[..=index].rotate_right(1);
    }

    pub fn remove(&mut self, object: Object) {
        self.put(object, Room::NOWHERE);
    }

    pub fn troll_leaves(&mut self) {
        self.swap_at_bridge(Object::TROLL, Object::ABSENT_TROLL);
    }

    pub fn troll_returns(&mut self) {
        self.swap_at_bridge(Object::ABSENT_TROLL, Object::TROLL);
    }

    fn swap_at_bridge(&mut self, leaving: Object, arriving: Object) {
        self.remove(leaving);
        self.set_fixing(leaving, Fixing::Immovable);
        self.put(arriving, Room::NEAR_SIDE_OF_CHASM);
        self.set_fixing(arriving, Fixing::AlsoIn(Room::FAR_SIDE_OF_CHASM));
        self.list_first(Object::CHASM);
    }
}
